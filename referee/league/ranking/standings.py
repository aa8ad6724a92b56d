"""Players in order of merit, over an evening, a season or all time."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from referee.league.club import clock
from referee.league.club.cache import cached_by_version
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import ratings
from referee.league.ranking.ratings import PROVISIONAL_MATCHES, START
from referee.league.ranking.season_ratings import rated_within
from referee.league.ranking.tallies import Tally, last_evening, latest_results, tallies_in
from referee.store.database import db
from referee.store.models import League, Ranking
from referee.text.sorting import alphabetical

Mark = Literal["won", "goat", "neither"]


class RankingRule(NamedTuple):
    """How places are decided. With `rated_from`, ratings are those earned since that moment."""

    ranking: Ranking
    min_matches: int
    rated_from: datetime | None = None


class Row(NamedTuple):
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
    league: League,
    period: Period = ALL_TIME,
    order: RankingRule | None = None,
    movement: bool = True,
) -> Sequence[Row]:
    """The rows in order of place. Their `movement` takes a second sum, so it can be left out."""
    ratings.refresh(league)
    return _standings(league, period, order or ranking_rule_of(league), movement)


def evening_standings(league: League, evening: date) -> Sequence[Row]:
    return standings(league, clock.evening_period(evening, league.zone), evening_rule_of(league))


def evening_rule_of(league: League) -> RankingRule:
    """An evening goes by its own results, and is too short for a rating or a minimum."""
    return RankingRule("win_rate" if league.ranking == "win_rate" else "wins", 1)


def places_now(league: League, period: Period, order: RankingRule) -> list[Row]:
    """The rows as the transaction in hand sees them. They need no stored rating to be current."""
    if order.ranking == "rating":
        order = order._replace(rated_from=order.rated_from or ALL_TIME.start)
    db.session.flush()
    return _added_up(league, period, order, {})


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


@cached_by_version
def _standings(league: League, period: Period, order: RankingRule, movement: bool) -> Sequence[Row]:
    places = {}
    if movement and (evening := last_evening(league, period)):
        # A player's movement is measured from the table as it stood before the last evening.
        earlier = Period(period.start, clock.evening_begins(evening, league.zone))
        places = {row.player_id: row.place for row in _added_up(league, earlier, order, {})}
    return tuple(_added_up(league, period, order, places))


def _added_up(
    league: League, period: Period, order: RankingRule, earlier_places: Mapping[str, int]
) -> list[Row]:
    """The period's results, summed for each player and ranked."""
    rated = (
        rated_within(league.id, Period(order.rated_from, period.end)) if order.rated_from else {}
    )
    latest, rows = latest_results(league, period), []
    for (player_id, name), tally in tallies_in(league, period).items():
        own = latest[player_id]
        rating = next((each.mu for each in reversed(own) if each.mu is not None), None)
        rating, played = rated.get(player_id, (rating, len(own)))
        form = tuple(mark_of(won, goat) for _id, won, goat, _mu in own[-tally.matches :])
        rows.append(Row(player_id, name, tally, rating, played < PROVISIONAL_MATCHES, form))
    return _ranked(rows, order, earlier_places)


def mark_of(won: int, goat: int) -> Mark:
    return "won" if won else "goat" if goat else "neither"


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


def _ranked(
    rows: Iterable[Row], order: RankingRule, earlier_places: Mapping[str, int]
) -> list[Row]:
    by_merit = sorted(
        ((_merit(row, order), row) for row in rows),
        key=lambda pair: (pair[0], alphabetical(pair[1].player)),
    )
    places: dict[tuple[Any, ...], int] = {}
    ranked = []
    for number, (merit, row) in enumerate(by_merit, 1):
        place, was = places.setdefault(merit, number), earlier_places.get(row.player_id)
        movement = was - place if was else None
        ranked.append(
            row._replace(place=place, qualified=_qualifies(row, order), movement=movement)
        )
    return ranked


def leaders_of(rows: Sequence[Row]) -> list[Row]:
    """Whoever is first, and has won anything."""
    return [row for row in rows if row.place == 1 and row.tally.wins]


def goats_of(rows: Sequence[Row]) -> list[Row]:
    """Whoever was the goat most often, then in the fewest matches, then with the most penalties."""

    def how_bad(row: Row) -> tuple[int, int, int]:
        return row.tally.goats, -row.tally.matches, row.tally.penalties

    worst = max(map(how_bad, rows), default=None)
    return [row for row in rows if row.tally.goats and how_bad(row) == worst]
