"""The engine, and the transactions in which writers take turns."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, bindparam, create_engine, event, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from referee.settings import Settings
from referee.store.models import Base, League
from referee.store.written import Written
from referee.text.languages import _
from referee.text.refusals import Busy, Invalid, NotFound

LOCK_WAIT_SECONDS = 4
_SERVER_LOCK = 8121
_SQLITE = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
_LOCKED_LEAGUE = (
    select(League)
    .where(League.id == bindparam("id"))
    .with_for_update()
    .execution_options(populate_existing=True)
)

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def connect(app: Flask, settings: Settings, after_write: Callable[[Written], None]) -> None:
    """Gives the app its database. `after_write` runs in every transaction, before its commit."""
    app.extensions["after_write"] = after_write
    # Parameters can be keys, and errors reach the log.
    options: dict[str, Any] = {"hide_parameters": True}
    if settings.sqlite_file:
        options["connect_args"] = _SQLITE
    else:
        # A reader sees one moment's data across its queries, as it does on SQLite.
        options |= {"isolation_level": "REPEATABLE READ", "pool_pre_ping": True}
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options
    try:
        db.init_app(app)
    except ImportError:
        raise Invalid(_("PostgreSQL needs the hosting extra: pip install '.[hosting]'")) from None
    if settings.sqlite_file:
        with app.app_context():
            _take_over_transactions(db.engine)


def engine_for(path: Path) -> Engine:
    """An engine for an SQLite file other than the app's own."""
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=_SQLITE)
    _take_over_transactions(engine)
    return engine


def _take_over_transactions(engine: Engine) -> None:
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # A score that was answered with "saved" must survive a power cut.
    connection.execute("PRAGMA synchronous = FULL")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock before it reads, or it would decide on data that then changes.
    writer = connection.get_execution_options().get("writer")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writer else "BEGIN")


@contextmanager
def transaction() -> Iterator[None]:
    """Writes all or nothing. What was read before it is read again inside."""
    session = db.session()
    session.rollback()
    session.expire_all()
    try:
        if db.engine.name == "sqlite":
            session.connection(execution_options={"writer": True})
        else:
            # Having waited for a lock, a writer must see what its holder wrote.
            session.connection(execution_options={"isolation_level": "READ COMMITTED"})
            session.execute(text(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"))
        session.info["written"] = changes = Written()
        yield
        with session.no_autoflush:
            changes.add_pending(session)
        del session.info["written"]
        current_app.extensions["after_write"](changes)
        session.commit()
    except BaseException:
        session.info.pop("written", None)
        session.rollback()
        raise


def written() -> Written:
    """What the transaction in hand has written."""
    changes: Written = db.session.info["written"]
    return changes


@event.listens_for(db.session, "before_flush")
def _note_flush(session: Session, _context: object, _rows: object) -> None:
    if changes := session.info.get("written"):
        changes.add_pending(session)


@contextmanager
def writing(league_id: str) -> Iterator[League]:
    """A transaction that holds the league's lock."""
    with transaction():
        league = db.session.scalar(_LOCKED_LEAGUE, {"id": league_id})
        if league is None:
            raise NotFound(_("There is no such league."))
        yield league


@contextmanager
def writing_server() -> Iterator[None]:
    """A transaction that holds the lock for what belongs to no league."""
    with transaction():
        if db.engine.name != "sqlite":
            db.session.execute(text(f"SELECT pg_advisory_xact_lock({_SERVER_LOCK})"))
        yield


def storage_trouble(error: DBAPIError | sqlite3.Error) -> Busy:
    """What to tell a user when the database fails them."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    code = str(getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", ""))
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40")):
        return Busy(_("The league is busy, so this was not saved. Try again in a moment."))
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
        return _disk_full()
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        message = _("The database file is damaged. Bring back a backup with “kozel restore”.")
    else:
        message = _("The database cannot be used just now. Check that it is there and writable.")
    return Busy(message, "storage")


def file_trouble(error: OSError) -> Busy:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EIO):
        return _disk_full()
    path, cause = error.filename2 or error.filename or _("the disk"), error.strerror or error
    return Busy(_("Cannot use %(path)s: %(cause)s.", path=path, cause=cause), "storage")


def _disk_full() -> Busy:
    message = _("The disk is full or failing, so nothing changed. Free some space, then retry.")
    return Busy(message, "storage")
