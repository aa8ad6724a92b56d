"""The list of matches, and each one's page."""

from itertools import accumulate

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, TextAreaField

from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.events import tables
from referee.league.play import matches, setups
from referee.league.play.state import state_of
from referee.league.ranking import careers
from referee.rules import Sheet
from referee.store.models import Match
from referee.text.languages import _, translatable
from referee.text.refusals import Stale
from referee.web.api.documents import match_document
from referee.web.ranking.charts import Chart, line_chart
from referee.web.ranking.endings import ending_of
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of, search_text
from referee.web.support.periods import scope_of

blueprint = Blueprint("matches", __name__)


class NoteForm(Form):
    note = TextAreaField(translatable("Note"))
    seen = HiddenField()


@blueprint.get("/l/<id:league_id>/matches")
def listing(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    found = matches.search_matches(league, search_text(), printable(request.args.get("player", "")))
    scope = scope_of(league, "all")
    page = page_of(found.where(scope.period.holds(Match.started_at)))
    return render_template("ranking/matches.html", scope=scope, page=page)


@blueprint.route("/m/<id:match_id>/summary", methods=["GET", "POST"])
def show(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE if request.method == "POST" else Role.VIEW)
    form = NoteForm(data={"note": match.note, "seen": match.note})

    def save() -> ResponseReturnValue:
        try:
            setups.set_note(match, form.note.data or "", request.form.get("seen"), access.who())
        except Stale:
            form.seen.data = match.note
            raise
        return _to_page(match, _("Saved."))

    state = state_of(match)
    return form_page(
        "ranking/match.html",
        form,
        save,
        match=match,
        outcome=state.sheet.outcome,
        ending=ending_of(match, state),
        document=match_document(match),
        ratings=careers.ratings_after(match.league, match_id),
        chart=_race(match, state.sheet),
        evening=clock.evening_of(match.started_at, match.league.zone),
    )


@blueprint.post("/m/<id:match_id>/<any(void, unvoid):action>")
def void_or_bring_back(match_id: str, action: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.ADMIN)
    if action == "void":
        setups.set_voided(match, True, access.who())
    else:
        tables.bring_back(match, access.who())
    return _to_page(match)


def _to_page(match: Match, message: str | None = None) -> ResponseReturnValue:
    return redirect_to(url_for(".show", match_id=match.id), message)


def _race(match: Match, sheet: Sheet) -> Chart | None:
    charged = [
        (line, scored.penalties)
        for line, scored in zip(match.lines, sheet.lines, strict=True)
        if scored.counted and (line.is_deal or line.kind == "fine")
    ]
    counted = [penalties for _line, penalties in charged]
    if not counted:
        return None
    series = {
        name: list(accumulate((line[side] for line in counted), initial=0))
        for side, name in enumerate(match.side_names)
    }
    deals = accumulate(line.is_deal for line, _penalties in charged)
    steps = [
        _("Deal %(number)s", number=int(number)) if line.is_deal else _("Fine")
        for (line, _penalties), number in zip(charged, deals, strict=True)
    ]
    marks = (0, match.house_rules.target)
    return line_chart(series, [_("at first"), *steps], marks)
