"""Answers the poll of an unchanged match with one query, before Flask takes the request apart.

It decides nothing about access. It repeats an answer that the app gave to the very same address,
cookies and key, and only while the league's keys and seating are what they were then.
"""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from threading import Lock
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import LRUCache
from flask import Flask, Response, after_this_request, current_app, request
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.http import quote_etag

from referee.league.club.keys import Gate
from referee.league.play import snapshots
from referee.league.play.snapshots import Head
from referee.store.database import db
from referee.web.support import live

_PHONES = 2000
_ASKED = ("PATH_INFO", "QUERY_STRING", "HTTP_COOKIE", "HTTP_AUTHORIZATION")
# A 304 has no body to describe, and its tag is the present one.
_LEFT_OUT = ("Content-Type", "Content-Length", "Content-Encoding", "ETag")


class _Admission(NamedTuple):
    match_id: str
    league: Gate
    headers: list[tuple[str, str]]


class Polls:
    def __init__(self, app: Flask) -> None:
        self._app = app.wsgi_app
        with app.app_context():
            self._engine = db.engine
        self._admitted: LRUCache[bytes, _Admission] = LRUCache(_PHONES)
        self._guard = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if headers := self._unchanged(environ):
            start_response("304 NOT MODIFIED", headers)
            return []
        return self._app(environ, start_response)

    def admit(self, environ: WSGIEnvironment, match: Head, response: Response) -> None:
        if response.status_code in (200, 304) and "Set-Cookie" not in response.headers:
            headers = [each for each in response.headers if each[0] not in _LEFT_OUT]
            with self._guard:
                self._admitted[_caller(environ)] = _Admission(match.id, match.league, headers)

    def _unchanged(self, environ: WSGIEnvironment) -> list[tuple[str, str]] | None:
        held = environ.get("HTTP_IF_NONE_MATCH")
        if not held or environ["REQUEST_METHOD"] != "GET":
            return None
        with self._guard:
            known = self._admitted.get(_caller(environ))
        head = self._head_of(known.match_id) if known else None
        if not known or not head or head.league != known.league:
            return None
        tag = quote_etag(live.match_tag(head.league.epoch, head.version), weak=True)
        return [*known.headers, ("ETag", tag)] if held == tag else None

    def _head_of(self, match_id: str) -> Head | None:
        # The app words any trouble with the database.
        with suppress(SQLAlchemyError), self._engine.connect() as connection:
            return snapshots.head_from(connection.execute(snapshots.HEAD, {"id": match_id}).first())
        return None


def install(app: Flask) -> None:
    app.wsgi_app = app.extensions["polls"] = Polls(app)  # type: ignore[method-assign]


def admitted(match: Head) -> None:
    """Lets the next poll like the request in hand be answered early."""
    polls, environ = current_app.extensions["polls"], request.environ

    @after_this_request
    def remember(response: Response) -> Response:
        # By then every other hook has added its headers.
        response.call_on_close(lambda: polls.admit(environ, match, response))
        return response


def _caller(environ: WSGIEnvironment) -> bytes:
    return blake2b(ascii([environ.get(name) for name in _ASKED]).encode(), digest_size=16).digest()
