"""A league or one match as CSV, a workbook or an archive."""

import csv
import io
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal

from more_itertools import chunked
from sqlalchemy import ColumnElement, func, select

from referee.exchange.archive import writing as archive
from referee.exchange.children import running
from referee.exchange.spreadsheet.cells import defused
from referee.exchange.spreadsheet.workbooks import writer as workbook_writer
from referee.league.bulk import BATCH, Progress, no_progress
from referee.league.club import clock, limits
from referee.league.club.players import names_in
from referee.league.club.sides import join_side
from referee.league.ranking import standings
from referee.rules import (
    Concession,
    Deal,
    Fine,
    HouseRules,
    PenaltyDeal,
    Substitute,
    Suit,
    Table,
    score_sheet,
)
from referee.rules.sheet import Entry, entry_of, is_deal
from referee.store.database import db
from referee.store.models import League, Match, Result
from referee.text.cards import card_name
from referee.text.languages import _
from referee.text.refusals import TooLarge

Format = Literal["csv", "xlsx", "json"]
Rows = Iterable[Sequence[Any]]

_TELL_EVERY = 100


def export(
    league: League,
    kind: Format,
    out: IO[bytes],
    match: Match | None = None,
    delimiter: str = ",",
    step: Callable[[str], Progress] = lambda _label: no_progress,
) -> None:
    """One `match` goes deal by deal, whether or not it is finished.

    `step` is given the label of each long step, and returns what to tell of its progress.
    """
    if kind == "json":
        archive.write_archive(league, match, out, step(_("Matches written")))
        return
    finished = (Match.league_id == league.id) & (Match.status == "finished")
    listing, detailing = step(_("Matches written")), step(_("Matches written deal by deal"))
    if match:
        sheets = {_("Deals"): _deal_rows(league, Match.id == match.id, no_progress)}
    elif kind == "csv":
        sheets = {_("All matches"): _match_rows(league, finished, listing)}
    else:
        # First, since reading the standings may begin a new snapshot of the database.
        table = list(_standings_rows(league))
        sheets = {
            _("All matches"): _match_rows(league, finished, listing),
            _("Standings"): iter(table),
            _("Deals"): _deal_rows(league, finished & ~Match.paper, detailing),
        }
    if kind == "csv":
        write_csv(next(iter(sheets.values())), delimiter, out)
    else:
        write_workbook(sheets, out)


def _matches(which: ColumnElement[bool], progress: Progress, lines: bool) -> Iterator[Any]:
    total = db.session.scalar(select(func.count(Match.id)).where(which)) or 0
    for done, match in enumerate(archive.archived_matches(which, lines), 1):
        yield match
        if done % _TELL_EVERY == 0 or done == total:
            progress(done, total)


def _when(league: League, match: dict[str, Any]) -> date:
    moment: datetime = match["started_at"]
    if match["untimed"]:
        return clock.evening_of(moment, league.zone)
    return moment.astimezone(league.zone).replace(tzinfo=None, microsecond=0)


def _sides(match: dict[str, Any], names: dict[str, str]) -> list[str]:
    count = len(match["totals"])
    return [join_side([names[who] for who in match["seats"][side::count]]) for side in range(count)]


def _match_rows(
    league: League, which: ColumnElement[bool], progress: Progress
) -> Iterator[Sequence[Any]]:
    names = names_in(league)
    last_side = db.session.scalar(
        select(func.max(Result.side)).where(Result.league_id == league.id)
    )
    numbers = range(1, (last_side or 1) + 2)
    goatless = (
        select(Result.match_id).where(Result.league_id == league.id).group_by(Result.match_id)
    )
    any_ended_early = db.session.scalar(goatless.having(func.sum(Result.goat) == 0).limit(1))
    yield [
        _("Date"),
        *(_("Side %(number)s", number=number) for number in numbers),
        *(_("Score %(number)s", number=number) for number in numbers),
        _("Note"),
        "target",
        "id",
        *(["ended"] if any_ended_early else []),
    ]
    for match in _matches(which, progress, lines=False):
        unused = [None] * (len(numbers) - len(match["totals"]))
        yield [
            _when(league, match),
            *(*_sides(match, names), *unused),
            *(*match["totals"], *unused),
            *(match["note"] or None, match["rules"]["target"], match["id"]),
            *(["early"] if max(match["totals"]) < match["rules"]["target"] else []),
        ]


def _standings_rows(league: League) -> Iterator[Sequence[Any]]:
    yield [
        _("Place"),
        _("Player"),
        _("Matches"),
        _("Wins"),
        _("Goats"),
        _("Penalties"),
        _("Rating"),
    ]
    for row in standings.as_json(league, standings.standings(league))["rows"]:
        yield [value for name, value in row.items() if name != "player_id"]


def _deal_rows(
    league: League, which: ColumnElement[bool], progress: Progress
) -> Iterator[Sequence[Any]]:
    """A row for each side in each line, which suits filters and pivot tables."""
    names = names_in(league)
    yield [
        *(_("Date"), _("Match"), _("Deal"), _("Trump"), _("Dealer"), _("Players")),
        *(_("Card points"), _("Penalty"), _("Total"), _("Cards"), _("Note")),
    ]
    for match in _matches(which, progress, lines=True):
        begun = _when(league, match), match["id"]
        for row in _line_rows(match, names):
            yield [*begun, *row]


def _line_rows(match: dict[str, Any], names: dict[str, str]) -> Iterator[Sequence[Any]]:
    lines = [line for line in match["lines"] if not line["removed_at"]]
    entries = [entry_of(line["kind"], line["content"]) for line in lines]
    table = Table(len(match["seats"]), match["teams"])
    sheet = score_sheet(entries, table, HouseRules(**match["rules"]))
    sides, totals, number = _sides(match, names), [0] * table.sides, 0
    for side, total in enumerate(match["totals"]) if match["paper"] else ():
        yield [None, None, None, sides[side], None, None, total, None, _("on paper")]
    for line, entry, scored in zip(lines, entries, sheet.lines, strict=True):
        number += is_deal(entry)
        remark = None if scored.counted else _("not counted")
        for side, penalty in enumerate(scored.penalties):
            totals[side] += penalty * scored.counted
            if isinstance(entry, Deal | PenaltyDeal):
                piles = entry.piles[side :: table.sides] if isinstance(entry, Deal) else ()
                held = " ".join(card_name(card) for pile in piles for card in pile.cards or ())
                trump = line["trump"] and Suit(line["trump"]).sign
                seat = line["dealer"]
                dealer = None if seat is None else names[match["seats"][seat % table.players]]
                points = scored.points[side] if piles else None
                figures = points, penalty, totals[side], held or None
                yield [number, trump, dealer, sides[side], *figures, remark]
            elif said := _other_line(entry, table, side, penalty):
                label, note = said
                figures = None, penalty, totals[side], None
                yield [label, None, None, sides[side], *figures, remark or note or None]


def _other_line(entry: Entry, table: Table, side: int, penalty: int) -> tuple[str, str] | None:
    """The label and note of a line that is no deal, if it concerns the side."""
    if isinstance(entry, Fine | Concession):
        note = entry.note or (_("Conceded") if isinstance(entry, Concession) else "")
        return (_("Fine"), note) if penalty else None
    if isinstance(entry, Substitute):
        return (_("Substitute"), entry.name) if table.side_of(entry.seat) == side else None
    return _("Ended as it stood"), ""


def write_csv(rows: Rows, delimiter: str, out: IO[bytes]) -> None:
    # The mark tells Excel that this is UTF-8.
    out.write(b"\xef\xbb\xbf")
    line = io.StringIO()
    writer = csv.writer(line, delimiter=delimiter)
    for row in rows:
        writer.writerow([defused(cell) if isinstance(cell, str) else cell for cell in row])
        out.write(line.getvalue().encode())
        line.seek(0)
        line.truncate()


def write_workbook(sheets: dict[str, Iterator[Sequence[Any]]], out: IO[bytes]) -> None:
    batches = ((title, batch) for title, rows in sheets.items() for batch in chunked(rows, BATCH))
    # The folder is ours, so that a child that is killed leaves nothing behind.
    with tempfile.TemporaryDirectory(prefix="kozel-", ignore_cleanup_errors=True) as folder:
        book = Path(folder) / "export.xlsx"
        job = partial(workbook_writer.write, book)
        try:
            running.run(job, limits.EXPORT_SECONDS, limits.EXPORT_BYTES, batches)
        except (running.Overrun, workbook_writer.SheetFull):
            raise TooLarge(
                _("This is too much for one workbook. Export it as CSV or JSON.")
            ) from None
        with book.open("rb") as written:
            shutil.copyfileobj(written, out)
