"""The match sheet: one fold from its lines to totals, goats and winners."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Literal

from referee.rules.counting import Deal, Miscount, count
from referee.rules.house import KOZEL, HouseRules
from referee.rules.scoring import free_sides, penalties
from referee.rules.table import Table

MAX_FINE = 60
EndedBy = Literal["target", "concession", "agreement"]


@dataclass(frozen=True, slots=True)
class PenaltyDeal:
    """A deal given only as what each side pays, before any doubling."""

    kind: ClassVar[str] = "penalty"

    penalties: tuple[int, ...]

    def __post_init__(self) -> None:
        if not any(self.penalties) or not all(0 <= due <= MAX_FINE for due in self.penalties):
            raise ValueError("penalties are 0 to 60, and not all 0")

    def as_dict(self) -> dict[str, Any]:
        return {"penalties": list(self.penalties)}


@dataclass(frozen=True, slots=True)
class Fine:
    kind: ClassVar[str] = "fine"

    side: int
    penalty: int
    note: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.penalty <= MAX_FINE:
            raise ValueError("a fine is 1 to 60 penalty points")

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Concession:
    """A fine of whatever the side lacks to the target."""

    kind: ClassVar[str] = "fine"

    side: int
    note: str = ""

    def as_dict(self) -> dict[str, Any]:
        return {**asdict(self), "concede": True}


@dataclass(frozen=True, slots=True)
class End:
    """Ends the match as it stands: the lowest total wins, and nobody is a goat."""

    kind: ClassVar[str] = "end"

    def as_dict(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True, slots=True)
class Substitute:
    """Says who plays in a seat from here on. The result stays with the player who began."""

    kind: ClassVar[str] = "substitute"

    seat: int
    name: str

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


Entry = Deal | PenaltyDeal | Fine | Concession | End | Substitute
DEAL_KINDS = (Deal.kind, PenaltyDeal.kind)
_CAUSES: dict[type, EndedBy] = {Concession: "concession", End: "agreement"}


def entry_of(kind: str, content: Mapping[str, Any]) -> Entry:
    """The entry whose `kind` and `as_dict` these are."""
    if kind == "deal":
        return Deal.from_dict(content)
    if kind == "penalty":
        return PenaltyDeal(tuple(content["penalties"]))
    if kind == "end":
        return End()
    if kind == "substitute":
        return Substitute(content["seat"], content["name"])
    if content.get("concede"):
        return Concession(content["side"], content.get("note", ""))
    return Fine(content["side"], content["penalty"], content.get("note", ""))


def is_deal(entry: Entry) -> bool:
    """Whether the entry has a trump and a dealer, and moves the dealer on."""
    return entry.kind in DEAL_KINDS


def fits(entry: Entry, table: Table) -> bool:
    """Whether every score in the entry belongs to somebody at this table."""
    if isinstance(entry, PenaltyDeal):
        return len(entry.penalties) == table.sides
    if isinstance(entry, End | Substitute):
        return isinstance(entry, End) or entry.seat in range(table.players)
    if not isinstance(entry, Deal):
        return entry.side in range(table.sides)
    try:
        count(entry, table)
    except Miscount:
        return False
    return True


@dataclass(frozen=True, slots=True)
class ScoredLine:
    """A line's card points and penalties, by side. One not `counted` shows what it would cost."""

    points: tuple[int, ...]
    penalties: tuple[int, ...]
    doubled: bool
    counted: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """How the match stands, by side. `ended_by` says why it is over, and is None until then."""

    totals: tuple[int, ...]
    goats: tuple[int, ...]
    winners: tuple[int, ...]
    places: tuple[int, ...]
    ended_by: EndedBy | None = field(default=None, compare=False)

    @property
    def over(self) -> bool:
        return bool(self.goats or self.ended_by)


@dataclass(frozen=True, slots=True)
class Sheet:
    lines: tuple[ScoredLine, ...]
    outcome: Outcome
    next_doubled: bool


def outcome(totals: Sequence[int], target: int, cause: EndedBy = "target") -> Outcome:
    """How the totals stand. Short of the target, a match is over only by "agreement"."""
    goats = tuple(side for side, total in enumerate(totals) if total >= target)
    lowest, agreed = min(totals), cause == "agreement" and not goats
    won = lowest < target if goats else agreed and lowest < max(totals)
    reached: EndedBy = "concession" if cause == "concession" else "target"
    return Outcome(
        totals=tuple(totals),
        goats=goats,
        winners=tuple(side for side, total in enumerate(totals) if won and total == lowest),
        places=tuple(1 + sum(other < total for other in totals) for total in totals),
        ended_by=reached if goats else cause if agreed else None,
    )


def score_sheet(lines: Iterable[Entry], table: Table, rules: HouseRules = KOZEL) -> Sheet:
    totals = [0] * table.sides
    scored = []
    doubled = False
    cause: EndedBy = "target"
    for line in lines:
        counted = max(totals) < rules.target and cause != "agreement"
        if isinstance(line, Deal):
            taken = count(line, table)
            cost = tuple(due * (2 if doubled else 1) for due in penalties(taken, rules))
            scored.append(ScoredLine(taken.points, cost, doubled, counted))
            doubled = rules.tie == "double" and len(free_sides(taken, rules)) > 1
        elif not fits(line, table):
            raise ValueError("the line is for sides that are not at the table")
        elif isinstance(line, PenaltyDeal):
            cost = tuple(due * (2 if doubled else 1) for due in line.penalties)
            scored.append(ScoredLine((0,) * table.sides, cost, doubled, counted))
            doubled = False
        elif isinstance(line, End | Substitute):
            cost = (0,) * table.sides
            scored.append(ScoredLine(cost, cost, False, counted))
        else:
            lacking = max(rules.target - totals[line.side], 0)
            amount = line.penalty if isinstance(line, Fine) else lacking
            cost = tuple(amount * (side == line.side) for side in range(table.sides))
            scored.append(ScoredLine((0,) * table.sides, cost, False, counted))
        if counted:
            totals = [total + due for total, due in zip(totals, cost, strict=True)]
            cause = _CAUSES.get(type(line), "target")
    result = outcome(totals, rules.target, cause)
    return Sheet(tuple(scored), result, doubled and not result.over)


def own_note(entry: Fine | Concession) -> str:
    """The note without the word that early releases stored for a concession that had none."""
    stock = isinstance(entry, Concession) and entry.note in ("Conceded", "Сдались")
    return "" if stock else entry.note
