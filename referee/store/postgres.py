"""Connections to PostgreSQL that give up on a server that has stopped or frozen."""

import os
from typing import Any

import psycopg
from sqlalchemy import Engine, event
from sqlalchemy.engine import Dialect

# How long a healthy server may take over what needs no work, such as connecting.
REPLY_SECONDS = 3
STATEMENT_SECONDS = 30

# A limit from the URL, the role or the server's own settings is left as it is.
_LIMIT_STATEMENTS = """
    SELECT set_config(name, %s, false) FROM pg_settings
    WHERE name = 'statement_timeout' AND source = 'default'
"""
_READ_LIMIT = "SELECT setting::float / 1000 FROM pg_settings WHERE name = 'statement_timeout'"


class TimedConnection(psycopg.Connection[Any]):
    """Keeps its own clock, because a frozen server cannot enforce `statement_timeout`."""

    reply_seconds: float = REPLY_SECONDS
    # The limit on a statement in the transaction in hand, and in any other. 0 is none.
    limit: float = 0
    usual_limit: float = 0

    def wait(self, *arguments: Any, **options: Any) -> Any:
        if self.autocommit:
            # Only the set-up and the pool's ping run outside a transaction.
            options["timeout"] = self.reply_seconds or None
        elif self.limit:
            options["timeout"] = self.limit + max(self.reply_seconds, REPLY_SECONDS)
        try:
            return super().wait(*arguments, **options)
        except psycopg.OperationalError as error:
            if error.sqlstate is None:
                # No word from the server. A late one must not pass for the next query's answer.
                self.close()
            raise

    def rollback(self) -> None:
        try:
            super().rollback()
        except psycopg.OperationalError:
            # Closing rolls back too, and must not spoil an answer that is ready.
            self.close()


def keep_time(engine: Engine) -> None:
    event.listen(engine, "do_connect", _connect)
    event.listen(engine, "checkout", _restore_limit)


def _connect(
    _dialect: Dialect, _record: object, arguments: list[Any], options: dict[str, Any]
) -> TimedConnection:
    options = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", REPLY_SECONDS), **options}
    connection = TimedConnection.connect(*arguments, autocommit=True, **options)
    connection.reply_seconds = max(float(options["connect_timeout"]), 0)
    try:
        # Not among the connection's options, which PgBouncer would refuse.
        connection.execute(_LIMIT_STATEMENTS, [f"{STATEMENT_SECONDS}s"])
        ((connection.usual_limit,),) = connection.execute(_READ_LIMIT)
        connection.limit, connection.autocommit = connection.usual_limit, False
    except BaseException:
        connection.close()
        raise
    return connection


def _restore_limit(connection: TimedConnection, _record: object, _proxy: object) -> None:
    connection.limit = connection.usual_limit
