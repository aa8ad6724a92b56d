"""Answers most polls of a match with one query, before Flask takes the request apart.

It decides nothing about access, and words no answer. A phone is let in only if the app admitted the
very same address, cookies and key, and only while the league's keys and seating are as they were.
It then gets a 304, or the answer that the app has just given to another phone at its table.
"""

from collections.abc import Iterable
from contextlib import closing, suppress
from hashlib import blake2b
from threading import Lock
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import LRUCache
from flask import Flask, Response, after_this_request, current_app, request
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.http import parse_etags, quote_etag

from referee.league.club.keys import Gate
from referee.league.play import snapshots
from referee.league.play.snapshots import Head
from referee.store.database import db
from referee.web.support import live

Headers = list[tuple[str, str]]

_PHONES, _ANSWER_BYTES = 2000, 500_000
_ASKED = ("PATH_INFO", "QUERY_STRING", "HTTP_COOKIE", "HTTP_AUTHORIZATION")
_OF_THE_BODY = ("Content-Type", "Content-Length", "Content-Encoding")


class _Admission(NamedTuple):
    match_id: str
    league: Gate
    headers: Headers


class _Answer(NamedTuple):
    stamp: tuple[str | None, str | None]
    headers: Headers
    body: bytes


class Polls:
    def __init__(self, app: Flask) -> None:
        self._app = app.wsgi_app
        with app.app_context():
            self._engine = db.engine
        self._query = snapshots.HEAD.compile(self._engine)
        self._admitted: LRUCache[bytes, _Admission] = LRUCache(_PHONES)
        self._answers: LRUCache[bytes, _Answer] = LRUCache(_ANSWER_BYTES, lambda own: len(own.body))
        self._guard = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        held = environ.get("HTTP_IF_NONE_MATCH")
        polled = self._polled(environ) if held and environ["REQUEST_METHOD"] == "GET" else None
        if polled:
            match, headers = polled
            tag = live.match_tag(match.league.epoch, match.version)
            headers = [*headers, ("ETag", quote_etag(tag, weak=True))]
            if parse_etags(held).contains_weak(tag):
                start_response("304 NOT MODIFIED", headers)
                return []
            with self._guard:
                answer = self._answers.get(_wanted(environ, match))
            if answer and answer.stamp == (match.import_id, tag):
                start_response("200 OK", headers + answer.headers)
                return [answer.body]
        return self._app(environ, start_response)

    def remember(self, environ: WSGIEnvironment, match: Head, response: Response) -> None:
        if response.status_code not in (200, 304) or "Set-Cookie" in response.headers:
            return
        common = [each for each in response.headers if each[0] not in (*_OF_THE_BODY, "ETag")]
        own = [each for each in response.headers if each[0] in _OF_THE_BODY]
        answer = _Answer((match.import_id, response.get_etag()[0]), own, response.get_data())
        with self._guard:
            self._admitted[_caller(environ)] = _Admission(match.id, match.league, common)
            if response.status_code == 200 and len(answer.body) <= _ANSWER_BYTES:
                self._answers[_wanted(environ, match)] = answer

    def _polled(self, environ: WSGIEnvironment) -> tuple[Head, Headers] | None:
        """The match as it is now, and the headers to send, if this phone may still see it."""
        with self._guard:
            known = self._admitted.get(_caller(environ))
        match = self._read(known.match_id) if known else None
        return (match, known.headers) if known and match and match.league == known.league else None

    def _read(self, match_id: str) -> Head | None:
        """Reads on the driver's own cursor, in a third of the time. The app words any trouble."""
        troubles = SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error
        with suppress(*troubles), closing(self._engine.raw_connection()) as connection:
            cursor = connection.cursor()
            values = (match_id,) if self._query.positional else {"id": match_id}
            cursor.execute(self._query.string, values)
            return snapshots.head_from(next(iter(cursor.fetchall()), None))
        return None


def install(app: Flask) -> None:
    app.wsgi_app = app.extensions["polls"] = Polls(app)  # type: ignore[method-assign]


def admitted(match: Head) -> None:
    """Lets the next poll like the request in hand be answered early."""
    polls, environ = current_app.extensions["polls"], request.environ

    @after_this_request
    def remember(response: Response) -> Response:
        # By then every other hook has added its headers.
        response.call_on_close(lambda: polls.remember(environ, match, response))
        return response


def _caller(environ: WSGIEnvironment) -> bytes:
    return _digest(*map(environ.get, _ASKED))


def _wanted(environ: WSGIEnvironment, match: Head) -> bytes:
    return _digest(match.id, environ.get("HTTP_ACCEPT_ENCODING"))


def _digest(*parts: str | None) -> bytes:
    """A key of a fixed size, however long the headers are."""
    return blake2b(ascii(parts).encode(), digest_size=16).digest()
