"""An evening's summary, to read here or to take to the club's chat."""

from datetime import date
from typing import Any

from flask import Blueprint, render_template, request

from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.ranking import evenings
from referee.league.ranking.evenings import Evening
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.web.ranking import summaries
from referee.web.support import access
from referee.web.support.paging import page_of
from referee.web.support.templating import day

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/l/<id:league_id>/evening")
def show(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    asked = request.args.get("day", type=date.fromisoformat) or evenings.latest_evening(league)
    clock.check_year(asked)
    evening = evenings.summary_of(league, asked)
    summary = _summary(league, evening)
    return render_template(
        "ranking/evening.html",
        evening=evening,
        summary=summary,
        text=summaries.as_text(summary),
        page=page_of(matches.past_matches(league, clock.evening_period(asked, league.zone))),
    )


def _summary(league: League, evening: Evening) -> dict[str, Any]:
    best, goats = (", ".join(row.player for row in own) for own in (evening.best, evening.goats))
    headlines = [
        best and "★ " + _("Best of the evening: %(names)s", names=best),
        goats and "🐐 " + _("Goat of the evening: %(names)s", names=goats),
    ]
    so_far = evening.season.name if evening.season else _("All time")
    tables = {_("Evening"): evening.rows, so_far: evening.table}
    played = ngettext("%(num)s match", "%(num)s matches", evening.matches)
    subtitle = f"{day(evening.day)} · {played}"
    return summaries.summary(league, subtitle, [*filter(None, headlines)], tables, str(evening.day))
