"""The one form that starts a match, and corrects its seats and rules later."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, StringField

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.founding import Plan, name_after
from referee.league.play import matches, setups
from referee.league.play.matches import Setup
from referee.rules import KOZEL
from referee.rules.table import MAX_PLAYERS, TEAM_TABLES
from referee.store.models import Match
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Invalid, NoKey, Refusal, Stale
from referee.web.club.founding import FoundingForm, may_found
from referee.web.club.rule_fields import RulesForm, rules_data
from referee.web.support import access
from referee.web.support.errors import error_document, status_of
from referee.web.support.forms import (
    SEATS,
    check,
    choice_field,
    form_page,
    id_field,
    number_field,
    redirect_to,
)

blueprint = Blueprint("setup", __name__)

_SIDES = {"teams": translatable("Two teams"), "alone": translatable("Each alone")}


class MatchForm(RulesForm):
    names = FieldList(
        StringField(), translatable("Players"), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS
    )
    dealer = choice_field(translatable("Dealer"), SEATS, coerce=int, default=0)
    sides = choice_field(translatable("Sides"), _SIDES, default="teams")
    hide_trump = BooleanField(translatable("Hide the trump until it is touched"))

    def setup(self) -> Setup:
        """The setup as typed, without the empty seats."""
        taken = {seat: name for seat, name in enumerate(self.names.data) if name and name.strip()}
        if taken and self.dealer.data not in taken:
            raise Invalid(_("The dealer must be one of the players."))
        return Setup(
            players=list(taken.values()),
            teams=self.sides.data == "teams",
            rules=self.rules(),
            dealer=sum(seat < self.dealer.data for seat in taken),
            hide_trump=self.hide_trump.data,
        )


class NewMatchForm(MatchForm):
    request_id = id_field()


class FirstMatchForm(MatchForm, FoundingForm):
    # Only names are asked for, so the sides may be left to follow their number.
    sides = choice_field(translatable("Sides"), _SIDES, validate_choice=False)

    def setup(self) -> Setup:
        setup = super().setup()
        return setup if self.sides.data else replace(setup, teams=len(setup.players) in TEAM_TABLES)

    def start(self) -> Match:
        """Founds a league with this match."""
        check(self)
        setup = self.setup()
        _league, match = self.found(Plan(_typed_name() or name_after(setup), match=setup))
        assert match
        return match


class AmendForm(MatchForm):
    setup_seen = number_field(translatable("Form"), 1, 10**9)
    dealer_seen = number_field(translatable("Form"), 0, MAX_PLAYERS)
    # The page sends this. A program that posts the form without it is not asked.
    ask = BooleanField()


@blueprint.route("/first", methods=["GET", "POST"])
def first_match() -> ResponseReturnValue:
    form = FirstMatchForm(data=rules_data(KOZEL))

    def start() -> ResponseReturnValue:
        try:
            return redirect_to(url_for("table.show", match_id=form.start().id))
        except NoKey:
            return redirect_to(url_for("entry.home"))

    # A form that is sent is judged as the league is founded: it may repeat a laptop's first.
    if request.method != "POST" and not may_found():
        return redirect_to(url_for("entry.home"))
    return form_page("play/setup.html", form, start, known=[], first=True)


@blueprint.post("/first/league")
def first_league() -> ResponseReturnValue:
    """Takes the same form from the Play tab, and answers in JSON."""
    try:
        if "names-0" in request.form:
            match = FirstMatchForm().start()
            return {"id": match.league_id, "match": match.id}
        # A Play tab that a phone has kept from an earlier release starts the match itself.
        league, _match = FoundingForm().found(Plan(_typed_name() or _("Our club")))
        return {"id": league.id}
    except Refusal as refusal:
        return error_document(refusal), status_of(refusal)


def _typed_name() -> str:
    """The league's name, which the forms of earlier releases asked for."""
    return request.form.get("league_name", "").strip()


@blueprint.route("/l/<id:league_id>/new", methods=["GET", "POST"])
def new_match(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE)
    form = NewMatchForm(data=rules_data(league.house_rules))

    def start() -> ResponseReturnValue:
        try:
            match, _new = matches.start_match(
                league, form.setup(), access.who(), form.request_id.data
            )
        except Conflict:
            # The same page sent again with other names is a new match.
            match, _new = matches.start_match(league, form.setup(), access.who())
        return redirect_to(url_for("table.show", match_id=match.id))

    return form_page("play/setup.html", form, start, known=players.active_players(league))


@blueprint.route("/m/<id:match_id>/setup", methods=["GET", "POST"])
def amend(match_id: str) -> ResponseReturnValue:
    match = access.match_for(match_id, Role.SCORE)
    seated = match.names
    present: dict[str, Any] = {
        "names": seated,
        "sides": "teams" if match.teams else "alone",
        "dealer": match.dealer,
        "dealer_seen": match.dealer,
        "setup_seen": match.setup_version,
        "hide_trump": match.hide_trump,
    }
    form = AmendForm(data=rules_data(match.house_rules) | present)

    def save() -> ResponseReturnValue:
        setup = form.setup()
        # A deal saved while the form was open has moved the dealer on; that is not undone.
        untouched = setup.dealer == form.dealer_seen.data
        try:
            setups.change_setup(
                match, setup, form.setup_seen.data or 0, access.who(), untouched, form.ask.data
            )
        except Stale:
            form.setup_seen.data = match.setup_version
            raise
        said = [
            _("%(new)s takes over from %(old)s, and gets the result.", new=new, old=old)
            for old, new in zip(seated, match.names, strict=False)
            if old != new
        ]
        return redirect_to(url_for("table.show", match_id=match.id), " ".join(said))

    return form_page(
        "play/setup.html", form, save, known=players.active_players(match.league), seated=seated
    )
