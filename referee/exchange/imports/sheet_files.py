"""Having a child read a spreadsheet, and making the league's results of what it found."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from referee.exchange.children import running
from referee.exchange.imports.choices import Choices
from referee.exchange.imports.sheet_dates import Played, when_played
from referee.exchange.spreadsheet.joining import WrittenResult, in_teams, naming_row
from referee.exchange.spreadsheet.numbering import too_much
from referee.exchange.spreadsheet.roles.layouts import Layout, remembered_layouts
from referee.exchange.spreadsheet.sheets import Clues, WrittenSheet, read_sheet
from referee.exchange.spreadsheet.workbooks.reader import workbook_too_large
from referee.league.bulk import Progress
from referee.league.club import limits, players
from referee.league.play.paper import PaperResult
from referee.league.ranking.dating import Calendar
from referee.store.columns import is_our_id
from referee.store.models import League
from referee.text.refusals import Invalid, Refusal


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A match in a sheet. `evening` is as the sheet writes it, whatever the league's zone."""

    number: int
    result: PaperResult
    source_id: str | None
    evening: date


class SheetRefused(Invalid):
    """A refusal of a sheet whose columns are known, so that they can be shown with it.

    One that a choice answers has the code `columns`, `date_order`, `teams`, `card_points`,
    `not_ended`, `changed`, `date_kind` or `season`.
    """

    def __init__(self, cause: Invalid, layout: Layout) -> None:
        super().__init__(cause.message, cause.code)
        self.layout = layout


@contextmanager
def showing(layout: Layout) -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise SheetRefused(refusal, layout) from None


def read_sheet_file(
    league: League, path: Path, workbook: bool, choices: Choices, progress: Progress
) -> tuple[Layout, WrittenSheet, list[str]]:
    """Return the layout, the results, and the titles of a workbook's other sheets of results."""
    known, target = set(players.spellings_in(league)), league.house_rules.target
    clues = Clues(
        known, target, remembered_layouts(league), choices.encoding, choices.columns, choices.sheet
    )
    seconds = limits.SHEET_SECONDS + (limits.WORKBOOK_READ_SECONDS if workbook else 0)
    job = partial(read_sheet, path, clues)
    answers = running.answers_of(job, seconds, limits.READ_BYTES, tell=progress)
    try:
        layout = next(answers)
        with showing(layout):
            sheet = next(answers)
    except running.Overrun:
        raise workbook_too_large() if workbook else too_much() from None
    others = []
    # A sheet below the results need not open, such as the deals of a large export.
    with suppress(running.Overrun, Refusal):
        for title in answers:
            others.append(title)
    return layout, sheet, others


def dated_rows(
    league: League, layout: Layout, sheet: WrittenSheet, choices: Choices
) -> list[SheetRow]:
    """Return the results in the order of play, or refuse the first that cannot be one.

    Whether the totals could end a match is left for the caller to ask, of the rows that are new.
    """
    played = when_played(Calendar(league), sheet.results, choices.order, choices.dates)
    unsided = not layout.side_numbers and "team" not in layout.places
    target, rows = league.house_rules.target, []
    for row in sheet.results:
        with naming_row(row.number):
            sided = in_teams(row, choices.teams) if unsided else row
            rows.append(_sheet_row(sided, league, target, played[row.number]))
    return sorted(rows, key=lambda row: played[row.number].turn)


def _sheet_row(row: WrittenResult, league: League, target: int, played: Played) -> SheetRow:
    result = PaperResult(
        played.started_at,
        row.sides,
        row.totals,
        row.target or target,
        row.note,
        row.ended_early,
        played.untimed,
    )
    try:
        result.check()
    except Invalid as refusal:
        if refusal.code != "not_ended":
            raise
    # A match can be started with any date, and its export must come back.
    if not is_our_id(row.source_id):
        result.check_date(league)
    return SheetRow(row.number, result, row.source_id, played.evening)
