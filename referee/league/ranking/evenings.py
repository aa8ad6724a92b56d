"""An evening's summary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import champions, seasons, standings
from referee.league.ranking.standings import RankingRule, Row
from referee.league.ranking.tallies import last_evening
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Match, Result, Season


@dataclass(frozen=True)
class SoFar:
    """A season's standings, or all time's, as an evening left them.

    It has `champions` only on the closing night of a season that is over.
    """

    season: Season | None
    order: RankingRule
    rows: Sequence[Row]
    champions: Sequence[Row] = ()


@dataclass(frozen=True)
class Evening:
    """An evening's own results, and the standings that they count for."""

    day: date
    matches: int
    rows: Sequence[Row]
    so_far: Sequence[SoFar]
    previous_day: date | None
    next_day: date | None

    @property
    def best(self) -> list[Row]:
        return standings.leaders_of(self.rows)

    @property
    def goats(self) -> list[Row]:
        return standings.goats_of(self.rows)


def tonight(league: League) -> date:
    return clock.evening_of(now(), league.zone)


def latest_evening(league: League) -> date:
    """The last evening with a result, so the morning after it is still last night."""
    until = clock.evening_period(tonight(league), league.zone).end
    return last_evening(league, Period(end=until)) or tonight(league)


def summary_of(league: League, day: date) -> Evening:
    period = clock.evening_period(day, league.zone)
    here = Result.league_id == league.id
    matches, last_start = db.session.execute(
        select(func.count(Result.match_id.distinct()), func.max(Result.started_at)).where(
            here, period.holds(Result.started_at)
        )
    ).one()
    closing = _closing_on(league, day)
    so_far = [_so_far(league, own, period, champions.champions_of(league, own)) for own in closing]
    season = seasons.season_at(league, last_start or period.start)
    if season is None or season not in closing:
        so_far.append(_so_far(league, season, period))
    following = db.session.scalar(
        select(func.min(Result.started_at)).where(here, Result.started_at >= period.end)
    )
    return Evening(
        day=day,
        matches=matches,
        rows=standings.evening_standings(league, day),
        so_far=so_far,
        previous_day=last_evening(league, Period(end=period.start)),
        next_day=following and clock.evening_of(following, league.zone),
    )


def _closing_on(league: League, day: date) -> list[Season]:
    """The seasons that are over, and that ended on this evening or had their last result in it."""
    evening = clock.evening_period(day, league.zone)
    return [
        season
        for season in reversed(seasons.seasons_of(league))
        if (own := seasons.period_of(league, season)).start < evening.end
        and evening.start < own.end
        and seasons.has_ended(league, season)
        and day in (season.last_evening, last_evening(league, own))
    ]


def _so_far(
    league: League, season: Season | None, evening: Period, crowned: Sequence[Row] = ()
) -> SoFar:
    whole = seasons.period_of(league, season) if season else ALL_TIME
    order = seasons.ranking_rule_in(league, season) if season else standings.ranking_rule_of(league)
    rows = standings.standings(league, Period(whole.start, min(whole.end, evening.end)), order)
    return SoFar(season, order, rows, crowned)


def count_matches(league: League, period: Period) -> int:
    """How many matches of the period are finished."""
    finished = (Match.league_id == league.id) & (Match.status == "finished")
    return (
        db.session.scalar(select(func.count()).where(finished, period.holds(Match.started_at))) or 0
    )


def evenings_played(league: League, period: Period) -> list[tuple[date, int]]:
    """Each evening with a result, the latest first, and how many matches it had."""
    starts = db.session.scalars(
        select(Match.started_at)
        .where(Match.league_id == league.id, Match.status == "finished")
        .where(period.holds(Match.started_at))
    )
    zone = league.zone
    return sorted(Counter(clock.evening_of(at, zone) for at in starts).items(), reverse=True)
