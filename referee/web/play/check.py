"""The quick check, and "What can I do?". Neither needs a key, and neither stores anything."""

from typing import Annotated, Literal

from flask import Blueprint, g, render_template, request
from pydantic import Field

from referee.league.club.fields import CardText
from referee.league.play.state import state_of
from referee.rules import KOZEL, judge, suggest_discard, ways_to_beat
from referee.rules.advice import why_discard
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
def ask() -> str:
    """The check as a page of its own. A phone that is in a league goes on to its Play tab."""
    match, place = access.current_match(), {}
    if g.get("league"):
        followed = match and state_of(match).followed and "mode" not in request.args
        place = {"league": g.league.id, "screen": "follow" if followed else "check"}
        place |= {"m": match.id if match else "", "mode": request.args.get("mode", "")}
    return render_template("play/referee/check.html", rules=KOZEL.as_dict(), place=place)


@blueprint.post("/check")
@security.skips_csrf_guard
def answer() -> str:
    """Judges a question for a script that cannot. A posted hand reaches no log or history."""
    question = bodies.read(Question)
    plays, trump, rules = question.trick(), question.trump, question.house_rules()
    verdict = judge(plays, trump, rules, from_lead=question.mode == "trick")
    if question.mode == "help" and verdict.taker is not None:
        hand, to_beat = question.hand, plays[verdict.taker].cards
        asked = hand, len(to_beat), trump, rules
        reason, other = why_discard(*asked, to_partner=question.to_partner)
        return render_template(
            "play/referee/_advice.html",
            ways=ways_to_beat(hand, to_beat, trump, rules),
            discard=suggest_discard(*asked, to_partner=question.to_partner),
            why=verdicts.explain_discard(reason),
            other=other,
            to_partner=question.to_partner,
        )
    names = verdicts.numbered_players(len(plays))
    ruling = verdicts.explain(verdict, names, trump, rules)
    if question.mode == "pair" and verdict.legal:
        ruling = Ruling(_("Beats, and holds the trick"), ruling.reasons)
    elif verdict.at and question.mode != "pair":
        headline = ruling.headline[0].lower() + ruling.headline[1:]
        ruling = Ruling(f"{names[verdict.at]}: {headline}", ruling.reasons)
    return render_template("play/referee/_verdict.html", ruling=ruling, legal=verdict.legal)
