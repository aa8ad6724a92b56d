"""Routes under /leagues."""

from flask import Blueprint, Response, jsonify

from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.play.matches import Setup
from referee.league.ranking import standings
from referee.league.ranking.records import records_of
from referee.web.api import bodies
from referee.web.api.documents import StandingsDocument
from referee.web.api.league_documents import RecordsDocument, records_document
from referee.web.api.matches import match_response
from referee.web.api.openapi import in_openapi
from referee.web.support import access, live, periods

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
@in_openapi(answer=StandingsDocument, query=periods.QUERY)
def read_standings(league_id: str) -> Response:
    """The standings."""
    league = access.league_for(league_id, Role.VIEW)
    scope = periods.named_scope(league)
    rows = standings.standings(league, scope.period, scope.order, movement=False)
    return jsonify(standings.as_json(league, rows))


@blueprint.get("/records")
@in_openapi(answer=RecordsDocument, query=periods.QUERY)
def read_records(league_id: str) -> Response:
    """The records, and who holds them."""
    league = access.league_for(league_id, Role.VIEW)
    period = periods.named_scope(league).period
    return live.with_etag(
        f"{league.epoch}-{live.league_version(league)}",
        lambda: jsonify(records_document(records_of(league, period))),
    )
