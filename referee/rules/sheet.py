"""The match sheet: one fold from its lines to totals, goats and winners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.rules.counting import Deal, count
from referee.rules.house import KOZEL, HouseRules
from referee.rules.scoring import free_sides, penalties
from referee.rules.table import Table

MAX_FINE = 60


@dataclass(frozen=True, slots=True)
class Fine:
    side: int
    penalty: int
    note: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.penalty <= MAX_FINE:
            raise ValueError("a fine is 1 to 60 penalty points")


@dataclass(frozen=True, slots=True)
class ScoredLine:
    """By side. A line that is not counted shows what it would cost."""

    points: tuple[int, ...]
    penalties: tuple[int, ...]
    doubled: bool
    counted: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    totals: tuple[int, ...]
    goats: tuple[int, ...]
    winners: tuple[int, ...]
    places: tuple[int, ...]

    @property
    def over(self) -> bool:
        return bool(self.goats)


@dataclass(frozen=True, slots=True)
class Sheet:
    lines: tuple[ScoredLine, ...]
    outcome: Outcome
    next_doubled: bool


def outcome(totals: Sequence[int], target: int) -> Outcome:
    goats = tuple(side for side, total in enumerate(totals) if total >= target)
    lowest = min(totals)
    won = bool(goats) and lowest < target
    return Outcome(
        totals=tuple(totals),
        goats=goats,
        winners=tuple(side for side, total in enumerate(totals) if won and total == lowest),
        places=tuple(1 + sum(other < total for other in totals) for total in totals),
    )


def score_sheet(lines: Iterable[Deal | Fine], table: Table, rules: HouseRules = KOZEL) -> Sheet:
    totals = [0] * table.sides
    scored = []
    doubled = False
    for line in lines:
        counted = max(totals) < rules.target
        if isinstance(line, Fine):
            if line.side not in range(table.sides):
                raise ValueError("the fined side is not at the table")
            cost = tuple(line.penalty * (side == line.side) for side in range(table.sides))
            scored.append(ScoredLine((0,) * table.sides, cost, False, counted))
        else:
            taken = count(line, table)
            cost = tuple(due * (2 if doubled else 1) for due in penalties(taken, rules))
            scored.append(ScoredLine(taken.points, cost, doubled, counted))
            doubled = rules.tie == "double" and len(free_sides(taken, rules)) > 1
        if counted:
            totals = [total + due for total, due in zip(totals, cost, strict=True)]
    result = outcome(totals, rules.target)
    return Sheet(tuple(scored), result, doubled and not result.over)
