"""The sheets of a workbook, as numbered rows of cells."""

import hashlib
import pickle
import threading
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache

from referee.exchange.children.running import Overrun, yielded_in_child
from referee.exchange.spreadsheet.numbering import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    Row,
    most_rows,
    too_many_rows,
    within_limits,
)
from referee.exchange.spreadsheet.roles.samples import named_top
from referee.exchange.spreadsheet.workbooks import reader
from referee.exchange.spreadsheet.workbooks.reader import Bounds, ParsedSheet, Trouble, Unreadable
from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid, Refusal, TooLarge

_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"

# The tops of all sheets are searched for results, which is slow.
_TOP_CELLS = 500_000

# calamine parses a whole sheet to give its top, so the rest waits here until one is chosen.
_just_parsed: TTLCache[bytes, list[ParsedSheet]] = TTLCache(limits.CHILDREN, ttl=60)
_lock = threading.Lock()


@dataclass(frozen=True)
class Worksheet:
    """A cell is text, a number, a bool, a datetime, a time, a timedelta, or None if empty."""

    title: str
    rows: list[Row]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_tops(data: bytes) -> list[Worksheet]:
    """The first rows of each sheet, by which to choose one."""
    sheets, key = _parse(data, None), hashlib.sha256(data).digest()
    with _lock:
        _just_parsed[key] = sheets
    return [Worksheet(sheet.title, sheet.top) for sheet in sheets]


def read_worksheet(data: bytes, title: str) -> Worksheet:
    key = hashlib.sha256(data).digest()
    with _lock:
        sheets = _just_parsed.pop(key, [])
    kept = [own for own in sheets if own.title == title and (own.pickled_rows or own.trouble)]
    for sheet in kept or _parse(data, title):
        if sheet.trouble:
            raise _refusal(sheet.trouble)
        assert sheet.pickled_rows
        return Worksheet(title, list(within_limits(pickle.loads(sheet.pickled_rows))))
    raise Invalid(_("This workbook has no such sheet. Choose another."))


def save_as_xlsx() -> Invalid:
    return Invalid(
        _(
            "This kind of file cannot be read. Open it in your spreadsheet, choose File, Save As, "
            "and save it as .xlsx without a password."
        )
    )


def _parse(data: bytes, title: str | None) -> list[ParsedSheet]:
    bounds = Bounds(
        limits.UNPACKED_BYTES,
        HEADER_WITHIN,
        _TOP_CELLS,
        most_rows(),
        MOST_COLUMNS,
        limits.SHEET_CELLS,
    )
    job = partial(reader.parse, bounds, title)
    seconds, memory = limits.WORKBOOK_READ_SECONDS, limits.WORKBOOK_READ_BYTES
    sheets: list[ParsedSheet] = []
    try:
        for sheet in yielded_in_child(job, seconds, memory, [data]):
            sheets.append(sheet)
    except (Unreadable, Overrun) as error:
        # A sheet below the results need not be read, such as the deals of a large export.
        if not any(named_top(sheet.top) for sheet in sheets):
            raise _refusal(error.args[0] if isinstance(error, Unreadable) else "cells") from None
    return sheets


def _refusal(trouble: Trouble) -> Refusal:
    match trouble:
        case "unopened":
            return Invalid(
                _(
                    "This workbook is damaged, has a password, or has cells very far apart. Copy "
                    "just the results into a new one, and save it as .xlsx without a password."
                )
            )
        case "rows":
            return too_many_rows()
        case "unpacked":
            megabytes = limits.UNPACKED_BYTES // 2**20
            cause = _("A workbook can unpack to at most %(limit)s MB.", limit=megabytes)
        case "cells":
            cause = _("This workbook is too large to read, or has cells very far apart.")
    return TooLarge(cause + " " + _("Copy just the results into a new workbook, and import that."))
