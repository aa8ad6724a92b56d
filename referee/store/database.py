"""The transactions in which writers take turns."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    Connection,
    Executable,
    Update,
    UpdateBase,
    event,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import ORMExecuteState, Session

from referee.settings import settings
from referee.store import losses
from referee.store.models import Base, League, Match
from referee.store.written import Written
from referee.text.languages import _
from referee.text.refusals import Busy, Deleted, NotFound

LOCK_WAIT_SECONDS = 4
_SERVER_LOCK = 8121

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
            connection = session.connection(execution_options={"writer": True})
        else:
            # Having waited for a lock, a writer must see what its holder wrote.
            connection = session.connection(execution_options={"isolation_level": "READ COMMITTED"})
            session.execute(text(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"))
        session.info["written"] = changes = Written(warn=session.info.get("warn"))
        event.listen(connection, "before_execute", _note_table)
        yield
        session.flush()
        current_app.extensions["after_write"](changes)
        session.commit()
    except BaseException:
        session.rollback()
        raise
    finally:
        session.info.pop("written", None)


def warn_with(warn: Callable[[str], None]) -> None:
    """Gives each write of this request or command someone to warn that a past champion changes.

    The warning comes before the commit, so nothing is saved if `warn` raises.
    """
    db.session.info["warn"] = warn


def written() -> Written:
    """What the transaction in hand has written."""
    changes: Written = db.session.info["written"]
    return changes


def is_writing() -> bool:
    return "written" in db.session.info


def _note_table(_connection: Connection, statement: Executable, *_rest: object) -> None:
    """Sees each statement of a write, whether a model's flush or our own code made it."""
    if isinstance(statement, UpdateBase):
        written().tables.add(statement.table.description)


@event.listens_for(db.session, "before_flush")
def _note_models(session: Session, _context: object, _rows: object) -> None:
    if changes := session.info.get("written"):
        changes.note_models(session)


@event.listens_for(db.session, "do_orm_execute")
def _raise_match_versions(state: ORMExecuteState) -> None:
    """A statement that changes matches raises their versions, as a change to a model does."""
    if isinstance(state.statement, Update) and state.statement.table.description == "matches":
        state.statement = state.statement.values(version=Match.version + 1)


@contextmanager
def writing(league_id: str, even_deleted: bool = False) -> Iterator[League]:
    """A transaction that holds the league's lock. Any write in it raises the league's version."""
    with transaction():
        league = db.session.get(League, league_id, with_for_update=True, populate_existing=True)
        if league is None:
            raise NotFound(_("There is no such league."))
        if league.deleted_at and not even_deleted:
            raise Deleted(_("This league has been deleted."))
        written().league = league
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
