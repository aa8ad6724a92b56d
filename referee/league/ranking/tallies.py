"""What the standings read of the results. Each query uses one index."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import exists, func, literal, select

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking.ratings import PROVISIONAL_MATCHES
from referee.store.columns import UtcDateTime
from referee.store.database import db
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


def last_evening(league: League, period: Period = ALL_TIME) -> date | None:
    here = (Result.league_id == league.id) & period.holds(Result.started_at)
    latest = db.session.scalar(select(func.max(Result.started_at)).where(here))
    return clock.evening_of(latest, league.zone) if latest else None


def tallies_in(league: League, period: Period) -> Tallies:
    members = select(Player.id).where(Player.league_id == league.id)
    added = (Result.won, Result.goat, Result.penalties, Result.deals, Result.deal_penalties)
    sums = (
        select(Result.player_id, func.count(), *map(func.sum, added))
        .where(Result.player_id.in_(members), period.holds(Result.started_at))
        .group_by(Result.player_id)
        .subquery()
    )
    rows: Any = db.session.execute(
        select(Player.name, sums).join(sums, sums.c.player_id == Player.id)
    )
    return {(player_id, name): Tally(*sums) for name, player_id, *sums in rows}


def latest_results(league: League, period: Period) -> dict[str, list[Any]]:
    """The last five of each who played in the period, oldest first. Some may be from before it."""
    fifth_last = (
        select(Result.started_at)
        .where(Result.player_id == Player.id, Result.started_at < period.end)
        .order_by(Result.started_at.desc())
        .offset(PROVISIONAL_MATCHES - 1)
        .limit(1)
        .scalar_subquery()
    )
    played = exists().where(Result.player_id == Player.id, period.holds(Result.started_at))
    since = (
        select(
            Player.id, func.coalesce(fifth_last, literal(ALL_TIME.start, UtcDateTime)).label("at")
        )
        .where(Player.league_id == league.id, played)
        .cte()
        .prefix_with("MATERIALIZED")
    )
    rows = db.session.execute(
        select(Result.player_id, Result.won, Result.goat, Result.mu)
        .select_from(since)
        .join(Result, (Result.player_id == since.c.id) & (Result.started_at >= since.c.at))
        .where(Result.started_at < period.end)
        .order_by(Result.started_at, Result.number)
    )
    latest: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        latest[row.player_id].append(row)
    return {player_id: own[-PROVISIONAL_MATCHES:] for player_id, own in latest.items()}
