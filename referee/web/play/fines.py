"""Entering and correcting a fine."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField
from wtforms.validators import Optional

from referee.league.club.keys import Role
from referee.league.play import fines, lines
from referee.rules.sheet import MAX_FINE, Concession, own_note
from referee.store.columns import new_id
from referee.store.models import Line, Match
from referee.text.languages import _, translatable
from referee.text.refusals import Stale
from referee.web.play.line_forms import NewLineForm, RevisionForm
from referee.web.play.table import back_to_table
from referee.web.support import access
from referee.web.support.forms import SEATS, Form, choice_field, form_page, number_field

blueprint = Blueprint("fines", __name__)


class FineFields(Form):
    side = choice_field(translatable("Who is fined"), SEATS, coerce=int)
    penalty = number_field(translatable("Penalty points"), 1, MAX_FINE, default=2)
    note = StringField(translatable("What for"))


class NewFineForm(FineFields, NewLineForm):
    concede = BooleanField()


class CorrectedFineForm(FineFields, RevisionForm):
    pass


@blueprint.route("/m/<id:match_id>/fine", methods=["GET", "POST"])
def new_fine(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    # The address names the line, so that Back leads to the fine that was saved, not to a new one.
    own = request.form.get("id") or request.args.get("id")
    saved = next((line for line in match.lines if (line.id, line.kind) == (own, "fine")), None)
    if request.method == "GET" and saved:
        return fine_page(match, saved)
    if request.method == "GET" and match.status != "playing":
        return back_to_table(match_id, _("This match is over."))
    form = NewFineForm.about(match, id=own or new_id())
    if form.concede.data:
        form.penalty.validators = [Optional()]

    def save() -> ResponseReturnValue:
        penalty = None if form.concede.data else form.penalty.data
        note = form.note.data or ""
        if saved and penalty:
            fine, revision = (form.side.data, penalty, note), saved.revision
            fines.correct_fine(match, saved.id, revision, *fine, access.who())
            return back_to_table(match_id, _("Corrected") if saved.revision > revision else None)
        try:
            fines.record_fine(
                match, form.id.data or "", form.side.data, penalty, note, form.seen(), access.who()
            )
        except Stale:
            form.mark_seen(match)
            raise
        return back_to_table(match_id)

    return form_page("play/fine.html", form, save, match=match)


@blueprint.post("/m/<id:match_id>/fines/<id:line_id>")
def correct_fine(match_id: str, line_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    return fine_page(match, lines.find_line(match, line_id, "fine"))


def fine_page(match: Match, line: Line) -> ResponseReturnValue:
    amount = fines.amount_of(match, line)
    shown = line.content | {"penalty": amount, "revision": line.revision}
    if isinstance(entry := line.entry, Concession):
        shown["note"] = own_note(entry)
    form = CorrectedFineForm(data=shown)

    def save() -> ResponseReturnValue:
        fine = form.side.data, form.penalty.data or 0, form.note.data or ""
        try:
            fines.correct_fine(match, line.id, form.revision.data or 0, *fine, access.who())
        except Stale:
            form.revision.data = line.revision
            raise
        return back_to_table(match.id)

    return form_page("play/fine.html", form, save, match=match, line=line, amount=amount)
