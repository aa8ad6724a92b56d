"""Hand-overs, and deals given as penalties alone."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "results", sa.Column("penalty_deals", sa.Integer(), server_default="0", nullable=False)
    )
    op.create_table(
        "receipts",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_receipts_match_id"),
        sa.PrimaryKeyConstraint("match_id", name="pk_receipts"),
    )
    op.create_table(
        "match_aliases",
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name="fk_match_aliases_league_id"),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_match_aliases_match_id"),
        sa.PrimaryKeyConstraint("league_id", "id", name="pk_match_aliases"),
    )
    op.create_index("ix_match_aliases_match_id", "match_aliases", ["match_id"])
    # A match with a sheet that came from an archive is known to phones by its id there.
    op.execute(
        "INSERT INTO match_aliases (league_id, id, match_id) "
        "SELECT league_id, source_id, min(id) FROM matches "
        "WHERE source_id IS NOT NULL AND NOT paper GROUP BY league_id, source_id"
    )
