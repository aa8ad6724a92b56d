"""The state of a match: its sheet, and the deal in play. `actions.apply` gives the next state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

from referee.rules.following import FollowedDeal
from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import Suit
from referee.rules.refereeing import Tricks
from referee.rules.sheet import Entry, Sheet, Substitute, outcome, score_sheet
from referee.rules.table import Table

Status = Literal["playing", "finished", "abandoned", "voided"]


@dataclass(frozen=True, slots=True)
class Dealt:
    """What is known of a deal apart from its count. `tricks` are those of a refereed one."""

    dealer: int = 0
    trump: Suit | None = None
    tricks: Tricks | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            "trump": self.trump and self.trump.value,
            "tricks": self.tricks and self.tricks.as_dict(),
        }

    @classmethod
    def from_dict(cls, facts: Mapping[str, Any]) -> Dealt:
        trump, tricks = facts["trump"], facts["tricks"]
        return cls(
            facts["dealer"] or 0,
            Suit(trump) if trump else None,
            Tricks.from_dict(tricks) if tricks else None,
        )


@dataclass(frozen=True, slots=True)
class Seating:
    """The names in the seats as a deal was played, and which of those seats dealt.

    `sides` has, for each of the present sides, the side of that table whose score it has taken.
    """

    players: tuple[str, ...]
    dealer: int
    sides: tuple[int, ...]

    def __post_init__(self) -> None:
        named = all(type(name) is str for name in self.players)
        whole = all(type(number) is int for number in (self.dealer, *self.sides))
        seats = range(len(self.players))
        if not (
            named
            and whole
            and self.dealer in seats
            and sorted(self.sides) == [*seats[: len(self.sides)]]
        ):
            raise ValueError("a seating has names, a dealer among them, and each side once")

    def as_dict(self) -> dict[str, Any]:
        return {"players": list(self.players), "dealer": self.dealer, "sides": list(self.sides)}

    @classmethod
    def from_dict(cls, facts: Mapping[str, Any]) -> Seating:
        return cls(tuple(facts["players"]), facts["dealer"], tuple(facts["sides"]))


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the sheet. Only a deal has `dealt`.

    `set_aside` is the deal that was in play when this one was removed, for Put back to return to.
    A deal has a `seating` if people have changed seats, come or gone since it was played.
    """

    id: str
    entry: Entry
    dealt: Dealt | None = None
    removed: bool = False
    set_aside: Dealt | None = None
    seating: Seating | None = None


@dataclass(frozen=True)
class MatchState:
    """A match's facts. One played on paper has `paper_totals` and no lines."""

    table: Table
    rules: HouseRules = KOZEL
    in_play: Dealt = field(default_factory=Dealt)
    all_lines: tuple[Line, ...] = ()
    abandoned: bool = False
    voided: bool = False
    paper_totals: tuple[int, ...] | None = None

    @property
    def lines(self) -> tuple[Line, ...]:
        """The lines on the sheet, without the removed ones."""
        return tuple(line for line in self.all_lines if not line.removed)

    @cached_property
    def sheet(self) -> Sheet:
        if self.paper_totals is not None:
            ended = outcome(self.paper_totals, self.rules.target, "agreement")
            return Sheet((), ended, next_doubled=False)
        return score_sheet((line.entry for line in self.lines), self.table, self.rules)

    @property
    def status(self) -> Status:
        if self.voided:
            return "voided"
        if self.sheet.outcome.over:
            return "finished"
        return "abandoned" if self.abandoned else "playing"

    @property
    def followed(self) -> FollowedDeal | None:
        """The deal in play so far, if it is being refereed."""
        tricks = self.in_play.tricks
        if not tricks or tricks.stopped or self.status != "playing":
            return None
        return tricks.replay() if tricks.start.table == self.table else None

    def first_leader(self, dealer: int) -> int | None:
        """The seat that leads the deal in play with that dealer. None if the table must say."""
        if self.rules.first_lead != "last_taker":
            return self.table.first_leader(dealer, self.rules)
        before = next((line.dealt for line in reversed(self.lines) if line.dealt), None)
        if before is None:
            return dealer
        deal = before.tricks.replay() if before.tricks else None
        return deal.taken[-1].taker if deal and deal.over and deal.table == self.table else None

    def playing(self, names: Sequence[str], line_id: str | None = None) -> list[str]:
        """Who is in each seat now, or was as that line was written, given who began there."""
        entries = (line.entry for line in takewhile(lambda line: line.id != line_id, self.lines))
        came = {entry.seat: entry.name for entry in entries if isinstance(entry, Substitute)}
        return [came.get(seat, name) for seat, name in enumerate(names)]

    def seating_of(self, names: Sequence[str], line: Line) -> Seating:
        """Who played a deal, given who began in each of the present seats."""
        dealer = line.dealt.dealer % len(names) if line.dealt else 0
        sides = tuple(range(self.table.sides))
        return line.seating or Seating(tuple(self.playing(names, line.id)), dealer, sides)

    def sides_at(self, names: Sequence[str], line: Line) -> list[Sequence[str]]:
        """Who played a deal for each of the present sides."""
        count, seating = self.table.sides, self.seating_of(names, line)
        if len(seating.sides) != count:
            # With another number of sides, each player has kept their own pile.
            seating = self.seating_of(names, replace(line, seating=None))
        return [seating.players[side::count] for side in seating.sides]
