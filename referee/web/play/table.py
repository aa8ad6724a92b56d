"""A match's plain page and its posts, for a browser that cannot run the Play tab."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from referee.league.club.keys import Role
from referee.league.events import seats
from referee.league.play import deals, matches, setups
from referee.league.play.lines import Seen
from referee.rules import Suit, Table
from referee.text.languages import translatable
from referee.web.api.documents import match_document
from referee.web.play.line_forms import PointsForm
from referee.web.support import access
from referee.web.support.forms import Form, check, choice_field, redirect_to

blueprint = Blueprint("table", __name__)

_SUIT_OR_NONE = {code: code for code in ("", *Suit)}


class TrumpForm(Form):
    trump = choice_field(translatable("Trump"), _SUIT_OR_NONE)
    was = choice_field(translatable("Trump"), _SUIT_OR_NONE)
    after = HiddenField()


def back_to_table(match_id: str, message: str | None = None) -> ResponseReturnValue:
    return redirect_to(url_for("table.show", match_id=match_id), message)


@blueprint.get("/m/<id:match_id>")
def show(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.VIEW)
    if match.paper:
        return redirect_to(url_for("matches.show", match_id=match_id))
    access.remember_place(match.league_id, match.id)
    document = match_document(match)
    table = Table(len(document["seats"]), match.teams)
    # Every scanned code passes through here, so the page is made of the remembered document alone.
    after = document["lines"][-1]["id"] if document["lines"] else None
    return render_template(
        "play/table.html",
        match=document,
        table=table,
        form=PointsForm(after=after, setup=match.setup_version),
        sides=[" + ".join(side) for side in document["sides"]],
        leader=document["leader"],
    )


@blueprint.post("/m/<id:match_id>/trump")
def note_trump(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    form = TrumpForm()
    check(form)
    trump, was = (Suit(field.data) if field.data else None for field in (form.trump, form.was))
    deals.note_trump(match, trump, Seen(form.after.data or None), access.who(), was)
    return back_to_table(match_id)


@blueprint.post("/m/<id:match_id>/rematch")
def rematch(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    if place := seats.played_at(match):
        # Its players may be drawn for other tables at any moment.
        return redirect_to(f"/e/{place.event_id}")
    return back_to_table(matches.start_rematch(match, access.who()).id)


@blueprint.post("/m/<id:match_id>/<any(abandon, resume):action>")
def abandon_or_resume(match_id: str, action: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    setups.set_abandoned(match, action == "abandon", access.who())
    return back_to_table(match_id)
