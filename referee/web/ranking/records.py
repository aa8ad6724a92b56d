"""The page of records."""

from flask import Blueprint, render_template

from referee.league.club.keys import Role
from referee.league.ranking.records import records_of
from referee.web.support import access
from referee.web.support.periods import scope_of

blueprint = Blueprint("records", __name__)


@blueprint.get("/l/<id:league_id>/records")
def show(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    scope = scope_of(league, "all")
    return render_template(
        "ranking/records.html", scope=scope, records=records_of(league, scope.period)
    )
