"""The next round: looking at its draw, swapping two entrants, starting it, and taking it back."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, IntegerField
from wtforms.validators import InputRequired

from referee.league.club import limits
from referee.league.events import rounds
from referee.league.events.boards import Board, board_of
from referee.league.events.engine import pairing
from referee.league.events.engine.course import Meetings, meetings_in
from referee.store.models import Event
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Invalid, Stale, Unconfirmed
from referee.web.support import access
from referee.web.support.errors import status_of, typed_fields
from referee.web.support.forms import Form, check, redirect_to
from referee.web.support.paging import url_with

blueprint = Blueprint("draws", __name__)

_MOST_SWAPS = 200


class RoundForm(Form):
    """The round on the screen. Entrants are numbers with spaces between, and tables have commas."""

    number = IntegerField(translatable("Round"), [InputRequired()])
    tables = HiddenField()
    seen = HiddenField()

    def show(self, number: int, meetings: Meetings) -> None:
        own = (meeting.entrants for meeting in meetings if meeting.is_table)
        self.number.data, self.tables.data = number, ",".join(map(spaced, own))

    def chosen(self) -> list[list[int]]:
        return list(filter(None, map(numbers_in, (self.tables.data or "").split(","))))


def spaced(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def numbers_in(text: str | None) -> list[int]:
    return list(map(int, re.findall("[0-9]{1,4}", text or "")[: 2 * limits.PLAYERS_IN_A_ROUND]))


def to_event(event_id: str, message: str | None = None, **query: Any) -> ResponseReturnValue:
    return redirect_to(url_for("events.show", event_id=event_id, **query), message)


def ask(event: Event, question: Unconfirmed, deed: str) -> ResponseReturnValue:
    """Say what a button will do, and offer it again under the name of its `deed`."""
    page = render_template(
        "events/question.html", event=event, asked=question.message, deed=deed, typed=typed_fields()
    )
    return page, status_of(question)


@blueprint.route("/e/<id:event_id>/draw", methods=["GET", "POST"])
def next_round(event_id: str) -> ResponseReturnValue:
    event = access.event_for(event_id, None)
    if event.format == "mixer":
        return redirect_to(url_for("mixers.next_round", event_id=event_id))
    form, board = RoundForm(), board_of(event)
    number = len(board.rounds) + 1
    try:
        if request.method == "POST":
            check(form)
            return start(event, form, seen=form.seen.data)
        drawn = rounds.draw(event, board)
    except Stale as change:
        return redirect_to(request.path, change.message)
    except (Conflict, Invalid) as refusal:
        return to_event(event_id, refusal.message)
    mark, fixed = rounds.mark_of(drawn), pairing.pairs_are_fixed(board.course)
    # Swaps that were made on another draw mean nothing on this one.
    swaps = numbers_in(request.args.get("swaps")) if request.args.get("on") == mark else []
    meetings = drawn if fixed else swapped(drawn, swaps)
    form.seen.data = mark
    form.show(number, meetings)
    before = () if board.course.next_is_knockout else board.course.rounds
    return render_template(
        "events/draw.html",
        form=form,
        met=[sorted(meeting.entrants) for meeting in meetings_in(before)],
        **draw_context(event, board, meetings, None if fixed else swaps, mark),
    )


def start(event: Event, form: RoundForm, **options: Any) -> ResponseReturnValue:
    number = form.number.data or 0
    if rounds.start_round(event, number, access.who(), form.chosen(), **options):
        return to_event(event.id)
    return to_event(event.id, _("Round %(number)s had been started already.", number=number))


def swapped(meetings: Meetings, swaps: Sequence[int]) -> Meetings:
    """Return the round once each two of `swaps` have changed places. An odd one is only picked."""
    places = {own: own for each in meetings if not each.absent for own in each.entrants}
    for one, other in zip(swaps[:_MOST_SWAPS:2], swaps[1::2], strict=False):
        if one in places and other in places:
            places = {at: {one: other, other: one}.get(own, own) for at, own in places.items()}
    return tuple(
        replace(each, entrants=tuple(places.get(own, own) for own in each.entrants))
        for each in meetings
    )


def draw_context(
    event: Event, board: Board, meetings: Meetings, swaps: list[int] | None, mark: str
) -> dict[str, Any]:
    """`swaps` is None where none can be made."""

    def swap_address(entrant: int) -> str:
        made = swaps or []
        unpicked = len(made) % 2 and made[-1] == entrant
        return url_with(swaps=spaced(made[:-1] if unpicked else [*made, entrant]), on=mark)

    tables = (meeting for meeting in meetings if meeting.is_table)
    return {
        "event": event,
        "board": board,
        "meetings": meetings,
        "tables": list(zip(tables, rounds.table_numbers(board), strict=False)),
        "swap_address": None if swaps is None else swap_address,
        "picked": swaps[-1] if swaps and len(swaps) % 2 else None,
    }


@blueprint.post("/e/<id:event_id>/rounds/<count:number>/take-back")
def take_back(event_id: str, number: int) -> ResponseReturnValue:
    event = access.event_for(event_id, None)
    try:
        even_scored = rounds.may_take_back_scores(event, board_of(event))
        rounds.take_back_round(event, number, access.who(), even_scored)
    except Unconfirmed as question:
        return ask(event, question, _("Take back round %(number)s", number=number))
    except Conflict as refusal:
        return to_event(event_id, refusal.message)
    return to_event(event_id, _("Round %(number)s is taken back.", number=number))
