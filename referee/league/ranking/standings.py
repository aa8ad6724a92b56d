"""Players in order of merit, over an evening, a season or all time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from fractions import Fraction
from operator import sub
from typing import Any, Literal, NamedTuple

from sqlalchemy import func, literal, select

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking.caching import reads_results
from referee.league.ranking.ratings import PROVISIONAL_MATCHES, START
from referee.league.ranking.season_ratings import rated_within
from referee.store.columns import UtcDateTime
from referee.store.database import db
from referee.store.models import League, Player, Ranking, Result
from referee.text.sorting import alphabetical

Mark = Literal["won", "goat", "neither"]


class RankingRule(NamedTuple):
    """How places are decided. With `rated_from`, ratings are those earned since that moment."""

    ranking: Ranking
    min_matches: int
    rated_from: datetime | None = None


class Tally(NamedTuple):
    matches: int
    wins: int
    goats: int
    penalties: int
    deals: int
    deal_penalties: int


@dataclass(frozen=True)
class Row:
    """A player's standing. `form` is oldest first; `movement` is places gained last evening."""

    player_id: str
    player: str
    tally: Tally
    rating: float | None
    provisional: bool
    form: tuple[Mark, ...]
    place: int = 0
    qualified: bool = True
    movement: int | None = None

    @property
    def win_rate(self) -> Fraction:
        return Fraction(self.tally.wins, self.tally.matches)

    @property
    def per_deal(self) -> float | None:
        """The average penalty of a deal, without fines or matches played on paper."""
        return self.tally.deal_penalties / self.tally.deals if self.tally.deals else None


def ranking_rule_of(league: League) -> RankingRule:
    return RankingRule(league.ranking, league.min_matches)


def standings(
    league: League, period: Period = ALL_TIME, order: RankingRule | None = None
) -> Sequence[Row]:
    return _standings(league, period, order or ranking_rule_of(league))


def evening_standings(league: League, evening: date) -> Sequence[Row]:
    return standings(league, clock.evening_period(evening, league.zone), evening_rule_of(league))


def evening_rule_of(league: League) -> RankingRule:
    """An evening goes by its own results, and is too short for a rating or a minimum."""
    return RankingRule("win_rate" if league.ranking == "win_rate" else "wins", 1)


def last_evening(league: League, period: Period = ALL_TIME) -> date | None:
    latest = db.session.scalar(
        select(func.max(Result.started_at)).where(
            Result.league_id == league.id, period.holds(Result.started_at)
        )
    )
    return latest and clock.evening_of(latest, league.zone)


def places_now(league: League, period: Period, order: RankingRule) -> list[Row]:
    """The rows as the transaction in hand sees them. They need no stored rating to be current."""
    if order.ranking == "rating":
        order = order._replace(rated_from=order.rated_from or ALL_TIME.start)
    return _ranked(_rows(league, period, _tallies(league, period), order), order)


def as_json(league: League, rows: Iterable[Row]) -> dict[str, Any]:
    behind = league.unrated_at is not None
    listed = [
        {
            "place": row.place,
            "player": row.player,
            "player_id": row.player_id,
            "matches": row.tally.matches,
            "wins": row.tally.wins,
            "goats": row.tally.goats,
            "penalties": row.tally.penalties,
            "rating": None if behind or row.rating is None else round(row.rating, 2),
        }
        for row in rows
    ]
    return {"rows": listed, "ratings_pending": True} if behind else {"rows": listed}


@reads_results(64)
def _standings(league: League, period: Period, order: RankingRule) -> tuple[Row, ...]:
    evening = last_evening(league, period)
    if evening is None:
        return ()
    tallies = _tallies(league, period)
    rows = _ranked(_rows(league, period, tallies, order), order)
    # The table before the last evening is this one less that evening, which is quick to add up.
    cut = max(clock.evening_begins(evening, league.zone), period.start)
    for player, late in _tallies(league, Period(cut, period.end)).items():
        tallies[player] = Tally(*map(sub, tallies[player], late))
    earlier = _ranked(_rows(league, Period(period.start, cut), tallies, order), order)
    was = {row.player_id: row.place for row in earlier}
    return tuple(
        replace(row, movement=was[row.player_id] - row.place) if row.player_id in was else row
        for row in rows
    )


def _tallies(league: League, period: Period) -> dict[tuple[str, str], Tally]:
    added = (Result.won, Result.goat, Result.penalties, Result.deals, Result.deal_penalties)
    query = (
        select(Result.player_id, func.count(), *map(func.sum, added))
        .where(Result.player_id.in_(select(Player.id).where(Player.league_id == league.id)))
        .where(period.holds(Result.started_at))
        .group_by(Result.player_id)
        .subquery()
    )
    named = select(Player.name, query).join(query, query.c.player_id == Player.id)
    rows: Iterable[Any] = db.session.execute(named)
    return {(player_id, name): Tally(*sums) for name, player_id, *sums in rows}


def _rows(
    league: League, period: Period, tallies: dict[tuple[str, str], Tally], order: RankingRule
) -> list[Row]:
    latest = latest_results(league, period.end)
    rated = order.rated_from and rated_within(league.id, Period(order.rated_from, period.end))
    rows = []
    for (player_id, name), tally in tallies.items():
        if tally.matches:
            own = latest[player_id]
            rating = next((each.mu for each in reversed(own) if each.mu is not None), None)
            rating, played = rated[player_id] if rated else (rating, len(own))
            form = tuple(mark_of(each.won, each.goat) for each in own[-tally.matches :])
            rows.append(Row(player_id, name, tally, rating, played < PROVISIONAL_MATCHES, form))
    return rows


def mark_of(won: int, goat: int) -> Mark:
    return "won" if won else "goat" if goat else "neither"


def latest_results(league: League, before: datetime) -> dict[str, list[Any]]:
    """Each player's last five, oldest first: their form, their rating, and whether it is firm."""
    fifth_last = (
        select(Result.started_at)
        .where(Result.player_id == Player.id, Result.started_at < before)
        .order_by(Result.started_at.desc())
        .offset(PROVISIONAL_MATCHES - 1)
        .limit(1)
        .scalar_subquery()
    )
    since = (
        select(
            Player.id, func.coalesce(fifth_last, literal(ALL_TIME.start, UtcDateTime)).label("at")
        )
        .where(Player.league_id == league.id)
        .cte()
        .prefix_with("MATERIALIZED")
    )
    rows = db.session.execute(
        select(Result.player_id, Result.won, Result.goat, Result.mu)
        .select_from(since)
        .join(Result, (Result.player_id == since.c.id) & (Result.started_at >= since.c.at))
        .where(Result.started_at < before)
        .order_by(Result.started_at, Result.number)
    )
    latest: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        latest[row.player_id] = [*latest[row.player_id], row][-PROVISIONAL_MATCHES:]
    return latest


def _qualifies(row: Row, order: RankingRule) -> bool:
    if order.ranking == "win_rate":
        return row.tally.matches >= order.min_matches
    return order.ranking == "wins" or not row.provisional


def _merit(row: Row, order: RankingRule) -> tuple[Any, ...]:
    matches, wins, goats, penalties, *_deals = row.tally
    if order.ranking == "wins":
        return -wins, goats, penalties
    if order.ranking == "win_rate":
        rates = -row.win_rate, Fraction(goats, matches), Fraction(penalties, matches)
        return not _qualifies(row, order), *rates
    return row.provisional, -round(START if row.rating is None else row.rating, 6)


def _ranked(rows: list[Row], order: RankingRule) -> list[Row]:
    rows.sort(key=lambda row: (_merit(row, order), alphabetical(row.player)))
    places: dict[tuple[Any, ...], int] = {}
    return [
        replace(
            row,
            place=places.setdefault(_merit(row, order), place),
            qualified=_qualifies(row, order),
        )
        for place, row in enumerate(rows, 1)
    ]
