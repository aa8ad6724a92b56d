"""Finding a sheet's header, and sampling its first rows to see what each column holds."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest
from typing import Any, Literal

from referee.exchange.spreadsheet.cells import TOTALS, is_blank, read_number, read_pair, text_of
from referee.exchange.spreadsheet.dates import read_date, read_time
from referee.exchange.spreadsheet.numbering import HEADER_WITHIN, MOST_COLUMNS, Row
from referee.exchange.spreadsheet.roles.headers import (
    hints_in,
    labels_of,
    named_roles,
    role_named_by,
)
from referee.league.club.names import name_key
from referee.league.club.sides import split_side
from referee.text.refusals import Invalid

# What a cell holds. A "pair" is two scores in one cell, like "6:12".
Kind = Literal["empty", "date", "number", "pair", "time", "text"]

_SAMPLE_ROWS, _LONGEST_CELL = 200, 200


@dataclass(frozen=True)
class Top:
    """A sheet's header `labels` (empty if it has none), and the index of the first row of data."""

    labels: Sequence[str]
    start: int


@dataclass(eq=False)
class Column:
    """A column's header, and its cell in each row of the sample. A blank cell is None."""

    place: int
    label: str
    cells: list[Any]
    known: Container[str]

    @cached_property
    def filled(self) -> list[Any]:
        return [cell for cell in self.cells if cell is not None]

    @cached_property
    def kind(self) -> Kind:
        """The kind of most of its cells. Any bad cell is reported later, when its row is read."""
        return Counter(map(kind_of, self.filled)).most_common(1)[0][0] if self.filled else "empty"

    @cached_property
    def hints(self) -> set[str]:
        return hints_in(self.label)

    @cached_property
    def header_role(self) -> str | None:
        """The role that its header names, if any."""
        return role_named_by(self.label)

    @cached_property
    def numbers(self) -> list[int | None]:
        """The number in each row, or None where the cell is not one."""
        numbers: list[int | None] = [None] * len(self.cells)
        for at, cell in enumerate(self.cells):
            with suppress(Invalid):
                numbers[at] = None if cell is None else read_number(cell)
        return numbers

    @cached_property
    def names(self) -> list[set[str]]:
        """The name keys in each row. A cell like "Anna + Boris" has two."""
        return [name_keys(text_of(cell), self.known) for cell in self.cells]

    @cached_property
    def all_names(self) -> set[str]:
        return set().union(*self.names)

    @property
    def is_full(self) -> bool:
        """True if at least nine cells in ten are filled."""
        return len(self.filled) >= 0.9 * len(self.cells)

    @cached_property
    def is_counter(self) -> bool:
        """True if it counts up or down by one, as row or match numbers do.

        The count may restart at 1, and a number may repeat for the rows of one match.
        """
        numbers = [number for number in self.numbers if number is not None]
        steps = {after - before for before, after in pairwise(numbers) if after != 1}
        if len(numbers) < 3 or 0 in numbers or not steps - {0}:
            return False
        return steps in ({1}, {-1}) or (1 in numbers and (steps <= {0, 1} or steps <= {0, -1}))


def name_keys(text: str, known: Container[str]) -> set[str]:
    """Return the key of each name in a cell's text."""
    return set(map(name_key, split_side(text[:_LONGEST_CELL], known)))


def kind_of(cell: object) -> Kind:
    """Return what a cell holds. A very long cell counts as text, without being parsed."""
    if is_blank(cell):
        return "empty"
    return "text" if len(text_of(cell)) > _LONGEST_CELL else _kind_of(cell)


@lru_cache(4096)
def _kind_of(cell: object) -> Kind:
    if not re.search(r"\d", text_of(cell)):
        return "text"
    readers: dict[Kind, Any] = {"date": read_date, "number": read_number, "pair": read_pair}
    for kind, read in readers.items():
        with suppress(Invalid):
            read(cell)
            return kind
    if read_time(cell):
        return "time"
    # A fraction or a negative number is not a valid score, but must not be taken for a name.
    return "number" if re.fullmatch(r"[-+−(]?[\d., ]+[%)]?", text_of(cell)) else "text"


def named_top(rows: Sequence[Row]) -> Top | None:
    """Return the first header row that names its sides, as in "Side 1", or None."""
    above: Sequence[Any] = ()
    for at, (_number, cells) in enumerate(rows[:HEADER_WITHIN]):
        if labels := named_labels(cells, above):
            return Top(labels, at + 1)
        above = cells
    return None


def named_labels(cells: Sequence[Any], above: Sequence[Any]) -> list[str] | None:
    """Return the row's labels if it is a header that names its sides, or else None."""
    labels = labels_of(cells)
    if not (roles := named_roles(labels)):
        return None
    if "date" in roles.values():
        return labels
    # The date may be named in the row above, if the header has two rows and its cell spans both.
    return [
        label or label_above
        for label, label_above in zip_longest(labels, labels_of(above), fillvalue="")
    ]


def find_top(rows: Sequence[Row]) -> Top | None:
    """Return the sheet's header and where its data starts, or None if no row looks like a result.

    The header is a row that names its sides, or else a row of text just above a result.
    """
    if top := named_top(rows):
        return top
    kinds = [_count_kinds(cells) for _number, cells in rows[:HEADER_WITHIN]]
    wide_rows = [at for at, row_kinds in enumerate(kinds) if row_kinds.total() >= 3]
    results = [at for at in wide_rows if _is_result(kinds[at])]
    for at, below in pairwise(wide_rows):
        if kinds[at].keys() == {"text"} and below in results:
            # A title with a date in it can look like a result, so narrower rows above the header
            # are ignored. If a result above is as wide as this row, this row is not the header.
            if all(kinds[each].total() < kinds[at].total() for each in results if each < at):
                return Top(_labels_with_row_above(rows, at), at + 1)
            break
    if not results:
        return None
    usual_width = Counter(kinds[at].total() for at in results).most_common(1)[0][0]
    start = next(at for at in results if kinds[at].total() >= min(usual_width, 4))
    return Top((), start)


def count_results(rows: Sequence[Row]) -> tuple[int, int]:
    """Return how many of the first rows look like results: those with a date, and all of them."""
    results = [
        kinds for _number, cells in rows[:HEADER_WITHIN] if _is_result(kinds := _count_kinds(cells))
    ]
    return sum("date" in kinds for kinds in results), len(results)


def sample_columns(rows: Sequence[Row], top: Top, known: Container[str]) -> list[Column]:
    """Return the sheet's columns, each with its cells from the first rows of results."""
    sample = [
        cells[:MOST_COLUMNS]
        for _number, cells in rows[top.start : top.start + _SAMPLE_ROWS]
        if _belongs_in_sample(cells)
    ]
    width = max(map(len, (top.labels, *sample)))
    return [
        Column(
            place,
            top.labels[place] if place < len(top.labels) else "",
            [None if place >= len(row) or is_blank(row[place]) else row[place] for row in sample],
            known,
        )
        for place in range(width)
    ]


def _belongs_in_sample(cells: Sequence[Any]) -> bool:
    """True unless the row looks like a heading, a repeated header or a row of totals."""
    kinds = _count_kinds(cells)
    first = next((text_of(cell) for cell in cells if text_of(cell)), "")
    if kinds.total() < 2 or kinds.keys() == {"text"}:
        return False
    return not TOTALS.match(name_key(first[:_LONGEST_CELL]))


def _count_kinds(cells: Sequence[Any]) -> Counter[Kind]:
    return Counter(kind for cell in cells[:MOST_COLUMNS] if (kind := kind_of(cell)) != "empty")


def _is_result(kinds: Counter[Kind]) -> bool:
    return kinds.total() >= 3 and bool(kinds["date"] or kinds["pair"] or kinds["number"])


def _labels_with_row_above(rows: Sequence[Row], at: int) -> list[str]:
    """Return a header's labels, joined with the row above if some are repeated or missing.

    This header gives "Home Name", "Home Score", "Away Name" and "Away Score":

        Home          Away
        Name  Score   Name  Score
    """
    labels = labels_of(rows[at][1])
    above = labels_of(rows[at - 1][1]) if at else []
    pairs = list(zip_longest(above, labels, fillvalue=""))
    named = list(filter(None, labels))
    incomplete = len(set(named)) < len(named) or any(
        label_above and not label for label_above, label in pairs
    )
    if sum(map(bool, above)) < 2 or not incomplete or _count_kinds(above).keys() != {"text"}:
        return labels
    stacked, heading = [], ""
    for label_above, label in pairs:
        heading = label_above or heading
        stacked.append(f"{heading} {label}".strip() if label else label_above)
    return stacked
