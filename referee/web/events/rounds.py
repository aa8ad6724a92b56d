"""Who plays whom: tick who is here, see the tables, start them."""

import secrets
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, SelectMultipleField, StringField

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.club.sides import split_side
from referee.league.events import rounds
from referee.league.events.seating import Plan
from referee.league.ranking import standings
from referee.rules import Table
from referee.text.languages import translatable
from referee.text.refusals import Invalid
from referee.text.sorting import alphabetical
from referee.web.support import access
from referee.web.support.forms import Choices, Form, choice_field, form_page, id_field, redirect_to

blueprint = Blueprint("rounds", __name__)

TABLES = {"teams": Table(4, teams=True), "2": Table(2), "3": Table(3), "4": Table(4)}


class RoundForm(Form):
    request_id = id_field()
    here = SelectMultipleField(translatable("Who is here"))
    newcomers = StringField(translatable("Anyone new"))
    table = choice_field(
        translatable("At each table"),
        {
            "teams": translatable("2 + 2"),
            "2": translatable("Two"),
            "3": translatable("Three"),
            "4": translatable("Four"),
        },
        default="teams",
    )
    # The plan on the screen, as player ids: the tables, and those who sit out.
    tables = HiddenField()
    sitting_out = HiddenField()
    planned_table = HiddenField()


@blueprint.route("/l/<id:league_id>/round", methods=["GET", "POST"])
def plan(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE)
    tonight = rounds.tonight_in(league)
    names: Choices = {player.id: player.name for player in players.active_players(league)}
    planned = request.method == "GET" and "seed" in request.args
    asked = {"formdata": request.args} if planned else {"data": {"here": tonight.here}}
    form = RoundForm() if request.method == "POST" else RoundForm(**asked)
    form.here.choices = names
    context: dict[str, Any] = {"names": names, "busy": tonight.busy, "by_name": _by_name}

    def submit() -> ResponseReturnValue:
        if "start" in request.form:
            tables = [seats.split() for seats in (form.tables.data or "").split(",")]
            shown = Plan(tables, (form.sitting_out.data or "").split())
            teams = form.planned_table.data == "teams"
            rounds.start_round(league, shown, teams, form.request_id.data or "", access.who())
            return redirect_to(url_for("entry.tables", league_id=league_id))
        typed = split_side(form.newcomers.data or "")
        added = players.add_players(league, typed, access.who()) if typed else []
        here = [*(form.here.data or ()), *(player.id for player in added)]
        choice: dict[str, Any] = {
            "here": here,
            "table": form.table.data,
            "seed": secrets.randbits(32),
        }
        return redirect_to(url_for(".plan", league_id=league_id, **choice))

    if planned:
        table = TABLES.get(form.table.data, TABLES["teams"])
        here = [who for who in form.here.data or () if who in names]
        try:
            made = rounds.plan_round(league, here, table, request.args.get("seed", 0, type=int))
        except Invalid as refusal:
            return render_template(
                "events/round.html", form=form, problem=refusal.message, **context
            )
        rated = {row.player_id: row.rating for row in standings.standings(league) if row.rating}
        context |= {"plan": made, "table": table, "rated": rated}
    return form_page("events/round.html", form, submit, **context)


def _by_name(names: dict[str, str]) -> list[tuple[str, str]]:
    return sorted(names.items(), key=lambda player: alphabetical(player[1]))
