"""The list of matches, each one's page, and matches played on paper."""

from datetime import datetime
from itertools import accumulate
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import DateField, FieldList, IntegerField, StringField, TextAreaField, TimeField
from wtforms.validators import InputRequired, Optional

from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.club.sides import join_side, split_side
from referee.league.play import matches, paper, setups
from referee.league.play.paper import PaperResult
from referee.league.ranking import careers, evenings, ratings
from referee.league.ranking.results import sheet_of
from referee.rules import Sheet
from referee.rules.table import MAX_PLAYERS
from referee.store.models import League, Match
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid
from referee.web.ranking.charts import Chart, line_chart
from referee.web.support import access
from referee.web.support.forms import Form, form_page, id_field, number_field, redirect_to
from referee.web.support.paging import page_of, search_text

blueprint = Blueprint("matches", __name__)

_NINE: dict[str, Any] = {"min_entries": MAX_PLAYERS, "max_entries": MAX_PLAYERS}


class NoteForm(Form):
    note = TextAreaField(translatable("Note"))


class PaperForm(NoteForm):
    request_id = id_field()
    day = DateField(translatable("Date"), [InputRequired()])
    time = TimeField(translatable("Time, if known"), [Optional()], format=["%H:%M", "%H:%M:%S"])
    sides = FieldList(StringField(), translatable("Sides"), **_NINE)
    totals = FieldList(IntegerField(validators=[Optional()]), translatable("Penalties"), **_NINE)
    target = number_field(translatable("Played to"), 2, 60)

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
        )


@blueprint.get("/l/<id:league_id>/matches")
def listing(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    found = matches.search_matches(league, search_text(), printable(request.args.get("player", "")))
    return render_template("ranking/matches.html", page=page_of(found))


@blueprint.route("/m/<id:match_id>/summary", methods=["GET", "POST"])
def show(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE if request.method == "POST" else Role.VIEW)
    ratings.refresh(match.league)
    form = NoteForm(obj=match)

    def save() -> ResponseReturnValue:
        setups.set_note(match, form.note.data or "", access.who())
        return _to_page(match, _("Saved."))

    sheet = sheet_of(match)
    return form_page(
        "ranking/match.html",
        form,
        save,
        match=match,
        outcome=sheet.outcome,
        results=careers.results_of(match_id),
        chart=_race(match, sheet),
        evening=clock.evening_of(match.started_at, match.league.zone),
    )


@blueprint.post("/m/<id:match_id>/<any(void, unvoid):action>")
def void_or_bring_back(match_id: str, action: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.ADMIN)
    return _to_page(setups.set_voided(match, action == "void", access.who()))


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
    sides = {"sides": list(map(join_side, match.sides)), "totals": match.totals, "note": match.note}
    form = PaperForm(data=None if request.method == "POST" else present | sides)

    def save() -> ResponseReturnValue:
        return _to_page(paper.correct_result(match, form.result(league), access.who()))

    return form_page("play/paper.html", form, save, known=players.search_players(league))


def _to_page(match: Match, message: str | None = None) -> ResponseReturnValue:
    return redirect_to(url_for(".show", match_id=match.id), message)


def _race(match: Match, sheet: Sheet) -> Chart | None:
    counted = [line.penalties for line in sheet.lines if line.counted]
    if not counted:
        return None
    series = {
        name: list(accumulate((line[side] for line in counted), initial=0))
        for side, name in enumerate(match.side_names)
    }
    deals = accumulate(line.kind == "deal" for line in match.lines)
    steps = [
        _("Deal %(number)s", number=int(number)) if line.kind == "deal" else _("Fine")
        for line, number, _scored in zip(match.lines, deals, counted, strict=False)
    ]
    marks = (0, match.house_rules.target)
    return line_chart(series, [_("at first"), *steps], marks, lower_is_better=True)
