"""Rows with their numbers, within the limits on a sheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import TooLarge

Row = tuple[int, Sequence[Any]]

HEADER_WITHIN, MOST_COLUMNS = 200, 256
# As many as a spreadsheet has. Empty ones count for nothing below that.
_LAST_ROW = 2**20


def _too_many_rows() -> TooLarge:
    return TooLarge(
        _("A sheet can have at most %(limit)s rows. Split it in two.", limit=limits.SHEET_ROWS)
    )


def numbered_rows(rows: Iterable[Sequence[Any]], first: int = 1) -> list[Row]:
    """Return the rows that are not empty, with their numbers. Refuse too many."""
    kept: list[Row] = []
    for number, cells in enumerate(rows, first):
        if any(cell is not None and str(cell).strip() for cell in cells):
            kept.append((number, _trimmed(cells)))
        # With room for titles and headers; the rows of results are counted exactly later.
        if len(kept) > limits.SHEET_ROWS + HEADER_WITHIN or number > _LAST_ROW + 1:
            raise _too_many_rows()
    return kept


def _trimmed(cells: Sequence[Any]) -> Sequence[Any]:
    """Return the cells without a workbook's padding. Three stay, for a merged heading to cover."""
    end = len(cells)
    while cells[end - 1] is None:
        end -= 1
    return cells[: end + 3]


def check_rows(count: int) -> None:
    if count > limits.SHEET_ROWS:
        raise _too_many_rows()
