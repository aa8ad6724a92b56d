"""Alembic's entry point. The app lends it a connection; `alembic revision` uses the app's URL."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, NullPool, TypeDecorator, create_engine

from referee.settings import Settings
from referee.store.models import Base


def plain_type(kind: str, item: Any, _context: object) -> str | Literal[False]:
    # A migration must outlive the app's own column types.
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=Base.metadata,
        render_as_batch=True,
        render_item=plain_type,
        transactional_ddl=True,
    )
    with context.begin_transaction():
        context.run_migrations()


if lent := context.config.attributes.get("connection"):
    run(lent)
else:
    with create_engine(Settings.read().database_url, poolclass=NullPool).begin() as own:
        run(own)
