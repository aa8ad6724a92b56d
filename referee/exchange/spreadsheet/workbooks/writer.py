"""Writing xlsx in constant memory. It runs in a child process."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

# A sheet's title, and its next rows.
Batch = tuple[str, Sequence[Sequence[Any]]]

_COLUMN_WIDTH = 19


class SheetFull(Exception):
    """There are more rows than a spreadsheet has."""


def write(target: Path, batches: Iterator[Batch], _tell: object) -> None:
    """Write the sheets, each with its header first. Scratch files go beside `target`."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    book = Workbook(target, {"constant_memory": True, "tmpdir": target.parent})
    formats = {
        date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime: book.add_format({"num_format": "yyyy-mm-dd h:mm:ss"}),
        # Keeps "=1+1" as text even when someone edits its cell.
        str: book.add_format({"quote_prefix": True}),
    }
    for title, own in groupby(batches, itemgetter(0)):
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(cells for _title, rows in own for cells in rows):
            if row == 0:
                sheet.set_column(0, len(cells) - 1, _COLUMN_WIDTH)
            # XlsxWriter would leave the rest out in silence.
            if row == sheet.xls_rowmax:
                raise SheetFull
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    guard = None if cell[:1].isalnum() else formats[str]
                    sheet.write_string(row, column, cell, guard)
                elif isinstance(cell, datetime) and cell.time() == time(0):
                    # As a number, midnight would be read back as a date with no time.
                    sheet.write_string(row, column, str(cell))
                elif isinstance(cell, date):
                    sheet.write_datetime(row, column, cell, formats[type(cell)])
                elif cell is not None:
                    sheet.write_number(row, column, cell)
    try:
        book.close()
    except FileCreateError as error:
        # The OSError inside, by which a full disk is known.
        raise error.args[0] from None
