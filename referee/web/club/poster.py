"""A page to print and pin up, with the code that lets a club's players in."""

from flask import Blueprint, g, render_template, request

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.web.support import access
from referee.web.support.links import base_for_phones, qr_code

blueprint = Blueprint("poster", __name__)


@blueprint.get("/l/<id:league_id>/poster")
def show(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    # Anyone may photograph a wall, so a poster never carries the admin key.
    role = min(g.role, Role.VIEW if request.args.get("to") == "watch" else Role.SCORE)
    link = keys.join_link(league, role, base_for_phones())
    return render_template("club/welcome/poster.html", role=role, link=link, code=qr_code(link))
