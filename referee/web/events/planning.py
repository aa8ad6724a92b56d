"""The one form that makes a tournament, and changes it."""

import random
import textwrap
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, HiddenField, IntegerField, StringField, TextAreaField
from wtforms.validators import Optional

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.club.names import name_key, printable
from referee.league.club.sides import join_side
from referee.league.events import entering, events
from referee.league.events.events import Terms
from referee.league.ranking import evenings, standings
from referee.rules import HouseRules
from referee.store.models import Event, League
from referee.text.dates import day
from referee.text.languages import _, ngettext, translatable
from referee.text.refusals import Invalid, Stale, Unconfirmed
from referee.web.club.rule_fields import RulesForm, rules_data
from referee.web.events.draws import ask
from referee.web.support import access
from referee.web.support.forms import check, choice_field, form_page, id_field, redirect_to

blueprint = Blueprint("planning", __name__)

FORMATS = {
    "round_robin": translatable("Round robin"),
    "swiss": translatable("Swiss"),
    "knockout": translatable("Knock-out"),
    "mixer": translatable("Club night"),
}
_TOURNAMENTS = {name: label for name, label in FORMATS.items() if name != "mixer"}
_NAMES_TOLD = 300
_SIZES = {1: translatable("Singles"), 2: translatable("Pairs"), 3: "3", 4: "4"}
_SEEDS = {
    "rating": translatable("By rating"),
    "lot": translatable("By lot"),
    "listed": translatable("As listed"),
}


@blueprint.app_template_filter()
def format_name(format: str) -> str:
    return _(FORMATS[format])


class EventForm(RulesForm):
    request_id = id_field()
    seen = HiddenField()
    name = StringField(translatable("Name of the event"))
    size = choice_field(translatable("Players in an entrant"), _SIZES, coerce=int, default=2)
    entrants = TextAreaField(translatable("Entrants, one on each line"))
    drawn = BooleanField(translatable("Draw the partners by lot"))
    seeds = choice_field(translatable("Seeds"), _SEEDS, default="rating")
    format = choice_field(
        translatable("Format"), {"": translatable("Automatic"), **_TOURNAMENTS}, default=""
    )
    swiss_rounds = IntegerField(translatable("Rounds of the Swiss"), [Optional()])
    playoff = choice_field(
        translatable("Play-off for the best"),
        {0: translatable("None"), **{size: str(size) for size in events.PLAYOFFS}},
        coerce=int,
        default=0,
    )
    minutes = IntegerField(translatable("Minutes a round"), [Optional()])

    def listed(self, league: League) -> list[list[str]]:
        """The lot is the form's own, so that one sent twice asks for the same event."""
        chance, known = random.Random(self.request_id.data), players.spellings_in(league)
        drawn_by = chance if self.drawn.data else None
        found = entering.read_entrants(self.entrants.data or "", self.size.data, known, drawn_by)
        rated = {row.player_id: row.rating for row in standings.standings(league)}
        ratings = {key: rating for key, own in known.items() if (rating := rated.get(own))}
        return entering.seeded(found, self.seeds.data, ratings, chance)

    def terms(self, league: League, entrants: int, format: Any = None) -> Terms:
        format = format or self.format.data or events.proposed_format(entrants)
        return Terms(
            name=(self.name.data or "").strip() or usual_name(league),
            format=format,
            swiss_rounds=self.swiss_rounds.data if format == "swiss" else None,
            playoff=(self.playoff.data or None) if format in ("swiss", "round_robin") else None,
            minutes=self.minutes.data,
            rules=self.rules(),
        )


def usual_name(league: League) -> str:
    return _("Tournament of %(day)s", day=day(evenings.tonight(league)))


@blueprint.route("/l/<id:league_id>/events/new", methods=["GET", "POST"])
def new_event(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    sent = printable(request.args.get("sent", ""), 64)
    if request.method == "GET" and (made := events.requested_event(league, sent)):
        # Back from the draw is for mending a slip, and must not make a second event.
        return redirect_to(url_for(".edit_event", event_id=made.id))
    form = EventForm(data=rules_data(league.house_rules))

    def save() -> ResponseReturnValue:
        entrants, request_id = form.listed(league), form.request_id.data
        said = _newcomers(league, entrants)
        terms = form.terms(league, len(entrants))
        event, _made = events.create_event(league, terms, entrants, access.who(), request_id)
        return redirect_to(url_for("draws.next_round", event_id=event.id), said)

    return form_page("events/plan.html", form, save, **_context(league, None))


@blueprint.post("/l/<id:league_id>/events/lengths")
def lengths(league_id: str) -> Response:
    """For the form's script: how many entrants it lists, and how long each format would take."""
    league, form = access.league_for(league_id, Role.ADMIN), EventForm()
    try:
        check(form)
        count = len(form.listed(league))
    except Invalid as refusal:
        return jsonify(entrants=refusal.message)
    said = {"entrants": _counted(count, form.size.data)}
    for name in _TOURNAMENTS:
        with suppress(Invalid):
            rounds = (
                form.terms(league, count, name).checked(count, form.size.data).rounds_for(count)
            )
            said[name] = ngettext("%(num)s round", "%(num)s rounds", rounds)
    if (proposed := events.proposed_format(count)) in said:
        said[""] = f"{format_name(proposed)}, {said[proposed]}"
    return jsonify(said)


@blueprint.route("/e/<id:event_id>/edit", methods=["GET", "POST"])
def edit_event(event_id: str) -> ResponseReturnValue:
    event = access.event_for(event_id, None)
    league = event.league
    present = asdict(events.terms_of(event)) | rules_data(HouseRules(**event.rules))
    lineups = [
        [player.name for player in each.players] for each in event.entrants if not each.withdrawn
    ]
    present |= {"entrants": "\n".join(map(join_side, lineups)), "seeds": "listed"}
    present |= {"size": event.size, "playoff": event.playoff or 0, "seen": events.stamp(event)}
    form = EventForm(data=present | {"format": "" if event.format == "mixer" else event.format})

    def save() -> ResponseReturnValue:
        # A form from before round 1 still has its list, and is refused for that.
        listing = bool(form.entrants.raw_data) and event.format != "mixer"
        entrants = form.listed(league) if listing else None
        said = _newcomers(league, entrants or [])
        count = len(event.entrants if entrants is None else entrants)
        terms = form.terms(league, count, None if listing else event.format)
        try:
            events.change_event(event, terms, entrants, form.seen.data or "", access.who())
        except Stale:
            form.seen.data = events.stamp(event)
            raise
        return redirect_to(url_for("events.show", event_id=event_id), said or _("Saved."))

    return form_page("events/plan.html", form, save, **_context(league, event))


@blueprint.post("/e/<id:event_id>/<any(remove, 'bring-back'):action>")
def remove_or_bring_back(event_id: str, action: str) -> ResponseReturnValue:
    event = access.event_for(event_id, Role.ADMIN, even_removed=True)
    try:
        events.set_removed(event, action == "remove", access.who())
    except Unconfirmed as question:
        return ask(event, question, _("Remove this event"))
    removed = event_id if action == "remove" else None
    return redirect_to(url_for("events.listing", league_id=event.league_id, removed=removed))


def _counted(entrants: int, size: int) -> str:
    if size == 1:
        return ngettext("%(num)s player", "%(num)s players", entrants)
    if size == 2:
        return ngettext("%(num)s pair", "%(num)s pairs", entrants)
    return ngettext("%(num)s team", "%(num)s teams", entrants)


def _newcomers(league: League, entrants: list[list[str]]) -> str | None:
    """A slip in a pasted name makes a new player, so the organiser is told of each."""
    known = players.spellings_in(league)
    new = [name for names in entrants for name in names if name_key(name) not in known]
    # The message travels in a cookie.
    names = textwrap.shorten(", ".join(new), _NAMES_TOLD, placeholder=" …")
    return _("New players: %(names)s.", names=names) if new else None


def _context(league: League, event: Event | None) -> dict[str, Any]:
    known = {player.name: join_side([player.name]) for player in players.active_players(league)}
    return {"event": event, "known": known, "usual_name": usual_name(league)}
