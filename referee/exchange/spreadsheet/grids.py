"""From a file, text or workbook, to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from referee.exchange.decoding import CODE_PAGES, decode, guess_encoding
from referee.exchange.spreadsheet.numbering import HEADER_WITHIN, Row, numbered_rows
from referee.exchange.spreadsheet.roles.samples import count_results, find_top, named_top
from referee.exchange.spreadsheet.workbooks import (
    is_workbook,
    read_tops,
    read_worksheet,
    save_as_xlsx,
)
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, TooLarge

_END_MARK = "\0the end"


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
        return _read_text(decode(data, encoding))
    guess = guess_encoding(data)
    return replace(_read_text(decode(data, guess)), guessed_code_page=CODE_PAGES.get(guess))


def _read_text(text: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    delimiters, first = "\t;,|", 1
    if declared := re.match(r'"?sep=(.)"?[;,\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        delimiters, first, text = declared[1].strip('"\r') + delimiters, 2, text[declared.end() :]
    tops: dict[str, list[Row]] = {}
    for delimiter in delimiters:
        with suppress(csv.Error):
            rows = islice(_records(text[:300_000], delimiter), HEADER_WITHIN)
            tops[delimiter] = numbered_rows(rows)
            if named_top(tops[delimiter]):
                return Grid(_all_rows(text, delimiter, first), delimiter)
    if text.lstrip().startswith("<"):
        raise save_as_xlsx()
    best = max(tops, key=lambda delimiter: count_results(tops[delimiter]), default=",")
    return Grid(_all_rows(text, best, first) if find_top(tops.get(best, [])) else [], best)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = chain(io.StringIO(text, newline=None), [_END_MARK])
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _all_rows(text: str, delimiter: str, first: int) -> list[Row]:
    """Return all the numbered rows of a text, or refuse a quote that is never closed.

    Such a quote swallows every row after it, and so the mark that we put at the end.
    """
    try:
        *rows, (last, cells) = numbered_rows(_records(text, delimiter), first)
    except csv.Error:
        raise Invalid(_("A quotation mark in this file is never closed.")) from None
    if cells != [_END_MARK]:
        raise Invalid(in_row(last, _("A quotation mark in this file is never closed.")))
    return rows


def in_row(number: int, cause: str) -> str:
    return _("Row %(number)s: %(cause)s", number=number, cause=cause)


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
