"""Storing many matches at once, for imports and the demo. A model a row would be far too slow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, cast

from more_itertools import chunked
from sqlalchemy import Table as DatabaseTable

from referee.league.club.leagues import check_room
from referee.league.club.names import name_key
from referee.league.play.state import line_of
from referee.league.ranking.results import seat_results
from referee.rules import HouseRules, Table
from referee.rules.match import MatchState
from referee.store.columns import new_id
from referee.store.database import db, written
from referee.store.models import Base, League, Line, Match, Result, Seat

Progress = Callable[[int, int], None]
BATCH = 500


def no_progress(done: int, total: int) -> None:
    pass


@dataclass(slots=True)
class WholeMatch:
    """A match to store. `seats` are player ids, and `lines` the columns of its lines."""

    started_at: datetime
    seats: Sequence[str]
    teams: bool
    rules: HouseRules
    lines: Sequence[dict[str, Any]] = ()
    paper_totals: Sequence[int] | None = None
    note: str = ""
    dealer: int = 0
    trump: str | None = None
    tricks: dict[str, Any] | None = None
    hide_trump: bool = False
    abandoned: bool = False
    voided: bool = False
    source_id: str | None = None
    source_row: dict[str, Any] | None = None
    untimed: bool = False
    table_id: str | None = None
    id: str = field(default_factory=new_id)

    def state(self) -> MatchState:
        """The match's state, but for the deal in play."""
        return MatchState(
            table=Table(len(self.seats), self.teams),
            rules=self.rules,
            all_lines=tuple(map(line_of, self.lines)),
            abandoned=self.abandoned,
            voided=self.voided,
            paper_totals=None if self.paper_totals is None else tuple(self.paper_totals),
        )


def insert_rows(model: type[Base], rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        db.session.execute(cast(DatabaseTable, model.__table__).insert(), rows)


def store_matches(
    league: League,
    matches: Sequence[WholeMatch],
    import_id: str | None = None,
    progress: Progress = no_progress,
) -> None:
    """Stores the matches, given in order of play, in a league that is locked."""
    db.session.flush()
    check_room(league, len(matches))
    done = 0
    for batch in chunked(matches, BATCH):
        rows: dict[type[Base], list[dict[str, Any]]] = {Match: [], Seat: [], Line: [], Result: []}
        for number, match in enumerate(batch, league.last_match_number + done + 1):
            _add_rows(rows, match, {"league_id": league.id, "number": number}, import_id)
        for model, own in rows.items():
            insert_rows(model, own)
        done += len(batch)
        progress(done, len(matches))
    if matches:
        league.last_match_number += done
        written().note_results(min(match.started_at for match in matches))


def _add_rows(
    rows: dict[type[Base], list[dict[str, Any]]],
    match: WholeMatch,
    place: dict[str, Any],
    import_id: str | None,
) -> None:
    state = match.state()
    place = {**place, "started_at": match.started_at}
    copied = (
        "id",
        "teams",
        "note",
        "dealer",
        "trump",
        "tricks",
        "hide_trump",
        "abandoned",
        "voided",
        "source_id",
        "source_row",
        "untimed",
        "table_id",
    )
    rows[Match].append(
        {name: getattr(match, name) for name in copied}
        | place
        | {
            "rules": match.rules.as_dict(),
            "note_key": match.note and name_key(match.note),
            "paper": match.paper_totals is not None,
            "status": state.status,
            "totals": list(state.sheet.outcome.totals),
            "version": 1,
            "import_id": import_id,
        }
    )
    own = {"match_id": match.id}
    rows[Seat] += [{**own, "seat": seat, "player_id": who} for seat, who in enumerate(match.seats)]
    rows[Line] += [{**own, **line, "position": at} for at, line in enumerate(match.lines)]
    results = zip(match.seats, seat_results(state), strict=False)
    rows[Result] += [{**own, **place, **result, "player_id": who} for who, result in results]
