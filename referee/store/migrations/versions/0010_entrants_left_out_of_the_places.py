"""Whether the tables of an entrant who has withdrawn are left out of a round robin's places."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "entrants", sa.Column("left_out", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
