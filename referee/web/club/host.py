"""For whoever runs the server: its leagues."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.league.club import keys, leagues
from referee.league.club.keys import Role
from referee.league.hosting import deleting, listing, strangers
from referee.text.languages import _
from referee.text.refusals import NoKey
from referee.web.support import access, cookies
from referee.web.support.forms import redirect_to
from referee.web.support.links import base_for_phones, other_addresses
from referee.web.support.paging import page_of, search_text

blueprint = Blueprint("host", __name__)


@blueprint.get("/host/<key>")
def open_link(key: str) -> ResponseReturnValue:
    if not keys.is_host_key(key):
        return render_template("club/no_key.html", dead_link=True), 401
    cookies.keep("host", key)
    return redirect(url_for(".leagues_page" if leagues.last_played_league() else "entry.home"))


@blueprint.get("/host")
def leagues_page() -> ResponseReturnValue:
    _host_only()
    page = page_of(listing.search_leagues(search_text()))
    return render_template(
        "club/hosting/leagues.html",
        page=page,
        sizes=listing.sizes_of(page.items),
        disk_is_low=strangers.disk_is_low(),
        address=base_for_phones(),
        others=other_addresses(),
    )


@blueprint.get("/host/leagues/<id:league_id>")
def league_page(league_id: str) -> ResponseReturnValue:
    _host_only()
    league = leagues.find_league(league_id, even_deleted=True)
    return render_template(
        "club/hosting/league.html",
        league=league,
        size=listing.sizes_of([league])[league_id],
        erased_at=league.deleted_at and deleting.erased_at(league),
    )


@blueprint.post("/host/leagues/<id:league_id>/<any(delete, 'bring-back', 'lift-limits'):action>")
def change_league(league_id: str, action: str) -> ResponseReturnValue:
    _host_only()
    change, done = {
        "delete": (deleting.delete_league, _("The league is deleted")),
        "bring-back": (deleting.bring_back, _("The league is back.")),
        "lift-limits": (strangers.lift_limits, _("Its limits are lifted.")),
    }[action]
    change(league_id, access.who())
    return redirect_to(url_for(".league_page", league_id=league_id), done)


@blueprint.post("/l/<id:league_id>/enter")
def enter(league_id: str) -> ResponseReturnValue:
    _host_only()
    access.grant(leagues.find_league(league_id), Role.ADMIN)
    return redirect_to(url_for("entry.find_table", league_id=league_id))


def _host_only() -> None:
    if not access.is_host():
        raise NoKey(_("This needs the host link."))
