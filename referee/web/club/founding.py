"""Setting up a club, and what every form that founds a league shares."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField, TextAreaField

from referee.league import founding
from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.club.name_lists import read_names
from referee.league.club.names import printable
from referee.league.founding import Founder, Plan
from referee.settings import settings
from referee.store.columns import new_key
from referee.store.models import League, Match
from referee.text.languages import _, translatable
from referee.text.refusals import NoKey
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to

blueprint = Blueprint("founding", __name__)


class FoundingForm(Form):
    request_id = HiddenField()
    timezone = HiddenField()

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        if request.method != "POST":
            self.request_id.data = new_key()

    def found(self, plan: Plan) -> tuple[League, Match | None]:
        """Founds the league in this phone's time zone, and makes the phone its admin."""
        zone = self.timezone.data if self.timezone.data in clock.zone_names() else None
        founder = Founder(
            address=request.remote_addr or "",
            who=access.who(),
            is_host=access.is_host(),
            may_found_first=access.may_create_first_league(),
            admin_of=[
                own.id for own in access.held_leagues() if access.held_role(own) is Role.ADMIN
            ],
        )
        request_id = printable(self.request_id.data or "")
        league, match = founding.found_league(replace(plan, timezone=zone), founder, request_id)
        access.grant(league, Role.ADMIN)
        access.remember_place(league.id, match.id if match else "")
        return league, match


class ClubForm(FoundingForm):
    name = StringField(translatable("Name of your club"))
    players = TextAreaField(translatable("Players, if you have a list"))
    season = StringField(translatable("A season that starts today, if you want one"))


def may_found() -> bool:
    return settings().open_signup or access.is_host() or access.may_create_first_league()


@blueprint.route("/new-league", methods=["GET", "POST"])
def new_league() -> ResponseReturnValue:
    # A form that is sent is judged as the league is founded: it may repeat a laptop's first.
    if request.method != "POST" and not may_found():
        if access.own_leagues():
            return redirect(url_for("entry.home"))
        raise NoKey(_("This needs the host link."))
    form = ClubForm()

    def create() -> ResponseReturnValue:
        names, season = read_names(form.players.data or ""), form.season.data or ""
        league, _match = form.found(Plan(form.name.data or "", players=names, season=season))
        return redirect_to(url_for("poster.show", league_id=league.id), _("The club is ready."))

    return form_page("club/new_league.html", form, create)
