"""Routes under /leagues."""

from flask import Blueprint, Response, jsonify, request

from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.play.matches import Setup
from referee.league.ranking import seasons, standings
from referee.web.api import bodies
from referee.web.api.documents import StandingsDocument
from referee.web.api.matches import match_response
from referee.web.api.openapi import in_openapi
from referee.web.support import access

blueprint = Blueprint("leagues", __name__, url_prefix="/leagues/<id:league_id>")


@blueprint.post("/matches")
@in_openapi(body=bodies.NewMatch, statuses=(201, 200))
def start_match(league_id: str) -> Response:
    """Start a match. The same request_id gives the same match."""
    league = access.league_for(league_id, Role.SCORE)
    body = bodies.read(bodies.NewMatch)
    setup = Setup(body.players, body.teams, body.rules.changes(), body.dealer)
    return match_response(
        *matches.start_match(league, setup, access.who(), body.request_id, body.started_at)
    )


@blueprint.get("/standings")
@in_openapi(answer=StandingsDocument, query={"season": "A season's id or name. Default: all time."})
def read_standings(league_id: str) -> Response:
    """The standings."""
    league = access.league_for(league_id, Role.VIEW)
    if named := request.args.get("season"):
        rows = seasons.season_standings(league, seasons.find_season(league, named), movement=False)
    else:
        rows = standings.standings(league, movement=False)
    return jsonify(standings.as_json(league, rows))
