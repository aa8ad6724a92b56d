"""Downloading a league or a match."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import IO

from flask import Blueprint, Response, g, request, send_file

from referee.exchange.exports import exporting, large_exports
from referee.exchange.exports.exporting import Format
from referee.league.club.keys import Role
from referee.league.ranking import evenings
from referee.store.models import League, Match
from referee.text.languages import _
from referee.text.refusals import Invalid
from referee.web.club import progress
from referee.web.club.turns import Work, turn
from referee.web.support import access

blueprint = Blueprint("exports", __name__)

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


@blueprint.get("/l/<id:league_id>/export")
def export_league(league_id: str) -> Response:
    league = access.league_for(league_id, Role.VIEW)
    return _download(league, None)


@blueprint.get("/m/<id:match_id>/export")
def export_match(match_id: str) -> Response:
    match = access.match_for(match_id, Role.VIEW)
    return _download(match.league, match)


def asked_format(offered: Sequence[Format]) -> tuple[Format, str]:
    """The format that the address names, and a CSV's delimiter."""
    name, _dash, variant = request.args.get("format", "").partition("-")
    for kind in offered:
        if kind == name:
            return kind, ";" if variant == "semicolons" else ","
    raise Invalid(_("This must be one of: %(values)s.", values=", ".join(offered)))


def download(
    name: str, kind: Format, write: Callable[[IO[bytes]], None], work: Work = "export"
) -> Response:
    with turn(g.league, work), ExitStack() as unless_sent:
        out = unless_sent.enter_context(tempfile.TemporaryFile())
        write(out)
        # The response closes it.
        unless_sent.pop_all()
    out.seek(0)
    return send_file(out, _TYPES[kind], as_attachment=True, download_name=f"{name}.{kind}")


def _download(league: League, match: Match | None) -> Response:
    kind, delimiter = asked_format(("csv", "xlsx", "json"))
    name = f"kozel-{match.id if match else evenings.tonight(league)}"
    with progress.shown(league) as step:
        if not match and large_exports.is_large(league):
            return download(
                name,
                kind,
                lambda out: large_exports.export(league, kind, out, delimiter, step),
                "large export",
            )
        return download(
            name, kind, lambda out: exporting.export(league, kind, out, match, delimiter, step)
        )
