"""The session, CSRF, response headers and the size of a request."""

from typing import TypeVar

from flask import Flask, Response, current_app, g, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf, validate_csrf
from itsdangerous import BadData
from wtforms import ValidationError

from referee.league.club import limits
from referee.settings import Settings
from referee.text.languages import _
from referee.text.refusals import Forbidden
from referee.web.support import cookies

# A page can carry this much by itself, with no header.
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'"
)
HEADERS = {
    "Content-Security-Policy": f"{PAGE_POLICY}; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}

_FOR_SEARCH_ENGINES = {"entry.home", "guides.rules", "guides.your_data", "assets.static_file"}

View = TypeVar("View")
_unguarded: set[object] = set()


class OldToken(Forbidden):
    code = "csrf"


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return cookies.over_https()


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.secret(),
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        SESSION_COOKIE_NAME="kozel_session",
        SESSION_COOKIE_SAMESITE="Lax",
        # An evening outlasts the usual hour, and a summer break the usual month.
        PERMANENT_SESSION_LIFETIME=cookies.LIFETIME,
        WTF_CSRF_TIME_LIMIT=None,
        # Otherwise a slow poll could write an old session over a newer one.
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_I18N_ENABLED=False,
    )
    app.session_interface = _Sessions()
    app.before_request(_guard_forms)
    app.after_request(_add_headers)


def in_api() -> bool:
    return request.path.startswith("/api/")


def csrf_token() -> str:
    if not session.permanent:
        session.permanent = True
    return str(generate_csrf())


def check_csrf() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    token = request.headers.get("X-CSRFToken") or request.headers.get("X-CSRF-Token")
    try:
        validate_csrf(token or request.form.get("csrf_token"))
    except (ValidationError, BadData):
        raise OldToken(_("The page had been open too long, so this was not saved yet.")) from None


def skips_csrf_guard(view: View) -> View:
    """Marks a view that calls `check_csrf` in its own time, or stores nothing and need not."""
    _unguarded.add(view)
    return view


def _guard_forms() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    # The JSON routes check for themselves, once they know that the key came from a cookie.
    if view and view not in _unguarded and not in_api():
        check_csrf()


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    # They do nothing on a stylesheet or a module, and would be a tenth of the first load.
    if request.blueprint != "assets" or response.mimetype not in ("text/css", "text/javascript"):
        response.headers.extend(HEADERS)
    if "league" in g or request.endpoint not in _FOR_SEARCH_ENGINES:
        response.headers["X-Robots-Tag"] = "noindex, nofollow"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
