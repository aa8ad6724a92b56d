"""The transactions in which writers take turns."""

import errno
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any

from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import CursorResult, Executable, Row, Table, bindparam, event, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from referee.settings import settings
from referee.store import losses
from referee.store.models import Base, League
from referee.store.written import Written
from referee.text.languages import _
from referee.text.refusals import Busy, NotFound

LOCK_WAIT_SECONDS = 4
_SERVER_LOCK = 8121
_LOCKED_LEAGUE = (
    select(League)
    .where(League.id == bindparam("id"))
    .with_for_update()
    .execution_options(populate_existing=True)
)
_LEAGUE_LOCK = select(League.id).where(League.id == bindparam("id")).with_for_update()

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


@contextmanager
def transaction() -> Iterator[None]:
    """Writes all or nothing. What was read before it is read again inside."""
    session = db.session()
    session.rollback()
    session.expire_all()
    with _turn(), _committing(session):
        yield


@contextmanager
def _turn() -> Iterator[None]:
    """Queues this process's writers. SQLite's own waiters sleep and retry, and can starve."""
    if db.engine.name != "sqlite":
        yield
        return
    lock = current_app.extensions.setdefault("writer", Lock())
    if not lock.acquire(timeout=LOCK_WAIT_SECONDS):
        raise _busy()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _committing(session: Session) -> Iterator[None]:
    try:
        if live := settings().sqlite_file:
            losses.refuse_if_gone(live)
            session.connection(execution_options={"writer": True})
        else:
            # Having waited for a lock, a writer must see what its holder wrote.
            session.connection(execution_options={"isolation_level": "READ COMMITTED"})
            session.execute(text(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"))
        session.info["written"] = changes = Written(warn=session.info.get("warn"))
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


def warn_with(warn: Callable[[str], None]) -> None:
    """Gives each write of this request or command someone to warn that a past champion changes.

    The warning comes before the commit, so nothing is saved if `warn` raises.
    """
    db.session.info["warn"] = warn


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
def holding(league_id: str) -> Iterator[None]:
    """The same, for a writer that does not need the league loaded."""
    with transaction():
        if db.engine.name != "sqlite":
            execute(_LEAGUE_LOCK, {"id": league_id})
        yield


@contextmanager
def writing_server() -> Iterator[None]:
    """A transaction that holds the lock for what belongs to no league."""
    with transaction():
        if db.engine.name != "sqlite":
            db.session.execute(text(f"SELECT pg_advisory_xact_lock({_SERVER_LOCK})"))
        yield


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def execute(
    statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]]
) -> CursorResult[Any]:
    """Runs a statement in the session's transaction, without the cost of models or a flush."""
    return db.session().connection().execute(statement, values)


def glance(statement: Executable, **values: object) -> Row[Any] | None:
    """Reads one row, apart from the session and its transaction."""
    with db.engine.connect() as connection:
        return connection.execute(statement, values).first()


def storage_trouble(error: DBAPIError | sqlite3.Error) -> Busy:
    """What to tell a user when the database fails them."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    code = str(getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", ""))
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40")):
        return _busy()
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
        return _disk_full()
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return losses.damaged()
    message = _("The database cannot be used just now. Check that it is there and writable.")
    return Busy(message, "storage")


def file_trouble(error: OSError) -> Busy:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EIO):
        return _disk_full()
    path, cause = error.filename2 or error.filename or _("the disk"), error.strerror or error
    return Busy(_("Cannot use %(path)s: %(cause)s.", path=path, cause=cause), "storage")


def _busy() -> Busy:
    return Busy(_("The league is busy, so this was not saved. Try again in a moment."))


def _disk_full() -> Busy:
    message = _("The disk is full or failing, so nothing changed. Free some space, then retry.")
    return Busy(message, "storage")
