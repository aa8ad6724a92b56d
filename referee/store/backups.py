"""Backing up and restoring the database."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select, update

from referee.settings import settings
from referee.store import copies, losses, schema
from referee.store.columns import new_id
from referee.store.copies import Contents
from referee.store.database import db, transaction
from referee.store.engines import engine_for
from referee.store.models import League, Match
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Refusal

DAILY_COPIES = 14


def live_database() -> Path:
    """Return the path of the SQLite file in use. Refuse if the database is PostgreSQL."""
    live = settings().sqlite_file
    if live is None:
        raise Refusal(
            _(
                "This is for SQLite only. With PostgreSQL, back up with pg_dump, and restore "
                "with pg_restore and then “kozel after-restore”."
            )
        )
    return live


def refuse_own_files(target: Path) -> None:
    """Refuse a path that is the live database or the secret key."""
    live = settings().sqlite_file
    own = [Path(f"{live}{ending}") for ending in ("", "-wal", "-shm") if live]
    if target.resolve() in (path.resolve() for path in (*own, settings().data / "secret-key")):
        raise Invalid(_("The server itself uses that file. Choose another."))


def back_up(target: Path) -> Contents:
    live = live_database()
    refuse_own_files(target)
    losses.refuse_if_lost(live, every_page=False)
    if not _contents_of(live).leagues and _holds_a_league(target):
        raise Invalid(
            _(
                "There is no league in %(folder)s, so the backup in %(file)s was not replaced. "
                "Check the data folder.",
                folder=settings().data,
                file=target,
            )
        )
    return copies.write_backup(live, target)


def keep_daily_copy() -> None:
    """Make today's copy if it is due, and only then delete the oldest beyond the limit."""
    live = live_database()
    with FileLock(settings().data / "daily.lock"), losses.explaining_damage():
        today = copies.place_for(f"daily-{date.today()}")
        # A new install's copy is made again once there is something to lose.
        if _holds_a_league(today):
            return
        others = sorted(set(today.parent.glob("daily-*.sqlite3")) - {today})
        losses.refuse_if_lost(live, every_page=False)
        if not _contents_of(live).leagues and (others or today.exists()):
            return
        copies.write_backup(live, today)
        for old in others[: 1 - DAILY_COPIES]:
            old.unlink()


def _holds_a_league(copy: Path) -> bool:
    try:
        return _contents_of(copy).leagues > 0
    except (OSError, sqlite3.DatabaseError):
        return False


def _contents_of(path: Path) -> Contents:
    with closing(copies.open_file(path)) as database:
        return copies.contents_of(database)


@contextmanager
def marked_as_running() -> Iterator[None]:
    """Hold a lock that tells `restore` that a server is running.

    A lock goes when its process does, however that ends.
    """
    mark = settings().data / f"serving-{os.getpid()}.lock"
    try:
        with FileLock(mark):
            yield
    finally:
        mark.unlink(missing_ok=True)


def restore(backup: Path) -> tuple[Contents, Path | None]:
    """Replace the database with a backup. Return what it holds, and a copy of the old one.

    Until the last step, the live data is only read.
    """
    live = live_database()
    refuse_own_files(backup)
    settings().make_folder()
    _refuse_if_marked()
    # Asking SQLite could alter a damaged file, so such a one is kept first.
    if live.exists() and copies.looks_whole(live):
        _refuse_if_open(live)
    with copies.whole_file(live) as scratch:
        contents = _copy_and_upgrade(backup, scratch)
        kept = _keep_replaced(live)
        _refuse_if_marked()
        if live.exists():
            _refuse_if_open(live)
        # The old database's log must not be played over the new one.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
    # Or the latest good copy would be the data just discarded. The restore stands without it.
    with suppress(OSError, sqlite3.OperationalError):
        copies.keep_copy(live, "restored")
    return contents, kept


def after_restore() -> Contents:
    """Give the leagues a new epoch, once some other tool has taken their data back in time."""
    with transaction():
        db.session.execute(update(League).values(epoch=new_id()))
        counts = (select(func.count(model.id)).scalar_subquery() for model in (League, Match))
        return Contents(*db.session.execute(select(*counts)).one())


def _refuse_if_marked() -> None:
    for mark in settings().data.glob("serving-*.lock"):
        try:
            with FileLock(mark, timeout=0):
                pass
        except Timeout:
            raise _running() from None
        mark.unlink(missing_ok=True)


def _refuse_if_open(live: Path) -> None:
    """A server that was started some other way leaves no mark, but has the file open."""
    with closing(sqlite3.connect(live, timeout=0, isolation_level=None)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise _running() from None


def _running() -> Conflict:
    return Conflict(_("The server is running. Stop it, then restore."))


def _copy_and_upgrade(backup: Path, scratch: Path) -> Contents:
    """Copy a backup to `scratch`, check it and upgrade it."""
    damaged = Invalid(
        _(
            "This file is damaged, or is not a Kozel backup. Your data is as it was. "
            "Try another copy; the daily ones are in %(folder)s.",
            folder=copies.backups_folder(),
        )
    )
    if copies.seal_is_broken(backup):
        raise damaged
    for ending in ("", "-wal"):
        if not ending or Path(f"{backup}{ending}").exists():
            shutil.copyfile(f"{backup}{ending}", f"{scratch}{ending}")
    try:
        with closing(sqlite3.connect(scratch)) as copy:
            contents = copies.check_database(copy)
    except sqlite3.DatabaseError:
        raise damaged from None
    engine = engine_for(scratch)
    try:
        schema.revision_of(engine)
        schema.upgrade(engine)
    finally:
        engine.dispose()
    with closing(sqlite3.connect(scratch)) as copy, copy:
        # Versions have gone back in time, so phones must not trust what they have cached.
        copy.execute("UPDATE leagues SET epoch = ?", [new_id()])
    return contents


def _keep_replaced(live: Path) -> Path | None:
    """Copy what there is of the live database to the backups folder, and return the copy's path."""
    if live.exists():
        try:
            return copies.keep_copy(live, "before-restore")
        except sqlite3.DatabaseError as error:
            if not copies.is_damage(error):
                raise
    # Damaged data is kept too, byte for byte: someone may yet get something out of it.
    endings = [ending for ending in ("", "-wal") if Path(f"{live}{ending}").exists()]
    if not endings:
        return None
    kept = copies.place_for_copy("damaged")
    for ending in endings:
        with copies.whole_file(Path(f"{kept}{ending}")) as scratch:
            shutil.copyfile(f"{live}{ending}", scratch)
    return Path(f"{kept}{endings[0]}")
