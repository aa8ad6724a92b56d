"""Reading a sheet row by row: a header, a result, or something to skip and report."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import time
from functools import cache
from itertools import takewhile, zip_longest
from typing import Any

from referee.exchange.spreadsheet import dates
from referee.exchange.spreadsheet.cells import read_number, read_pair, text_of, without_apostrophe
from referee.exchange.spreadsheet.dates import WrittenDate
from referee.exchange.spreadsheet.headers import Header, read_header
from referee.league.club.names import clean_name, clean_note, name_key, printable
from referee.league.club.sides import split_side
from referee.store.columns import is_our_id
from referee.text.languages import _
from referee.text.refusals import Invalid

_TOTALS = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|итого?|итоги|всего|сумма|среднее)\b:?")
_BLANK_MARKS = ("", "-", "–", "—", "n/a", "null", "none", "nan")
_ERROR_CELL = re.compile(r"#[\w/]+[!?]|#N/A|#Н/Д")
# The end of a result, "…;6;12", in text that should have been several cells.
_SQUASHED_ROW = re.compile(r"\d.*[;,\t ]\d+[;,\t :-]+\d{1,2}\s*(?:[;,]|$)")
_DATE_LIKE = re.compile(r"\d[-./]\d|\d\s+[^\W\d]{3}|[^\W\d]{3}\.? \d|^\d{8}$")


@dataclass(frozen=True, slots=True)
class WrittenResult:
    """A result as its row gives it. `time_column` is the time from a column of its own."""

    number: int
    written: WrittenDate
    time_column: time | None
    sides: list[tuple[str, ...]]
    totals: list[int]
    target: int | None
    note: str
    source_id: str | None
    ended_early: bool


class RowReader:
    """Reads rows in order, and collects the results and the skipped rows.

    `known` holds the name keys of the league's players. A workbook has no `delimiter`.
    """

    def __init__(self, delimiter: str | None, known: Container[str]) -> None:
        self.results: list[WrittenResult] = []
        self.skipped: list[tuple[int, str]] = []
        self.unknown_columns: dict[str, None] = {}
        self.header: Header | None = None
        self._delimiter, self._known = delimiter, known
        self._sides: list[int] = []
        self._above: Sequence[Any] = ()
        self._date_above: WrittenDate | None = None
        # The same sides, dates and times come again and again.
        self._names_in = cache(self._split_names)
        self._read_date = cache(dates.read_date)
        self._read_time = cache(dates.read_time)

    def read(self, number: int, cells: Sequence[Any]) -> None:
        reason = self._read_or_skip(number, cells)
        if reason:
            self.skipped.append((number, reason))
        self._above = cells

    def _read_or_skip(self, number: int, cells: Sequence[Any]) -> str | None:
        """Read a row as a header or a result. Return the reason if it is skipped instead."""
        if self.header is None:
            return None if self._use_as_header(cells) else _("above the header")
        row = self.header.cells_by_name(cells)
        if self._is_labelled_totals(row):
            return _("totals")
        try:
            self._check_alignment(self.header, cells, row)
            self.results.append(self._result(number, row))
        except Invalid:
            # Only a row that is no result is asked what else it might be.
            if reason := self._reason_to_skip(cells, row):
                return reason
            raise
        for place in self.header.unnamed:
            if place < len(cells) and text_of(cells[place]):
                self.unknown_columns[_("no. %(number)s, unnamed", number=place + 1)] = None
        return None

    def _use_as_header(self, cells: Sequence[Any]) -> bool:
        """Use the row as the header if it is one, and return whether it is."""
        header = read_header(cells)
        if header and "date" not in header.columns:
            # A header of two rows, with some of its cells merged downwards.
            merged = [own or above for own, above in zip_longest(cells, self._above)]
            header = read_header(merged)
        if header:
            header.check()
            self.header, self._sides = header, header.side_numbers
            self.unknown_columns |= dict.fromkeys(header.unknown)
        return header is not None

    def _text(self, cell: object) -> str:
        return without_apostrophe(text_of(cell)) if self._delimiter else text_of(cell)

    def _check_alignment(self, header: Header, cells: Sequence[Any], row: dict[str, Any]) -> None:
        sign = self._delimiter
        if not sign or is_our_id(text_of(row.get("id"))):
            return
        if any(cell.strip() for cell in cells[header.width :]):
            # A note may run on, unless it begins as the tail of a score such as 12,0 would.
            if header.columns.get("note") != header.width - 1 or row["note"].strip().isdigit():
                message = _(
                    "It has more cells than the header. Is there a stray “%(sign)s”?", sign=sign
                )
                raise Invalid(message)
            row["note"] = f"{sign} ".join(filter(None, cells[header.width - 1 :]))
        # Two stray quotes would fold whole rows into one cell.
        folded = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
        if any(
            line.count(sign) >= 3 and re.search(rf"{re.escape(sign)} ?\d", line) for line in folded
        ):
            raise Invalid(_("A quotation mark in this file is never closed."))

    def _result(self, number: int, row: dict[str, Any]) -> WrittenResult:
        source_id = printable(text_of(row.get("id")), 64) or None
        sides, totals = [], []
        pair = read_pair(row["both_scores"]) if "both_scores" in row else ()
        for side in self._sides:
            text = self._text(row.get(f"side{side}"))
            score = pair[side - 1] if side <= len(pair) else row.get(f"score{side}")
            # A formula filled down leaves 0 for a side that did not play.
            unscored = text_of(score).lower() in _BLANK_MARKS or (
                side > 2 and not text and text_of(score) == "0"
            )
            if text.lower() in _BLANK_MARKS and unscored:
                continue
            sides.append(self._names_in(text, is_our_id(source_id)))
            totals.append(read_number(score))
            if not sides[-1]:
                raise Invalid(_("Side %(number)s has a score but no names.", number=side))
        if len(sides) < 2:
            raise Invalid(_("A match needs at least two sides."))
        target = read_number(row["target"]) if text_of(row.get("target")) else None
        if target is not None and not 2 <= target <= 60:
            raise Invalid(_("The target must be from 2 to 60."))
        if text_of(row.get("date")):
            self._date_above = self._read_date(row["date"])
        if self._date_above is None:
            raise Invalid(_("The date is missing."))
        at = self._read_time(row["time"]) if text_of(row.get("time")) else None
        note = clean_note(self._text(row.get("note")))
        early = name_key(text_of(row.get("ended"))) == "early"
        return WrittenResult(
            number, self._date_above, at, sides, totals, target, note, source_id, early
        )

    def _split_names(self, text: str, ours: bool) -> tuple[str, ...]:
        # In our own exports, a name with a joining sign is always in quotes.
        if ours:
            return tuple(map(clean_name, split_side(text[:1000])))
        if _ERROR_CELL.search(text[:1000]):
            raise Invalid(
                _("“%(text)s” is a spreadsheet's error, not a name.", text=printable(text))
            )
        if "\ufffd" in text or "??" in text:
            raise Invalid(
                _("The names lost their letters when the file was saved. Save it as CSV UTF-8.")
            )
        return tuple(map(clean_name, split_side(text[:1000], self._known)))

    def _is_labelled_totals(self, row: dict[str, Any]) -> bool:
        if label := text_of(row.get("date")):
            return not label[0].isdigit() and bool(_TOTALS.match(name_key(label)))
        labels = (name_key(text_of(row.get(f"side{side}"))) for side in (1, 2))
        return any(_TOTALS.fullmatch(label) and label not in self._known for label in labels)

    def _reason_to_skip(self, cells: Sequence[Any], row: dict[str, Any]) -> str | None:
        """Return why a row that is no result may be skipped, or None if it must be refused.

        A repeated header, or a heading with a date, takes effect for the rows below it.
        """
        if self._use_as_header(cells):
            return _("a repeated header")
        filled = [cell for cell in cells if text_of(cell)]
        first = text_of(filled[0])
        named = sum(bool(text_of(row.get(f"side{side}"))) for side in self._sides)
        scores = re.findall(
            r"\w+", " ".join(text_of(row[name]) for name in sorted(row) if "score" in name)
        )
        labelled = not re.search(r"\d", first) and first == text_of(row.get("date"))
        if _SQUASHED_ROW.search(first[:300]) and not self._date_in(filled[:1]):
            return None
        if named < 2 and (_TOTALS.match(name_key(first)) or (labelled and len(filled) > 1)):
            return _("totals")
        if set(scores) <= {"0"} and (not named or len(filled) == 1):
            # A heading may date the rows below it. One that we cannot read must not leave them
            # with the date from above it.
            if (heading := self._date_in(filled)) or _DATE_LIKE.search(first):
                self._date_above = heading
            return _("no result in it")
        return _("totals") if not named and self._are_sums(scores) else None

    def _date_in(self, cells: Sequence[Any]) -> WrittenDate | None:
        """Return the date in a row's first cells, even after words: "Evening of 14.03.2026"."""
        for cell in cells[:3]:
            words = text_of(cell).split()
            for candidate in (cell, *(" ".join(words[skip:]) for skip in range(1, 4))):
                with suppress(Invalid):
                    return self._read_date(candidate)
        return None

    def _are_sums(self, scores: list[str]) -> bool:
        """Return whether the scores total all results so far, or those since the last skip."""
        since = self.skipped[-1][0] if self.skipped else 0
        section = list(takewhile(lambda row: row.number > since, reversed(self.results)))
        for rows in (section, self.results):
            sums = [str(sum(row.totals[side] for row in rows)) for side in (0, 1)]
            if len(rows) > 1 and scores[:2] == sums:
                return True
        return False
