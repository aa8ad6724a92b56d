"""Routes for events. The admin key runs a tournament, and the score key a mixer."""

from flask import Blueprint, Response, jsonify

from referee.league.club.keys import Role
from referee.league.events import entrants, events, rounds, seats
from referee.league.events.boards import board_of
from referee.league.events.events import Terms
from referee.league.ranking import evenings
from referee.store.database import db
from referee.store.models import Event
from referee.web.api import bodies
from referee.web.api import event_documents as documents
from referee.web.api.event_documents import (
    EventDocument,
    EventsDocument,
    RoundDocument,
    SeatingDocument,
)
from referee.web.api.openapi import in_openapi
from referee.web.support import access, live

blueprint = Blueprint("events", __name__)

_MOST_LISTED = 100


@blueprint.post("/leagues/<id:league_id>/events")
@in_openapi(body=bodies.NewEvent, answer=EventDocument, statuses=(201, 200))
def create_event(league_id: str) -> Response:
    """Make a tournament or a mixer. The same request_id gives the same event."""
    access.league_for(league_id, Role.SCORE)
    body = bodies.read(bodies.NewEvent)
    league = access.league_for(league_id, access.organiser_role(body.format))
    terms = Terms(
        *(body.name, body.format, body.rounds, body.playoff, body.minutes),
        *(body.rules.changes(), body.full_table, body.smallest_table),
    )
    return _answer(
        *events.create_event(league, terms, body.entrants, access.who(), body.request_id)
    )


@blueprint.get("/leagues/<id:league_id>/events")
@in_openapi(answer=EventsDocument)
def list_events(league_id: str) -> Response:
    """The latest hundred events, newest first."""
    latest = events.events_of(access.league_for(league_id, Role.VIEW)).limit(_MOST_LISTED)
    return jsonify(events=list(map(documents.listed_event, db.session.scalars(latest).all())))


@blueprint.get("/leagues/<id:league_id>/seating")
@in_openapi(answer=SeatingDocument)
def read_seating(league_id: str) -> Response:
    """The events' tables that are in play, and at which of them this phone's owner sits."""
    league = access.league_for(league_id, Role.VIEW)
    owner = access.owner_id(league)
    document: SeatingDocument = {
        "tag": live.seating_tag(league),
        "tables": [
            {
                "event_id": place.event_id,
                "event": place.event,
                "number": place.number,
                "match": place.match_id,
                "sides": list(map(list, place.sides)),
                "side": place.side_of(owner),
            }
            for place in seats.places_in(league)
        ],
    }
    if rest := seats.rest_of(league, owner):
        document["rest"] = {"event_id": rest.event_id, "kind": rest.kind}
    if champions := seats.champions_tonight(league):
        document["champions"] = champions
    return live.with_etag(document["tag"], lambda: jsonify(document))


@blueprint.get("/events/<id:event_id>")
@in_openapi(answer=EventDocument)
def read_event(event_id: str) -> Response:
    """The event. With If-None-Match, 304 while its league is unchanged."""
    event = access.event_for(event_id, Role.VIEW)
    return live.with_etag(_tag(event), lambda: _answer(event))


@blueprint.get("/events/<id:event_id>/draw")
@in_openapi(answer=RoundDocument)
def read_draw(event_id: str) -> Response:
    """The next round as it would be paired. Nothing is stored."""
    event = access.event_for(event_id, None)
    board = board_of(event)
    return jsonify(documents.draw_document(board, rounds.draw(event, board)))


@blueprint.post("/events/<id:event_id>/rounds")
@in_openapi(body=bodies.NewRound, answer=EventDocument, statuses=(201, 200))
def start_round(event_id: str) -> Response:
    """Start the next round and its matches. Sent again, it starts nothing more."""
    event = access.event_for(event_id, None)
    body = bodies.read(bodies.NewRound)
    return _answer(event, rounds.start_round(event, body.number, access.who(), body.chosen()))


@blueprint.delete("/events/<id:event_id>/rounds/<count:number>")
@in_openapi(answer=EventDocument)
def take_back_round(event_id: str, number: int) -> Response:
    """Take back the last round while no table has a line or a result."""
    event = access.event_for(event_id, None)
    rounds.take_back_round(event, number, access.who())
    return _answer(event)


@blueprint.post("/events/<id:event_id>/entrants")
@in_openapi(body=bodies.NewEntrant, answer=EventDocument, statuses=(201, 200))
def add_entrant(event_id: str) -> Response:
    """Enter someone who has come late to a Swiss or a mixer."""
    event = access.event_for(event_id, None)
    body = bodies.read(bodies.NewEntrant)
    return _answer(event, entrants.add_late(event, body.players, access.who()))


@blueprint.put("/events/<id:event_id>/entrants/<count:number>")
@in_openapi(body=bodies.EntrantChange, answer=EventDocument)
def change_entrant(event_id: str, number: int) -> Response:
    """Withdraw an entrant, bring it back, or give it a substitute, for the rounds to come."""
    event = access.event_for(event_id, None)
    body = bodies.read(bodies.EntrantChange)
    entrants.change_entrant(
        event, number, body.withdrawn, body.players, access.who(), left_out=body.left_out
    )
    return _answer(event)


def _answer(event: Event, created: bool = False) -> Response:
    response = jsonify(documents.event_document(event))
    response.status_code = 201 if created else 200
    response.set_etag(_tag(event), weak=True)
    return response


def _tag(event: Event) -> str:
    league = event.league
    return f"{league.epoch}-{league.version}-{evenings.tonight(league)}"
