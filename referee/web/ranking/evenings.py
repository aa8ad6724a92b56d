"""An evening's summary, to read here or to take to the club's chat."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from flask import Blueprint, render_template, request

from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.ranking import evenings
from referee.league.ranking.evenings import Evening
from referee.league.ranking.standings import Row
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.web.support import access
from referee.web.support.paging import page_of
from referee.web.support.templating import day

blueprint = Blueprint("evenings", __name__)

_SHARED_ROWS = 20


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
        text=_as_text(summary),
        page=page_of(matches.past_matches(league, clock.evening_period(asked, league.zone))),
    )


def _summary(league: League, evening: Evening) -> dict[str, Any]:
    """The evening in plain words and figures, for the page, the text and the picture."""

    def names(rows: Sequence[Row]) -> str:
        return ", ".join(row.player for row in rows)

    def table(title: str, rows: Sequence[Row]) -> dict[str, Any]:
        cells = [[row.place, row.player, *row.tally[:4]] for row in rows[:_SHARED_ROWS]]
        return {"title": title, "rows": cells}

    best, goats = evening.best, evening.goats
    played = ngettext("%(num)s match", "%(num)s matches", evening.matches)
    return {
        "title": league.name,
        "subtitle": f"{day(evening.day)} · {played}",
        "headlines": [
            line
            for rows, line in (
                (best, "★ " + _("Best of the evening: %(names)s", names=names(best))),
                (goats, "🐐 " + _("Goat of the evening: %(names)s", names=names(goats))),
            )
            if rows
        ],
        "columns": [_("Matches"), _("Wins"), _("Goats"), _("Penalties")],
        "tables": [
            table(_("Evening"), evening.rows),
            table(evening.season.name if evening.season else _("All time"), evening.table),
        ],
        "file": f"kozel-{evening.day}.png",
    }


def _as_text(summary: dict[str, Any]) -> str:
    lines = [summary["title"], summary["subtitle"], *summary["headlines"]]
    for table in summary["tables"]:
        lines += ["", f"{table['title']} ({' / '.join(summary['columns']).lower()})"]
        for place, name, *figures in table["rows"]:
            lines.append(f"{place}. {name}: {' / '.join(map(str, figures))}")
    return "\n".join(lines)
