"""Rows with their numbers, within the limits on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from referee.exchange.spreadsheet.filled_rows import Row as Row
from referee.exchange.spreadsheet.filled_rows import filled_rows
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import TooLarge

HEADER_WITHIN, MOST_COLUMNS = 200, 256
# As many as a spreadsheet has. Empty ones count for nothing below that.
_LAST_ROW = 2**20


def in_row(number: int, cause: str) -> str:
    return _("Row %(number)s: %(cause)s", number=number, cause=cause)


def too_many_rows() -> TooLarge:
    return TooLarge(
        _("A sheet can have at most %(limit)s rows. Split it in two.", limit=limits.SHEET_ROWS)
    )


def most_rows() -> int:
    """With room for titles and headers; the rows of results are counted exactly later."""
    return limits.SHEET_ROWS + HEADER_WITHIN


def numbered_rows(rows: Iterable[Sequence[Any]], first: int = 1) -> list[Row]:
    """Return the rows that are not empty, with their numbers. Refuse too many."""
    rest = iter(rows)
    within = islice(rest, _LAST_ROW + 2 - first)
    kept = list(islice(within_limits(filled_rows(within, first)), most_rows() + 1))
    if len(kept) > most_rows() or next(rest, None) is not None:
        raise too_many_rows()
    return kept


def within_limits(rows: Iterable[Row]) -> Iterator[Row]:
    """Pass the rows on, and refuse as soon as they hold too much."""
    spanned = filled = characters = 0
    for number, cells in rows:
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
        yield number, cells


def too_much() -> TooLarge:
    return TooLarge(
        _("This sheet holds too much. Leave out the columns that are not results, or split it.")
    )


def check_rows(count: int) -> None:
    if count > limits.SHEET_ROWS:
        raise too_many_rows()
