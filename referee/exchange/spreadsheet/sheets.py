"""From the rows of a club's spreadsheet to results. Nothing is guessed in silence."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time

from referee.exchange.spreadsheet import dates
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.grids import Grid, in_row
from referee.exchange.spreadsheet.headers import no_header, read_header
from referee.exchange.spreadsheet.numbering import check_rows
from referee.exchange.spreadsheet.rows import RowReader
from referee.league.bulk import Progress, no_progress
from referee.league.club import clock
from referee.league.play.paper import PaperResult
from referee.store.columns import is_our_id
from referee.store.models import League
from referee.text.languages import _
from referee.text.refusals import Invalid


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
    guessed_code_page: str | None = None


@contextmanager
def naming_row(number: int) -> Iterator[None]:
    """Put the row's number in front of any refusal raised inside."""
    try:
        yield
    except Invalid as refusal:
        raise Invalid(in_row(number, refusal.message), refusal.code) from None


def read_sheet(
    grid: Grid,
    league: League,
    known: Container[str],
    order: DateOrder | None = None,
    progress: Progress = no_progress,
) -> ClubSheet:
    """Return a grid's results, or refuse the first row that is neither a result nor skippable.

    `known` holds the name keys of the league's players.
    """
    above = next((at for at, (_number, cells) in enumerate(grid.rows) if read_header(cells)), 0)
    check_rows(len(grid.rows) - above - 1)
    reader = RowReader(grid.delimiter, known)
    for done, (number, cells) in enumerate(grid.rows, 1):
        with naming_row(number):
            reader.read(number, cells)
        if done % 1000 == 0 or done == len(grid.rows):
            progress(done, len(grid.rows))
    if reader.header is None:
        raise no_header()
    found = reader.results
    sheet = ClubSheet(
        [], reader.skipped, list(reader.unknown_columns), grid.other_sheets, grid.guessed_code_page
    )
    order = order or dates.order_of(row.written for row in found)
    # A Time column with nothing after 06:00 says how long matches took, not when they began.
    times = [row.time_column for row in found if row.time_column]
    durations = bool(times) and max(times) < clock.EVENING_ENDS
    if durations:
        sheet.unknown_columns.append(_("Time"))
    zone, usual_target = league.zone, league.house_rules.target
    for row in found:
        with naming_row(row.number):
            ours, at = is_our_id(row.source_id), row.written.at
            # Midnight is how spreadsheets store "no time". Only our own exports mean it.
            at = None if at == time(0) and not ours else at
            at = at if durations else row.time_column or at
            started_at = clock.moment_on(row.written.resolved(order), at, zone)
            result = PaperResult(
                started_at,
                row.sides,
                row.totals,
                row.target or usual_target,
                row.note,
                row.ended_early,
                untimed=at is None,
            )
            result.check()
            # A match can be started with any date, and its export must come back.
            if not ours:
                result.check_date(league)
            sheet.rows.append(SheetRow(row.number, result, row.source_id))
    return sheet
