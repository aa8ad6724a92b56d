"""A player's page, and the table of pairs."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, render_template

from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.club.names import name_key
from referee.league.events import events
from referee.league.events.boards import board_of
from referee.league.play import matches
from referee.league.ranking import careers, ratings, standings
from referee.league.ranking.careers import Career, Pair
from referee.league.ranking.records import records_held_by
from referee.store.database import db
from referee.store.models import League
from referee.text.dates import day
from referee.text.languages import _
from referee.web.ranking.charts import Chart, line_chart
from referee.web.support import access
from referee.web.support.paging import page_of, search_text
from referee.web.support.periods import scope_of

blueprint = Blueprint("careers", __name__, url_prefix="/l/<id:league_id>")

_CHART_STEPS, _RECENT, _TOURNAMENTS = 40, 5, 30


@blueprint.app_template_filter()
def together(names: Sequence[str]) -> str:
    """Partners as people say them: "Anna and Vika"."""
    *others, last = names
    return _("%(first)s and %(last)s", first=", ".join(others), last=last) if others else last


@blueprint.get("/pairs")
def pairs(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    scope = scope_of(league, "all")
    words = name_key(search_text()).split()
    found = [
        (place, pair)
        for place, pair in _placed(careers.pairs_of(league, scope.period))
        if all(word in name_key(" ".join(pair.names)) for word in words)
    ]
    return render_template("ranking/pairs.html", scope=scope, page=page_of(found))


def _placed(pairs: Sequence[Pair]) -> Iterator[tuple[int, Pair]]:
    places: dict[tuple[int, ...], int] = {}
    for place, pair in enumerate(pairs, 1):
        yield places.setdefault((pair.matches, pair.wins, pair.penalties), place), pair


@blueprint.get("/players/<id:player_id>")
def show(league_id: str, player_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    player = players.find_player(league, player_id)
    career = careers.career_of(league, player_id)
    recent = matches.search_matches(league, player_id=player_id).limit(_RECENT)
    tournaments = events.tournaments_of(league, player_id).limit(_TOURNAMENTS)
    return render_template(
        "ranking/player.html",
        player=player,
        row=next((row for row in standings.standings(league) if row.player_id == player_id), None),
        career=career,
        records=records_held_by(league, player_id),
        nemesis=career.nemesis({own.id for own in players.search_players(league) if own.archived}),
        chart=_rating_chart(league, player.name, career),
        page=page_of(career.meetings),
        tournaments=[(event, board_of(event)) for event in db.session.scalars(tournaments)],
        recent=db.session.scalars(recent).all(),
    )


def _rating_chart(league: League, name: str, career: Career) -> Chart | None:
    """Charts a rating by match, or past 40 matches by evening, thinned to fit a phone."""
    points = [(clock.evening_of(at, league.zone), mu) for at, mu in career.ratings]
    if not points:
        return None
    first = points[0][0], ratings.START
    if len(points) > _CHART_STEPS:
        points = list(dict(points).items())
        points = points[:: -(len(points) // _CHART_STEPS + 1)][::-1]
    days, values = zip(first, *points, strict=True)
    return line_chart({name: values}, list(map(day, days)))
