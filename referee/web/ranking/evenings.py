"""An evening's summary, to read here or to take to the club's chat."""

from datetime import date

from flask import Blueprint, render_template, request

from referee.league.club import clock
from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.ranking import evenings, standings
from referee.league.ranking.evenings import Evening
from referee.store.models import League
from referee.text.dates import day
from referee.text.languages import _, ngettext
from referee.web.ranking import summaries
from referee.web.ranking.summaries import SHARED_ROWS, Table, names_of
from referee.web.support import access, live
from referee.web.support.paging import page_of

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/l/<id:league_id>/evening")
def show(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    asked = request.args.get("day", type=date.fromisoformat) or evenings.latest_evening(league)
    clock.check_year(asked)
    evening = evenings.summary_of(league, asked)
    played = ngettext("%(num)s match", "%(num)s matches", evening.matches)
    subtitle, tables = f"{day(asked)} · {played}", _tables(league, evening)
    crowned = _crowned(evening)
    best = _("Best players of the evening") if evening.best[1:] else _("Best of the evening")
    worst = _("Goats of the evening") if evening.goats[1:] else _("Goat of the evening")
    news = [*crowned, f"★ {best}: {names_of(evening.best)}"] if evening.best else crowned
    goats = [f"🐐 {worst}: {names_of(evening.goats)}"] if evening.goats else []
    headlines = [league.name, subtitle, *news, *goats]
    shown = [table for table in tables if table.rows]
    page = render_template(
        "ranking/evening.html",
        evening=evening,
        subtitle=subtitle,
        picture=summaries.picture(league, tables[0], worst, news, subtitle, str(asked)),
        titles=(best, worst),
        crowned=crowned,
        tables=[(table, summaries.note_under(table)) for table in shown],
        text=summaries.as_text(headlines, shown),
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
            names=names_of(own.champions),
        )
        for own in evening.so_far
        if own.season and own.champions
    ]
