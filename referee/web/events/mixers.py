"""Seating the tables on a club night: tick who is here, see the tables, start them."""

import secrets
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, IntegerField, SelectMultipleField, TextAreaField
from wtforms.validators import Optional

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.club.name_lists import read_names
from referee.league.events import mixers, rounds
from referee.league.events.boards import board_of
from referee.league.events.mixers import Attendance
from referee.store.models import Event, League
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Stale
from referee.text.sorting import alphabetical
from referee.web.events import draws
from referee.web.events.draws import RoundForm, numbers_in, spaced
from referee.web.support import access
from referee.web.support.forms import choice_field, form_page, redirect_to

blueprint = Blueprint("mixers", __name__)


class MixerForm(RoundForm):
    """`seen` has the ids of those who were ticked at first, and `planned` the tables asked for."""

    number = IntegerField(validators=[Optional()])
    sitting_out = HiddenField()
    planned = HiddenField()
    here = SelectMultipleField(translatable("Who is here"), validate_choice=False)
    newcomers = TextAreaField(translatable("Anyone new"))
    table = choice_field(
        translatable("At each table"),
        {
            "teams": translatable("Pairs"),
            "2": translatable("Two"),
            "3": translatable("Three"),
            "4": translatable("Four"),
        },
    )
    smallest = choice_field(
        translatable("Smallest table, for those left over"),
        {2: translatable("Two"), 3: translatable("Three"), 4: translatable("Only full")},
        coerce=int,
        default=3,
    )

    def is_as_planned(self) -> bool:
        return (
            set(self.here.data or ()) == set((self.seen.data or "").split())
            and not (self.newcomers.data or "").strip()
            and self.planned.data == f"{self.table.data} {self.smallest.data}"
        )


@blueprint.route("/l/<id:league_id>/round", methods=["GET", "POST"])
def tonight(league_id: str) -> ResponseReturnValue:
    """Leads to tonight's mixer, or asks who is here and makes one."""
    league = access.league_for(league_id, Role.SCORE)
    if request.method == "GET" and (event := mixers.tonights_mixer(league)):
        return redirect_to(url_for(".next_round", event_id=event.id))
    return _page(league, None)


@blueprint.route("/e/<id:event_id>/mixer", methods=["GET", "POST"])
def next_round(event_id: str) -> ResponseReturnValue:
    event = access.event_for(event_id, None)
    if event.format != "mixer":
        return redirect_to(url_for("draws.next_round", event_id=event_id))
    if board_of(event).status == "finished":
        address = url_for(".tonight", league_id=event.league_id)
        return redirect_to(address, _("That evening is over. Tick who is here now."))
    return _page(event.league, event)


def _page(league: League, event: Event | None) -> ResponseReturnValue:
    played = mixers.tonights_matches(league)
    active = [player.id for player in players.active_players(league)]
    if event:
        here = [own.id for each in event.entrants if not each.withdrawn for own in each.players]
        tables = event.full_table, event.smallest_table
    else:
        seated = [seat.player_id for match in played for seat in match.seats]
        here, tables = seated + active * ("everyone" in request.args), ("teams", 3)
    seen = {"seen": " ".join(here if event else ()), "planned": f"{tables[0]} {tables[1]}"}
    form = MixerForm(data={"here": here, "table": tables[0], "smallest": tables[1], **seen})
    names = players.names_in(league)
    offered = {*active, *here}
    form.here.choices = chips = sorted(
        ((own, names[own]) for own in offered), key=lambda chip: alphabetical(chip[1])
    )

    def submit() -> ResponseReturnValue:
        said = None
        if "start" in request.form and event and form.is_as_planned():
            try:
                return draws.start(event, form, sitting_out=numbers_in(form.sitting_out.data))
            except Stale as change:
                return redirect_to(request.path, change.message)
        if "start" in request.form:
            said = _("You changed who plays, so the tables were made again. Check them, and start.")
        typed = read_names(form.newcomers.data or "")
        ticked = [names[own] for own in form.here.data or () if own in names]
        attendance = Attendance([*ticked, *typed], form.table.data, form.smallest.data)
        seen = set((form.seen.data or "").split())
        mixer = mixers.note_attendance(league, event, attendance, seen, access.who())
        address = url_for(".next_round", event_id=mixer.id, shuffle=secrets.randbits(24))
        return redirect_to(address, said)

    context = _plan(event, form) if event and request.method == "GET" else {"event": event}
    busy = mixers.busy_players(played)
    return form_page("events/mixer.html", form, submit, chips=chips, busy=busy, **context)


def _plan(event: Event, form: MixerForm) -> dict[str, Any]:
    board = board_of(event)
    try:
        drawn = rounds.draw(event, board, request.args.get("shuffle", 0, type=int))
    except Conflict as refusal:
        return {"event": event, "no_tables": refusal.message}
    mark = rounds.mark_of(drawn)
    swaps = numbers_in(request.args.get("swaps")) if request.args.get("on") == mark else []
    meetings = draws.swapped(drawn, swaps)
    form.show(len(board.rounds) + 1, meetings)
    form.sitting_out.data = spaced([each.entrants[0] for each in meetings if each.is_bye])
    return draws.draw_context(event, board, meetings, swaps, mark)
