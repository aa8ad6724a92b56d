"""What the standings read of the results. Each query uses one index, and is built once."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import bindparam, exists, func, literal, select

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking.ratings import PROVISIONAL_MATCHES
from referee.store.columns import UtcDateTime
from referee.store.database import execute
from referee.store.models import League, Player, Result


class Tally(NamedTuple):
    matches: int
    wins: int
    goats: int
    penalties: int
    deals: int
    deal_penalties: int


# By each player's id and name.
Tallies = dict[tuple[str, str], Tally]

_start, _end = bindparam("start", type_=UtcDateTime), bindparam("end", type_=UtcDateTime)
_within = (Result.started_at >= _start) & (Result.started_at < _end)
_members = Player.league_id == bindparam("league")
_LAST_START = select(func.max(Result.started_at)).where(
    Result.league_id == bindparam("league"), _within
)

_added = (Result.won, Result.goat, Result.penalties, Result.deals, Result.deal_penalties)
_sums = (
    select(Result.player_id, func.count(), *map(func.sum, _added))
    .where(Result.player_id.in_(select(Player.id).where(_members)), _within)
    .group_by(Result.player_id)
    .subquery()
)
_TALLIES = select(Player.name, _sums).join(_sums, _sums.c.player_id == Player.id)

_fifth_last = (
    select(Result.started_at)
    .where(Result.player_id == Player.id, Result.started_at < _end)
    .order_by(Result.started_at.desc())
    .offset(PROVISIONAL_MATCHES - 1)
    .limit(1)
    .scalar_subquery()
)
_since = (
    select(Player.id, func.coalesce(_fifth_last, literal(ALL_TIME.start, UtcDateTime)).label("at"))
    .where(_members, exists().where(Result.player_id == Player.id, _within))
    .cte()
    .prefix_with("MATERIALIZED")
)
_LATEST = (
    select(Result.player_id, Result.won, Result.goat, Result.mu)
    .select_from(_since)
    .join(Result, (Result.player_id == _since.c.id) & (Result.started_at >= _since.c.at))
    .where(Result.started_at < _end)
    .order_by(Result.started_at, Result.number)
)


def last_evening(league: League, period: Period = ALL_TIME) -> date | None:
    latest = execute(_LAST_START, _asking(league, period)).scalar()
    return clock.evening_of(latest, league.zone) if latest else None


def tallies_in(league: League, period: Period) -> Tallies:
    rows: Any = execute(_TALLIES, _asking(league, period)).all()
    return {(player_id, name): Tally(*sums) for name, player_id, *sums in rows}


def latest_results(league: League, period: Period) -> dict[str, list[Any]]:
    """The last five of each who played in the period, oldest first. Some may be from before it."""
    latest: dict[str, list[Any]] = defaultdict(list)
    for row in execute(_LATEST, _asking(league, period)).all():
        latest[row[0]].append(row)
    return {player_id: own[-PROVISIONAL_MATCHES:] for player_id, own in latest.items()}


def _asking(league: League, period: Period) -> dict[str, object]:
    return {"league": league.id, "start": period.start, "end": period.end}
