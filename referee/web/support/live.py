"""Pages that follow their league. static/lib/live.js asks for the part that changes."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached
from flask import Response, g, make_response, render_template, request
from markupsafe import Markup

from referee.league.ranking import evenings, ratings
from referee.store.models import League
from referee.text import languages
from referee.web.support import assets


def page(
    template: str, part: Callable[[], str], version: object = None, **context: object
) -> Response:
    """The whole page, or for a poll only its changing `part`.

    `version` must change whenever the part does. By default it is the league's.
    """
    league = g.league
    version = league_version(league) if version is None else version
    tag = f"{league.epoch}-{version}-{g.role}-{languages.current.get()}-{assets.build()}"

    def drawn() -> str:
        return _draw((league.id, tag, request.url), part)

    if "X-Live" not in request.headers:
        return make_response(render_template(template, part=Markup(drawn()), tag=tag, **context))
    return with_etag(tag, lambda: make_response(drawn()))


def league_version(league: League) -> str:
    """Changes with anything in the league, and with the evening."""
    # The version rises when the ratings catch up.
    ratings.refresh(league)
    return f"{league.version}-{evenings.tonight(league)}"


# Every phone at the club asks for the same part at about the same time.
@cached(LRUCache(64), lambda key, _part: key, Lock())
def _draw(_key: Hashable, part: Callable[[], str]) -> str:
    return part()


def with_etag(tag: str, answer: Callable[[], Response]) -> Response:
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else answer()
    response.set_etag(tag, weak=True)
    response.headers["X-Kozel-Build"] = assets.build()
    return response
