"""A result as it is written, and how players listed one by one are joined into sides."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import time

from more_itertools import first_true, map_reduce

from referee.exchange.spreadsheet.dates import WrittenDate
from referee.exchange.spreadsheet.numbering import in_row
from referee.text.languages import _
from referee.text.refusals import Invalid


@dataclass(frozen=True, slots=True)
class WrittenResult:
    """A result as its row gives it. `time_column` is the time from a column of its own.

    With a row for each player it is one player's part, and has a `match` and maybe a `team`.
    """

    number: int
    written: WrittenDate
    time_column: time | None
    sides: list[tuple[str, ...]]
    totals: list[int]
    target: int | None
    note: str
    source_id: str | None
    ended_early: bool
    match: str = ""
    team: str = ""


@contextmanager
def naming_row(number: int) -> Iterator[None]:
    """Put the row's number in front of any refusal raised inside."""
    try:
        yield
    except Invalid as refusal:
        raise Invalid(in_row(number, refusal.message), refusal.code) from None


def join_rows(parts: Sequence[WrittenResult]) -> list[WrittenResult]:
    """Return the matches of a sheet with a row for each player. Numbers may restart each day."""
    return [_join(own) for own in map_reduce(parts, match_of).values()]


def match_of(part: WrittenResult) -> tuple[object, ...]:
    day = part.written
    return day.year, day.month, day.day, part.match or (day.at, part.time_column)


def _join(parts: Sequence[WrittenResult]) -> WrittenResult:
    teams = map_reduce(parts, lambda part: part.team or part.number).values()
    if len(parts) == 1:
        raise Invalid(in_row(parts[0].number, _("No other row has the same match and date.")))
    for first, *partners in teams:
        if others := [part for part in partners if part.totals != first.totals]:
            cause = _("Partners share one score, but row %(number)s differs.", number=first.number)
            raise Invalid(in_row(others[0].number, cause))
    return replace(
        parts[0],
        sides=[tuple(name for part in team for name in part.sides[0]) for team in teams],
        totals=[team[0].totals[0] for team in teams],
        note=first_true((part.note for part in parts), ""),
        target=first_true(part.target for part in parts),
        ended_early=any(part.ended_early for part in parts),
    )


def in_teams(result: WrittenResult, teams: bool | None) -> WrittenResult:
    """Return the result as two teams if its totals fall into equal halves and `teams` says so."""
    alone = [side[0] for side in result.sides if len(side) == 1]
    if teams is False or len(alone) < max(4, len(result.sides)):
        return result
    halves = map_reduce(zip(result.totals, alone, strict=True), lambda own: own[0])
    if [2 * len(half) for half in halves.values()] != [len(alone)] * 2:
        return result
    sides = [tuple(name for _total, name in half) for half in halves.values()]
    if teams is None:
        one, other = map(" + ".join, sides)
        question = _(
            "The totals fall into two halves. Did %(one)s play against %(other)s, or each alone?",
            one=one,
            other=other,
        )
        raise Invalid(question, "teams")
    return replace(result, sides=sides, totals=list(halves))
