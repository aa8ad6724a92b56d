"""Getting in, and finding the right table."""

import re
from datetime import timedelta

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.events import seats
from referee.league.play import matches
from referee.settings import settings
from referee.store.columns import now
from referee.store.models import League, Match
from referee.text import languages
from referee.web.club.welcome import front_page
from referee.web.support import access, cookies, live
from referee.web.support.forms import redirect_to

blueprint = Blueprint("entry", __name__)

# For this long, a finished table still waits for its rematch.
_SAME_SITTING = timedelta(hours=12)
# More than any sitting has. Matches from an old import may be rematches in a circle.
_MOST_REMATCHES = 100


@blueprint.get("/")
def home() -> ResponseReturnValue:
    last_league, _match = access.last_place()
    if held := [league for league in access.held_leagues() if _is_home(league, last_league)]:
        league = min(held, key=lambda own: (bool(own.deleted_at), own.id != last_league))
        access.grant(league, Role.VIEW)
        return redirect(url_for(".find_table", league_id=league.id))
    if settings().open_signup:
        return front_page()
    if access.may_create_first_league():
        return redirect(url_for("setup.first_match"))
    if access.is_host():
        return redirect(url_for("host.leagues_page"))
    return render_template("club/no_key.html")


@blueprint.route("/join", methods=["GET", "POST"])
def paste_link() -> ResponseReturnValue:
    """Takes a pasted invitation: an iPhone's home-screen app cannot be given a scanned one."""
    if request.method == "GET":
        return render_template("club/no_key.html")
    pasted = request.form.get("link", "")
    found = re.search(rf"/(?:join|host)/({keys.KEY_PATTERN})(\?table=[a-z0-9]+)?", pasted[:2000])
    if found and (keys.league_with(found[1]) or keys.is_host_key(found[1])):
        return redirect_to(found[0])
    return render_template("club/no_key.html", dead_link=True, pasted=pasted), 422


@blueprint.get("/join/<key>")
def join(key: str) -> ResponseReturnValue:
    league = keys.league_with(key)
    role = league and keys.role_of(league, key)
    if not league or not role:
        return render_template("club/no_key.html", dead_link=True), 401
    access.grant(league, role)
    if match := _match_in(league, request.args.get("table")):
        return redirect(url_for("table.show", match_id=match.id))
    if access.last_place()[0] != league.id:
        access.remember_place(league.id)
    return redirect(url_for(".find_table", league_id=league.id))


@blueprint.get("/l/<id:league_id>/")
def find_table(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.VIEW)
    match = _match_in(league, g.match_id)
    for _step in range(_MOST_REMATCHES):
        if not match or match.status == "playing" or not (rematch := matches.rematch_of(match)):
            break
        match = rematch
    if not match or (match.status != "playing" and now() - match.started_at > _SAME_SITTING):
        playing = matches.in_play(league)
        if not playing and g.role >= Role.SCORE:
            return redirect(url_for("setup.new_match", league_id=league_id, resume=1))
        # An event's last table in play is seldom this phone's.
        if len(playing) != 1 or playing[0].table_id:
            return redirect(url_for(".tables", league_id=league_id, resume=1))
        match = playing[0]
    # With `resume` it is only a hint: the phone may be at a table that the server has not seen.
    return redirect(url_for("table.show", match_id=match.id, resume=1))


@blueprint.get("/l/<id:league_id>/tables")
def tables(league_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.VIEW)

    def part() -> str:
        numbers = {place.match_id: place.number for place in seats.places_in(league)}
        playing = sorted(matches.in_play(league), key=lambda match: numbers.get(match.id, 0))
        return render_template("club/_tables.html", playing=playing, numbers=numbers)

    return live.page("club/tables.html", part)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> ResponseReturnValue:
    if code in languages.LANGUAGES:
        cookies.keep("language", code)
    back = request.args.get("back", "")
    return redirect_to(back if re.fullmatch(r"/(?![/\\])[!-~]*", back) else "/")


def _is_home(league: League, last_league: str) -> bool:
    """A demo is nobody's league. A deleted one is shown once, or for as long as it can return."""
    if league.deleted_at:
        return league.id == last_league or access.held_role(league) is Role.ADMIN
    return not league.demo_language


def _match_in(league: League, match_id: str | None) -> Match | None:
    match = matches.find_match(printable(match_id)) if match_id else None
    return match if match and match.league_id == league.id else None
