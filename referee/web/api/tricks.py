"""Routes that judge tricks: the quick check, and a refereed deal."""

from typing import Annotated, Self

from flask import Blueprint, Response, jsonify, request
from pydantic import Field, model_validator

from referee.league.club.fields import Body, CardText, Many, RulesBody, SuitText
from referee.league.club.keys import Role
from referee.league.play import refereeing
from referee.league.play.lines import Seen
from referee.rules import KOZEL, HouseRules, Play, judge
from referee.rules.table import MAX_PLAYERS
from referee.text import verdicts
from referee.text.languages import _
from referee.web.api import bodies
from referee.web.api.bodies import AsSeen
from referee.web.api.documents import VerdictDocument
from referee.web.api.matches import match_response
from referee.web.api.openapi import in_openapi
from referee.web.support import access

blueprint = Blueprint("tricks", __name__)


class PlayBody(Body):
    """Either `cards`, face up, or how many are played face `down`."""

    cards: Many[CardText] | None = None
    down: int | None = Field(None, le=999)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.cards is None) == (self.down is None) or not (self.cards or (self.down or 0) > 0):
            raise ValueError(_("A play is some cards, or a number of them face down."))
        return self

    def play(self) -> Play:
        return Play(tuple(self.cards or ()), self.down or 0)


class Check(Body):
    trump: SuitText
    rules: RulesBody = Field(default_factory=lambda: RulesBody.model_validate({}))
    plays: Annotated[list[PlayBody], Field(min_length=1, max_length=MAX_PLAYERS)]

    def house_rules(self) -> HouseRules:
        return KOZEL.changed(self.rules.changes())

    def trick(self) -> list[Play]:
        return [entry.play() for entry in self.plays]


class Refereeing(AsSeen):
    on: bool


class Following(Refereeing):
    trump: SuitText | None = Field(None, description="Corrects the trump in the same step.")
    ask: bool = Field(False, description="Answer 409 `would_drop` before dropping any play.")
    agreed: int | None = Field(None, description="The match's version when the table agreed.")


class NewPlay(PlayBody, AsSeen):
    seat: int = Field(ge=0, lt=MAX_PLAYERS)


@blueprint.post("/check")
@in_openapi(body=Check, answer=VerdictDocument, needs_key=False)
def check_trick() -> Response:
    """Judge a trick. The first play is the lead."""
    body = bodies.read(Check)
    rules = body.house_rules()
    verdict = judge(body.trick(), body.trump, rules)
    names = verdicts.numbered_players(len(body.plays))
    document: VerdictDocument = {
        "legal": verdict.legal,
        "reason": verdict.reason,
        "at": verdict.at,
        "taker": verdict.taker,
        "message": str(verdicts.explain(verdict, names, body.trump, rules)),
    }
    return jsonify(document)


@blueprint.put("/matches/<id:match_id>/refereeing")
@in_openapi(body=Following)
def set_refereeing(match_id: str) -> Response:
    """Start or stop following the deal in play."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(Following)
    return match_response(
        refereeing.set_refereeing(
            match, body.on, body.seen(), access.who(), body.trump, ask=body.ask, agreed=body.agreed
        )
    )


@blueprint.put("/matches/<id:match_id>/redeal")
@in_openapi(body=Refereeing)
def deal_again(match_id: str) -> Response:
    """Throw in the refereed plays and the trump after a misdeal, or take that back."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(Refereeing)
    return match_response(refereeing.deal_again(match, body.on, body.seen(), access.who()))


@blueprint.put("/matches/<id:match_id>/plays/<int:number>")
@in_openapi(body=NewPlay)
def add_play(match_id: str, number: int) -> Response:
    """Make the next play of a refereed deal. Plays count from 0."""
    match = access.match_for(match_id, Role.SCORE)
    body = bodies.read(NewPlay)
    return match_response(
        refereeing.add_play(match, number, body.seat, body.play(), body.seen(), access.who())
    )


@blueprint.delete("/matches/<id:match_id>/plays/<int:number>")
@in_openapi(query={"after": "The last line that the sender saw."})
def undo_play(match_id: str, number: int) -> Response:
    """Take back the last play."""
    match = access.match_for(match_id, Role.SCORE)
    seen = Seen(request.args.get("after") or None)
    return match_response(refereeing.undo_play(match, number, seen, access.who()))
