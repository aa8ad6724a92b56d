"""The engines, and how each connection is set up."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from flask import Flask
from sqlalchemy import URL, Connection, Engine, create_engine, event

from referee.settings import Settings
from referee.store.database import LOCK_WAIT_SECONDS, db
from referee.store.written import Written
from referee.text.languages import _
from referee.text.refusals import Invalid

_SQLITE = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}


def connect(app: Flask, settings: Settings, after_write: Callable[[Written], None]) -> None:
    """Gives the app its database. `after_write` runs in every transaction, before its commit."""
    app.extensions["after_write"] = after_write
    # Parameters can be keys, and errors reach the log.
    options: dict[str, Any] = {"hide_parameters": True}
    if settings.sqlite_file:
        # A server may have hundreds of threads. More of them at work at once would only slow
        # each other down, so the rest queue for one of these connections.
        options |= {"connect_args": _SQLITE, "pool_size": 12, "max_overflow": 0}
    else:
        # A reader sees one moment's data across its queries, as it does on SQLite.
        options |= {"isolation_level": "REPEATABLE READ", "pool_pre_ping": True}
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options
    try:
        db.init_app(app)
    except ImportError:
        raise Invalid(_("PostgreSQL needs the hosting extra: pip install '.[hosting]'")) from None
    with app.app_context():
        if settings.sqlite_file:
            _take_over_transactions(db.engine)
        else:
            # Imported late, since the driver is an extra.
            from referee.store import postgres

            postgres.keep_time(db.engine)


def limit_statements(connection: Connection, seconds: float) -> None:
    """Gives each statement of this transaction that long on PostgreSQL. 0 is no limit."""
    if connection.dialect.name == "postgresql":
        cast(Any, connection.connection.driver_connection).limit = seconds
        connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{seconds}s'")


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
    # On macOS, a plain sync leaves it in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    # In KB. Any write empties every other connection's cache, so a larger one is seldom of use.
    connection.execute("PRAGMA cache_size = -500")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock before it reads, or it would decide on data that then changes.
    writer = connection.get_execution_options().get("writer")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writer else "BEGIN")
