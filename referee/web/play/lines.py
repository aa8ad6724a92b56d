"""One line of the sheet: typed without scripts, opened, corrected, removed or put back."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.league.club.keys import Role
from referee.league.play import deals, lines
from referee.league.play.changing import deal_number
from referee.league.play.handover.pairing import same_count
from referee.league.play.state import state_of
from referee.rules import Deal, End, score_sheet
from referee.rules.actions import AddLine
from referee.rules.counting import pile_points
from referee.text.languages import _
from referee.text.refusals import Stale
from referee.web.api.documents import match_document
from referee.web.play.fines import fine_page
from referee.web.play.line_forms import NewLineForm, PointsForm, RevisionForm
from referee.web.play.table import back_to_table
from referee.web.support import access
from referee.web.support.forms import check, form_page, redirect_to

blueprint = Blueprint("lines", __name__)


@blueprint.route("/m/<id:match_id>/points", methods=["GET", "POST"])
def type_points(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = PointsForm.about(match)

    def save() -> ResponseReturnValue:
        deal, seen = form.deal(match.table.sides), form.seen()
        if form.preview.data:
            scored = deals.preview_deal(match, deal)
            return render_template("play/points.html", form=form, match=match, preview=scored)
        try:
            deals.record_deal(match, form.id.data or "", deal, None, seen, access.who())
        except Stale as stale:
            form.mark_seen(match)
            theirs = lines.deal_after(match, seen)
            if theirs is None:
                raise
            if not same_count(theirs.entry, deal, match.table, match.house_rules):
                (scored,) = score_sheet([theirs.entry], match.table, match.house_rules).lines
                figures = [f"+{due}" for due in scored.penalties]
                message = _(
                    "Another phone has saved this deal as %(points)s. Go back to keep theirs, "
                    "or save again if yours is the next deal.",
                    points=" : ".join(map(str, scored.points) if any(scored.points) else figures),
                )
                raise Stale(message) from stale
        return back_to_table(match_id)

    return form_page("play/points.html", form, save, match=match)


@blueprint.post("/m/<id:match_id>/end")
def end(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = NewLineForm()
    check(form)
    lines.record_line(match, AddLine(form.id.data or "", End()), form.seen(), access.who())
    return back_to_table(match_id)


@blueprint.get("/m/<id:match_id>/lines/<id:line_id>")
def show(match_id: str, line_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.VIEW)
    line = lines.find_line(match, line_id)
    if line.removed_at:
        return redirect_to(url_for("history.show", match_id=match_id))
    if line.kind == "fine":
        return fine_page(match, line)
    if not line.is_deal:
        return redirect_to(url_for("history.show", match_id=match_id))
    state, piles = state_of(match), []
    played = state.lines[match.lines.index(line)]
    seating = state.seating_of(match.names, played)
    sides = [" + ".join(side) for side in state.sides_at(match.names, played)]
    if isinstance(deal := played.entry, Deal):
        owners = sides if len(deal.piles) == len(sides) else state.playing(match.names, line.id)
        piles = list(zip([*owners, _("Left over")], deal.entries, pile_points(deal), strict=False))
    return render_template(
        "play/deal.html",
        match=match,
        line=line,
        sides=sides,
        dealer=seating.players[seating.dealer],
        number=deal_number(match, line),
        scored=match_document(match)["lines"][match.lines.index(line)],
        piles=piles,
    )


@blueprint.post("/m/<id:match_id>/lines/<id:line_id>/remove")
def remove(match_id: str, line_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = RevisionForm()
    check(form)
    lines.remove_line(match, line_id, form.revision.data or 0, access.who(), form.undo.data)
    return back_to_table(match_id, _("Removed. The history can put it back."))


@blueprint.post("/m/<id:match_id>/lines/<id:line_id>/put-back")
def put_back(match_id: str, line_id: str) -> ResponseReturnValue:
    lines.put_back_line(access.match_for(match_id, Role.SCORE), line_id, access.who())
    return back_to_table(match_id)
