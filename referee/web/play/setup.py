"""The one form that starts a match, and corrects its seats and rules later."""

from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, HiddenField, StringField

from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.play import matches, setups
from referee.league.play.matches import Setup
from referee.rules import KOZEL
from referee.rules.table import MAX_PLAYERS
from referee.store.models import League
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Invalid, Stale
from referee.web.club.rule_fields import RulesForm, rules_data
from referee.web.support import access
from referee.web.support.errors import error_document, status_of
from referee.web.support.forms import (
    SEATS,
    Form,
    choice_field,
    form_page,
    id_field,
    number_field,
    redirect_to,
)

blueprint = Blueprint("setup", __name__)


class MatchForm(RulesForm):
    names = FieldList(
        StringField(), translatable("Players"), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS
    )
    dealer = choice_field(translatable("Dealer"), SEATS, coerce=int, default=0)
    sides = choice_field(
        translatable("Sides"),
        {"teams": translatable("Two teams"), "alone": translatable("Each alone")},
        default="teams",
    )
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


class FirstLeagueForm(Form):
    league_name = StringField(translatable("Name of your league"))
    timezone = HiddenField()

    def found(self, setup: Setup | None) -> League:
        """Creates the league, and makes this phone its admin."""
        zone = self.timezone.data if self.timezone.data in clock.zone_names() else None
        name = (self.league_name.data or "").strip() or _("Our club")
        league = matches.found_first_league(name, zone, setup, access.who())
        access.grant(league, Role.ADMIN)
        return league


class FirstMatchForm(MatchForm, FirstLeagueForm):
    pass


class AmendForm(MatchForm):
    setup_seen = number_field(translatable("Form"), 1, 10**9)
    dealer_seen = number_field(translatable("Form"), 0, MAX_PLAYERS)


@blueprint.route("/first", methods=["GET", "POST"])
def first_match() -> ResponseReturnValue:
    if not access.may_create_first_league():
        return redirect_to(url_for("entry.home"))
    form = FirstMatchForm(data=rules_data(KOZEL))

    def start() -> ResponseReturnValue:
        (match,) = matches.in_play(form.found(form.setup()))
        return redirect_to(url_for("table.show", match_id=match.id))

    return form_page("play/setup.html", form, start, known=[])


@blueprint.post("/first/league")
def first_league() -> ResponseReturnValue:
    """Creates the first league for the Play tab, which starts the match itself."""
    try:
        if not access.may_create_first_league():
            raise Conflict(_("There is a league already. Open the host link to enter it."))
        return {"id": FirstLeagueForm().found(None).id}
    except (Conflict, Invalid) as refusal:
        return error_document(refusal), status_of(refusal)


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
                match, setup, form.setup_seen.data or 0, access.who(), keep_dealer=untouched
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
