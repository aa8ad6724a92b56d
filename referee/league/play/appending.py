"""Writing at the end of a sheet: new lines, and the trump of the deal in play.

Nearly every save is one of these, so they start from a snapshot and write by statements.
All other changes load the match, and go through `state.apply_to`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import bindparam

from referee.league.club.history import record_by_id
from referee.league.play import snapshots
from referee.league.play.facts import line_facts
from referee.league.play.matches import find_match
from referee.league.play.snapshots import Snapshot, StoredLine
from referee.league.play.state import check_length, columns_of, refusing
from referee.rules.actions import Action, AddLine, InsertLine, NoteTrump, apply
from referee.rules.match import MatchState
from referee.store.columns import now
from referee.store.database import db, execute, holding, table_of, written
from referee.store.models import Line, Match
from referee.text.languages import _
from referee.text.refusals import NotFound

_NEW_LINES = table_of(Line).insert()
_MOVE_ON = table_of(Match).update().where(table_of(Match).c.id == bindparam("match"))


def appends(action: Action) -> bool:
    return isinstance(action, AddLine | NoteTrump) or (
        isinstance(action, InsertLine) and action.before is None
    )


@dataclass
class OpenSheet:
    """A match whose league is locked. `match` follows what is written."""

    match: Snapshot

    def add(self, action: AddLine | NoteTrump, who: str, request_hash: str = "") -> None:
        with refusing(self.match, self.match.state):
            after = apply(self.match.state, action)
        self.store(after, [action], who, request_hash)

    def store(
        self,
        after: MatchState,
        actions: Sequence[Action],
        who: str,
        request_hash: str = "",
        entered: Callable[[str], datetime] | None = None,
    ) -> None:
        """Stores the state to which appending `actions` led, and their history. Once a write."""
        before = self.match
        check_length(before.state, after)
        rows = [
            {
                **columns_of(line),
                "match_id": before.id,
                "request_hash": request_hash,
                "position": position,
                "revision": 1,
                "created_at": entered(line.id) if entered else now(),
            }
            for position, line in enumerate(after.all_lines)
            if position >= len(before.all_lines)
        ]
        added = (StoredLine(*(row[name] for name in StoredLine._fields)) for row in rows)
        lines = (*before.all_lines, *added)
        self.match = replace(before, state=after, all_lines=lines, version=before.version + 1)
        if rows:
            execute(_NEW_LINES, rows)
        for action in actions:
            self._record(action, before, who)
        self._store_match(after.status == before.status)

    def _record(self, action: Action, before: Snapshot, who: str) -> None:
        match = self.match
        if isinstance(action, AddLine | InsertLine):
            line = next(line for line in reversed(match.all_lines) if line.id == action.id)
            record_by_id(
                match.league_id, match.id, "line_added", who, None, line_facts(match, line)
            )
        else:
            was, trump = ({"trump": own.state.in_play.trump} for own in (before, match))
            record_by_id(match.league_id, match.id, "trump_noted", who, was, trump)

    def _store_match(self, goes_on: bool) -> None:
        match = self.match
        columns = {"match": match.id, **match.state.in_play.as_dict()}
        # Any model that the session holds is now out of date.
        db.session.expire_all()
        if goes_on:
            totals = list(match.state.sheet.outcome.totals)
            execute(_MOVE_ON, {**columns, "totals": totals, "version": match.version})
            written().played.add(match.league_id)
        else:
            # The end of a match has consequences, and `after_write` knows them.
            execute(_MOVE_ON, columns)
            stored = find_match(match.id)
            assert stored
            written().add_match(stored)


@contextmanager
def open_sheet(league_id: str, match_id: str) -> Iterator[OpenSheet]:
    """Locks the league for a write, and gives its match as it then stands."""
    with holding(league_id):
        head = snapshots.head_from(execute(snapshots.HEAD, {"id": match_id}).first())
        if head is None or head.league_id != league_id:
            raise NotFound(_("There is no such match."))
        sheet = OpenSheet(snapshots.snapshot_of(head))
        yield sheet
    snapshots.remember(sheet.match)
