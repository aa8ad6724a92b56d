"""The list of players, and adding, renaming, archiving, merging and deleting them."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField, TextAreaField

from referee.league.club import player_edits, players
from referee.league.club.keys import Role
from referee.league.club.name_lists import read_names
from referee.league.club.names import printable
from referee.league.play import matches
from referee.store.database import db
from referee.store.models import League, Player
from referee.text.languages import _, ngettext, translatable
from referee.text.refusals import Conflict, Invalid
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of, search_text

blueprint = Blueprint("players", __name__, url_prefix="/l/<id:league_id>")

_RECENT = 3


class PlayerForm(Form):
    name = StringField(translatable("Name"))
    into = StringField(translatable("The same person as"))
    do = HiddenField()


class NewPlayersForm(Form):
    players = TextAreaField(translatable("A name, or a whole list"))


@blueprint.route("/players", methods=["GET", "POST"])
def listing(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE if request.method == "POST" else Role.VIEW)
    form = NewPlayersForm()

    def add() -> ResponseReturnValue:
        added = player_edits.add_players(league, read_names(form.players.data or ""), access.who())
        said = ngettext("%(num)s player is added.", "%(num)s players are added.", len(added))
        return redirect_to(
            url_for(".listing", league_id=league_id),
            said if added else _("Everyone on that list is in the league."),
        )

    page = page_of(players.search_players(league, search_text()))
    return form_page("club/players.html", form, add, page=page)


@blueprint.route("/players/<id:player_id>/edit", methods=["GET", "POST"])
def edit(league_id: str, player_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    if not db.session.get(Player, player_id):
        # A second tap, Back, or a page that was left open.
        gone = _("That player has been merged or deleted.")
        return redirect_to(url_for(".listing", league_id=league_id), gone)
    player = players.find_player(league, player_id)
    form = PlayerForm(data={"name": player.name, "into": request.args.get("into")})

    def save() -> ResponseReturnValue:
        shown = url_for("careers.show", league_id=league_id, player_id=player_id)
        if form.do.data == "merge":
            kept = _called(league, form.into.data)
            shown = url_for("careers.show", league_id=league_id, player_id=kept.id)
            player_edits.merge_players(league, player_id, kept.id, access.who())
        elif form.do.data == "delete":
            shown = url_for(".listing", league_id=league_id)
            player_edits.delete_player(league, player_id, access.who())
        elif form.do.data in ("archive", "unarchive"):
            player_edits.set_archived(league, player_id, form.do.data == "archive", access.who())
        else:
            player_edits.rename_player(league, player_id, form.name.data or "", access.who())
        return redirect_to(shown, _("Saved."))

    if request.method == "GET" and form.into.data:
        try:
            return _before_merging(league, player, _called(league, form.into.data))
        except (Invalid, Conflict) as refusal:
            flash(refusal.message)
    others = [other for other in players.search_players(league) if other is not player]
    context = {"player": player, "others": others, "played": players.match_count(player)}
    return form_page("club/edit_player.html", form, save, **context)


def _before_merging(league: League, player: Player, kept: Player) -> str:
    """A merge cannot be undone, so this shows what it would join."""
    player_edits.check_merge(league, player, kept)
    both = [
        (own, players.match_count(own), db.session.scalars(recent.limit(_RECENT)).all())
        for own in (player, kept)
        for recent in [matches.search_matches(league, player_id=own.id)]
    ]
    return render_template("club/merge.html", player=player, kept=kept, both=both)


def _called(league: League, name: str | None) -> Player:
    if player := players.player_called(league, name or ""):
        return player
    raise Invalid(_("Nobody here is called “%(name)s”.", name=printable(name or "")))
