"""Refusals and faults, as JSON for programs and as a page for people."""

from flask import Flask, Response, current_app, g, jsonify, make_response, render_template, request
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import BadHost, HTTPException

from referee.league.club import limits
from referee.league.play import damage
from referee.settings import settings
from referee.store.database import db, file_trouble, storage_trouble
from referee.text import refusals
from referee.text.languages import _
from referee.text.refusals import Busy, NoKey, Refusal, Unconfirmed
from referee.web.support import access, security

_STATUSES = {
    refusals.Malformed: 400,
    refusals.NoKey: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Deleted: 404,
    refusals.Conflict: 409,
    refusals.Unconfirmed: 409,
    damage.Damaged: 409,
    refusals.TooLarge: 413,
    refusals.TooOften: 429,
    refusals.Busy: 503,
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(DatabaseError, _database_error)
    app.register_error_handler(OSError, _file_error)
    app.register_error_handler(PoolTimeout, lambda error: _refused(Busy(_("Try again."))))


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def error_document(refusal: Refusal) -> dict[str, dict[str, str]]:
    return {"error": {"code": refusal.code, "message": refusal.message}}


def _refused(refusal: Refusal, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    # A page has links, and none can be made from a host that is no name.
    if security.in_api() or isinstance(request.routing_exception, BadHost):
        response = jsonify(error_document(refusal))
    elif isinstance(refusal, NoKey):
        response = make_response(render_template("club/no_key.html", again=_to_resend(refusal)))
    elif isinstance(refusal, damage.Damaged):
        page = render_template(
            "play/damaged.html", message=refusal.message, match_id=refusal.match_id
        )
        response = make_response(page)
    elif isinstance(refusal, access.DeletedLeague):
        if access.last_place()[0] == refusal.league.id:
            access.remember_place("")
        response = make_response(render_template("club/hosting/deleted.html", **vars(refusal)))
    elif isinstance(refusal, Unconfirmed):
        page = render_template(
            "support/question.html", question=refusal.message, again=typed_fields()
        )
        response = make_response(page)
    else:
        page = render_template(
            "support/problem.html", message=refusal.message, again=_to_resend(refusal)
        )
        response = make_response(page)
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 503:
        response.headers["Retry-After"] = "2"
    return response


def _to_resend(refusal: Refusal) -> list[tuple[str, str]] | None:
    """What was typed, when sending it again may work and it came from a page of ours."""
    if not isinstance(refusal, security.OldToken | Busy | NoKey) or request.method != "POST":
        return None
    ours = request.origin == (settings().public_url or request.host_url.rstrip("/"))
    if not (ours or request.headers.get("Sec-Fetch-Site") == "same-origin"):
        return None
    # A file may be large, and is read only for someone with a key.
    if (request.content_length or 0) > limits.REQUEST_BYTES or request.files.get("file"):
        return None
    return typed_fields()


def typed_fields() -> list[tuple[str, str]]:
    fields = request.form.items(multi=True)
    return [field for field in fields if field[0] not in ("csrf_token", "new_link")]


def _database_error(error: DatabaseError) -> Response:
    if type(error) not in (OperationalError, DatabaseError):
        raise error
    current_app.logger.error("The database failed: %s", error.orig)
    _forget_what_was_read()
    return _refused(storage_trouble(error))


def _file_error(error: OSError) -> Response:
    current_app.logger.error("Storage failed: %s", error)
    # Without the path, which is the host's business.
    return _refused(file_trouble(OSError(error.errno, error.strerror)))


def _forget_what_was_read() -> None:
    # The page that reports the trouble must not need the database.
    db.session.rollback()
    g.pop("league", None)
    g.pop("match", None)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        kilobytes = limits.REQUEST_BYTES // 1024
        message = _("A request can be at most %(limit)s KB.", limit=kilobytes)
        refusal = Refusal(message, "too_large")
    elif status == 404:
        refusal = Refusal(_("There is nothing at this address."), "not_found")
    elif status < 500:
        code = "wrong_method" if status == 405 else "bad_request"
        refusal = Refusal(_("This request could not be understood."), code)
    else:
        _forget_what_was_read()
        refusal = Refusal(_("Something went wrong. The scores already saved are safe."), "fault")
    response = _refused(refusal, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response
