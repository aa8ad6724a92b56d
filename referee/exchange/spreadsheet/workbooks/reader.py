"""Parsing xlsx, xls and ods. In a child process only: calamine can abort the one it runs in."""

import io
import pickle
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from referee.exchange.spreadsheet.filled_rows import SPARE_CELLS, Row, filled_rows

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Trouble = Literal["unopened", "unpacked", "rows", "cells"]

# calamine leaves an ods time of 24 hours or more, such as the score 24:10, as this text.
_LONG_TIME = re.compile(r"PT([0-9]{2,4})H([0-9]{2})M([0-9]{2})S")


class Unreadable(Exception):
    """Its one argument is the `Trouble`, which the parent puts into words."""


@dataclass(frozen=True)
class Bounds:
    unpacked_bytes: int
    top_rows: int
    top_cells: int
    rows: int
    columns: int
    cells: int


@dataclass(frozen=True)
class ParsedSheet:
    """`pickled_rows` is the whole sheet, unless there is a `trouble` or it was not kept."""

    title: str
    top: list[Row]
    pickled_rows: bytes | None = None
    trouble: Trouble | None = None


def parse(bounds: Bounds, title: str | None, files: Iterator[bytes]) -> Iterator[ParsedSheet]:
    """Yield the sheet with this title, or with no title every sheet."""
    (data,) = files
    try:
        yield from _sheets(data, title, bounds)
    except (Unreadable, MemoryError, GeneratorExit):
        raise
    # Given bytes, calamine does not tell a password from damage. Its panics are no Exceptions.
    except BaseException:
        raise Unreadable("unopened") from None


def _sheets(data: bytes, wanted: str | None, bounds: Bounds) -> Iterator[ParsedSheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > bounds.unpacked_bytes:
                raise Unreadable("unpacked")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    # What goes back to the parent is bounded for the workbook, however many sheets it has.
    in_tops = in_wholes = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or wanted not in (None, about.name):
            continue
        sheet = book.get_sheet_by_name(about.name)
        top = list(_rows(sheet, bounds.columns, bounds.top_rows))
        in_tops += sum(len(cells) for _number, cells in top)
        if in_tops > bounds.top_cells:
            raise Unreadable("cells")
        last_row, last_column = sheet.end or (0, 0)
        area = (last_row + 1) * (last_column + 1)
        if area > bounds.cells:
            yield ParsedSheet(about.name, top, trouble="cells")
        elif in_wholes + area > bounds.cells:
            yield ParsedSheet(about.name, top)
        else:
            in_wholes += area
            rows = list(islice(_rows(sheet, bounds.columns, last_row + 1), bounds.rows + 1))
            if len(rows) > bounds.rows:
                yield ParsedSheet(about.name, top, trouble="rows")
            else:
                yield ParsedSheet(about.name, top, pickle.dumps(rows))
            del rows
        del sheet  # To make room for the next.


def _rows(sheet: "CalamineSheet", columns: int, last: int) -> Iterator[Row]:
    """Return the rows as far as number `last`, with each cell in its own column."""
    above, left = sheet.start or (0, 0)
    before, after = [None] * min(left, columns), [None] * SPARE_CELLS
    width = columns - len(before)
    # Equal texts become one object, which is sent and stored once.
    text_value = cache(_text_value)

    def value(cell: Any) -> Any:
        if type(cell) is str:
            return text_value(cell)
        # A spreadsheet's whole numbers are exact to 15 digits.
        if type(cell) is float and cell.is_integer() and abs(cell) < 1e15:
            return int(cell)
        return datetime.combine(cell, time()) if type(cell) is date else cell

    rows = sheet.to_python(nrows=max(last - above, 0))
    placed = ((*before, *map(value, cells[:width]), *after)[:columns] for cells in rows)
    return filled_rows(placed, above + 1)


def _text_value(text: str) -> str | timedelta | None:
    if found := _LONG_TIME.fullmatch(text):
        hours, minutes, seconds = map(int, found.groups())
        return timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return text or None
