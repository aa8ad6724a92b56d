"""Entering and correcting a match that was played on paper."""

from datetime import datetime
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    BooleanField,
    DateField,
    FieldList,
    IntegerField,
    StringField,
    TextAreaField,
    TimeField,
)
from wtforms.validators import InputRequired, Optional

from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.club.sides import join_side, split_side
from referee.league.play import paper
from referee.league.play.paper import PaperResult
from referee.league.ranking import evenings
from referee.rules.house import TARGETS
from referee.rules.table import MAX_PLAYERS
from referee.store.models import League, Match
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid
from referee.web.support import access
from referee.web.support.forms import Form, form_page, id_field, number_field, redirect_to

blueprint = Blueprint("paper", __name__)


_NINE: dict[str, Any] = {"min_entries": MAX_PLAYERS, "max_entries": MAX_PLAYERS}


class PaperForm(Form):
    note = TextAreaField(translatable("Note"))
    request_id = id_field()
    day = DateField(translatable("Date"), [InputRequired()])
    time = TimeField(translatable("Time, if known"), [Optional()], format=["%H:%M", "%H:%M:%S"])
    sides = FieldList(StringField(), translatable("Sides"), **_NINE)
    totals = FieldList(IntegerField(validators=[Optional()]), translatable("Penalties"), **_NINE)
    target = number_field(translatable("Played to"), TARGETS[0], TARGETS[-1])
    ended_early = BooleanField(translatable("It ended as it stood, short of that"))

    def result(self, league: League) -> PaperResult:
        known = players.spellings_in(league)
        rows = [
            (split_side(text or "", known), total)
            for text, total in zip(self.sides.data, self.totals.data, strict=True)
        ]
        if any(bool(names) == (total is None) for names, total in rows):
            raise Invalid(_("Each side needs both its names and its total."))
        assert self.day.data
        return PaperResult(
            started_at=clock.moment_on(self.day.data, self.time.data, league.zone),
            sides=[names for names, _total in rows if names],
            totals=[total for names, total in rows if names],
            target=self.target.data or 0,
            note=self.note.data or "",
            ended_early=self.ended_early.data,
        )


@blueprint.route("/l/<id:league_id>/paper", methods=["GET", "POST"])
def enter_paper(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE)
    form = PaperForm(data={"day": evenings.tonight(league), "target": league.house_rules.target})

    def save() -> ResponseReturnValue:
        request_id = form.request_id.data or ""
        return _to_page(paper.enter_result(league, form.result(league), request_id, access.who()))

    return form_page("play/paper.html", form, save, known=players.search_players(league))


@blueprint.route("/m/<id:match_id>/paper", methods=["GET", "POST"])
def correct_paper(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    if not match.paper:
        return _to_page(match)
    league = match.league
    local: datetime = match.started_at.astimezone(league.zone)
    present = {"day": local.date(), "time": local.time(), "target": match.house_rules.target}
    present["ended_early"] = max(match.totals) < match.house_rules.target
    sides = {"sides": list(map(join_side, match.sides)), "totals": match.totals, "note": match.note}
    form = PaperForm(data=None if request.method == "POST" else present | sides)

    def save() -> ResponseReturnValue:
        return _to_page(paper.correct_result(match, form.result(league), access.who()))

    return form_page("play/paper.html", form, save, known=players.search_players(league))


def _to_page(match: Match) -> ResponseReturnValue:
    return redirect_to(url_for("matches.show", match_id=match.id))
