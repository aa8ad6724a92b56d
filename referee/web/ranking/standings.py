"""The standings, with the matches in play above and past matches below; and the wall display."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, render_template, request

from referee.league.club import clock, keys
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.keys import Role
from referee.league.club.names import name_key
from referee.league.play import matches
from referee.league.ranking import careers, evenings, seasons, standings
from referee.league.ranking.standings import RankingRule, Row
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League
from referee.text.languages import _, translatable
from referee.text.sorting import alphabetical
from referee.web.ranking.charts import Chart, line_chart
from referee.web.support import access, live
from referee.web.support.links import base_for_phones, qr_code
from referee.web.support.paging import page_of, search_text
from referee.web.support.templating import day

blueprint = Blueprint("standings", __name__)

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
_PAGE, _PAST, _CHARTED, _CHART_MATCHES = 50, 5, 3, 20


@dataclass(frozen=True)
class Scope:
    kind: str
    title: str
    period: Period
    order: RankingRule
    rows: Sequence[Row]
    has_champion: bool = False


@blueprint.get("/l/<id:league_id>/standings")
def show(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)
    return live.page("ranking/standings/page.html", lambda: _standings(league))


@blueprint.get("/l/<id:league_id>/wall")
def wall(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)

    def part() -> str:
        code = qr_code(keys.join_link(league, Role.VIEW, base_for_phones()))
        playing = matches.in_play(league)
        return render_template(
            "ranking/standings/_wall.html", playing=playing, scope=_scope(league), code=code
        )

    return live.page("ranking/standings/wall.html", part)


def _standings(league: League) -> str:
    scope = _scope(league)
    sort = request.args.get("sort", "place")
    sort = sort if sort.removeprefix("-") in COLUMNS else "place"
    wanted = name_key(search_text())
    rows = [row for row in _sorted(scope.rows, sort) if wanted in name_key(row.player)]
    # What decides the places comes first, where a phone shows it without scrolling.
    figures = sorted(list(COLUMNS)[2:], key=lambda name: name != scope.order.ranking)
    return render_template(
        "ranking/standings/_standings.html",
        scope=scope,
        playing=matches.in_play(league),
        page=page_of(rows, _PAGE),
        sort=sort,
        labels={name: _(label) for name, (label, _key) in COLUMNS.items()},
        figures=figures,
        champions=standings.leaders(scope.rows) if scope.has_champion else [],
        chart=_rating_chart(scope),
        past=db.session.scalars(matches.past_matches(league, scope.period).limit(_PAST)).all(),
    )


def _scope(league: League) -> Scope:
    """The period asked for. By default it is the running season, or else all time."""
    asked, order = request.args.get("period"), standings.ranking_rule_of(league)
    if asked == "evening":
        evening = evenings.latest_evening(league)
        period = clock.evening_period(evening, league.zone)
        rows = standings.evening_standings(league, evening)
        return Scope("evening", day(evening), period, RankingRule(order.ranking, 1), rows)
    season = None
    if named := request.args.get("season"):
        season = seasons.find_season(league, named)
    elif asked != "all":
        season = seasons.season_at(league, now())
    if season is None and asked == "season":
        season = next(iter(seasons.seasons_of(league)), None)
        if season is None:
            return Scope("season", _("No seasons yet"), Period(now(), now()), order, ())
    if season is None:
        return Scope("all", _("All time"), ALL_TIME, order, standings.standings(league))
    return Scope(
        "season",
        season.name,
        seasons.period_of(league, season),
        seasons.ranking_rule_in(league, season),
        seasons.season_standings(league, season),
        seasons.has_ended(league, season),
    )


def _sorted(rows: Sequence[Row], sort: str) -> list[Row]:
    _label, key = COLUMNS[sort.removeprefix("-")]
    known = sorted((row for row in rows if key(row) is not None), key=key, reverse=sort[0] == "-")
    return known + [row for row in rows if key(row) is None]


def _rating_chart(scope: Scope) -> Chart | None:
    top = scope.rows[:_CHARTED]
    lines = careers.recent_ratings([row.player_id for row in top], scope.period, _CHART_MATCHES)
    length = max(map(len, lines), default=0)
    if length < 2:
        return None
    steps = [str(back) for back in range(1 - length, 0)] + [_("latest")]
    return line_chart({row.player: own for row, own in zip(top, lines, strict=True) if own}, steps)
