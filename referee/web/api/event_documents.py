"""What the routes of events answer."""

from collections.abc import Iterable
from typing import NotRequired

from more_itertools import flatten
from typing_extensions import TypedDict

from referee.league.events import rounds
from referee.league.events.boards import Board, BoardRound, BoardTable, Lineup, board_of
from referee.league.events.engine.course import Meeting, Meetings
from referee.league.events.seats import RestKind
from referee.rules import HouseRules
from referee.store.models import Event, Format
from referee.web.api.documents import in_utc


class EntrantDocument(TypedDict):
    players: list[str]
    withdrawn: bool
    left_out: NotRequired[bool]


class TableDocument(TypedDict):
    """`entrants` are in the order of the match's sides."""

    number: int
    entrants: list[int]
    match: str | None


class UnplayedDocument(TypedDict):
    entrants: list[int]
    absent: list[int]


class RoundDocument(TypedDict):
    number: int
    ends_at: str | None
    byes: list[int]
    tables: list[TableDocument]
    unplayed: list[UnplayedDocument]


class StandingDocument(TypedDict):
    """`tiebreak` is the opponents' points (Swiss), or those won among the tied (round robin)."""

    place: int
    entrant: int
    points: int
    tiebreak: int
    difference: int


class ListedEvent(TypedDict):
    id: str
    url: str
    name: str
    format: Format
    status: str


class EventsDocument(TypedDict):
    events: list[ListedEvent]


class EventDocument(ListedEvent):
    """`outdated_rounds` would have been drawn otherwise, had a correction come before them."""

    league_id: str
    planned_rounds: int | None
    playoff: int | None
    minutes: int | None
    rules: dict[str, object]
    entrants: list[EntrantDocument]
    rounds: list[RoundDocument]
    standings: list[StandingDocument]
    champions: list[int]
    outdated_rounds: list[int]


class PlaceDocument(TypedDict):
    """`side` is that of the phone's owner, if they sit here."""

    event_id: str
    event: str
    number: int
    match: str
    sides: list[list[str]]
    side: int | None


class RestDocument(TypedDict):
    """Why the phone's owner has no table in the round that is being played."""

    event_id: str
    kind: RestKind


class SeatingDocument(TypedDict):
    """`tag` is what the X-Kozel-Seating header says for as long as this holds.

    `champions` are those of tonight's tournaments, by the event's id.
    """

    tag: str
    tables: list[PlaceDocument]
    rest: NotRequired[RestDocument]
    champions: NotRequired[dict[str, list[str]]]


def listed_event(event: Event) -> ListedEvent:
    return {
        "id": event.id,
        "url": f"/e/{event.id}",
        "name": event.name,
        "format": event.format,
        "status": board_of(event).status,
    }


def event_document(event: Event) -> EventDocument:
    board = board_of(event)
    return {
        **listed_event(event),
        "league_id": event.league_id,
        "planned_rounds": None if event.format == "mixer" else board.course.planned,
        "playoff": event.playoff,
        "minutes": event.minutes,
        "rules": HouseRules(**event.rules).as_dict(),
        "entrants": list(map(_entrant_document, board.entrants)),
        "rounds": list(map(_round_document, board.rounds)),
        "standings": [
            {
                "place": row.place,
                "entrant": row.entrant,
                "points": row.points,
                "tiebreak": row.tiebreak,
                "difference": row.difference,
            }
            for row in board.standings
        ],
        "champions": board.champions,
        "outdated_rounds": rounds.outdated_rounds(event, board),
    }


def draw_document(board: Board, meetings: Meetings) -> RoundDocument:
    tables = (meeting for meeting in meetings if meeting.is_table)
    return {
        "number": len(board.rounds) + 1,
        "ends_at": None,
        "byes": [meeting.entrants[0] for meeting in meetings if meeting.is_bye],
        "tables": [
            {"number": number, "entrants": list(table.entrants), "match": None}
            for table, number in zip(tables, rounds.table_numbers(board), strict=False)
        ],
        "unplayed": _unplayed(meetings),
    }


def _entrant_document(entrant: Lineup) -> EntrantDocument:
    document: EntrantDocument = {"players": list(entrant.players), "withdrawn": entrant.withdrawn}
    if entrant.left_out:
        document["left_out"] = True
    return document


def _round_document(started: BoardRound) -> RoundDocument:
    return {
        "number": started.number,
        "ends_at": in_utc(started.ends_at),
        "byes": started.byes,
        "tables": list(map(_table_document, started.tables)),
        "unplayed": _unplayed(slot.meeting for slot in started.slots),
    }


def _table_document(table: BoardTable) -> TableDocument:
    return {
        "number": table.number or 0,
        "entrants": list(flatten(table.sides)),
        "match": table.match.id if table.match else None,
    }


def _unplayed(meetings: Iterable[Meeting]) -> list[UnplayedDocument]:
    return [
        {"entrants": list(meeting.entrants), "absent": list(meeting.absent)}
        for meeting in meetings
        if meeting.is_unplayed
    ]
