"""Routes under /matches."""

from flask import Blueprint, Response, jsonify, request

from referee.league.club.cache import cached_answer
from referee.league.club.keys import Role
from referee.league.club.names import clean_name
from referee.league.play import deals, fines, lines, penalty_deals
from referee.league.play.deals import ABSENT
from referee.rules import End, Substitute
from referee.rules.actions import AddLine
from referee.store.models import Match
from referee.web.api import bodies
from referee.web.api.documents import match_document
from referee.web.api.openapi import in_openapi
from referee.web.support import access, live, waiting

blueprint = Blueprint("matches", __name__, url_prefix="/matches/<id:match_id>")

_REMOVAL = {
    "revision": "The line's revision. Required.",
    "undo": "1 to refuse unless this is the last line, and to bring back its trump.",
}


def match_response(match: Match, created: bool = False) -> Response:
    # All the phones at a table ask for it at the same moment.
    response = jsonify(
        cached_answer(match.league, ("match", match.id), lambda: match_document(match))
    )
    response.status_code = 201 if created else 200
    response.set_etag(live.match_tag(match), weak=True)
    return response


@blueprint.get("")
@in_openapi(
    query={"at_table": "1 to make this the table that the browser's pages lead back to."},
    headers={
        "Prefer": "wait=N holds the request for up to N seconds while If-None-Match matches.",
        "X-Kozel-Seating": "As last answered. The request is not held if it has changed since.",
    },
)
def read_match(match_id: str) -> Response:
    """The match. With If-None-Match, 304 while it is unchanged."""
    match = access.match_for(match_id, Role.VIEW, unread=True)
    if waiting.wait_for_change(match):
        # The key may have been replaced meanwhile.
        match = access.match_for(match_id, Role.VIEW, unread=True)
    if "at_table" in request.args:
        access.remember_place(match.league_id, match.id)
    return live.with_etag(live.match_tag(match), lambda: match_response(match))


@blueprint.put("/trump")
@in_openapi(body=bodies.Trump)
def note_trump(match_id: str) -> Response:
    """Record the trump of the deal in play, or clear it with null."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.Trump)
    was = body.was if "was" in body.model_fields_set else ABSENT
    return match_response(deals.note_trump(match, body.trump, body.seen(), access.who(), was))


@blueprint.post("/deals")
@in_openapi(body=bodies.NewDeal, statuses=(201, 200))
def record_deal(match_id: str) -> Response:
    """Record a deal. Sent again, it is stored once."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.NewDeal)
    return match_response(
        *deals.record_deal(match, body.id, body.deal(), body.trump, body.seen(), access.who())
    )


@blueprint.put("/deals/<id:line_id>")
@in_openapi(body=bodies.CorrectedDeal)
def correct_deal(match_id: str, line_id: str) -> Response:
    """Correct a deal. left_over and trump are kept if absent."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.CorrectedDeal)
    deal, given = body.deal(), body.model_fields_set
    left_over = deal.left_over if "left_over" in given else ABSENT
    trump = body.trump if "trump" in given else ABSENT
    return match_response(
        deals.correct_deal(
            match, line_id, body.revision, deal.piles, left_over, trump, access.who()
        )
    )


@blueprint.delete("/deals/<id:line_id>")
@in_openapi(query=_REMOVAL)
def remove_deal(match_id: str, line_id: str) -> Response:
    """Remove a deal from the sheet."""
    return remove_line(match_id, line_id)


@blueprint.post("/penalties")
@in_openapi(body=bodies.NewPenalties, statuses=(201, 200))
def record_penalties(match_id: str) -> Response:
    """Record a deal by its penalties alone. Sent again, it is stored once."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.NewPenalties)
    line = AddLine(body.id, penalty_deals.penalty_deal(body.penalties), body.trump)
    return match_response(*lines.record_line(match, line, body.seen(), access.who()))


@blueprint.put("/penalties/<id:line_id>")
@in_openapi(body=bodies.CorrectedPenalties)
def correct_penalties(match_id: str, line_id: str) -> Response:
    """Correct a deal that was given by its penalties. trump is kept if absent."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.CorrectedPenalties)
    trump = body.trump if "trump" in body.model_fields_set else ABSENT
    deal = line_id, body.revision, body.penalties, trump
    return match_response(penalty_deals.correct_penalties(match, *deal, access.who()))


@blueprint.post("/fines")
@in_openapi(body=bodies.NewFine, statuses=(201, 200))
def record_fine(match_id: str) -> Response:
    """Fine a side, or concede for it. Sent again, it is stored once."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.NewFine)
    fine = body.side, body.penalty, body.note
    return match_response(*fines.record_fine(match, body.id, *fine, body.seen(), access.who()))


@blueprint.put("/fines/<id:line_id>")
@in_openapi(body=bodies.CorrectedFine)
def correct_fine(match_id: str, line_id: str) -> Response:
    """Correct a fine."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.CorrectedFine)
    fine = body.side, body.penalty, body.note
    return match_response(fines.correct_fine(match, line_id, body.revision, *fine, access.who()))


@blueprint.post("/end")
@in_openapi(body=bodies.NewEnd, statuses=(201, 200))
def end_match(match_id: str) -> Response:
    """End the match as it stands. Sent again, it is stored once."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.NewEnd)
    line = AddLine(body.id, End())
    return match_response(*lines.record_line(match, line, body.seen(), access.who()))


@blueprint.post("/substitutes")
@in_openapi(body=bodies.NewSubstitute, statuses=(201, 200))
def record_substitute(match_id: str) -> Response:
    """Note who plays in a seat from now on. The result stays with the player who began."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(bodies.NewSubstitute)
    line = AddLine(body.id, Substitute(body.seat, clean_name(body.name)))
    return match_response(*lines.record_line(match, line, body.seen(), access.who()))


@blueprint.delete("/lines/<id:line_id>")
@in_openapi(query=_REMOVAL)
def remove_line(match_id: str, line_id: str) -> Response:
    """Remove a line of any kind from the sheet."""
    match = access.match_for(match_id, Role.SCORE)
    undo = request.args.get("undo") == "1"
    return match_response(
        lines.remove_line(match, line_id, bodies.revision_in_query(), access.who(), undo)
    )


@blueprint.post("/lines/<id:line_id>/put-back")
@in_openapi()
def put_back_line(match_id: str, line_id: str) -> Response:
    """Put a removed line back in its place."""
    match = access.match_for(match_id, Role.SCORE)
    return match_response(lines.put_back_line(match, line_id, access.who()))
