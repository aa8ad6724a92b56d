"""Reading xlsx, xls and ods. In a child process only: calamine can abort the one it runs in."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from referee.exchange.spreadsheet.numbering import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    SPARE_CELLS,
    Row,
    filled_rows,
    within_limits,
)
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, Refusal, TooLarge

# calamine leaves an ods time of 24 hours or more, such as the score 24:10, as this text.
_LONG_TIME = re.compile(r"PT([0-9]{2,4})H([0-9]{2})M([0-9]{2})S")


class Workbook:
    """A cell is text, a number, a bool, a datetime, a time, a timedelta, or None if empty."""

    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            if data.startswith(b"PK"):
                _check_unpacked_size(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            every = self._book.sheets_metadata
        self.titles = [about.name for about in every if about.typ == SheetTypeEnum.WorkSheet]

    def tops(self) -> Iterator[tuple[str, list[Row]]]:
        """Yield each sheet's title and first rows. A sheet is opened only when it is asked for."""
        for title in self.titles:
            with _refusing_damage():
                top = list(_rows(self._sheet(title), HEADER_WITHIN))
            yield title, top

    def rows(self, title: str) -> list[Row]:
        with _refusing_damage():
            sheet = self._sheet(title)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > limits.SHEET_CELLS:
                raise workbook_too_large()
            return within_limits(_rows(sheet, last_row + 1))

    def _sheet(self, title: str) -> CalamineSheet:
        return self._book.get_sheet_by_name(title, load_merged_cells=False)


def workbook_too_large() -> TooLarge:
    return _copy_the_results(_("This workbook is too large to read, or has cells very far apart."))


def _copy_the_results(cause: str) -> TooLarge:
    return TooLarge(cause + " " + _("Copy just the results into a new workbook, and import that."))


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
            megabytes = limits.UNPACKED_BYTES // 2**20
            cause = _("A workbook can unpack to at most %(limit)s MB.", limit=megabytes)
            raise _copy_the_results(cause)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    # Given bytes, calamine does not tell a password from damage. Its panics are no Exceptions.
    except BaseException:
        raise Invalid(
            _(
                "This workbook is damaged, has a password, or has cells very far apart. Copy "
                "just the results into a new one, and save it as .xlsx without a password."
            )
        ) from None


def _rows(sheet: CalamineSheet, last: int) -> Iterator[Row]:
    """Return the rows as far as number `last`, with each cell in its own column."""
    above, left = sheet.start or (0, 0)
    before, after = [None] * min(left, MOST_COLUMNS), [None] * SPARE_CELLS
    width = MOST_COLUMNS - len(before)
    # Equal texts become one object, which is stored once.
    text_value = cache(_text_value)

    def value(cell: Any) -> Any:
        if type(cell) is str:
            return text_value(cell)
        # A spreadsheet's whole numbers are exact to 15 digits.
        if type(cell) is float and cell.is_integer() and abs(cell) < 1e15:
            return int(cell)
        return datetime.combine(cell, time()) if type(cell) is date else cell

    rows = sheet.to_python(nrows=max(last - above, 0))
    placed = ((*before, *map(value, cells[:width]), *after)[:MOST_COLUMNS] for cells in rows)
    return filled_rows(placed, above + 1)


def _text_value(text: str) -> str | timedelta | None:
    if found := _LONG_TIME.fullmatch(text):
        hours, minutes, seconds = map(int, found.groups())
        return timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return text or None
