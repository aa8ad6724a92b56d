"""A match as plain values, remembered while its version stands, so that few requests load it."""

from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from referee.league.club.keys import GATE_COLUMNS, Gate
from referee.league.play.matches import find_match
from referee.league.play.state import state_of
from referee.rules.match import MatchState
from referee.rules.sheet import DEAL_KINDS
from referee.store.database import db, glance, table_of
from referee.store.models import League, Match
from referee.store.models.play import sides_of
from referee.text.languages import _
from referee.text.refusals import NotFound

# In lines, with a match itself counted as five: about 400 matches in play.
_REMEMBERED = 4000
_REMATCH = select(Match.id).where(Match.rematch_of == bindparam("id"))
_matches = table_of(Match)
HEAD = (
    select(_matches.c.id, _matches.c.import_id, _matches.c.version, *GATE_COLUMNS)
    .select_from(_matches.join(table_of(League)))
    .where(_matches.c.id == bindparam("id"))
)


class Head(NamedTuple):
    """Enough of a match to admit a request, and to tell whether the match has changed."""

    id: str
    import_id: str | None
    version: int
    league: Gate

    @property
    def league_id(self) -> str:
        return self.league.id


class StoredLine(NamedTuple):
    id: str
    request_hash: str
    position: int
    kind: str
    content: dict[str, Any]
    dealer: int | None
    trump: str | None
    tricks: dict[str, Any] | None
    revision: int
    created_at: datetime
    removed_at: datetime | None

    @property
    def is_deal(self) -> bool:
        return self.kind in DEAL_KINDS


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Whatever changes one of these values also raises the match's version."""

    id: str
    league_id: str
    epoch: str
    # A match that is taken back and imported again has its old id, and may have its old version.
    import_id: str | None
    version: int
    setup_version: int
    started_at: datetime
    note: str
    hide_trump: bool
    player_ids: tuple[str, ...]
    names: list[str]
    state: MatchState
    all_lines: tuple[StoredLine, ...]
    table_id: str | None
    rematch: str | None
    rematch_of: str | None
    rematch_of_playing: bool

    @property
    def status(self) -> str:
        return self.state.status

    @property
    def lines(self) -> list[StoredLine]:
        return [line for line in self.all_lines if line.removed_at is None]

    @property
    def sides(self) -> list[list[str]]:
        return sides_of(self.names, self.state.table)

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(side) for side in self.sides]


_latest: LRUCache[str, Snapshot] = LRUCache(_REMEMBERED, lambda match: 5 + len(match.all_lines))
_guard = Lock()


def head_of(match_id: str) -> Head | None:
    return head_from(glance(HEAD, id=match_id))


def head_from(row: Any) -> Head | None:
    return Head(row[0], row[1], row[2], Gate(*row[3:])) if row else None


def snapshot_of(match: Match | Head) -> Snapshot:
    """The match at that version or a later one. Not for a match changed by the write in hand."""
    with _guard:
        known = _latest.get(match.id)
    stamp = match.league.epoch, match.import_id, match.version
    if known and (known.epoch, known.import_id, known.version) == stamp:
        return known
    stored = match if isinstance(match, Match) else find_match(match.id)
    if stored is None:
        raise NotFound(_("There is no such match."))
    return remember(take_snapshot(stored, db.session.scalar(_REMATCH, {"id": match.id})))


def remember(match: Snapshot) -> Snapshot:
    with _guard:
        if _latest.getsizeof(match) <= _REMEMBERED:
            _latest[match.id] = match
    return match


def take_snapshot(match: Match, rematch: str | None) -> Snapshot:
    before = db.session.get(Match, match.rematch_of) if match.rematch_of else None
    return Snapshot(
        id=match.id,
        league_id=match.league_id,
        epoch=match.league.epoch,
        import_id=match.import_id,
        version=match.version,
        setup_version=match.setup_version,
        started_at=match.started_at,
        note=match.note,
        hide_trump=match.hide_trump,
        player_ids=tuple(seat.player.id for seat in match.seats),
        names=match.names,
        state=state_of(match),
        all_lines=tuple(
            StoredLine(*(getattr(line, name) for name in StoredLine._fields))
            for line in match.all_lines
        ),
        table_id=match.table_id,
        rematch=rematch,
        rematch_of=match.rematch_of,
        rematch_of_playing=before is not None and before.status == "playing",
    )
