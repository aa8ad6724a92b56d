"""Pages that follow their league. static/live.js asks for the part that changes."""

from collections.abc import Callable

from flask import Response, g, make_response, render_template, request
from markupsafe import Markup

from referee.league.ranking import evenings
from referee.league.ranking.caching import Memo
from referee.text import languages
from referee.web.support import assets

_parts: Memo[str] = Memo(64)


def page(
    template: str, part: Callable[[], str], version: object = None, **context: object
) -> Response:
    """`version` must change whenever the part does. By default it is the league's, and the day."""
    league = g.league
    version = f"{league.version}-{evenings.tonight(league)}" if version is None else version
    tag = f"{league.epoch}-{version}-{g.role}-{languages.current.get()}-{assets.build()}"

    def drawn() -> str:
        # Every phone at the club asks for the same part at about the same time.
        return _parts.get((league.id, tag, request.url), part)

    if "X-Live" not in request.headers:
        return make_response(render_template(template, part=Markup(drawn()), tag=tag, **context))
    return with_etag(tag, lambda: make_response(drawn()))


def with_etag(tag: str, answer: Callable[[], Response]) -> Response:
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else answer()
    response.set_etag(tag, weak=True)
    response.headers["X-Kozel-Build"] = assets.build()
    return response
