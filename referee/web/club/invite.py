"""QR codes that let friends in."""

from flask import Blueprint, g, render_template

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.web.support import access
from referee.web.support.links import base_for_phones, qr_code

blueprint = Blueprint("invite", __name__)


@blueprint.get("/m/<id:match_id>/invite")
def to_table(match_id: str) -> str:
    access.match_for(match_id, Role.VIEW)
    return _invitation(f"?table={match_id}")


@blueprint.get("/l/<id:league_id>/invite")
def to_league(league_id: str) -> str:
    access.league_for(league_id, Role.VIEW)
    return _invitation("")


def _invitation(query: str) -> str:
    base = base_for_phones()
    links = {role: keys.join_link(g.league, role, base) + query for role in Role if role <= g.role}
    return render_template("club/invite.html", links=links, qr_code=qr_code)
