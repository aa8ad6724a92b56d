"""Rows with their numbers, within the limits on a sheet."""

from collections.abc import Iterable, Sequence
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
    kept = list(islice(filled_rows(within, first), most_rows() + 1))
    if len(kept) > most_rows() or next(rest, None) is not None:
        raise too_many_rows()
    return kept


def check_rows(count: int) -> None:
    if count > limits.SHEET_ROWS:
        raise too_many_rows()
