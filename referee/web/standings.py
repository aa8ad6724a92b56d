"""The standings, with the matches in play above and past matches below."""

from flask import Blueprint, Response, render_template

from referee.league import matches, standings
from referee.league.keys import Role
from referee.web import access, live

blueprint = Blueprint("standings", __name__)


@blueprint.get("/l/<id:league_id>/standings")
def show(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)
    return live.page(
        "standings/page.html",
        lambda: render_template(
            "standings/_standings.html",
            playing=matches.in_play(league),
            rows=standings.standings(league),
            past=matches.past_matches(league, 20),
        ),
    )
