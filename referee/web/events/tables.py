"""A table's page: typing its result, a no-show, and playing again."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, HiddenField, IntegerField
from wtforms.validators import Optional

from referee.league.club.keys import Role
from referee.league.events import tables
from referee.league.events.boards import BoardTable, board_of
from referee.league.play.paper import looks_like_card_points
from referee.rules import HouseRules
from referee.rules.table import MAX_PLAYERS
from referee.store.models import Event
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid, Stale
from referee.web.events.draws import numbers_in, to_event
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
    seen = HiddenField()
    # The totals that were questioned.
    as_written = HiddenField()

    def checked_totals(self, event: Event, table: BoardTable) -> list[int]:
        assert table.match
        totals, target = self.totals.data[: len(table.match.sides)], table.match.target
        if None in totals:
            raise Invalid(_("Give each side its penalty total."))
        written = " : ".join(map(str, totals))
        if written != self.as_written.data:
            if looks_like_card_points(totals, target, HouseRules(**event.rules)):
                self.as_written.data = written
                message = _(
                    "Are these card points? Type each side's penalty total, "
                    "or save again to keep %(totals)s.",
                    totals=written,
                )
                raise Invalid(message)
            if max(totals) < target and not event.minutes:
                self.as_written.data = written
                message = _(
                    "Nobody reached %(target)s. Save again if it ended as it stood.", target=target
                )
                raise Invalid(message)
        return totals


@blueprint.route("/e/<id:event_id>/tables/<id:table_id>", methods=["GET", "POST"])
def result(event_id: str, table_id: str) -> ResponseReturnValue:
    event = access.event_for(event_id, None if "absent" in request.form else Role.SCORE)
    board = board_of(event)
    table = board.find_table(table_id)
    if table is None or table.match is None:
        return to_event(event_id, _("There is no such table. Its round may have been taken back."))
    typed = table.match.totals if table.match.paper and table.meeting.played else ()
    form = ResultForm(data={"totals": typed, "seen": tables.stamp(table)})

    def save() -> ResponseReturnValue:
        seen, who = form.seen.data or "", access.who()
        try:
            if "again" in request.form:
                match_id = tables.play_again(event, table_id, who)
                return redirect_to(url_for("table.show", match_id=match_id))
            if "absent" in request.form:
                tables.note_absent(event, table_id, numbers_in(request.form["absent"]), seen, who)
            else:
                tables.give_result(event, table_id, form.checked_totals(event, table), seen, who)
        except Stale:
            form.seen.data = tables.stamp(table)
            raise
        return to_event(event_id)

    shown = {"event": event, "board": board, "table": table}
    return form_page("events/table.html", form, save, typable=tables.may_be_typed(table), **shown)
