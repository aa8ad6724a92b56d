"""From a file, text or workbook, to numbered rows of cells."""

import csv
import fnmatch
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import IO, Any

from referee.exchange.decoding import CODE_PAGES, decode, guess_encoding
from referee.exchange.spreadsheet.headers import no_header, read_header
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, Refusal, TooLarge

Row = tuple[int, Sequence[Any]]

_HEADER_WITHIN, _MOST_COLUMNS = 200, 256
# As many as a spreadsheet has. Empty ones count for nothing below that.
_LAST_ROW = 2**20
# Room for unnamed columns, and for a later header with all nine sides.
_SPARE_COLUMNS = 18
_END_MARK = "\0the end"
_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"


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


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_grid(data: bytes, encoding: str | None = None) -> Grid:
    """Return the rows of a workbook or a text file. Text's encoding is guessed unless given."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise _save_as_xlsx()
    if data.startswith(_ZIP):
        return _workbook(data)
    if encoding:
        return _read_text(decode(data, encoding))
    guess = guess_encoding(data)
    return replace(_read_text(decode(data, guess)), guessed_code_page=CODE_PAGES.get(guess))


def _save_as_xlsx() -> Invalid:
    return Invalid(
        _(
            "This kind of file cannot be read. Open it in your spreadsheet, choose File, Save As, "
            "and save it as .xlsx without a password."
        )
    )


def _too_many_rows() -> TooLarge:
    return TooLarge(
        _("A sheet can have at most %(limit)s rows. Split it in two.", limit=limits.SHEET_ROWS)
    )


def _numbered_rows(rows: Iterable[Sequence[Any]], first: int = 1) -> list[Row]:
    """Return the rows that are not empty, with their numbers. Refuse too many."""
    kept: list[Row] = []
    for number, cells in enumerate(rows, first):
        if any(cell is not None and str(cell).strip() for cell in cells):
            kept.append((number, _trimmed(cells)))
        # With room for titles and headers; the rows of results are counted exactly later.
        if len(kept) > limits.SHEET_ROWS + _HEADER_WITHIN or number > _LAST_ROW + 1:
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


def _read_text(text: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    delimiters, first = "\t;,|", 1
    if declared := re.match(r'"?sep=(.)"?[;,\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        delimiters, first, text = declared[1].strip('"\r') + delimiters, 2, text[declared.end() :]
    for delimiter in delimiters:
        try:
            rows = islice(_records(text[:300_000], delimiter), _HEADER_WITHIN)
            if any(read_header(cells[:_MOST_COLUMNS]) for cells in rows):
                return Grid(_all_rows(text, delimiter, first), delimiter)
        except csv.Error:
            continue
    raise _save_as_xlsx() if text.lstrip().startswith("<") else no_header()


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = chain(io.StringIO(text, newline=None), [_END_MARK])
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _all_rows(text: str, delimiter: str, first: int) -> list[Row]:
    """Return all the numbered rows of a text, or refuse a quote that is never closed.

    Such a quote swallows every row after it, and so the mark that we put at the end.
    """
    try:
        *rows, (last, cells) = _numbered_rows(_records(text, delimiter), first)
    except csv.Error:
        raise Invalid(_("A quotation mark in this file is never closed.")) from None
    if cells != [_END_MARK]:
        raise Invalid(in_row(last, _("A quotation mark in this file is never closed.")))
    return rows


def in_row(number: int, cause: str) -> str:
    return _("Row %(number)s: %(cause)s", number=number, cause=cause)


def _workbook(data: bytes) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
                megabytes = limits.UNPACKED_BYTES // 2**20
                raise TooLarge(_("A workbook can unpack to at most %(limit)s MB.", limit=megabytes))
            # Merely opening a sheet that declares no size makes openpyxl parse all of it.
            sheets = fnmatch.filter(package.namelist(), "xl/worksheets/*.xml")
            if len(sheets) == 1:
                _count_rows_quickly(package.open(sheets[0]))
        # It warns of styles and extensions that it skips, none of which we read.
        with warnings.catch_warnings(action="ignore"):
            return _first_sheet_with_header(data)
    except Refusal:
        raise
    except Exception as error:
        # A damaged or foreign package can fail anywhere in zipfile, the XML parser or openpyxl.
        raise _save_as_xlsx() from error


def _first_sheet_with_header(data: bytes) -> Grid:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    try:
        found = []
        for sheet in book.worksheets:
            top = sheet.iter_rows(1, _HEADER_WITHIN, 1, _MOST_COLUMNS, values_only=True)
            if header := next(filter(read_header, top), None):
                found.append(
                    (sheet, max(at for at, cell in enumerate(header, 1) if cell is not None))
                )
        if not found:
            raise no_header()
        sheet, width = found[0]
        _count_rows_quickly(sheet._get_source())
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        rows = _numbered_rows(
            sheet.iter_rows(min_row=1, min_col=1, max_col=width + _SPARE_COLUMNS, values_only=True)
        )
        return Grid(rows, other_sheets=[other.title for other, _width in found[1:]])
    finally:
        book.close()


def _count_rows_quickly(source: IO[bytes]) -> None:
    """Refuse a sheet that is too long before parsing it, by counting rows that end in a value."""
    rows = 0
    with source:
        while chunk := source.read(2**20):
            rows += chunk.count(b"</v></c></row>") + chunk.count(b"</t></is></c></row>")
            rows -= chunk.count(b"<v></v></c></row>")
            check_rows(rows - _HEADER_WITHIN)
