"""How far back the results are settled, so that standings need not add them up again."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("settled_version", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column("leagues", sa.Column("settled_at", sa.DateTime(), nullable=True))
