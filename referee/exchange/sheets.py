"""From the rows of a club's spreadsheet to results. Nothing is guessed in silence."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import time
from functools import cache
from typing import Any

from referee.exchange import cells as cell_values
from referee.exchange import dates
from referee.exchange.cells import text_of
from referee.exchange.dates import DateOrder, WrittenDate
from referee.exchange.grids import Grid, check_rows, in_row
from referee.exchange.headers import Header, no_header, read_header
from referee.language import _
from referee.league import clock
from referee.league.bulk import Progress, unreported
from referee.league.names import clean_name, clean_note, name_key, printable
from referee.league.paper import PaperResult
from referee.league.sides import split_side
from referee.refusals import Invalid
from referee.store.columns import is_our_id
from referee.store.models import League

_TOTALS = re.compile(r"(?:grand |sub)?totals?\b|sum\b|average\b|итог|всего\b|сумма\b|среднее\b")
_NOTHING = ("", "-", "–", "—", "n/a", "null", "none", "nan")


@dataclass(frozen=True, slots=True)
class SheetRow:
    number: int
    result: PaperResult
    source_id: str | None


@dataclass
class ClubSheet:
    rows: list[SheetRow] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    other_sheets: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class _Undated:
    number: int
    written: WrittenDate
    sides: list[tuple[str, ...]]
    totals: list[int]
    target: int | None
    note: str
    source_id: str | None


@contextmanager
def naming_row(number: int) -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise Invalid(in_row(number, refusal.message), refusal.code) from None


def read_sheet(
    grid: Grid,
    league: League,
    known: Container[str],
    order: DateOrder | None = None,
    progress: Progress = unreported,
) -> ClubSheet:
    """`known` holds the keys of the league's players. Any row that cannot be a result stops it."""
    above = next((at for at, (_number, cells) in enumerate(grid.rows) if read_header(cells)), 0)
    check_rows(len(grid.rows) - above - 1)
    reader = _Reader(grid, known)
    for done, (number, cells) in enumerate(grid.rows, 1):
        with naming_row(number):
            reader.read(number, cells)
        if done % 1000 == 0 or done == len(grid.rows):
            progress(done, len(grid.rows))
    if reader.header is None:
        raise no_header()
    found, sheet = reader.found, reader.sheet
    order = order or dates.order_of(row.written for row in found)
    zone, usual_target = league.zone, league.house_rules.target
    for row in found:
        with naming_row(row.number):
            at = row.written.at
            # Midnight is how spreadsheets store "no time". Only our own exports mean it.
            at = None if at == time(0) and not is_our_id(row.source_id) else at
            started_at = clock.moment_on(row.written.resolved(order), at, zone)
            target = row.target or usual_target
            result = PaperResult(started_at, row.sides, row.totals, target, row.note)
            result.check(league)
            sheet.rows.append(SheetRow(row.number, result, row.source_id))
    return sheet


class _Reader:
    def __init__(self, grid: Grid, known: Container[str]) -> None:
        self.delimiter = grid.delimiter
        self.sheet = ClubSheet(other_sheets=grid.other_sheets)
        self.header: Header | None = None
        self.numbers: list[int] = []
        self.found: list[_Undated] = []
        self.date_above: WrittenDate | None = None
        self.known = known
        # The same sides and dates come again and again.
        self.names_in = cache(self._names_in)
        self.read_date = cache(dates.read_date)

    def read(self, number: int, cells: Sequence[Any]) -> None:
        if self.header is None:
            if not self._take_header(cells):
                self._skip(number, _("above the header"))
            return
        row = {name: cells[at] for name, at in self.header.columns.items() if at < len(cells)}
        try:
            self._check_alignment(cells, row)
            self.found.append(self._result(number, row))
        except Invalid:
            # Only a row that is no result is asked what else it might be.
            reason = self._other_kind(cells, row)
            if reason is None:
                raise
            self._skip(number, reason)

    def _skip(self, number: int, reason: str) -> None:
        self.sheet.skipped.append((number, reason))

    def _take_header(self, cells: Sequence[Any]) -> bool:
        header = read_header(cells)
        if header:
            header.check()
            self.header, self.numbers = header, header.side_numbers
            self.sheet.unknown_columns = list(
                dict.fromkeys(self.sheet.unknown_columns + header.unknown)
            )
        return header is not None

    def _text(self, cell: object) -> str:
        return cell_values.as_written(text_of(cell)) if self.delimiter else text_of(cell)

    def _check_alignment(self, cells: Sequence[Any], row: dict[str, Any]) -> None:
        assert self.header
        if not self.delimiter or is_our_id(text_of(row.get("id"))):
            return
        if any(cell.strip() for cell in cells[self.header.width :]):
            if self.header.columns.get("note") != self.header.width - 1:
                raise Invalid(
                    _(
                        "It has more cells than the header. Is there a stray “%(sign)s”?",
                        sign=self.delimiter,
                    )
                )
            row["note"] = f"{self.delimiter} ".join(filter(None, cells[self.header.width - 1 :]))
        # Two stray quotes would fold whole rows into one cell.
        if any(
            "\n" in cell and cell.partition("\n")[2].count(self.delimiter) >= 4 for cell in cells
        ):
            raise Invalid(_("A quotation mark in this file is never closed."))

    def _result(self, number: int, row: dict[str, Any]) -> _Undated:
        source_id = printable(text_of(row.get("id")), 64) or None
        sides, totals = [], []
        pair = cell_values.read_pair(row["both_scores"]) if "both_scores" in row else ()
        for side in self.numbers:
            text = self._text(row.get(f"side{side}"))
            score = pair[side - 1] if side <= len(pair) else row.get(f"score{side}")
            if text.lower() in _NOTHING and text_of(score).lower() in _NOTHING:
                continue
            sides.append(self.names_in(text, is_our_id(source_id)))
            totals.append(cell_values.read_number(score))
            if not sides[-1]:
                raise Invalid(_("Side %(number)s has a score but no names.", number=side))
        if len(sides) < 2:
            raise Invalid(_("A match needs at least two sides."))
        target = cell_values.read_number(row["target"]) if text_of(row.get("target")) else None
        if target is not None and not 2 <= target <= 60:
            raise Invalid(_("The target must be from 2 to 60."))
        note = clean_note(self._text(row.get("note")))
        return _Undated(number, self._date(row), sides, totals, target, note, source_id)

    def _names_in(self, text: str, ours: bool) -> tuple[str, ...]:
        # In our own exports, a name with a joining sign is always in quotes.
        names = tuple(map(clean_name, split_side(text[:1000], () if ours else self.known)))
        if not ours and any("\ufffd" in name or "??" in name for name in names):
            raise Invalid(
                _("The names lost their letters when the file was saved. Save it as CSV UTF-8.")
            )
        return names

    def _date(self, row: dict[str, Any]) -> WrittenDate:
        if text_of(row.get("date")):
            self.date_above = self.read_date(row["date"])
        if self.date_above is None:
            raise Invalid(_("The date is missing."))
        at = dates.read_time(row["time"]) if text_of(row.get("time")) else None
        return self.date_above if at is None else replace(self.date_above, at=at)

    def _other_kind(self, cells: Sequence[Any], row: dict[str, Any]) -> str | None:
        if self._take_header(cells):
            return _("a repeated header")
        filled = [text for text in map(text_of, cells) if text]
        named = sum(bool(text_of(row.get(f"side{side}"))) for side in self.numbers)
        scores = [own for name, cell in row.items() if "score" in name and (own := text_of(cell))]
        if named < 2 and any(_TOTALS.match(name_key(text)) for text in filled[:2]):
            return _("totals")
        if not named and scores and scores == self._sums()[: len(scores)] and len(self.found) > 1:
            return _("totals")
        if (
            not scores
            and (not named or len(filled) == 1)
            and not self._is_a_squashed_row(filled[0])
        ):
            # A date on a row of its own heads the rows below it.
            with suppress(Invalid):
                self._date(row)
            return _("no result in it")
        return None

    def _sums(self) -> list[str]:
        return [str(sum(row.totals[side] for row in self.found)) for side in (0, 1)]

    @staticmethod
    def _is_a_squashed_row(text: str) -> bool:
        """A result typed with another delimiter lands in one cell, and is no heading."""
        return bool(re.search(r"\d.*[;,\t ]\d+[;,\t :-]+\d{1,2}\s*(?:[;,]|$)", text[:300]))
