"""What a hosted server needs: trust in its proxy alone, logs without keys, a health route."""

import logging
import re
from collections.abc import Iterable
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Flask, Response, jsonify
from werkzeug.middleware.proxy_fix import ProxyFix

from referee.league.club import keys, leagues
from referee.settings import Settings
from referee.store import engines
from referee.store.database import db

blueprint = Blueprint("deployment", __name__)

HEALTH_SECONDS = 3
_LOGGERS = ("referee", "waitress", "gunicorn.access", "gunicorn.error", "werkzeug")
_KEY_IN_TEXT = re.compile(rf"(?<![a-z]){keys.KEY_PATTERN}|(?<=/join/)[\w%-]+|(?<=/host/)[\w%-]+")


class OnlyOurProxy:
    """Believes forwarded headers from the trusted proxies alone, under any WSGI server."""

    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._direct = app
        self._forwarded = ProxyFix(app, x_for=1, x_proto=1, x_host=1)
        self._proxies = settings.trusted_proxies

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._is_proxy(environ.get("REMOTE_ADDR", "")):
            return self._forwarded(environ, start_response)
        # Gunicorn believes these from loopback, and has already acted on them.
        if any(name.startswith("HTTP_X_FORWARDED_") for name in environ):
            environ["wsgi.url_scheme"] = "http"
        return self._direct(environ, start_response)

    def _is_proxy(self, peer: str) -> bool:
        if not self._proxies:
            return False
        try:
            address = ip_address(peer)
        except ValueError:
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in self._proxies)


def install(app: Flask, settings: Settings) -> None:
    app.wsgi_app = OnlyOurProxy(app.wsgi_app, settings)  # type: ignore[method-assign]
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(_without_keys)


def _without_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY_IN_TEXT.sub("[key]", record.getMessage()), ()
    if record.exc_info:
        trace = logging.Formatter().formatException(record.exc_info)
        record.exc_text = _KEY_IN_TEXT.sub("[key]", trace)
    return True


@blueprint.get("/health")
def health() -> Response:
    """Answers 200 while the database does, and otherwise 503."""
    engines.limit_statements(db.session.connection(), HEALTH_SECONDS)
    leagues.last_played_league()
    return jsonify(status="ok")
