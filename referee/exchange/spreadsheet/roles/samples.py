"""Where a sheet's results begin, and what its columns hold, from its first rows alone."""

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
from referee.exchange.spreadsheet.roles.headers import hints_in, labels_of, named_roles, role_called
from referee.league.club.names import name_key
from referee.league.club.sides import split_side
from referee.text.refusals import Invalid

Kind = Literal["empty", "date", "number", "pair", "time", "text"]

_SAMPLE_ROWS, _LONGEST_CELL = 200, 200


@dataclass(frozen=True)
class Top:
    """A sheet's header, which has no `labels` if there is none, and the index of the row below."""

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
        """The kind of most of its cells. The odd one out is refused later, by its row."""
        return Counter(map(kind_of, self.filled)).most_common(1)[0][0] if self.filled else "empty"

    @cached_property
    def hints(self) -> set[str]:
        return hints_in(self.label)

    @cached_property
    def called(self) -> str | None:
        return role_called(self.label)

    @cached_property
    def numbers(self) -> list[int | None]:
        numbers: list[int | None] = [None] * len(self.cells)
        for at, cell in enumerate(self.cells):
            with suppress(Invalid):
                numbers[at] = None if cell is None else read_number(cell)
        return numbers

    @cached_property
    def names(self) -> list[set[str]]:
        return [name_keys(text_of(cell), self.known) for cell in self.cells]

    @cached_property
    def everyone(self) -> set[str]:
        return set().union(*self.names)

    @property
    def is_full(self) -> bool:
        return len(self.filled) >= 0.9 * len(self.cells)

    @cached_property
    def is_counter(self) -> bool:
        """Whether it numbers the rows or the matches, perhaps afresh each day or backwards."""
        numbers = [number for number in self.numbers if number is not None]
        steps = {after - before for before, after in pairwise(numbers) if after != 1}
        if len(numbers) < 3 or 0 in numbers or not steps - {0}:
            return False
        return steps in ({1}, {-1}) or (1 in numbers and (steps <= {0, 1} or steps <= {0, -1}))


def name_keys(text: str, known: Container[str]) -> set[str]:
    return set(map(name_key, split_side(text[:_LONGEST_CELL], known)))


def kind_of(cell: object) -> Kind:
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
    # A fraction or a negative number is no score, but it is no name either.
    return "number" if re.fullmatch(r"[-+−(]?[\d., ]+[%)]?", text_of(cell)) else "text"


def named_top(rows: Sequence[Row]) -> Top | None:
    """Return the first header that names its sides outright, as in "Side 1"."""
    above: Sequence[Any] = ()
    for at, (_number, cells) in enumerate(rows[:HEADER_WITHIN]):
        if labels := named_labels(cells, above):
            return Top(labels, at + 1)
        above = cells
    return None


def named_labels(cells: Sequence[Any], above: Sequence[Any]) -> list[str] | None:
    labels = labels_of(cells)
    if not (roles := named_roles(labels)):
        return None
    if "date" in roles.values():
        return labels
    # A header of two rows, with some of its cells merged downwards.
    return [own or over for own, over in zip_longest(labels, labels_of(above), fillvalue="")]


def find_top(rows: Sequence[Row]) -> Top | None:
    """Return where the results begin: under a row of words, or else with no header."""
    if top := named_top(rows):
        return top
    kinds = [_kinds(cells) for _number, cells in rows[:HEADER_WITHIN]]
    wide = [at for at, own in enumerate(kinds) if own.total() >= 3]
    results = [at for at in wide if _is_result(kinds[at])]
    for at, below in pairwise(wide):
        if kinds[at].keys() == {"text"} and below in results:
            # A title may hold a date. A row as wide as the header is a result, though.
            if all(kinds[each].total() < kinds[at].total() for each in results if each < at):
                return Top(_stacked(rows, at), at + 1)
            break
    if not results:
        return None
    usual = Counter(kinds[at].total() for at in results).most_common(1)[0][0]
    start = next(at for at in results if kinds[at].total() >= min(usual, 4))
    return Top((), start)


def count_results(rows: Sequence[Row]) -> tuple[int, int]:
    """Return how many of the first rows look like results with a date, and how many at all."""
    results = [own for _number, cells in rows[:HEADER_WITHIN] if _is_result(own := _kinds(cells))]
    return sum("date" in own for own in results), len(results)


def sample_columns(rows: Sequence[Row], top: Top, known: Container[str]) -> list[Column]:
    sample = [
        cells[:MOST_COLUMNS]
        for _number, cells in rows[top.start : top.start + _SAMPLE_ROWS]
        if _is_sampled(cells)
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


def _is_sampled(cells: Sequence[Any]) -> bool:
    """Return whether a row is likelier a result than a heading, a header or totals."""
    kinds = _kinds(cells)
    first = next((text_of(cell) for cell in cells if text_of(cell)), "")
    if kinds.total() < 2 or kinds.keys() == {"text"}:
        return False
    return not TOTALS.match(name_key(first[:_LONGEST_CELL]))


def _kinds(cells: Sequence[Any]) -> Counter[Kind]:
    return Counter(kind for cell in cells[:MOST_COLUMNS] if (kind := kind_of(cell)) != "empty")


def _is_result(kinds: Counter[Kind]) -> bool:
    return kinds.total() >= 3 and bool(kinds["date"] or kinds["pair"] or kinds["number"])


def _stacked(rows: Sequence[Row], at: int) -> list[str]:
    """Return a header's labels, with those of the row above if it alone cannot tell them apart."""
    labels = labels_of(rows[at][1])
    above = labels_of(rows[at - 1][1]) if at else []
    pairs = list(zip_longest(above, labels, fillvalue=""))
    named = list(filter(None, labels))
    incomplete = len(set(named)) < len(named) or any(over and not own for over, own in pairs)
    if sum(map(bool, above)) < 2 or not incomplete or _kinds(above).keys() != {"text"}:
        return labels
    stacked, heading = [], ""
    for over, own in pairs:
        heading = over or heading
        stacked.append(f"{heading} {own}".strip() if own else over)
    return stacked
