"""An evening's summary, to read here or to take to the club's chat."""

from collections.abc import Sequence
from datetime import date

from flask import Blueprint, render_template, request

from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.ranking import evenings, standings
from referee.league.ranking.evenings import Evening
from referee.league.ranking.standings import Row
from referee.store.models import League
from referee.text.languages import _, ngettext
from referee.web.ranking import summaries
from referee.web.ranking.summaries import SHARED_ROWS, Table
from referee.web.support import access, live
from referee.web.support.paging import page_of
from referee.web.support.templating import day

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/l/<id:league_id>/evening")
def show(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    asked = request.args.get("day", type=date.fromisoformat) or evenings.latest_evening(league)
    clock.check_year(asked)
    evening = evenings.summary_of(league, asked)
    played = ngettext("%(num)s match", "%(num)s matches", evening.matches)
    tables = _tables(league, evening)
    summary = summaries.summary(
        league, f"{day(asked)} · {played}", _headlines(evening), tables, str(asked)
    )
    page = render_template(
        "ranking/evening.html",
        evening=evening,
        summary=summary,
        crowned=_crowned(evening),
        tables=[(table, summaries.note_under(table)) for table in tables if table.rows],
        text=summaries.as_text(summary),
        page=page_of(matches.past_matches(league, clock.evening_period(asked, league.zone))),
    )
    return live.with_own_row(page, access.owner_id(league))


def _tables(league: League, evening: Evening) -> list[Table]:
    return [
        Table(_("Evening"), evening.rows, standings.evening_rule_of(league)),
        *(
            Table(
                own.season.name if own.season else _("All time"), own.rows[:SHARED_ROWS], own.order
            )
            for own in evening.so_far
        ),
    ]


def _crowned(evening: Evening) -> list[str]:
    return [
        "🏆 "
        + _(
            "Champion of “%(season)s”: %(names)s",
            season=own.season.name,
            names=_names(own.champions),
        )
        for own in evening.so_far
        if own.season and own.champions
    ]


def _headlines(evening: Evening) -> list[str]:
    lines = _crowned(evening)
    if evening.best:
        lines.append("★ " + _("Best of the evening: %(names)s", names=_names(evening.best)))
    if evening.goats:
        lines.append("🐐 " + _("Goat of the evening: %(names)s", names=_names(evening.goats)))
    return lines


def _names(rows: Sequence[Row]) -> str:
    return ", ".join(row.player for row in rows)
