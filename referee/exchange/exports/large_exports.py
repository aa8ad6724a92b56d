"""Exporting a large league in a child process.

In a thread of the server it would hold Python's lock, for which each step of each save then waits.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Any

from flask import Flask, current_app
from sqlalchemy import Select, select

from referee.exchange.children import running
from referee.exchange.exports import exporting
from referee.exchange.exports.exporting import Format
from referee.league.bulk import Progress
from referee.league.club import leagues, limits
from referee.league.ranking import ratings
from referee.store.database import db
from referee.store.models import Change, Import, League, Line, Match
from referee.text.languages import _
from referee.text.refusals import TooLarge

# Fewer rows than this are written sooner than a child can start.
_FEW_ROWS = 1000


def is_large(league: League) -> bool:
    def many(rows: Select[Any]) -> bool:
        return db.session.scalar(rows.offset(_FEW_ROWS).limit(1)) is not None

    here = Match.league_id == league.id
    # The history keeps a whole import that was taken back in one row.
    taken_back = select(Import.id).where(
        Import.league_id == league.id, Import.taken_back_at.is_not(None), Import.matches > 100
    )
    return (
        many(select(Match.id).where(here))
        or many(select(Line.key).join(Match).where(here))
        or many(select(Change.id).where(Change.league_id == league.id))
        or db.session.scalar(taken_back.limit(1)) is not None
    )


def export(
    league: League, kind: Format, out: IO[bytes], delimiter: str, step: Callable[[str], Progress]
) -> None:
    """As `exporting.export`, of a whole league."""
    make_app = current_app.extensions["database_app"]

    def tell(label: str, done: int, total: int) -> None:
        step(label)(done, total)

    # The folder is ours, so that a child that is killed leaves nothing behind.
    with tempfile.TemporaryDirectory(prefix="kozel-", ignore_cleanup_errors=True) as folder:
        target = Path(folder) / "export"
        job = partial(_write, make_app, league.id, kind, delimiter, target)
        # A reader that stayed open all this while would keep SQLite's log from being emptied.
        db.session.rollback()
        try:
            running.run(job, limits.EXPORT_SECONDS, limits.EXPORT_BYTES, tell=tell)
        except running.Overrun:
            raise TooLarge(
                _("This league is too large to export here. Use “kozel export” on the server.")
            ) from None
        with target.open("rb") as written:
            shutil.copyfileobj(written, out)


def _write(
    make_app: Callable[[], Flask],
    league_id: str,
    kind: Format,
    delimiter: str,
    target: Path,
    _items: object,
    tell: running.Tell,
) -> None:
    tempfile.tempdir = str(target.parent)
    with make_app().app_context(), target.open("wb") as out:
        if kind == "xlsx":
            ratings.catch_up(league_id)
        # The tables come first. Not before now, since catching up takes the league's lock.
        if hasattr(os, "nice"):
            os.nice(10)
        league = leagues.find_league(league_id)
        exporting.export(league, kind, out, None, delimiter, lambda label: partial(tell, label))
