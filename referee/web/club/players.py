"""The list of players, and adding, renaming, archiving, merging and deleting them."""

from collections.abc import Sequence

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField, TextAreaField

from referee.league.club import player_edits, players
from referee.league.club.keys import Role
from referee.league.club.name_lists import read_names
from referee.league.club.names import name_key, printable
from referee.league.play import matches
from referee.store.database import db
from referee.store.models import League, Player
from referee.text.languages import _, ngettext, translatable
from referee.text.refusals import Conflict, Invalid
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of, search_text

blueprint = Blueprint("players", __name__, url_prefix="/l/<id:league_id>")

_RECENT, _TOLD = 3, 3


class PlayerForm(Form):
    name = StringField(translatable("Name"))
    # A program that does not answer keeps the old name.
    old_name = HiddenField()
    released = HiddenField()
    into = StringField(translatable("The same person as"))
    do = HiddenField()


class NewPlayersForm(Form):
    players = TextAreaField(translatable("A name, or a whole list"))


@blueprint.route("/players", methods=["GET", "POST"])
def listing(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.SCORE if request.method == "POST" else Role.VIEW)
    form = NewPlayersForm()

    def add() -> ResponseReturnValue:
        names = read_names(form.players.data or "")
        added = player_edits.add_players(league, names, access.who())
        said = ngettext("%(num)s player is added.", "%(num)s players are added.", len(added))
        said = said if added else _("Everyone on that list is in the league.")
        return redirect_to(
            url_for(".listing", league_id=league_id), " ".join([said, *_known_as(league, names)])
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
        elif form.do.data == "release":
            shown = request.path
            player_edits.release_name(league, player_id, form.released.data or "", access.who())
        else:
            name, free = form.name.data or "", form.old_name.data == "free"
            player_edits.rename_player(league, player_id, name, access.who(), free)
        return redirect_to(shown, _("Saved."))

    if request.method == "GET" and form.into.data:
        try:
            return _before_merging(league, player, _called(league, form.into.data))
        except (Invalid, Conflict) as refusal:
            flash(refusal.message)
    others = [other for other in players.search_players(league) if other is not player]
    return form_page(
        "club/edit_player.html",
        form,
        save,
        player=player,
        others=others,
        other_names=players.other_names(player),
        deletable=not (players.match_count(player, void=False) or players.is_unlisted(player)),
        played=players.match_count(player),
    )


def _known_as(league: League, names: Sequence[str]) -> list[str]:
    """Says which names added nobody because they are someone's old names."""
    known = players.players_called(league, names)
    return [
        _(
            "“%(old)s” is another name of “%(name)s”. Free it on that player's page first.",
            old=name,
            name=own.name,
        )
        for name in names
        if (own := known.get(name_key(name))) and name_key(own.name) != name_key(name)
    ][:_TOLD]


def _before_merging(league: League, player: Player, kept: Player) -> str:
    """A merge cannot be undone, so this shows what it would join."""
    player_edits.check_merge(league, player, kept)
    both = [
        (own, players.match_count(own), db.session.scalars(recent.limit(_RECENT)).all())
        for own in (player, kept)
        for recent in [matches.search_matches(league, player_id=own.id)]
    ]
    shared = player_edits.shared_matches(player, kept)
    stand_in = shared and player_edits.numbered_name(league, player.name)
    return render_template(
        "club/merge.html", player=player, kept=kept, both=both, stand_in=stand_in
    )


def _called(league: League, name: str | None) -> Player:
    if player := players.player_called(league, name or ""):
        return player
    raise Invalid(_("Nobody here is called “%(name)s”.", name=printable(name or "")))
