from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from referee.store.database import db
from referee.store.models import Base


def test_the_migrations_match_the_models(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
