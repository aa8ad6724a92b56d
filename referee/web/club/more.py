"""The menu, and this phone's own settings."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.league.club import players
from referee.league.club.keys import Role
from referee.league.club.names import clean_name
from referee.text.languages import _, translatable
from referee.web.support import access, cookies
from referee.web.support.forms import Form, form_page, redirect_to

blueprint = Blueprint("more", __name__)


class WhoForm(Form):
    who = StringField(translatable("Who are you?"))


@blueprint.route("/l/<id:league_id>/more", methods=["GET", "POST"])
def menu(league_id: str) -> ResponseReturnValue:
    match = access.current_match()
    league = access.league_for(league_id, Role.VIEW)
    if match and match.league_id == league.id:
        access.match_for(match.id, Role.VIEW)
    else:
        match = None
    form = WhoForm(data={"who": access.who()})

    def save() -> ResponseReturnValue:
        typed = (form.who.data or "").strip()
        name = typed and clean_name(typed)
        cookies.keep("who", name)
        said = _("Saved.")
        if name and not players.player_called(league, name):
            said += " " + _("Nobody here is called “%(name)s”.", name=name)
        address = url_for(".menu", league_id=league_id, match=request.args.get("match"))
        return redirect_to(address, said)

    return form_page(
        "club/more.html",
        form,
        save,
        match=match,
        known=players.active_players(league),
        others=[other for other in access.own_leagues() if other is not league],
        may_start=access.may_start_league(),
        host=access.is_host(),
    )
