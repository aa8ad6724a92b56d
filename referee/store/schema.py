"""Brings the database up to this version's schema, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, inspect, text

from referee.language import _
from referee.refusals import Refusal
from referee.settings import settings
from referee.store.database import db

MIGRATIONS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = 8120


def revisions() -> list[str]:
    """Oldest first. Read from the file names, which spares each command loading Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def refuse_newer(revision: str | None) -> None:
    if revision is not None and revision not in revisions():
        raise Refusal(
            _("This data is from a newer Kozel, and was left untouched. Upgrade Kozel to open it.")
        )


def migrate() -> None:
    if _is_current():
        return
    with _alone():
        if not _is_current():
            _upgrade()


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def _is_current() -> bool:
    with db.engine.connect() as connection:
        revision = _revision(connection)
    refuse_newer(revision)
    return revision == revisions()[-1]


@contextmanager
def _alone() -> Iterator[None]:
    """Workers that start together migrate one at a time."""
    if settings().sqlite_file:
        with FileLock(settings().data / "migrate.lock"):
            yield
    else:
        with db.engine.begin() as connection:
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
            yield


def _upgrade() -> None:
    from alembic import command
    from alembic.config import Config

    sqlite = settings().sqlite_file is not None
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with db.engine.connect().execution_options(writer=True) as connection:
            if sqlite:
                # On the driver's connection, since both are ignored inside a transaction.
                driver = connection.connection.cursor()
                driver.execute("PRAGMA journal_mode = WAL").fetchall()
                # With foreign keys on, rebuilding a table would take its children with it.
                driver.execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError("rows would have lost their parents")
    except Exception as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Refusal(
            _(
                "The upgrade failed (%(cause)s). Your data is as it was: check the free disk "
                "space and try again, or go back to the version of Kozel you had.",
                cause=cause,
            )
        ) from error
    finally:
        # The connection with foreign keys off must not go back into use.
        if sqlite:
            db.engine.dispose()
