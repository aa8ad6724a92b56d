"""The deal set aside by an undo."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("lines", sa.Column("set_aside", sa.Text(), nullable=True))
