"""The records of delimited text, read a line at a time and without their padding."""

import csv
from collections.abc import Iterable, Iterator
from typing import IO

from referee.exchange.spreadsheet.numbering import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    SPARE_CELLS,
    Row,
    in_row,
    numbered_rows,
)
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, TooLarge


def read_rows(text: IO[str], delimiter: str, first: int) -> list[Row]:
    """Return the numbered rows of the rest of a text."""
    return numbered_rows(_unpadded(_records(text, delimiter, first)), first)


def _records(text: IO[str], delimiter: str, number: int) -> Iterator[list[str]]:
    """Refuse a row that is too long, or a quote that would swallow all the rows after it."""
    read = 0

    def lines() -> Iterator[str]:
        nonlocal read
        while line := text.readline(limits.ROW_CHARACTERS + 1):
            if len(line) > limits.ROW_CHARACTERS:
                cause = _("A row can have %(limit)s characters.", limit=limits.ROW_CHARACTERS)
                raise TooLarge(in_row(number, cause))
            read += len(line)
            if read > limits.ROW_CHARACTERS:
                break
            # DOS ends a file with ^Z, and some programs fill it up with zeros.
            yield line.rstrip("\x1a\0")
        if read:
            raise Invalid(in_row(number, _("A quotation mark in this file is never closed.")))

    for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
        yield cells
        read, number = 0, number + 1


def _unpadded(records: Iterable[list[str]]) -> Iterator[list[str]]:
    """Drop the empty cells to the right of all that is filled so far. A header keeps its own."""
    width = 0
    for at, cells in enumerate(records):
        if "".join(cells[width:]).strip():
            width = max(place for place, cell in enumerate(cells) if cell.strip()) + 1 + SPARE_CELLS
        kept = cells[: max(width, MOST_COLUMNS) if at < HEADER_WITHIN else width]
        yield kept if "".join(kept).strip() else []
