"""Seasons and their champions."""

from datetime import date

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import DateField, HiddenField, StringField
from wtforms.validators import InputRequired, Optional

from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.ranking import champions, evenings, seasons
from referee.store.columns import now
from referee.text.languages import _, translatable
from referee.text.refusals import Stale
from referee.web.support import access
from referee.web.support.forms import Form, form_page, redirect_to
from referee.web.support.paging import page_of

blueprint = Blueprint("seasons", __name__, url_prefix="/l/<id:league_id>/seasons")

_PAGE = 12


class SeasonForm(Form):
    name = StringField(translatable("Name of the season"))
    first_evening = DateField(translatable("First evening"), [InputRequired()])
    last_evening = DateField(translatable("Last evening, if known"), [Optional()])


class NextSeasonForm(Form):
    name = StringField(translatable("Name of the next season"))
    closing = HiddenField()
    # Who the page said would be champion.
    champions = HiddenField()


@blueprint.route("", methods=["GET", "POST"])
def listing(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN if request.method == "POST" else Role.VIEW)
    running = seasons.season_at(league, now())
    leading = champions.if_closed_now(league, running) if running and g.role >= Role.ADMIN else []
    ids = " ".join(["ids", *sorted(row.player_id for row in leading)])
    form = NextSeasonForm(data={"closing": running and running.id, "champions": ids})

    def close() -> ResponseReturnValue:
        if running and form.closing.data == running.id and form.champions.data != ids:
            form.champions.data = ids
            raise Stale(_("A result has changed who will be champion. Check, and close it again."))
        seasons.close_and_start(league, form.closing.data or "", form.name.data or "", access.who())
        return _to_list(league_id)

    page = page_of(seasons.seasons_of(league), _PAGE)
    shown = [
        (
            season,
            seasons.has_ended(league, season),
            champions.champions_of(league, season),
        )
        for season in page.items
    ]
    since = running and seasons.period_of(league, running).start
    unfinished = [match for match in matches.in_play(league) if since and match.started_at >= since]
    return form_page(
        "ranking/seasons.html",
        form,
        close,
        page=page,
        shown=shown,
        running=running,
        unfinished=unfinished,
        leading=leading,
        why_nobody=running and not leading and champions.why_nobody(league, running),
        removed=seasons.seasons_of(league, removed=True)[:_PAGE],
    )


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<id:season_id>/edit", methods=["GET", "POST"])
def edit(league_id: str, season_id: str | None = None) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    season = seasons.find_season(league, season_id) if season_id else None
    form = SeasonForm(obj=season, data={"first_evening": evenings.tonight(league)})

    def save() -> ResponseReturnValue:
        dates = form.first_evening.data or date.min, form.last_evening.data
        seasons.save_season(league, season_id, form.name.data or "", *dates, access.who())
        return _to_list(league_id)

    return form_page("ranking/edit_season.html", form, save, season=season)


@blueprint.post("/<id:season_id>/<any(remove, restore):action>")
def remove_or_restore(league_id: str, season_id: str, action: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    seasons.set_removed(league, season_id, action == "remove", access.who())
    return _to_list(league_id)


def _to_list(league_id: str) -> ResponseReturnValue:
    return redirect_to(url_for(".listing", league_id=league_id), _("Saved."))
