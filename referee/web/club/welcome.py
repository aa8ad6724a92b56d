"""The front page, and its demo."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.league import demo
from referee.league.club.keys import Role
from referee.web.club.founding import may_found
from referee.web.support import access
from referee.web.support.links import base_for_phones

blueprint = Blueprint("welcome", __name__)


@blueprint.get("/welcome")
def front_page() -> ResponseReturnValue:
    if not may_found():
        return redirect(url_for("entry.paste_link"))
    return render_template(
        "club/welcome/front.html",
        base=base_for_phones(),
        has_demo=bool(demo.offered_demo()),
        host=access.is_host(),
    )


@blueprint.get("/demo")
def see_demo() -> ResponseReturnValue:
    league = demo.offered_demo()
    if league is None:
        return redirect(url_for("entry.home"))
    access.grant(league, Role.VIEW)
    return redirect(url_for("standings.show", league_id=league.id))
