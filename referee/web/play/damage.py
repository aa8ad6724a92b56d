"""The page of a damaged match, and mending it."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from referee.league.club.keys import Role
from referee.league.play import damage, mending
from referee.text.languages import _
from referee.web.support import access
from referee.web.support.forms import redirect_to

blueprint = Blueprint("damage", __name__)
blueprint.add_app_template_global(damage.can_be_listed)


@blueprint.get("/m/<id:match_id>/damage")
def show(match_id: str) -> ResponseReturnValue:
    if refusal := damage.refusal_for(access.match_for(match_id, Role.VIEW, unread=True)):
        raise refusal
    return redirect_to(url_for("matches.show", match_id=match_id))


@blueprint.post("/m/<id:match_id>/damage")
def mend(match_id: str) -> ResponseReturnValue:
    match = mending.mend(access.match_for(match_id, Role.ADMIN, unread=True), access.who())
    message = _("Mended, and void for now. Check it, then bring it back.")
    address = url_for("matches.show", match_id=match_id)
    return redirect_to(address, message if match.voided else _("Mended. The score is whole."))
