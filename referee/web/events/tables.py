"""A table's page: typing its result, a no-show, playing again, and bringing a match back."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, HiddenField, IntegerField
from wtforms.validators import Optional

from referee.league.club.keys import Role
from referee.league.events import tables
from referee.league.events.boards import Board, BoardTable, board_of
from referee.league.play.paper import looks_like_card_points
from referee.rules import HouseRules
from referee.rules.sheet import outcome
from referee.rules.table import MAX_PLAYERS
from referee.store.models import Event
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid, Stale, Unconfirmed
from referee.web.events.draws import ask, numbers_in, to_event
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to

blueprint = Blueprint("event_tables", __name__)


class ResultForm(Form):
    totals = FieldList(
        IntegerField(validators=[Optional()]),
        translatable("Penalties"),
        min_entries=MAX_PLAYERS,
        max_entries=MAX_PLAYERS,
    )
    replayed = BooleanField(
        translatable("This is a replay: keep the first match in the league too")
    )
    seen = HiddenField()
    # The totals that were questioned.
    as_written = HiddenField()

    def checked_totals(self, event: Event, table: BoardTable, knockout: bool) -> list[int]:
        assert table.match
        totals, target = self.totals.data[: len(table.match.sides)], table.match.target
        if None in totals:
            raise Invalid(_("Give each side its penalty total."))
        written = " : ".join(map(str, totals))
        doubt = _doubt(event, totals, target, written, knockout)
        if doubt and written != self.as_written.data:
            self.as_written.data = written
            raise Invalid(doubt)
        return totals


def _doubt(
    event: Event, totals: list[int], target: int, written: str, knockout: bool
) -> str | None:
    """Return the question about totals that may be a slip."""
    if looks_like_card_points(totals, target, HouseRules(**event.rules)):
        return _(
            "Are these card points? Type each side's penalty total, "
            "or save again to keep %(totals)s.",
            totals=written,
        )
    if knockout and not outcome(totals, target, "agreement").winners:
        return _(
            "Nobody wins at %(totals)s, so the table must play again. Save again if that is right.",
            totals=written,
        )
    if min(totals) >= target:
        return _(
            "Every side reached %(target)s, so %(totals)s is a draw. Save again if that is right.",
            target=target,
            totals=written,
        )
    if max(totals) < target and not event.minutes:
        return _("Nobody reached %(target)s. Save again if it ended as it stood.", target=target)
    return None


@blueprint.route("/e/<id:event_id>/tables/<id:table_id>", methods=["GET", "POST"])
def result(event_id: str, table_id: str) -> ResponseReturnValue:
    needed = None if "absent" in request.form else Role.SCORE
    event = access.event_for(event_id, Role.ADMIN if "back" in request.form else needed)
    board = board_of(event)
    table = board.find_table(table_id)
    if table is None or table.match is None:
        return to_event(event_id, _("There is no such table. Its round may have been taken back."))
    typed = table.match.totals if table.match.paper and table.meeting.played else ()
    form = ResultForm(data={"totals": typed, "seen": tables.stamp(table)})
    shown_round = _round_showing(board, table)

    def note_absent(seen: str, who: str) -> ResponseReturnValue:
        absent = numbers_in(request.form["absent"])
        try:
            undoable = tables.note_absent(event, table_id, absent, seen, who)
        except Unconfirmed as question:
            return ask(event, question, _("Count it as unplayed"))
        if undoable:
            return to_event(event_id, round=shown_round, unplayed=table_id, voided=undoable)
        return to_event(event_id, _("Saved."), round=shown_round)

    def save() -> ResponseReturnValue:
        seen, who = form.seen.data or "", access.who()
        try:
            if "again" in request.form:
                match_id = tables.play_again(event, table_id, seen, who)
                return redirect_to(url_for("table.show", match_id=match_id))
            if "absent" in request.form:
                return note_absent(seen, who)
            if "back" in request.form:
                match = access.match_for(request.form["back"], Role.ADMIN)
                if match.table_id != table_id:
                    raise Invalid(_("There is no such match."))
                tables.bring_back(match, who, seen)
            else:
                totals = form.checked_totals(event, table, board.rounds[table.round - 1].knockout)
                tables.give_result(event, table_id, totals, seen, who, form.replayed.data)
        except Stale:
            form.seen.data = tables.stamp(table)
            raise
        return to_event(event_id, _("Saved."), round=shown_round)

    shown = {"event": event, "board": board, "table": table, "voided": tables.voided_at(table)}
    return form_page("events/table.html", form, save, typable=tables.may_be_typed(table), **shown)


def _round_showing(board: Board, table: BoardTable) -> int | None:
    """Return the round to go back to, unless the event's page shows this table anyway."""
    in_view = board.status != "finished" and table in board.tables_at(len(board.rounds))
    return None if in_view else table.round
