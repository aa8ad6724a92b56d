"""Pages to read, which need no key."""

from flask import Blueprint, Response, g, render_template

from referee.league.play.damage import can_be_listed
from referee.rules import KOZEL
from referee.store.backups import DAILY_COPIES
from referee.web.support import access

blueprint = Blueprint("guides", __name__)


@blueprint.get("/rules")
def rules() -> str:
    match = access.current_match()
    if match and not can_be_listed(match):
        match = None
    source = match or g.get("league")
    return render_template(
        "club/guides/rules.html",
        rules=source.house_rules if source else KOZEL,
        match=match,
    )


@blueprint.get("/help")
def connecting() -> str:
    access.current_match()
    return render_template("club/guides/connecting.html")


@blueprint.get("/your-data")
def your_data() -> str:
    access.current_match()
    return render_template("club/hosting/your_data.html", copies=DAILY_COPIES)


@blueprint.get("/robots.txt")
def robots() -> Response:
    """Keeps search engines from following an invitation that someone has posted in public."""
    closed = ("/join/", "/host", "/l/", "/m/", "/e/", "/api/")
    text = "User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in closed)
    return Response(text, mimetype="text/plain")
