"""Who sits where at the events that are being played now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import func, select

from referee.league.club import clock
from referee.league.club.cache import cached_by_version
from referee.league.events import events
from referee.league.events.boards import Board, BoardTable, board_of
from referee.league.events.stages import Stage, stage_of
from referee.league.ranking import evenings
from referee.store.database import db
from referee.store.models import Event, EventTable, League, Match, Round


@dataclass(frozen=True)
class Place:
    """A table in play. `sides` are names, and `seated` their players' ids."""

    event_id: str
    event: str
    round: int
    number: int
    match_id: str
    sides: Sequence[Sequence[str]]
    seated: Sequence[Sequence[str]]

    def side_of(self, player_id: str | None) -> int | None:
        return next((side for side, own in enumerate(self.seated) if player_id in own), None)


RestKind = Literal["sitting_out", "bye", "unplayed"]


@dataclass(frozen=True)
class Rest:
    """Why a player has no table in the round that is being played."""

    event_id: str
    kind: RestKind


@dataclass(frozen=True)
class PlayedAt:
    event_id: str
    round: int
    number: int | None
    knockout: bool
    ends_at: datetime | None
    stage: Stage | None


def played_at(match: Match) -> PlayedAt | None:
    """Return where in an event a match is played, if it is."""
    if not match.table_id:
        return None
    facts = select(Round.event_id, Round.number, EventTable.number, Round.knockout, Round.ends_at)
    more = facts.add_columns(EventTable.slot, Round.taken_back_at)
    own = more.select_from(EventTable).join(Round).join(Event)
    row = db.session.execute(
        own.where(EventTable.id == match.table_id, Event.removed_at.is_(None))
    ).first()
    if row is None:
        return None
    event_id, round_number, number, knockout, ends_at, slot, taken_back = row
    # A phone crowns the winner of a final, and one that was taken back is no longer that.
    stage = _stage(event_id, round_number, slot) if knockout and not taken_back else None
    return PlayedAt(event_id, round_number, number, knockout, ends_at, stage)


def _stage(event_id: str, round_number: int, slot: int) -> Stage | None:
    """Every deal asks this, so it does not read the whole board."""
    bracket = (
        select(Round.number, func.count())
        .join(EventTable)
        .where(Round.event_id == event_id, Round.knockout, Round.taken_back_at.is_(None))
    )
    first = db.session.execute(bracket.group_by(Round.number).order_by(Round.number)).first()
    return stage_of(first[1], round_number - first[0], slot) if first else None


def events_tonight(league: League) -> Sequence[Event]:
    """Return the events with a round that began tonight or is in play, the latest begun first."""
    if not league.events_version:
        return []
    began = clock.evening_begins(evenings.tonight(league), league.zone)
    playing = select(Match.table_id).where(Match.league_id == league.id, Match.status == "playing")
    in_play = Round.id.in_(select(EventTable.round_id).where(EventTable.id.in_(playing)))
    current = select(Round.event_id).where((Round.started_at >= began) | in_play)
    found = db.session.scalars(events.events_of(league).where(Event.id.in_(current)))
    return sorted((event for event in found if event.rounds), key=_last_start, reverse=True)


def _last_start(event: Event) -> datetime:
    return event.rounds[-1].started_at


@cached_by_version
def places_in(league: League) -> list[Place]:
    """Return every event's tables that are in play."""
    return [
        _place(event, table)
        for event in events_tonight(league)
        for table in _in_play(board_of(event))
    ]


def place_of(league: League, player_id: str | None) -> Place | None:
    places = places_in(league) if player_id else ()
    return next((place for place in places if place.side_of(player_id) is not None), None)


def rest_of(league: League, player_id: str | None) -> Rest | None:
    if not player_id or place_of(league, player_id):
        return None
    return _rests_in(league).get(player_id)


@cached_by_version
def _rests_in(league: League) -> dict[str, Rest]:
    """Return who is left without a table by the rounds that are being played, by their ids."""
    found: dict[str, Rest] = {}
    for event in reversed(events_tonight(league)):
        board = board_of(event)
        if not board.round_is_on:
            continue
        latest = board.rounds[-1]
        kinds: dict[int, RestKind] = dict.fromkeys(
            latest.byes, "sitting_out" if event.format == "mixer" else "bye"
        )
        for slot in (slot for slot in latest.slots if slot.meeting.is_unplayed):
            # A table that is left out gives nothing, as a round robin's bye does.
            why: RestKind = "bye" if board.is_left_out(slot) else "unplayed"
            kinds |= {own: why for own in slot.meeting.entrants if own not in slot.meeting.absent}
        for own, kind in kinds.items():
            if not board.entrants[own].withdrawn:
                found |= dict.fromkeys(board.entrants[own].player_ids, Rest(event.id, kind))
    return found


@cached_by_version
def champions_tonight(league: League) -> dict[str, list[str]]:
    """Return the names of those who have won each of tonight's tournaments, by its id."""
    boards = {event.id: board_of(event) for event in events_tonight(league)}
    return {
        event_id: [board.entrants[own].name for own in board.champions]
        for event_id, board in boards.items()
        if board.champions
    }


def _in_play(board: Board) -> list[BoardTable]:
    return [table for table in board.tables_at(len(board.rounds)) if table.playing]


def _place(event: Event, table: BoardTable) -> Place:
    match = table.match
    assert match
    assert table.number
    return Place(
        event.id, event.name, table.round, table.number, match.id, match.sides, match.seated
    )
