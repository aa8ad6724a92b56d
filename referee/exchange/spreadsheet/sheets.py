"""From a club's spreadsheet to results as they are written. Nothing is guessed in silence."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.exchange.spreadsheet.grids import Grid, read_grid
from referee.exchange.spreadsheet.joining import WrittenResult, join_rows, naming_row
from referee.exchange.spreadsheet.numbering import check_rows
from referee.exchange.spreadsheet.roles.columns import Roles, check_roles, lacking, letter
from referee.exchange.spreadsheet.roles.layouts import Layout, settle_layout
from referee.exchange.spreadsheet.roles.samples import Top, find_top
from referee.exchange.spreadsheet.rows import RowReader
from referee.text.languages import _
from referee.text.refusals import Invalid


@dataclass(frozen=True)
class Clues:
    """What the league and the user say about a sheet. `known` holds the players' name keys."""

    known: Container[str]
    target: int
    remembered: Sequence[dict[str, Any]] = ()
    encoding: str | None = None
    columns: Roles | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class WrittenSheet:
    """`undated` counts the rows that took the date above. `omitted` are columns of players."""

    results: Sequence[WrittenResult]
    skipped: list[tuple[int, str]]
    unknown_columns: Sequence[str]
    undated: int
    omitted: Sequence[int]
    guessed_code_page: str | None


def read_sheet(
    path: Path, clues: Clues, _items: object, progress: Callable[[int, int], None]
) -> Iterator[Layout | WrittenSheet | str]:
    """A child's job. Yield the layout, the results, and then the titles of the sheets not read.

    Each is of use even if the next is refused, or takes the child past its limits.
    """
    grid = read_grid(path.read_bytes(), clues.encoding, clues.sheet)
    top = find_top(grid.rows)
    if top is None:
        # With no columns to show, the user can still choose another sheet.
        yield Layout((), {}, 0, sheet=grid.sheet, sheets=grid.sheets)
        raise Invalid(
            _(
                "No results were found. A row should have a date, names and scores, like: "
                "2026-03-07, Anna, Boris, 6, 12."
            )
        )
    check_rows(len(grid.rows) - top.start)
    layout = settle_layout(
        grid.rows, top, clues.remembered, clues.target, clues.known, clues.columns
    )
    yield replace(layout, sheet=grid.sheet, sheets=grid.sheets)
    yield _written_sheet(grid, layout, _read_rows(grid, top, layout, clues.known, progress))
    grid.rows.clear()  # To make room for the other sheets.
    yield from grid.other_sheets


def _read_rows(
    grid: Grid,
    top: Top,
    layout: Layout,
    known: Container[str],
    progress: Callable[[int, int], None],
) -> RowReader:
    """Refuse the first row that is neither a result nor skippable."""
    if layout.doubt:
        # What else is wrong with doubtful roles is about our guess, and not about the sheet.
        lack = lacking(layout.roles)
        raise Invalid(" ".join(filter(None, (lack, layout.doubt))), "columns")
    check_roles(layout.roles)
    reader = RowReader(layout, grid.delimiter, known)
    for number, cells in grid.rows[: top.start - bool(top.labels)]:
        reader.read_title(number, cells)
    for done, (number, cells) in enumerate(grid.rows[top.start :], top.start + 1):
        with naming_row(number):
            reader.read(number, cells)
        if done % 1000 == 0 or done == len(grid.rows):
            progress(done, len(grid.rows))
    return reader


def _written_sheet(grid: Grid, layout: Layout, reader: RowReader) -> WrittenSheet:
    omitted = reader.omissions.columns()
    if unasked := [place for place in omitted if place not in layout.may_omit]:
        question = _(
            "There are players in column %(letters)s who are in no side. Did they play?",
            letters=", ".join(map(letter, unasked)),
        )
        raise Invalid(question, "columns")
    return WrittenSheet(
        join_rows(reader.results) if "player" in layout.places else reader.results,
        reader.skipped,
        list(reader.unknown_columns),
        reader.undated,
        omitted,
        grid.guessed_code_page,
    )
