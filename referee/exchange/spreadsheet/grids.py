"""From a file, text or workbook, to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import IO

from referee.exchange.parsing.decoding import CODE_PAGES, guess_encoding, open_text
from referee.exchange.parsing.kinds import is_workbook
from referee.exchange.spreadsheet.numbering import HEADER_WITHIN, Row, numbered_rows
from referee.exchange.spreadsheet.records import read_rows
from referee.exchange.spreadsheet.roles.samples import count_results, find_top, named_top
from referee.exchange.spreadsheet.workbooks.reader import Workbook
from referee.league.club.names import name_key, printable
from referee.text.languages import _
from referee.text.refusals import Invalid

_TOP_CHARACTERS = 300_000


@dataclass(frozen=True)
class Grid:
    """A file's rows that are not empty, with their numbers.

    A workbook has no `delimiter`. Its `other_sheets` may be opened only as they are gone through.
    Those are the ones with results. `sheets` has every title, and `sheet` the one that is read.
    """

    rows: list[Row]
    delimiter: str | None = None
    other_sheets: Iterable[str] = ()
    guessed_code_page: str | None = None
    sheet: str = ""
    sheets: Sequence[str] = ()


def read_grid(data: bytes, encoding: str | None = None, sheet: str | None = None) -> Grid:
    """Return the rows of a workbook or a text file. Text's encoding is guessed unless given."""
    if is_workbook(data):
        book = Workbook(data)
        title, others = (_title_like(sheet, book), ()) if sheet else _first_with_results(book)
        return Grid(book.rows(title) if title else [], None, others, None, title, book.titles)
    if sheet:
        raise Invalid(_("This file is not a workbook, so it has no sheets to choose from."))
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
        raise Invalid(
            _(
                "This kind of file cannot be read. Open it in your spreadsheet, choose File, "
                "Save As, and save it as .xlsx without a password."
            )
        )
    best = max(tops, key=lambda delimiter: count_results(tops[delimiter]))
    return Grid(read_rows(text, best, first) if find_top(tops[best]) else [], best)


def _sound_records(top: str, delimiter: str) -> Iterator[list[str]]:
    """The delimiter is only a guess as yet, so a fault just ends them."""
    lines = io.StringIO(top.rstrip("\x1a\0"))
    with suppress(csv.Error):
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _title_like(wanted: str, book: Workbook) -> str:
    alike = [title for title in book.titles if name_key(title) == name_key(wanted)]
    if not alike:
        names = ", ".join(map(printable, book.titles))
        raise Invalid(
            _(
                "There is no sheet “%(name)s”. There are: %(names)s.",
                name=printable(wanted),
                names=names,
            )
        )
    return wanted if wanted in alike else alike[0]


def _first_with_results(book: Workbook) -> tuple[str, Iterable[str]]:
    """Return the first sheet that needs no guess, or else that has results, and the others."""
    tops, dated, undated = book.tops(), list[str](), list[str]()
    for title, top in tops:
        if named_top(top):
            later = (other for other, rows in tops if named_top(rows) or _has_dates(rows))
            return title, chain(dated, later)
        if _has_dates(top):
            dated.append(title)
        elif find_top(top):
            undated.append(title)
    titles = dated or undated
    return (titles[0] if titles else ""), titles[1:]


def _has_dates(top: list[Row]) -> bool:
    """A table of standings has numbers too, but no dates."""
    return count_results(top)[0] > 0
