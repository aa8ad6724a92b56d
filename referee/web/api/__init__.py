"""The JSON routes."""

from flask import Blueprint, Response, jsonify, request

from referee.league.play.matches import find_match
from referee.text.refusals import Conflict
from referee.web.api import events, handover, leagues, matches, openapi, tricks
from referee.web.api.documents import match_document
from referee.web.support.errors import error_document, status_of

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
for part in (leagues, handover, matches, tricks, events, openapi):
    blueprint.register_blueprint(part.blueprint)


@blueprint.errorhandler(Conflict)
def conflict(refusal: Conflict) -> tuple[Response, int]:
    """Answers a conflict about a match with the match as it now stands."""
    match_id = (request.view_args or {}).get("match_id")
    match = find_match(match_id) if match_id else None
    present = {"match": match_document(match)} if match else {}
    return jsonify(**error_document(refusal), **present), status_of(refusal)
