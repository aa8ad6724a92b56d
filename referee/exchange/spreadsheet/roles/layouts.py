"""Choosing a sheet's layout: the user's roles, else remembered ones, else proposed ones."""

import hashlib
import json
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from referee.exchange.spreadsheet.cells import is_blank, text_of
from referee.exchange.spreadsheet.numbering import MOST_COLUMNS, Row
from referee.exchange.spreadsheet.roles.columns import (
    RANKED,
    SCORES,
    SIDES,
    Roles,
    format_columns,
    parse_columns,
    places_of,
)
from referee.exchange.spreadsheet.roles.headers import hints_in
from referee.exchange.spreadsheet.roles.proposing import propose
from referee.exchange.spreadsheet.roles.samples import Top, sample_columns
from referee.league.club.names import name_key

# The child that reads a sheet starts sooner without the models.
if TYPE_CHECKING:
    from referee.store.models import League

_SHOWN_ROWS, _MOST_REMEMBERED = 4, 20


@dataclass(frozen=True)
class Layout:
    """A sheet's columns and their roles.

    `labels` is empty if the sheet has no header. `first_rows` are for the preview. `doubt` is a
    question that the user must answer before the import can go on. `may_omit` holds the columns
    that the user chose to leave out, so that the import does not ask about players in them.
    """

    labels: Sequence[str]
    roles: Roles
    width: int
    first_rows: Sequence[Row] = ()
    doubt: str | None = None
    may_omit: Container[int] = ()
    # A workbook's sheet that is read, and all that it has.
    sheet: str = ""
    sheets: Sequence[str] = ()

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Each role's columns. Winners and losers are sides 1 and 2, from left to right."""
        places = places_of(self.roles)
        ranked = [role for role in places if role in RANKED]
        return places | {side: places.pop(role) for side, role in zip(SIDES, ranked, strict=False)}

    @cached_property
    def side_numbers(self) -> list[int]:
        """The numbers, from 1, of the sides that have a column of names or of scores."""
        return [at + 1 for at in range(9) if {SIDES[at], SCORES[at]} & self.places.keys()]

    @cached_property
    def winner(self) -> int | None:
        """The index of the side whose column holds the winners, if roles or headers say so."""
        if self.side_numbers != [1, 2]:
            return None
        first_places = [self.places[side][0] for side in SIDES[:2]]
        if self.roles[first_places[0]] in RANKED:
            return RANKED.index(self.roles[first_places[0]])
        one, other = (hints_in(self.label(place)) & {"won", "lost"} for place in first_places)
        if "score" not in self.places or one == other:
            return None
        return 0 if "won" in one or "lost" in other else 1

    @cached_property
    def unused(self) -> list[int]:
        """The columns that have no role."""
        return [place for place in range(min(self.width, MOST_COLUMNS)) if place not in self.roles]

    def label(self, place: int) -> str:
        return self.labels[place] if place < len(self.labels) else ""

    def shown_places(self) -> list[int]:
        """Return the columns that have a header, a role, or something in the first rows."""
        filled = {
            place
            for _number, cells in self.first_rows
            for place, cell in enumerate(cells[:MOST_COLUMNS])
            if text_of(cell)
        }
        headed = {place for place, label in enumerate(self.labels) if label}
        return sorted(filled | headed | set(self.roles))

    def cells_by_role(self, cells: Sequence[Any]) -> dict[str, Any]:
        """Return a row's value for each role.

        A role with several columns gets them joined: "Anna + Boris" for a side, "6:12" for a score.
        """
        row = {}
        for role, places in self.places.items():
            if places[0] < len(cells):
                row[role] = cells[places[0]]
            if len(places) > 1 and role != "players":
                role_cells = (cells[place] for place in places if place < len(cells))
                texts = [text_of(cell) for cell in role_cells if not is_blank(cell)]
                if role != "score":
                    row[role] = " + ".join(texts)
                elif len(texts) == 2 and all(map(str.isdigit, texts)):
                    row[role] = ":".join(texts)
        return row


def settle_layout(
    rows: Sequence[Row],
    top: Top,
    remembered: Sequence[dict[str, Any]],
    target: int,
    known: Container[str],
    chosen: Roles | None,
) -> Layout:
    """Return the sheet's layout, with the `chosen` roles if the user gave any.

    Otherwise it has the roles that the league remembers for these headers, or else proposed ones.
    """
    first_rows = rows[top.start : top.start + _SHOWN_ROWS]
    columns = sample_columns(rows, top, known)
    width = len(top.labels) or len(columns)
    if chosen is not None:
        return Layout(top.labels, chosen, width, first_rows, may_omit=range(MOST_COLUMNS))
    for entry in remembered:
        if entry["headers"] == _fingerprint(top.labels):
            roles = parse_columns(entry["columns"])
            return Layout(top.labels, roles, width, first_rows, may_omit=entry["omitted"])
    proposal = propose(columns[: len(top.labels) or None], target)
    return Layout(top.labels, proposal.roles, width, first_rows, proposal.doubt)


def remember_layout(league: "League", layout: Layout, omitted: Collection[int]) -> None:
    """Keep the roles for the next file with these headers. The caller holds the league's lock."""
    if any(layout.labels):
        headers = _fingerprint(layout.labels)
        new = {"headers": headers, "columns": format_columns(layout.roles), "omitted": [*omitted]}
        others = [entry for entry in remembered_layouts(league) if entry["headers"] != headers]
        league.layouts = {"format": 1, "chosen": [new, *others][:_MOST_REMEMBERED]}


def remembered_layouts(league: "League") -> list[dict[str, Any]]:
    return list((league.layouts or {}).get("chosen", ()))


def _fingerprint(labels: Sequence[str]) -> str:
    """Return a hash that identifies a header row, ignoring the case of its labels."""
    named = [(place, name_key(label)) for place, label in enumerate(labels) if label]
    return hashlib.sha256(json.dumps(named).encode()).hexdigest()[:32]
