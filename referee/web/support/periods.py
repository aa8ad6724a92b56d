"""The period that a page of the League tab or a route covers, which its address names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date
from flask import request

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import evenings, seasons, standings
from referee.league.ranking.standings import RankingRule
from referee.league.ranking.tallies import last_evening
from referee.store.columns import now
from referee.store.models import League, Season
from referee.text import languages
from referee.text.dates import day
from referee.text.languages import _
from referee.text.refusals import Invalid

_SEASONS_LISTED, _YEARS_LISTED = 6, 10
# For the description of a route that takes a period.
QUERY = {
    "season": "A season's id or name. Default: all time.",
    "month": "A month, as 2026-12, in the place of a season.",
    "year": "A year, as 2026, in the place of a season.",
}


@dataclass(frozen=True)
class Scope:
    """A period with its title, and the rule for its places. `query` names it in an address."""

    title: str
    query: dict[str, str]
    period: Period
    order: RankingRule
    season: Season | None = None


def named_scope(league: League) -> Scope:
    """The season, month or year that the address names, or else all time."""
    named = [(name, own) for name in ("month", "year") for own in request.args.getlist(name)]
    season = request.args.get("season")
    if len(named) + bool(season) > 1:
        raise _two_periods()
    if season:
        return _season(league, seasons.find_season(league, season))
    if not named:
        return Scope(_("All time"), {"period": "all"}, ALL_TIME, standings.ranking_rule_of(league))
    ((name, text),) = named
    form = {"month": r"([0-9]{4})-(0[1-9]|1[0-2])", "year": r"([0-9]{4})()"}[name]
    found = re.fullmatch(form, text)
    if not found or int(found[1]) not in clock.YEARS:
        raise Invalid(_("Give a month as 2026-12, or a year as 2026."))
    return _months(league, int(found[1]), int(found[2] or 0))


def scope_of(league: League, usual: str = "season") -> Scope:
    """The period of a page. The `usual` "season" is the running one, or else all time."""
    asked, scope = request.args.get("period"), named_scope(league)
    if asked and scope.query.keys() & {"month", "year"}:
        raise _two_periods()
    if "period" not in scope.query:
        return scope
    if asked == "evening":
        evening = evenings.latest_evening(league)
        period = clock.evening_period(evening, league.zone)
        return Scope(day(evening), {"period": "evening"}, period, standings.evening_rule_of(league))
    if (asked or usual) != "all" and (listed := seasons.seasons_of(league)):
        season = seasons.season_at(league, now()) or (listed[0] if asked == "season" else None)
        return _season(league, season) if season else scope
    return scope


def periods_beside(league: League, scope: Scope) -> Iterator[tuple[str, dict[str, str]]]:
    """The title and query of each period to choose from. The months are of the year in view."""
    yield _("The latest evening"), {"period": "evening"}
    for season in seasons.seasons_of(league)[:_SEASONS_LISTED]:
        yield season.name, {"season": season.id}
    years = [*_with_results(league, ALL_TIME, 12)][:_YEARS_LISTED]
    if years:
        in_view = int(scope.query.get("month", scope.query.get("year", str(years[0].year)))[:4])
        for first in _with_results(league, clock.months_period(in_view, 1, 12, league.zone), 1):
            yield _month_title(league, first), {"month": first.isoformat()[:7]}
    for first in years:
        yield str(first.year), {"year": str(first.year)}
    yield _("All time"), {"period": "all"}


def _with_results(league: League, period: Period, months: int) -> Iterator[date]:
    """The first day of each month, or each year, that has a result in the period, latest first."""
    while (evening := last_evening(league, period)) and evening.year in clock.YEARS:
        yield (first := evening.replace(month=evening.month - (evening.month - 1) % months, day=1))
        period = Period(period.start, clock.evening_begins(first, league.zone))


def _season(league: League, season: Season) -> Scope:
    period, order = seasons.period_of(league, season), seasons.ranking_rule_in(league, season)
    return Scope(season.name, {"season": season.id}, period, order, season)


def _months(league: League, year: int, month: int) -> Scope:
    """A month, or the year if `month` is 0. As in a season, ratings start afresh with it."""
    period = clock.months_period(year, month or 1, 1 if month else 12, league.zone)
    order = standings.ranking_rule_of(league)
    order = order._replace(rated_from=period.start) if order.ranking == "rating" else order
    if not month:
        return Scope(str(year), {"year": str(year)}, period, order)
    title = _month_title(league, date(year, month, 1))
    return Scope(title, {"month": f"{year}-{month:02}"}, period, order)


def _month_title(league: League, first: date) -> str:
    pattern = "LLLL" if first.year == evenings.tonight(league).year else "LLLL y"
    return format_date(first, pattern, languages.current.get()).capitalize()


def _two_periods() -> Invalid:
    return Invalid(_("Choose one period: a season, a month or a year."))
