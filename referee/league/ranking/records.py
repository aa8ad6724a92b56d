"""A league's records over a period, and who holds them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from more_itertools import unique_everseen
from sqlalchemy import ColumnElement, case, func, select

from referee.league.club.cache import cached_by_version
from referee.league.club.clock import ALL_TIME, Period
from referee.league.play.summaries import Summary, summaries_of
from referee.store.database import db
from referee.store.models import League, Match, Player, Result

Kind = Literal[
    "wins_running", "goats_running", "comeback", "shutouts", "quickest", "longest", "sweeps"
]
LISTED = 10
_SHORTEST_RUN = 2
_IN_ORDER = (Result.started_at, Result.number)


class Holder(NamedTuple):
    """A player or a side. A run is `unbroken` if its player has no later match in the period."""

    players: tuple[str, ...]
    match: Summary
    unbroken: bool = False


class Record(NamedTuple):
    """`holders` are the first ten, in the order of play."""

    value: int
    holders: tuple[Holder, ...]


class _Claim(NamedTuple):
    when: tuple[datetime, int]
    player_ids: frozenset[str]
    match_id: str
    unbroken: bool = False


Claims = Mapping[Kind, tuple[int, list[_Claim]]]


def records_of(league: League, period: Period) -> dict[Kind, Record]:
    """The records that somebody has, in the order in which they are shown."""
    return _with_holders(_claims_in(league, period))


def records_held_by(league: League, player_id: str) -> dict[Kind, Record]:
    """The player's records of all time, alone or with a side. Other holders are left out."""
    own = {
        kind: (value, [claim for claim in claims if player_id in claim.player_ids])
        for kind, (value, claims) in _claims_in(league, ALL_TIME).items()
    }
    return _with_holders(own)


@cached_by_version
def _claims_in(league: League, period: Period) -> Claims:
    """Each record's value, and all who have reached it."""
    members = select(Player.id).where(Player.league_id == league.id)
    figures = db.session.execute(
        select(Result.player_id, *map(func.sum, (Result.won, Result.goat)))
        .add_columns(*map(func.sum, (Result.shutout, Result.sweeps)), func.max(Result.comeback))
        .add_columns(func.min(Result.won_in), func.max(Result.won_in))
        .where(Result.player_id.in_(members), period.holds(Result.started_at))
        .group_by(Result.player_id)
    ).all()
    wins, goats, shutouts, sweeps, comebacks, quickest, longest = (
        {row[0]: row[column] for row in figures if row[column]} for column in range(1, 8)
    )
    marks_of = cache(partial(_marks_of, period))
    return {
        "wins_running": _longest_run(period, marks_of, "W", wins),
        "goats_running": _longest_run(period, marks_of, "G", goats),
        "comeback": _in_one_match(period, Result.comeback, comebacks, max),
        "shutouts": _most(period, Result.shutout, shutouts),
        "quickest": _in_one_match(period, Result.won_in, quickest, min),
        "longest": _in_one_match(period, Result.won_in, longest, max),
        "sweeps": _most(period, Result.sweeps, sweeps),
    }


def _with_holders(found: Claims) -> dict[Kind, Record]:
    listed = {
        kind: (value, sorted(claims, key=lambda claim: claim.when)[:LISTED])
        for kind, (value, claims) in found.items()
        if claims
    }
    ids = [claim.match_id for _value, claims in listed.values() for claim in claims]
    matches = {own.id: own for own in summaries_of(select(Match).where(Match.id.in_(ids)))}
    return {
        kind: Record(value, _holders(claims, matches)) for kind, (value, claims) in listed.items()
    }


def _holders(claims: list[_Claim], matches: Mapping[str, Summary]) -> tuple[Holder, ...]:
    """Names the claims. Those that share a match are put in the order of its sides and seats."""
    holders = []
    for claim in claims:
        match = matches[claim.match_id]
        ids, names = sum(match.seated, ()), sum(match.sides, ())
        seats = [at for at, player_id in enumerate(ids) if player_id in claim.player_ids]
        holder = Holder(tuple(names[at] for at in seats), match, claim.unbroken)
        holders.append((claim.when, seats, holder))
    return tuple(holder for _when, _seats, holder in sorted(holders, key=itemgetter(0, 1)))


def _marks_of(period: Period, player_id: str) -> str:
    """A letter for each of the player's matches: W for a win, G for the goat, and - for neither."""
    mark = case((Result.won == 1, "W"), (Result.goat == 1, "G"), else_="-")
    marks = select(mark).where(_own(period, [player_id])).order_by(*_IN_ORDER).subquery()
    # Both databases join a sorted subquery in its order, in half the time of fetching its rows.
    return db.session.scalar(select(func.aggregate_strings(marks.c[0], ""))) or ""


def _longest_run(
    period: Period, marks_of: Callable[[str], str], mark: str, counts: Mapping[str, int]
) -> tuple[int, list[_Claim]]:
    """The players with the longest run of a mark, each with the end of their first such run."""
    value, best = _SHORTEST_RUN, list[str]()
    for player_id in sorted(counts, key=counts.__getitem__, reverse=True):
        # Nobody from here on has the mark often enough.
        if counts[player_id] < value:
            break
        while mark * (value + 1) in marks_of(player_id):
            value, best = value + 1, []
        if mark * value in marks_of(player_id):
            best.append(player_id)
    claims = []
    for player_id in best:
        marks = marks_of(player_id)
        last = marks.index(mark * value) + value - 1
        for row in _results_of(_own(period, [player_id]), last):
            claims.append(_claim_of([row], unbroken=last == len(marks) - 1))
    return value, claims


def _most(period: Period, column: Any, sums: Mapping[str, int]) -> tuple[int, list[_Claim]]:
    """The players with the highest sum, each with the latest match that added to it."""
    value = max(sums.values(), default=0)
    best = [player_id for player_id, own in sums.items() if own == value]
    latest = {row.player_id: row for row in _results_of(_own(period, best) & (column > 0))}
    return value, [_claim_of([row]) for row in latest.values()]


def _in_one_match(
    period: Period, column: Any, bests: Mapping[str, int], better: Callable[..., int]
) -> tuple[int, list[_Claim]]:
    """The sides that have reached the best figure, each with the first match in which it did."""
    value = better(bests.values(), default=0)
    best = [player_id for player_id, own in bests.items() if own == value]
    reached = _results_of(_own(period, best) & (column == value))
    sides = groupby(reached, lambda row: (row.match_id, row.side))
    claims = (_claim_of(list(rows)) for _side, rows in sides)
    return value, list(unique_everseen(claims, lambda claim: claim.player_ids))


def _own(period: Period, player_ids: list[str]) -> ColumnElement[bool]:
    return Result.player_id.in_(player_ids) & period.holds(Result.started_at)


def _results_of(wanted: ColumnElement[bool], only: int | None = None) -> Sequence[Any]:
    """The results in the order of play, or `only` the one at that index."""
    found = select(Result.player_id, Result.match_id, Result.side, *_IN_ORDER).where(wanted)
    if only is not None:
        return db.session.execute(found.order_by(*_IN_ORDER).offset(only).limit(1)).all()
    # Asked to sort them, SQLite would walk the whole league in order of play.
    return sorted(db.session.execute(found), key=lambda row: (row.started_at, row.number, row.side))


def _claim_of(rows: Sequence[Any], unbroken: bool = False) -> _Claim:
    first = rows[0]
    player_ids = frozenset(row.player_id for row in rows)
    return _Claim((first.started_at, first.number), player_ids, first.match_id, unbroken)
