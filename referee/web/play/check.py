"""The quick check, and "What can I do?". Neither needs a key, and neither stores anything."""

from typing import Annotated, Literal

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from referee.exchange.fields import CardText
from referee.league.play.state import state_of
from referee.rules import KOZEL, judge, suggest_discard, ways_to_beat
from referee.rules.table import HAND
from referee.text import verdicts
from referee.text.languages import _
from referee.text.verdicts import Ruling
from referee.web.api import bodies
from referee.web.api.tricks import Check
from referee.web.support import access, security

blueprint = Blueprint("check", __name__)


class Question(Check):
    mode: Literal["pair", "trick", "help"]
    hand: Annotated[list[CardText], Field(max_length=HAND)] = []  # noqa: RUF012
    to_partner: bool = False


@blueprint.get("/check")
def ask() -> ResponseReturnValue:
    match = access.current_match()
    followed = state_of(match).followed if match else None
    if match and followed and "mode" not in request.args:
        return redirect(url_for("refereed.follow", match_id=match.id))
    source = match or g.get("league")
    trick = followed.trick.plays if followed and followed.trick else ()
    page = {
        "trump": match and match.trump,
        "hideTrump": bool(match and match.hide_trump and match.trump),
        "rules": (source.house_rules if source else KOZEL).as_dict(),
        "atTable": match is not None,
        "plays": [play.as_dict() for play in trick],
    }
    return render_template("play/referee/check.html", page=page, match=match)


@blueprint.post("/check")
@security.skips_csrf_guard
def answer() -> str:
    """Judges a question for a script that cannot. A posted hand reaches no log or history."""
    question = bodies.read(Question)
    plays, trump, rules = question.trick(), question.trump, question.house_rules()
    verdict = judge(plays, trump, rules, from_lead=question.mode == "trick")
    if question.mode == "help" and verdict.taker is not None:
        hand, to_beat = question.hand, plays[verdict.taker].cards
        return render_template(
            "play/referee/_advice.html",
            ways=ways_to_beat(hand, to_beat, trump, rules),
            discard=suggest_discard(
                hand, len(to_beat), trump, rules, to_partner=question.to_partner
            ),
            to_partner=question.to_partner,
        )
    names = verdicts.numbered_players(len(plays))
    ruling = verdicts.explain(verdict, names, trump, rules)
    if question.mode == "pair" and verdict.legal:
        ruling = Ruling(_("Beats, and holds the trick"), ruling.reasons)
    elif verdict.at and question.mode != "pair":
        ruling = Ruling(f"{names[verdict.at]}: {ruling.headline.lower()}", ruling.reasons)
    return render_template("play/referee/_verdict.html", ruling=ruling, legal=verdict.legal)
