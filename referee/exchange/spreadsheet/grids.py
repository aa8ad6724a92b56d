"""From a file, text or workbook, to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from referee.exchange.parsing.decoding import CODE_PAGES, guess_encoding, open_text
from referee.exchange.spreadsheet.numbering import HEADER_WITHIN, Row, numbered_rows
from referee.exchange.spreadsheet.records import read_rows
from referee.exchange.spreadsheet.roles.samples import count_results, find_top, named_top
from referee.exchange.spreadsheet.workbooks.opening import (
    is_workbook,
    read_tops,
    read_worksheet,
    save_as_xlsx,
)
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import TooLarge

_TOP_CHARACTERS = 300_000


@dataclass(frozen=True)
class Grid:
    """A file's rows that are not empty, with their numbers. A workbook has no `delimiter`."""

    rows: list[Row]
    delimiter: str | None = None
    other_sheets: Sequence[str] = ()
    guessed_code_page: str | None = None


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise file_too_large()


def file_too_large() -> TooLarge:
    return TooLarge(_("A file can be at most %(limit)s MB.", limit=limits.UPLOAD_BYTES // 2**20))


def read_grid(data: bytes, encoding: str | None = None) -> Grid:
    """Return the rows of a workbook or a text file. Text's encoding is guessed unless given."""
    check_size(len(data))
    if is_workbook(data):
        return _workbook(data)
    if encoding:
        return _read_text(open_text(data, encoding))
    guess = guess_encoding(data)
    return replace(_read_text(open_text(data, guess)), guessed_code_page=CODE_PAGES.get(guess))


def _read_text(text: IO[str]) -> Grid:
    whole_top = text.read(_TOP_CHARACTERS)
    top = whole_top.lstrip("\ufeff")
    delimiters, first = "\t;,|", 1
    if declared := re.match(r'"?sep=(.)"?[;,\t]*\n', top, re.IGNORECASE):
        delimiters, first, top = declared[1].strip('"') + delimiters, 2, top[declared.end() :]
    text.seek(0)
    text.read(len(whole_top) - len(top))
    tops: dict[str, list[Row]] = {}
    for delimiter in delimiters:
        tops[delimiter] = numbered_rows(islice(_sound_records(top, delimiter), HEADER_WITHIN))
        if named_top(tops[delimiter]):
            return Grid(read_rows(text, delimiter, first), delimiter)
    if top.lstrip().startswith("<"):
        raise save_as_xlsx()
    best = max(tops, key=lambda delimiter: count_results(tops[delimiter]))
    return Grid(read_rows(text, best, first) if find_top(tops[best]) else [], best)


def _sound_records(top: str, delimiter: str) -> Iterator[list[str]]:
    """The delimiter is only a guess as yet, so a fault just ends them."""
    lines = io.StringIO(top.rstrip("\x1a\0"))
    with suppress(csv.Error):
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _workbook(data: bytes) -> Grid:
    tops = read_tops(data)
    named = [top.title for top in tops if named_top(top.rows)]
    # A table of standings has numbers too, but no dates.
    dated = [top.title for top in tops if count_results(top.rows)[0]]
    titles = [*named, *(title for title in dated if title not in named)]
    titles = titles or [top.title for top in tops if find_top(top.rows)]
    if not titles:
        return Grid([])
    return Grid(read_worksheet(data, titles[0]).rows, other_sheets=titles[1:])
