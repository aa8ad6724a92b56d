"""Brings the database up to this version's schema, whole or not at all."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, inspect, text

from referee.settings import settings
from referee.store import copies, losses
from referee.store.database import db
from referee.store.engines import engine_for, limit_statements
from referee.text.languages import _
from referee.text.refusals import Refusal

MIGRATIONS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = 8120


def revisions() -> list[str]:
    """The schemas' numbers, oldest first. File names spare each command loading Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(every_page: bool = False) -> None:
    """Creates or upgrades the database. With `every_page`, all of it is first read for damage."""
    if live := settings().sqlite_file:
        # Workers that start together take turns.
        with FileLock(settings().data / "migrate.lock"):
            _migrate_file(live, every_page)
    elif revision_of(db.engine) != revisions()[-1]:
        with db.engine.begin() as connection:
            limit_statements(connection, 0)
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
            # Again, since another worker may have been first.
            if revision_of(db.engine) != revisions()[-1]:
                upgrade(db.engine)


def _migrate_file(live: Path, every_page: bool) -> None:
    losses.refuse_if_lost(live, every_page)
    if not live.exists():
        # It appears whole, so an empty file is never a first start that was interrupted.
        with copies.whole_file(live) as scratch:
            upgrade(engine_for(scratch))
    elif (revision := revision_of(db.engine)) != revisions()[-1]:
        if revision:
            copies.keep_copy(live, f"before-upgrade-from-{revision}")
        upgrade(db.engine)


def revision_of(engine: Engine) -> str | None:
    """The database's schema number, or None if it is empty. A newer one is refused."""
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in revisions():
        raise Refusal(from_newer_version())
    return revision


def from_newer_version() -> str:
    return _("This data is from a newer Kozel, and was left untouched. Upgrade Kozel to open it.")


def upgrade(engine: Engine) -> None:
    from alembic import command
    from alembic.config import Config

    sqlite = engine.name == "sqlite"
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with engine.connect().execution_options(writer=True) as connection:
            if sqlite:
                # On the driver's connection, since both are ignored inside a transaction.
                driver = connection.connection.cursor()
                driver.execute("PRAGMA journal_mode = WAL").fetchall()
                # With foreign keys on, rebuilding a table would take its children with it.
                driver.execute("PRAGMA foreign_keys = OFF")
            with connection.begin():
                limit_statements(connection, 0)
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
            engine.dispose()
