"""Backing up and restoring the SQLite database."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from referee.settings import settings
from referee.store import copies, schema
from referee.store.columns import new_id
from referee.store.engines import engine_for
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Refusal

DAILY_COPIES = 14


def live_database() -> Path:
    """Return the path of the SQLite file in use. Refuse if the database is PostgreSQL."""
    live = settings().sqlite_file
    if live is None:
        raise Refusal(_("This is for SQLite only. With PostgreSQL, use pg_dump and pg_restore."))
    return live


def refuse_own_files(target: Path) -> None:
    """Refuse a path that is the live database or the secret key."""
    live = settings().sqlite_file
    own = [Path(f"{live}{ending}") for ending in ("", "-wal", "-shm") if live]
    if target.resolve() in (path.resolve() for path in (*own, settings().data / "secret-key")):
        raise Invalid(_("The server itself uses that file. Choose another."))


def back_up(target: Path) -> None:
    live = live_database()
    refuse_own_files(target)
    if not live.exists():
        schema.migrate()
    copies.write_backup(live, target)


def keep_daily_copy() -> None:
    """Make today's copy if there is none, and delete the oldest beyond the limit."""
    folder = copies.backups_folder()
    today = folder / f"daily-{date.today()}.sqlite3"
    if not today.exists():
        copies.write_backup(live_database(), today)
    for old in sorted(folder.glob("daily-*.sqlite3"))[:-DAILY_COPIES]:
        old.unlink()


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


def restore(backup: Path) -> Path | None:
    """Replace the database with a backup, and return the path of a copy of the old one.

    Until the last step, the live data is only read.
    """
    live = live_database()
    refuse_own_files(backup)
    _refuse_if_in_use(live)
    with copies.whole_file(live) as scratch:
        _copy_and_upgrade(backup, scratch)
        _refuse_if_in_use(live)
        kept = _keep_replaced(live) if live.exists() else None
        # The old database's log must not be played over the new one.
        for ending in ("-wal", "-shm"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
    return kept


def _refuse_if_in_use(live: Path) -> None:
    running = Conflict(_("The server is running. Stop it, then restore."))
    for mark in settings().data.glob("serving-*.lock"):
        try:
            with FileLock(mark, timeout=0):
                pass
        except Timeout:
            raise running from None
        mark.unlink(missing_ok=True)
    if live.exists():
        # A server that was started some other way leaves no mark, but has the file open.
        with closing(sqlite3.connect(live, timeout=0, isolation_level=None)) as probe:
            try:
                probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise running from None


def _copy_and_upgrade(backup: Path, scratch: Path) -> None:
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
            copies.check_database(copy)
            copy.execute("SELECT version_num FROM alembic_version, leagues").fetchall()
            if copy.execute("PRAGMA foreign_key_check").fetchone():
                raise damaged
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


def _keep_replaced(live: Path) -> Path:
    """Copy the live database to the backups folder, and return the copy's path."""
    try:
        return copies.keep_copy(live, "before-restore")
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
    # Damaged data is kept too, byte for byte: someone may yet get something out of it.
    kept = copies.place_for_copy("damaged")
    for ending in ("", "-wal"):
        if Path(f"{live}{ending}").exists():
            with copies.whole_file(Path(f"{kept}{ending}")) as scratch:
                shutil.copyfile(f"{live}{ending}", scratch)
    return kept
