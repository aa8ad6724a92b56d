"""An event's entrants: arriving late, withdrawing, substitutes, and whose phone this is."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.club.names import clean_name
from referee.league.club.sides import join_side, split_side
from referee.league.events import entrants, rounds
from referee.league.events.boards import board_of
from referee.store.models import Event
from referee.text.languages import _, translatable
from referee.text.refusals import NotFound, Stale
from referee.text.sorting import alphabetical
from referee.web.support import access, cookies
from referee.web.support.forms import Form, form_page, redirect_to

blueprint = Blueprint("entrants", __name__, url_prefix="/e/<id:event_id>")

# Whether each button leaves the entrant withdrawn, and left out of the places. None keeps it so.
_DEEDS: dict[str, tuple[bool | None, bool | None]] = {
    "withdraw": (True, None),
    "leave_out": (True, True),
    "count": (None, False),
    "back": (False, None),
}


class PlayersForm(Form):
    players = StringField(translatable("Players, with a plus between partners"))
    seen = HiddenField()

    def names(self, event: Event) -> list[str]:
        return split_side(self.players.data or "", players.spellings_in(event.league))


@blueprint.route("/manage", methods=["GET", "POST"])
def manage(event_id: str) -> ResponseReturnValue:
    event, form = access.event_for(event_id, None), PlayersForm()

    def add() -> ResponseReturnValue:
        entrants.add_late(event, form.names(event), access.who())
        return _to_list(event_id, _("They play from the next round."))

    return form_page(
        "events/manage.html",
        form,
        add,
        event=event,
        board=board_of(event),
        takes_latecomers=entrants.takes_latecomers(event),
        outdated=rounds.may_take_back_scores(event, board_of(event)),
        known=players.active_players(event.league),
    )


@blueprint.route("/entrants/<count:number>", methods=["GET", "POST"])
def change(event_id: str, number: int) -> ResponseReturnValue:
    event = access.event_for(event_id, None)
    lineups = board_of(event).entrants
    if number >= len(lineups):
        raise NotFound(_("There is no such entrant."))
    written = join_side(lineups[number].players)
    form = PlayersForm(data={"players": written, "seen": " ".join(lineups[number].player_ids)})

    def save() -> ResponseReturnValue:
        deed = _DEEDS.get(request.form.get("do", ""))
        withdrawn, left_out = deed or (None, None)
        names = None if deed else form.names(event)
        try:
            seen = (form.seen.data or "").split()
            entrants.change_entrant(event, number, withdrawn, names, access.who(), seen, left_out)
        except Stale as change:
            return _to_list(event_id, change.message)
        return _to_list(event_id, _("Saved."))

    known = players.active_players(event.league)
    return form_page(
        "events/entrant.html",
        form,
        save,
        event=event,
        entrant=lineups[number],
        known=known,
        lost_unplayed=board_of(event).lost_unplayed(number),
        may_leave_out=entrants.may_leave_out(event) and bool(event.rounds),
    )


@blueprint.route("/me", methods=["GET", "POST"])
def whose_phone(event_id: str) -> ResponseReturnValue:
    event = access.event_for(event_id, Role.VIEW)
    if request.method == "POST":
        name = request.form.get("who", "").strip()
        cookies.keep("who", name and clean_name(name))
        return redirect_to(url_for("events.show", event_id=event_id))
    names = {name for entrant in board_of(event).entrants for name in entrant.players}
    return render_template(
        "events/whose_phone.html",
        event=event,
        names=sorted(names, key=alphabetical),
        who=access.who(),
    )


def _to_list(event_id: str, message: str) -> ResponseReturnValue:
    return redirect_to(url_for(".manage", event_id=event_id), message)
