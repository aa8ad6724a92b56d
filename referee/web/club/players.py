"""The list of players, and renaming, archiving and merging them."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField

from referee.league.club import player_edits, players
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of, search_text

blueprint = Blueprint("players", __name__, url_prefix="/l/<id:league_id>")


class PlayerForm(Form):
    name = StringField(translatable("Name"))
    into = StringField(translatable("The same person as"))
    do = HiddenField()


@blueprint.get("/players")
def listing(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    return render_template(
        "club/players.html", page=page_of(players.search_players(league, search_text()))
    )


@blueprint.route("/players/<id:player_id>/edit", methods=["GET", "POST"])
def edit(league_id: str, player_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    player = players.find_player(league, player_id)
    form = PlayerForm(data={"name": player.name})

    def save() -> ResponseReturnValue:
        shown = player_id
        if form.do.data == "merge":
            kept = players.player_called(league, form.into.data or "")
            if kept is None:
                raise Invalid(
                    _("Nobody here is called “%(name)s”.", name=printable(form.into.data or ""))
                )
            shown = kept.id
            player_edits.merge_players(league, player_id, shown, access.who())
        elif form.do.data in ("archive", "unarchive"):
            player_edits.set_archived(league, player_id, form.do.data == "archive", access.who())
        else:
            player_edits.rename_player(league, player_id, form.name.data or "", access.who())
        return redirect_to(
            url_for("careers.show", league_id=league_id, player_id=shown), _("Saved.")
        )

    others = [other for other in players.search_players(league) if other is not player]
    return form_page("club/edit_player.html", form, save, player=player, others=others)
