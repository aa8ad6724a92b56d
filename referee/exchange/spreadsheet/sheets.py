"""From the rows of a club's spreadsheet to results. Nothing is guessed in silence."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from referee.exchange.spreadsheet import dates
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.deadline import check_time
from referee.exchange.spreadsheet.grids import Grid
from referee.exchange.spreadsheet.joining import WrittenResult, in_teams, join_rows, naming_row
from referee.exchange.spreadsheet.numbering import check_rows
from referee.exchange.spreadsheet.roles.columns import check_roles, letter
from referee.exchange.spreadsheet.roles.layouts import Layout
from referee.exchange.spreadsheet.roles.samples import Top, find_top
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
    """A match in a sheet. `evening` is as the sheet writes it, whatever the league's zone."""

    number: int
    result: PaperResult
    source_id: str | None
    evening: date


@dataclass
class ClubSheet:
    """`undated` counts the rows that took the date above. `omitted` are columns of players."""

    rows: list[SheetRow]
    skipped: list[tuple[int, str]]
    unknown_columns: list[str]
    undated: int
    omitted: Sequence[int]


def top_of(grid: Grid) -> Top:
    top = find_top(grid.rows)
    if top is None:
        raise Invalid(
            _(
                "No results were found. A row should have a date, names and scores, like: "
                "2026-03-07, Anna, Boris, 6, 12."
            )
        )
    check_rows(len(grid.rows) - top.start)
    return top


def read_sheet(
    grid: Grid,
    top: Top,
    layout: Layout,
    league: League,
    known: Container[str],
    order: DateOrder | None = None,
    teams: bool | None = None,
    progress: Progress = no_progress,
) -> ClubSheet:
    """Return a grid's results, or refuse the first row that is neither a result nor skippable.

    `known` holds the name keys of the league's players. Whether the totals could end a match is
    left for the caller to ask, of the rows that are new.
    """
    reader = _read_rows(grid, top, layout, known, progress)
    omitted = reader.omissions.columns()
    if unasked := [place for place in omitted if place not in layout.may_omit]:
        question = _(
            "There are players in column %(letters)s who are in no side. Did they play?",
            letters=", ".join(map(letter, unasked)),
        )
        raise Invalid(question, "columns")
    found = join_rows(reader.results) if "player" in layout.places else reader.results
    sheet = ClubSheet([], reader.skipped, list(reader.unknown_columns), reader.undated, omitted)
    order = order or dates.order_of(row.written for row in found)
    # A Time column with nothing after 06:00 says how long matches took, not when they began.
    times = [row.time_column for row in found if row.time_column]
    durations = bool(times) and max(times) < clock.EVENING_ENDS
    if durations:
        sheet.unknown_columns.append(_("Time"))
    unsided = not layout.side_numbers and "team" not in layout.places
    usual_target = league.house_rules.target
    for row in found:
        with naming_row(row.number):
            sided = in_teams(row, teams) if unsided else row
            sheet.rows.append(_sheet_row(sided, league, usual_target, order, durations))
    return sheet


def _read_rows(
    grid: Grid, top: Top, layout: Layout, known: Container[str], progress: Progress
) -> RowReader:
    try:
        check_roles(layout.roles)
    except Invalid as misfit:
        raise Invalid(" ".join(filter(None, (misfit.message, layout.doubt))), "columns") from None
    if layout.doubt:
        raise Invalid(layout.doubt, "columns")
    reader = RowReader(layout, grid.delimiter, known)
    for number, cells in grid.rows[: top.start - bool(top.labels)]:
        reader.read_title(number, cells)
    for done, (number, cells) in enumerate(grid.rows[top.start :], top.start + 1):
        check_time()
        with naming_row(number):
            reader.read(number, cells)
        if done % 1000 == 0 or done == len(grid.rows):
            progress(done, len(grid.rows))
    return reader


def _sheet_row(
    row: WrittenResult, league: League, target: int, order: DateOrder | None, durations: bool
) -> SheetRow:
    ours, at, day = is_our_id(row.source_id), row.written.at, row.written.resolved(order)
    # Midnight is how spreadsheets store "no time". Only our own exports mean it.
    at = None if at == time(0) and not ours else at
    at = at if durations else row.time_column or at
    started_at = clock.moment_on(day, at, league.zone)
    result = PaperResult(
        started_at,
        row.sides,
        row.totals,
        row.target or target,
        row.note,
        row.ended_early,
        untimed=at is None,
    )
    try:
        result.check()
    except Invalid as refusal:
        if refusal.code != "not_ended":
            raise
    # A match can be started with any date, and its export must come back.
    if not ours:
        result.check_date(league)
    after_midnight = at is not None and at.replace(tzinfo=None) < clock.EVENING_ENDS
    return SheetRow(row.number, result, row.source_id, day - timedelta(after_midnight))
