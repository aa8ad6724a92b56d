"""The period that a page of the League tab covers, which its address names."""

from dataclasses import dataclass

from flask import request

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import evenings, seasons, standings
from referee.league.ranking.standings import RankingRule
from referee.store.columns import now
from referee.store.models import League, Season
from referee.text.languages import _
from referee.web.support.templating import day

_LISTED = 6


@dataclass(frozen=True)
class Scope:
    """`query` names it in an address, and `others` are the latest seasons, to choose from."""

    title: str
    query: dict[str, str]
    period: Period
    order: RankingRule
    others: list[Season]
    season: Season | None = None


def scope_of(league: League, usual: str = "season") -> Scope:
    """The period asked for. The `usual` "season" is the running one, or else all time."""
    asked, listed = request.args.get("period"), seasons.seasons_of(league)
    season, others = None, listed[:_LISTED]
    if named := request.args.get("season"):
        season = seasons.find_season(league, named)
    elif asked == "evening":
        evening = evenings.latest_evening(league)
        period, order = (
            clock.evening_period(evening, league.zone),
            standings.evening_rule_of(league),
        )
        return Scope(day(evening), {"period": "evening"}, period, order, others)
    elif (asked or usual) != "all" and listed:
        season = seasons.season_at(league, now()) or (listed[0] if asked == "season" else None)
    if season is None:
        order = standings.ranking_rule_of(league)
        return Scope(_("All time"), {"period": "all"}, ALL_TIME, order, others)
    period, order = seasons.period_of(league, season), seasons.ranking_rule_in(league, season)
    return Scope(season.name, {"season": season.id}, period, order, others, season)
