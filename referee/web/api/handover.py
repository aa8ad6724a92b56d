"""The routes of a phone that works alone: what it keeps of a league, and the hand-over."""

from typing import Literal, NotRequired

from flask import Blueprint, Response, g, json, jsonify
from typing_extensions import TypedDict

from referee.league.club import players
from referee.league.club.cache import cached_answer
from referee.league.club.keys import Role
from referee.league.play.handover.bodies import Handover, new_names
from referee.league.play.handover.naming import UnknownNames
from referee.league.play.handover.receiving import MergeResult, receive_matches
from referee.text.clashes import explain_clash
from referee.web.api import bodies
from referee.web.api.documents import MatchDocument, Problem, match_document
from referee.web.api.league_documents import HeldDocument, LeagueDocument, league_document
from referee.web.api.openapi import in_openapi
from referee.web.support import access, live

blueprint = Blueprint("handover", __name__, url_prefix="/leagues")


class ClashDocument(TypedDict):
    reason: str
    message: str
    lines: list[str]


class TakenDocument(TypedDict):
    """`new` and `changes` say whether the match was added, and how many of its lines changed."""

    id: str
    outcome: Literal["stored", "clash", "refused"]
    match: NotRequired[MatchDocument]
    new: NotRequired[bool]
    changes: NotRequired[int]
    clash: NotRequired[ClashDocument]
    error: NotRequired[Problem]
    new_names: NotRequired[list[str]]


class HandoverDocument(TypedDict):
    """After a dry run, `new_names` are those that the league does not know."""

    matches: list[TakenDocument]
    new_names: NotRequired[list[str]]


@blueprint.get("")
@in_openapi(answer=HeldDocument, needs_key=False)
def list_held_leagues() -> Response:
    """The leagues whose keys are in this browser's cookies, except a deleted one and the demo."""
    access.renew_cookies()
    document: HeldDocument = {
        "leagues": [{"id": league.id, "name": league.name} for league in access.own_leagues()],
        "may_start": access.may_start_league(),
    }
    return jsonify(document)


@blueprint.get("/<id:league_id>")
@in_openapi(answer=LeagueDocument)
def read_league(league_id: str) -> Response:
    """What a phone keeps of a league. With If-None-Match, 304 while it is unchanged."""
    league = access.league_for(league_id, Role.VIEW)
    # A phone that only ever opens the cached Play tab must not lose its keys or its language.
    access.renew_cookies()
    tag = f"{league.epoch}-{live.league_version(league)}-{g.role}"

    def answer() -> Response:
        # All the phones at a table ask for it as their match ends.
        text = cached_answer(league, tag, lambda: json.dumps(league_document(league, g.role)))
        return Response(text, mimetype="application/json")

    return live.with_etag(tag, answer)


@blueprint.post("/<id:league_id>/handover")
@in_openapi(body=Handover, answer=HandoverDocument)
def hand_over(league_id: str) -> Response:
    """Merge a phone's matches into the league. Sent again, they add nothing."""
    league = access.league_for(league_id, Role.SCORE)
    body = bodies.read(Handover)
    results = receive_matches(league, body.matches, access.who(), body.same_as, body.dry_run)
    document: HandoverDocument = {
        "matches": [
            _result_document(sent.id, own) for sent, own in zip(body.matches, results, strict=True)
        ]
    }
    if body.dry_run:
        document["new_names"] = new_names(players.spellings_in(league), body.matches)
    return jsonify(document)


def _result_document(sent_id: str, result: MergeResult) -> TakenDocument:
    if result.refusal:
        error: Problem = {"code": result.refusal.code, "message": result.refusal.message}
        refused: TakenDocument = {"id": sent_id, "outcome": "refused", "error": error}
        if isinstance(result.refusal, UnknownNames):
            refused["new_names"] = result.refusal.names
        return refused
    document: TakenDocument = {"id": sent_id, "outcome": "clash" if result.clash else "stored"}
    if result.match:
        document["match"] = match_document(result.match)
    if clash := result.clash:
        message = explain_clash(clash.reason)
        document["clash"] = {"reason": clash.reason, "message": message, "lines": [*clash.lines]}
    else:
        document["new"], document["changes"] = result.new, result.changes
    return document
