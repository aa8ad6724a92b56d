"""The user's answers about a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from referee.exchange.imports.sheet_dates import DateKind
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.roles.columns import Roles

Changed = Literal["correct", "add"]
# Which season takes the matches with no time, on a date when one was closed.
SeasonSide = Literal["closed", "next"]


@dataclass(frozen=True)
class Choices:
    """`same_as` maps a new name to the player that it means. `sheet` is a workbook's, by title."""

    order: DateOrder | None = None
    same_as: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    columns: Roles | None = None
    teams: bool | None = None
    as_written: bool = False
    ended_early: bool = False
    changed: Changed | None = None
    dates: DateKind | None = None
    season: SeasonSide | None = None
    sheet: str | None = None
