"""What a public server knows of each league: who made it, and whether it is deleted."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for column in (
        sa.Column("name_key", sa.Text(), server_default="", nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("stranger", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("link_unkept", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("demo_language", sa.Text(), nullable=True),
        sa.Column("opened_at", sa.DateTime(), nullable=True),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
    ):
        op.add_column("leagues", column)
    op.create_index("ix_leagues_request_id", "leagues", ["request_id"], unique=True)
    op.create_index("ix_leagues_demo_language", "leagues", ["demo_language"])
    op.create_index("ix_leagues_played_at_created_at", "leagues", ["played_at", "created_at"])

    leagues = sa.table("leagues", sa.column("id"), sa.column("name"), sa.column("name_key"))
    connection = op.get_bind()
    for league_id, name in connection.execute(sa.select(leagues.c.id, leagues.c.name)).all():
        key = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
        connection.execute(leagues.update().where(leagues.c.id == league_id).values(name_key=key))
