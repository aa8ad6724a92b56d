"""A league that a stranger has made: noting that it is in use, and lifting its limits."""

import shutil
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from referee.league.club import limits
from referee.league.club.history import record
from referee.settings import settings
from referee.store.columns import now
from referee.store.database import db, transaction, writing
from referee.store.models import League
from referee.text.refusals import Busy


def note_opened(league: League) -> None:
    """Notes, once a day at most, that someone has opened a stranger's league."""
    if not league.stranger or (league.opened_at and now() - league.opened_at < timedelta(1)):
        return
    league_id = league.id
    # Reading must go on when nothing can be written. The next request tries again.
    with suppress(Busy, OperationalError), transaction():
        db.session.execute(update(League).where(League.id == league_id).values(opened_at=now()))


def lift_limits(league_id: str, who: str = "") -> None:
    """Makes a stranger's league like one of the host's own."""
    with writing(league_id) as league:
        if league.stranger:
            league.stranger = False
            record(league, "limits_lifted", who)


def disk_is_low() -> bool:
    """True while what is left of the disk must be kept for saves and for the daily copy."""
    live = settings().sqlite_file
    size = live.stat().st_size if live else 0
    folders = {settings().data, live.parent} if live else {settings().data}
    free = min(shutil.disk_usage(folder).free for folder in folders)
    # The copy needs the database's size once. The rest is room for it and its copies to grow.
    return free < limits.SPARE_DISK_BYTES + 3 * size
