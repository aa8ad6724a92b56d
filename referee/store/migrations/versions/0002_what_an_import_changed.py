"""What an import changed beside matches and players, so that it can be taken back whole"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("imports", sa.Column("besides", sa.Text(), nullable=True))
