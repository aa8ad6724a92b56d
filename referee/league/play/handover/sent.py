"""What a phone hands over of one match, and what the server remembers of that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Self

from referee.rules import Suit
from referee.rules.match import Seating
from referee.rules.sheet import Entry, entry_of

ClashReason = Literal[
    "line",
    "undone",
    "count",
    "trump",
    "dealer",
    "order",
    "epoch",
    "setup",
    "closed",
    "rematch",
    "double",
]


class Clash(Exception):
    """The two sheets cannot be merged for sure. `lines` are the ids of the lines at issue."""

    def __init__(self, reason: ClashReason, *lines: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.lines = tuple(dict.fromkeys(lines))


@dataclass(frozen=True, slots=True)
class SheetLine:
    """A line as the phone or the server has it. `at` is when it was entered."""

    id: str
    entry: Entry
    trump: Suit | None = None
    dealer: int | None = field(default=None, compare=False)
    at: datetime | None = field(default=None, compare=False)
    seating: Seating | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Facts:
    """A match apart from its lines. Whatever was not sent is None.

    `trump_cleared` is True if the trump was sent as null, rather than left out.
    """

    players: tuple[str, ...] | None = None
    teams: bool | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    hide_trump: bool | None = None
    abandoned: bool | None = None
    dealer: int | None = None
    trump: Suit | None = None
    trump_cleared: bool = False


@dataclass(frozen=True, slots=True)
class SentMatch:
    """One match of a hand-over. docs/handover.md describes each field."""

    id: str
    lines: tuple[SheetLine, ...]
    facts: Facts = field(default_factory=Facts)
    seen: tuple[SheetLine, ...] | None = None
    seen_facts: Facts | None = None
    undone: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    put_back: tuple[str, ...] = ()
    epoch: str | None = None
    setup_version: int | None = None
    version: int | None = None
    phone: str | None = None
    serial: int | None = None
    first_dealer: int = 0
    started_at: datetime | None = None
    rematch_of: str | None = None
    other_ids: tuple[str, ...] = ()
    finished: bool = False
    separate: bool = False
    create: bool = True
    voided: bool = False
    ask_names: bool = False
    gives_back: Mapping[str, int] = field(default_factory=dict)
    player_ids: tuple[str, ...] = ()
    totals: tuple[int, ...] | None = None
    untimed: bool = False


@dataclass(frozen=True)
class SentBefore:
    """What phones have sent of a match so far, so that a repeated request is not taken twice.

    It is stored as the match's receipt. `started_by` is the phone that began the match. `lines`
    maps each id that a phone chose to the line as it was last sent, with the id that it has on the
    server. `serials` maps a phone to the number of its latest hand-over.

    `confirmed` maps a line that a second phone has entered too to the match's version just before
    that. `given_back` maps an earlier epoch to the latest version from it that a phone has handed
    over since the restore.
    """

    started_by: str | None = None
    lines: Mapping[str, SheetLine] = field(default_factory=dict)
    serials: Mapping[str, int] = field(default_factory=dict)
    confirmed: Mapping[str, int] = field(default_factory=dict)
    given_back: Mapping[str, int] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        lines = {
            sent_id: [line.id, line.entry.kind, line.entry.as_dict(), line.trump]
            for sent_id, line in self.lines.items()
        }
        return {**vars(self), "lines": lines}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        lines = {
            sent_id: SheetLine(line_id, entry_of(kind, content), Suit(trump) if trump else None)
            for sent_id, (line_id, kind, content, trump) in stored["lines"].items()
        }
        versions = (stored.get(name, {}) for name in ("confirmed", "given_back"))
        return cls(stored["started_by"], lines, stored["serials"], *versions)
