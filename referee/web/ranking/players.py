"""The list of players, each one's page, and the table of pairs."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField

from referee.league.club import clock, player_edits, players
from referee.league.club.keys import Role
from referee.league.club.names import name_key, printable
from referee.league.play import matches
from referee.league.ranking import careers, ratings, standings
from referee.league.ranking.careers import Career
from referee.store.database import db
from referee.store.models import League
from referee.text.languages import _, translatable
from referee.text.refusals import Invalid
from referee.web.ranking.charts import Chart, line_chart
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of, search_text
from referee.web.support.templating import day

blueprint = Blueprint("players", __name__, url_prefix="/l/<id:league_id>")

_CHART_STEPS, _RECENT = 40, 5


class PlayerForm(Form):
    name = StringField(translatable("Name"))
    into = StringField(translatable("The same person as"))
    do = HiddenField()


@blueprint.get("/players")
def listing(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    return render_template(
        "club/players.html", page=page_of(players.search_players(league, search_text()))
    )


@blueprint.get("/pairs")
def pairs(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    words = name_key(search_text()).split()
    found = [
        pair
        for pair in careers.pairs_of(league)
        if all(word in name_key(" ".join(pair.names)) for word in words)
    ]
    return render_template("ranking/pairs.html", page=page_of(found))


@blueprint.get("/players/<id:player_id>")
def show(league_id: str, player_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    ratings.refresh(league)
    player = players.find_player(league, player_id)
    career = careers.career_of(league, player)
    recent = matches.search_matches(league, player_id=player_id).limit(_RECENT)
    return render_template(
        "ranking/player.html",
        player=player,
        row=next((row for row in standings.standings(league) if row.player_id == player_id), None),
        career=career,
        chart=_rating_chart(league, player.name, career),
        page=page_of(career.meetings),
        recent=db.session.scalars(recent).all(),
    )


@blueprint.route("/players/<id:player_id>/edit", methods=["GET", "POST"])
def edit(league_id: str, player_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    player = players.find_player(league, player_id)
    form = PlayerForm(data={"name": player.name})

    def save() -> ResponseReturnValue:
        shown = player_id
        if form.do.data == "merge":
            kept = players.player_called(league, form.into.data or "")
            if kept is None:
                raise Invalid(
                    _("Nobody here is called “%(name)s”.", name=printable(form.into.data or ""))
                )
            shown = kept.id
            player_edits.merge_players(league, player_id, shown, access.who())
        elif form.do.data in ("archive", "unarchive"):
            player_edits.set_archived(league, player_id, form.do.data == "archive", access.who())
        else:
            player_edits.rename_player(league, player_id, form.name.data or "", access.who())
        return redirect_to(url_for(".show", league_id=league_id, player_id=shown), _("Saved."))

    others = [other for other in players.search_players(league) if other is not player]
    return form_page("club/edit_player.html", form, save, player=player, others=others)


def _rating_chart(league: League, name: str, career: Career) -> Chart | None:
    """A point a match at first; later a point an evening, thinned to what a phone can show."""
    points = [(clock.evening_of(at, league.zone), mu) for at, mu in career.ratings]
    if not points:
        return None
    if len(points) > _CHART_STEPS:
        points = list(dict(points).items())
        points = points[:: -(len(points) // _CHART_STEPS + 1)][::-1]
    steps = [_("at first"), *(day(evening) for evening, _mu in points)]
    return line_chart({name: [ratings.START, *(mu for _evening, mu in points)]}, steps)
