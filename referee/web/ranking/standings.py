"""The standings, and the wall display."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import Blueprint, Response, render_template, request

from referee.league.club import clock, keys, players
from referee.league.club.clock import Period
from referee.league.club.keys import Role
from referee.league.club.names import name_key
from referee.league.events import seats
from referee.league.events.boards import board_of
from referee.league.play import matches
from referee.league.play.summaries import summaries_of
from referee.league.ranking import careers, champions, evenings, seasons, standings
from referee.league.ranking.standings import Row
from referee.store.models import League
from referee.text.dates import day
from referee.text.languages import _, translatable
from referee.text.sorting import alphabetical
from referee.web.ranking.charts import Chart, line_chart
from referee.web.ranking.summaries import Table, how_placed, names_of, picture
from referee.web.support import access, live
from referee.web.support.links import base_for_phones, qr_code
from referee.web.support.paging import page_of, search_text
from referee.web.support.periods import Scope, periods_beside, scope_of

blueprint = Blueprint("standings", __name__)
blueprint.add_app_template_global(how_placed)
blueprint.add_app_template_global(periods_beside)
blueprint.add_app_template_global(matches.count_in_play)
blueprint.add_app_template_global(evenings.count_matches)

# Each sorts the best first: the most wins, the fewest penalties. None goes last.
COLUMNS: dict[str, tuple[str, Callable[[Row], Any]]] = {
    "place": ("#", lambda row: row.place),
    "player": (translatable("Player"), lambda row: alphabetical(row.player)),
    "matches": (translatable("Matches"), lambda row: -row.tally.matches),
    "wins": (translatable("Wins"), lambda row: -row.tally.wins),
    "goats": (translatable("Goats"), lambda row: row.tally.goats),
    "penalties": (translatable("Penalties"), lambda row: row.tally.penalties),
    "win_rate": (translatable("Win %%"), lambda row: -row.win_rate),
    "per_deal": (translatable("Penalty a deal"), lambda row: row.per_deal),
    "rating": (translatable("Rating"), lambda row: row.rating and (row.provisional, -row.rating)),
    "form": (translatable("Last five"), lambda row: row.form.count("goat") - row.form.count("won")),
    "movement": (translatable("Move"), lambda row: row.movement and -row.movement),
}
_PAGE, _CHARTED, _CHART_MATCHES = 50, 3, 30


@blueprint.get("/l/<id:league_id>/standings")
def show(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)
    return live.page("ranking/standings/page.html", lambda: _standings(league))


@blueprint.get("/l/<id:league_id>/wall")
def wall(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)

    def part() -> str:
        code = qr_code(keys.join_link(league, Role.VIEW, base_for_phones()))
        playing, scope = summaries_of(matches.with_status(league, "playing")), scope_of(league)
        for event in seats.events_tonight(league):
            board = board_of(event)
            # A champion stays on the wall until the next match begins.
            if board.waiting or not playing:
                others = [match for match in playing if not match.table_id]
                shown = {"event": event, "board": board, "others": others, "code": code}
                return render_template("events/_wall.html", **shown)
        return render_template(
            "ranking/standings/_wall.html",
            playing=playing,
            scope=scope,
            rows=standings.standings(league, scope.period, scope.order),
            code=code,
        )

    return live.page("ranking/standings/wall.html", part, shared_screen=True)


def _standings(league: League) -> str:
    scope = scope_of(league)
    rows = standings.standings(league, scope.period, scope.order)
    sort = request.args.get("sort", "place")
    sort = sort if sort.removeprefix("-") in COLUMNS else "place"
    wanted = name_key(search_text())
    found = [row for row in _sorted(rows, sort) if wanted in name_key(row.player)]
    # The figure that the rows go by comes first, where a phone shows it without scrolling.
    figures = list(COLUMNS)[2:]
    shown = sort.removeprefix("-") if sort.removeprefix("-") in figures else scope.order.ranking
    figures.sort(key=lambda name: name != shown)
    season = scope.season if scope.season and seasons.has_ended(league, scope.season) else None
    crowned = champions.champions_of(league, season) if season else []
    return render_template(
        "ranking/standings/_standings.html",
        scope=scope,
        rows=rows,
        roster=[] if rows else players.active_players(league),
        page=page_of(found, _PAGE),
        sort=sort,
        labels={name: _(label) for name, (label, _key) in COLUMNS.items()},
        figures=figures,
        champions=crowned,
        leaders=crowned or standings.leaders_of(rows),
        goats=standings.goats_of(rows),
        picture=_picture(league, scope, rows, crowned),
        chart=None if scope.order.rated_from else _rating_chart(league, rows, scope.period),
    )


def _picture(
    league: League, scope: Scope, rows: Sequence[Row], crowned: Sequence[Row]
) -> dict[str, Any]:
    tonight, leaders = evenings.tonight(league), crowned or standings.leaders_of(rows)
    title = (
        f"🏆 {_('Champion')}" if crowned else f"★ {_('Leaders') if leaders[1:] else _('Leader')}"
    )
    footer = scope.title if "evening" in scope.query.values() else f"{scope.title} · {day(tonight)}"
    return picture(
        league,
        Table(scope.title, rows, scope.order),
        _("The goats") if standings.goats_of(rows)[1:] else _("The goat"),
        [f"{title}: {names_of(leaders)}"] if leaders else [],
        footer,
        f"standings-{tonight}",
    )


def _sorted(rows: Sequence[Row], sort: str) -> list[Row]:
    _label, key = COLUMNS[sort.removeprefix("-")]
    known = sorted((row for row in rows if key(row) is not None), key=key, reverse=sort[0] == "-")
    return known + [row for row in rows if key(row) is None]


def _rating_chart(league: League, rows: Sequence[Row], period: Period) -> Chart | None:
    """A step for each match that any of the leaders played, so that the lines share their dates."""
    rated = {
        row.player: careers.recent_ratings(row.player_id, period, _CHART_MATCHES)
        for row in rows[:_CHARTED]
    }
    steps = sorted({when for own in rated.values() for when in own})[-_CHART_MATCHES:]
    if len(steps) < 2:
        return None
    series = {
        name: [own[max(past)] for step in steps if (past := [at for at in own if at <= step])]
        for name, own in rated.items()
        if own
    }
    return line_chart(series, [day(clock.evening_of(at, league.zone)) for at, _number in steps])
