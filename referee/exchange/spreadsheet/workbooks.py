"""The sheets of a workbook, as numbered rows of cells."""

import fnmatch
import io
import warnings
import zipfile
from dataclasses import dataclass
from typing import IO, Any

from referee.exchange.spreadsheet.numbering import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    Row,
    check_rows,
    numbered_rows,
)
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, Refusal, TooLarge

_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Worksheet:
    title: str
    rows: list[Row]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_tops(data: bytes) -> list[Worksheet]:
    """The first rows of each sheet, by which to choose one."""
    return _read(data, None)


def read_worksheet(data: bytes, title: str) -> Worksheet:
    return _read(data, title)[0]


def save_as_xlsx() -> Invalid:
    return Invalid(
        _(
            "This kind of file cannot be read. Open it in your spreadsheet, choose File, Save As, "
            "and save it as .xlsx without a password."
        )
    )


def _read(data: bytes, title: str | None) -> list[Worksheet]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_BYTES:
                megabytes = limits.UNPACKED_BYTES // 2**20
                raise TooLarge(_("A workbook can unpack to at most %(limit)s MB.", limit=megabytes))
            sheets = fnmatch.filter(package.namelist(), "xl/worksheets/*.xml")
            if len(sheets) == 1:
                _count_rows_quickly(package.open(sheets[0]))
        with warnings.catch_warnings(action="ignore"):
            book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found = []
            for sheet in book.worksheets:
                if title in (None, sheet.title):
                    sheet.reset_dimensions()
                    last = None if title else HEADER_WITHIN
                    rows = sheet.iter_rows(1, last, 1, MOST_COLUMNS, values_only=True)
                    found.append(Worksheet(sheet.title, numbered_rows(rows)))
            book.close()
            return found
    except Refusal:
        raise
    except Exception as error:
        raise save_as_xlsx() from error


def _count_rows_quickly(source: IO[bytes]) -> None:
    """Refuse a sheet that is too long before parsing it, by counting rows that end in a value."""
    rows = 0
    with source:
        while chunk := source.read(2**20):
            rows += chunk.count(b"</v></c></row>") + chunk.count(b"</t></is></c></row>")
            rows -= chunk.count(b"<v></v></c></row>")
            check_rows(rows - HEADER_WITHIN)
