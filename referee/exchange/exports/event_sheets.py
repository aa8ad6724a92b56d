"""An event as a spreadsheet: its standings, and every table of every round."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, Any

from referee.exchange.exports.exporting import Format, write_csv, write_workbook
from referee.league.club.sides import join_side
from referee.league.events.boards import Board, board_of
from referee.store.models import Event
from referee.text.languages import _


def export(event: Event, kind: Format, out: IO[bytes], delimiter: str = ",") -> None:
    """A CSV has both lists, with an empty row between."""
    board = board_of(event)
    standings, tables = _standings_rows(board), _table_rows(board)
    if kind == "csv":
        write_csv(chain(standings, [()], tables), delimiter, out)
    else:
        write_workbook({_("Standings"): standings, _("Rounds"): tables}, out)


def _standings_rows(board: Board) -> Iterator[Sequence[Any]]:
    tiebreaks = {"swiss": [_("Opponents' points")], "round_robin": [_("Points among the tied")]}
    tiebreak = tiebreaks.get(board.course.format, [])
    yield [
        *(_("Place"), _("Players"), _("Match points"), *tiebreak, _("Difference")),
        *(_("Wins"), _("Draws"), _("Losses"), _("Note")),
    ]
    for row in board.standings:
        entrant = board.entrants[row.entrant]
        note = _("withdrew") if entrant.withdrawn else None
        yield [
            *(row.place, join_side(entrant.players), row.points),
            *[row.tiebreak] * len(tiebreak),
            *(row.difference, row.wins, row.draws, row.losses),
            _("withdrew, not counted") if entrant.left_out else note,
        ]


def _table_rows(board: Board) -> Iterator[Sequence[Any]]:
    """A row for each side, since a mixer's tables are of several sizes."""
    yield [_("Round"), _("Table"), _("Players"), _("Penalties"), _("Match points"), _("Note")]
    for started in board.rounds:
        for table in (*started.tables, *started.walkovers):
            meeting, match = table.meeting, table.match
            points = {score.entrant: score.points for score in meeting.scores}
            for side, entrants in enumerate(table.sides):
                players = [name for own in entrants for name in board.entrants[own].players]
                total, note = None, _("no result yet") if meeting.waiting else None
                if meeting.played and match:
                    players, total = list(match.sides[side]), match.totals[side]
                if meeting.absent:
                    note = _("did not come") if entrants[0] in meeting.absent else _("unplayed")
                won = points.get(entrants[0]) if entrants else None
                if board.is_left_out(table):
                    won, note = None, _("not counted")
                yield [started.number, table.number, join_side(players), total, won, note]
        for own in started.byes:
            yield [
                started.number,
                None,
                join_side(board.entrants[own].players),
                None,
                None,
                _("bye"),
            ]
