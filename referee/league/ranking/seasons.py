"""Named ranges of evenings, each with its champion."""

from collections.abc import Container, Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import select

from referee.league.club import clock, limits
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.history import Facts, record
from referee.league.club.names import clean_name, name_key
from referee.league.ranking import standings
from referee.league.ranking.standings import RankingRule, Row
from referee.store.columns import now
from referee.store.database import db, writing
from referee.store.models import League, Season
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound


def seasons_of(league: League, removed: bool = False) -> list[Season]:
    """The league's seasons, or those that were removed, the latest first."""
    every = db.session.scalars(select(Season).where(Season.league_id == league.id))
    found = (season for season in every if bool(season.removed_at) == removed)
    return sorted(
        found, key=lambda season: (period_of(league, season).start, season.id), reverse=True
    )


def period_of(league: League, season: Season) -> Period:
    last = season.last_evening
    end = clock.evening_begins(last + timedelta(1), league.zone) if last else ALL_TIME.end
    start = clock.evening_begins(season.first_evening, league.zone)
    return Period(season.opened_at or start, season.closed_at or end)


def season_at(league: League, moment: datetime) -> Season | None:
    """The season running at that moment. Where they overlap, it is the one that began last."""
    periods = ((season, period_of(league, season)) for season in seasons_of(league))
    return next((season for season, own in periods if own.start <= moment < own.end), None)


def find_season(league: League, id_or_name: str) -> Season:
    for season in seasons_of(league):
        if id_or_name == season.id or name_key(id_or_name) == name_key(season.name):
            return season
    raise NotFound(_("There is no such season."))


def has_ended(league: League, season: Season) -> bool:
    return period_of(league, season).end <= now()


def ranking_rule_in(league: League, season: Season) -> RankingRule:
    ranking = season.ranking or league.ranking
    own_ratings = ranking == "rating" and not season.all_time_ratings
    since = period_of(league, season).start if own_ratings else None
    return RankingRule(ranking, season.min_matches or league.min_matches, since)


def season_standings(league: League, season: Season) -> Sequence[Row]:
    period, order = period_of(league, season), ranking_rule_in(league, season)
    return standings.standings(league, period, order)


def check_evenings(first: date, last: date | None) -> None:
    for day in filter(None, (first, last)):
        clock.check_year(day)
    if last and last < first:
        raise Invalid(_("A season cannot end before it begins."))


def untaken_name(text: str, taken: Container[str]) -> str:
    """The name as it is stored, unless its key is among those `taken`."""
    name = clean_name(text, limits.TITLE)
    if name_key(name) in taken:
        raise Invalid(_("There is already a season called “%(name)s”.", name=name))
    return name


def save_season(
    league: League, season_id: str | None, name: str, first: date, last: date | None, who: str = ""
) -> None:
    """Adds a season, or changes the one named."""
    check_evenings(first, last)
    with writing(league.id) as league:
        season = find_season(league, season_id) if season_id else Season(league_id=league.id)
        before = _facts(season) if season_id else None
        season.name = _free_name(league, name, season)
        # Where a neighbour meets it within an evening, it meets that neighbour there again.
        others = [own for own in seasons_of(league) if own is not season]
        if first != season.first_evening:
            ends = (own.closed_at for own in others if own.last_evening == first)
            season.first_evening, season.opened_at = first, next(filter(None, ends), None)
        if last != season.last_evening:
            starts = (own.opened_at for own in others if own.first_evening == last)
            season.last_evening, season.closed_at = last, next(filter(None, starts), None)
        if not has_ended(league, season):
            season.ranking = season.min_matches = None
            season.all_time_ratings = False
        db.session.add(season)
        record(league, "season_saved", who, before, _facts(season))


def close_and_start(league: League, season_id: str, next_name: str, who: str = "") -> None:
    """Closes a season and starts the next at this moment, even within an evening."""
    with writing(league.id) as league:
        season, moment = find_season(league, season_id), now()
        period = period_of(league, season)
        if not period.start <= moment < period.end:
            raise Conflict(_("That season is not running."))
        tonight = clock.evening_of(moment, league.zone)
        following = Season(league_id=league.id, first_evening=tonight, opened_at=moment)
        following.name = _free_name(league, next_name, following)
        season.last_evening, season.closed_at = tonight, moment
        db.session.add(following)
        record(league, "season_closed", who, {"name": season.name}, {"name": following.name})


def set_removed(league: League, season_id: str, removed: bool, who: str = "") -> None:
    """Removes a season, or brings it back. Its matches stay either way."""
    with writing(league.id) as league:
        season = db.session.get(Season, season_id)
        if season is None or season.league_id != league.id:
            raise NotFound(_("There is no such season."))
        if removed == bool(season.removed_at):
            return
        if removed:
            record(league, "season_removed", who, before=_facts(season))
        else:
            _free_name(league, season.name, season)
            record(league, "season_back", who, after=_facts(season))
        season.removed_at = now() if removed else None


def freeze_past_rankings(league: League) -> None:
    """Copies the league's ranking into the seasons that are over, to keep their champions."""
    for season in seasons_of(league) + seasons_of(league, removed=True):
        if has_ended(league, season):
            season.ranking, season.min_matches, _since = ranking_rule_in(league, season)


def _free_name(league: League, text: str, season: Season) -> str:
    taken = {name_key(other.name) for other in seasons_of(league) if other is not season}
    return untaken_name(text, taken)


def _facts(season: Season) -> Facts:
    return {"name": season.name, "dates": f"{season.first_evening} – {season.last_evening or ''}"}
