"""Rows with their numbers, within the limits on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import TooLarge

Row = tuple[int, Sequence[Any]]

HEADER_WITHIN, MOST_COLUMNS = 200, 256
# The empty cells that stay at the end of a row, for a merged heading to cover.
SPARE_CELLS = 3
# As many as a spreadsheet has. Empty ones count for nothing below that.
_LAST_ROW = 2**20


def in_row(number: int, cause: str) -> str:
    return _("Row %(number)s: %(cause)s", number=number, cause=cause)


def too_many_rows() -> TooLarge:
    return TooLarge(
        _("A sheet can have at most %(limit)s rows. Split it in two.", limit=limits.SHEET_ROWS)
    )


def numbered_rows(rows: Iterable[Sequence[Any]], first: int = 1) -> list[Row]:
    """Return the rows that are not empty, with their numbers. Refuse too many."""
    rest = iter(rows)
    within = islice(rest, _LAST_ROW + 2 - first)
    kept = within_limits(filled_rows(within, first))
    if next(rest, None) is not None:
        raise too_many_rows()
    return kept


def filled_rows(rows: Iterable[Sequence[Any]], first: int) -> Iterator[Row]:
    for number, cells in enumerate(rows, first):
        if any(cell is not None and str(cell).strip() for cell in cells):
            end = len(cells)
            while cells[end - 1] is None:
                end -= 1
            yield number, cells[: end + SPARE_CELLS]


def within_limits(rows: Iterable[Row]) -> list[Row]:
    """Collect the rows, and refuse as soon as they are too many or hold too much."""
    kept: list[Row] = []
    spanned = filled = characters = 0
    for number, cells in rows:
        # With room for titles and headers. The rows of results are counted exactly later.
        check_rows(len(kept) + 1 - HEADER_WITHIN)
        held = list(filter(None, cells))
        spanned += len(cells)
        filled += len(held)
        characters += sum(len(cell) for cell in held if type(cell) is str)
        if (
            spanned > limits.SHEET_CELLS
            or filled > limits.FILLED_CELLS
            or characters > limits.SHEET_CHARACTERS
        ):
            raise too_much()
        kept.append((number, cells))
    return kept


def too_much() -> TooLarge:
    return TooLarge(
        _("This sheet holds too much. Leave out the columns that are not results, or split it.")
    )


def check_rows(count: int) -> None:
    if count > limits.SHEET_ROWS:
        raise too_many_rows()
