"""How far a long request has got, for the page that is waiting on it.

The request appends lines to a file in the data folder, so any worker can answer for it.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, jsonify, request

from referee.league.bulk import Progress, no_progress
from referee.league.club.keys import Role
from referee.settings import settings
from referee.store.models import League
from referee.web.support import access

blueprint = Blueprint("progress", __name__)

# working.js makes up a ticket as it sends a form, and leaves it in this cookie.
_COOKIE, _TICKET = "kozel_progress", re.compile("[0-9a-f]{32}")


@blueprint.get("/l/<id:league_id>/progress")
def show(league_id: str) -> Response:
    """The latest step of the request with this ticket, or null if it is not running."""
    path = _file_for(access.league_for(league_id, Role.VIEW), request.args.get("ticket", ""))
    return jsonify(_latest(path) if path else None)


@contextmanager
def shown(league: League) -> Iterator[Callable[[str], Progress]]:
    """Show this request's progress on its page. Give what it yields a label, to get a callback."""
    path = _file_for(league, request.cookies.get(_COOKIE, ""))
    if path is None:
        yield lambda _label: no_progress
        return
    path.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        _append(path, "", 0, 0)
        yield lambda label: partial(_append, path, label)
    finally:
        # Windows cannot remove a file while the route above is reading it.
        with suppress(PermissionError):
            path.unlink(missing_ok=True)


def _append(path: Path, label: str, done: int, total: int) -> None:
    with path.open("a", encoding="ascii") as log:
        print(json.dumps({"label": label, "done": done, "total": total}), file=log)


def _latest(path: Path) -> object:
    lines = []
    with suppress(FileNotFoundError):
        # What follows the last line's end is still being written.
        lines = path.read_bytes().split(b"\n")[:-1]
    return json.loads(lines[-1]) if lines else None


def _file_for(league: League, ticket: str) -> Path | None:
    if not _TICKET.fullmatch(ticket):
        return None
    return settings().data / "progress" / f"{league.id}-{ticket}"
