"""Pages that follow their league. static/lib/live.js asks for the part that changes."""

import zlib
from collections.abc import Callable

from flask import Response, g, make_response, render_template, request
from markupsafe import Markup
from werkzeug.http import quote_etag

from referee.league.club.cache import cached_answer
from referee.league.events import seats
from referee.league.ranking import evenings, ratings
from referee.store.models import League, Match
from referee.text import languages
from referee.text.languages import _
from referee.web.support import access, assets

YOUR_TABLE = Markup("<!-- your table -->")


def page(
    template: str, part: Callable[[], str], shared_screen: bool = False, **context: object
) -> Response:
    """The whole page, or for a poll only its changing `part`.

    Unless it is for a `shared_screen`, the part may have a place for the phone's own table.
    """
    league = g.league
    version = league_version(league)
    common = f"{league.epoch}-{version}-{g.role}-{languages.current.get()}-{assets.build()}"
    tag = f"{common}-{_owner_mark()}"

    def drawn() -> str:
        # Every phone at the club asks for the same part at about the same time.
        html = cached_answer(league, (common, request.url), part)
        if shared_screen:
            return html
        html = with_own_row(html, owner := access.owner_id(league))
        if not league.events_version:
            return html
        place, rest = seats.place_of(league, owner), seats.rest_of(league, owner)
        own = render_template("events/_yours.html", place=place, rest=rest, owner=owner)
        return html.replace(YOUR_TABLE, own, 1)

    if "X-Live" not in request.headers:
        return make_response(render_template(template, part=Markup(drawn()), tag=tag, **context))
    return with_etag(tag, lambda: make_response(drawn()))


def with_own_row(html: str, owner: str | None) -> str:
    """Says "you" in the row of the phone's owner. Each row has a comment to hold that place."""
    mark = Markup('<small class="you">{}</small>').format(_("you"))
    return html.replace(f"<!-- {owner} -->", mark) if owner else html


def match_tag(match: Match) -> str:
    return f"{match.league.epoch}-{match.version}"


def seating_tag(league: League) -> str:
    """Changes whenever this phone's table at an event may have."""
    return f"{league.epoch}-{league.events_version}-{_owner_mark()}"


def _owner_mark() -> int:
    return zlib.crc32(access.who().encode())


def league_version(league: League) -> str:
    """Changes with anything in the league, and with the evening."""
    # The version rises when the ratings catch up.
    ratings.refresh(league)
    return f"{league.version}-{evenings.tonight(league)}"


def with_etag(tag: str, answer: Callable[[], Response]) -> Response:
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else answer()
    response.headers.setdefault("ETag", quote_etag(tag, weak=True))
    response.headers["X-Kozel-Build"] = assets.build()
    if g.league.events_version:
        response.headers["X-Kozel-Seating"] = seating_tag(g.league)
    return response
