"""The league's links: for friends, for the organiser to keep, and for an installed app."""

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.league.play.matches import with_status
from referee.store.database import db
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.links import base_for_phones, qr_code

blueprint = Blueprint("invite", __name__)


class KeptForm(Form):
    key = HiddenField()


@blueprint.app_template_global()
def reminds_to_keep_link() -> bool:
    """True for an organiser who has not kept their link, once a match has been finished."""
    if g.role < Role.ADMIN or not g.league.link_unkept:
        return False
    return db.session.scalar(with_status(g.league, "finished").limit(1)) is not None


@blueprint.get("/m/<id:match_id>/invite")
def to_table(match_id: str) -> str:
    access.match_for(match_id, Role.VIEW)
    return _invitation(f"?table={match_id}")


@blueprint.get("/l/<id:league_id>/invite")
def to_league(league_id: str) -> str:
    access.league_for(league_id, Role.VIEW)
    return _invitation("")


@blueprint.route("/l/<id:league_id>/keep", methods=["GET", "POST"])
def keep_link(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    form = KeptForm()

    def save() -> ResponseReturnValue:
        keys.note_link_kept(league, form.key.data or "")
        return redirect_to(url_for("entry.find_table", league_id=league_id))

    link = keys.join_link(league, Role.ADMIN, base_for_phones())
    return form_page("club/keep.html", form, save, link=link)


@blueprint.get("/l/<id:league_id>/install")
def install_on_iphone(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    link = keys.join_link(league, g.role, base_for_phones())
    return render_template("club/install.html", link=link)


def _invitation(query: str) -> str:
    base = base_for_phones()
    links = {role: keys.join_link(g.league, role, base) + query for role in Role if role <= g.role}
    asked = (role for role in links if role.word == request.args.get("show"))
    shown = next(asked, min(g.role, Role.SCORE))
    return render_template("club/invite.html", links=links, shown=shown, qr_code=qr_code)
