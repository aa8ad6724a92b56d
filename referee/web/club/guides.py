"""Pages to read, which need no key."""

from flask import Blueprint, g, render_template

from referee.rules import KOZEL, Rank
from referee.web.support import access

blueprint = Blueprint("guides", __name__)


@blueprint.get("/rules")
def rules() -> str:
    match = access.match_at_hand()
    source = match or g.get("league")
    return render_template(
        "club/guides/rules.html", rules=source.house_rules if source else KOZEL, match=match, ranks=Rank
    )


@blueprint.get("/help")
def connecting() -> str:
    access.match_at_hand()
    return render_template("club/guides/connecting.html")
