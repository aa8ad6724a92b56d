"""Club nights and tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.String(length=16), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("swiss_rounds", sa.Integer()),
        sa.Column("playoff", sa.Integer()),
        sa.Column("minutes", sa.Integer()),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("full_table", sa.String(length=16), nullable=False),
        sa.Column("smallest_table", sa.Integer(), nullable=False),
        sa.Column("evening", sa.Date(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("removed_at", sa.DateTime()),
        sa.Column("request_id", sa.Text()),
        sa.Column("request_hash", sa.Text()),
        sa.Column("import_id", sa.Text()),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name="fk_events_league_id"),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name="fk_events_import_id"),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("league_id", "request_id", name="uq_events_league_id_request_id"),
    )
    op.create_table(
        "entrants",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_entrants_event_id"),
        sa.PrimaryKeyConstraint("id", name="pk_entrants"),
        sa.UniqueConstraint("event_id", "number", name="uq_entrants_event_id_number"),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entrant_id", sa.Text(), nullable=False, index=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False, index=True),
        sa.Column("replaced", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["entrant_id"], ["entrants.id"], name="fk_members_entrant_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_members_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("event_id", sa.Text(), nullable=False, index=True),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("knockout", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime()),
        sa.Column("taken_back_at", sa.DateTime()),
        sa.Column("basis", sa.Text()),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_rounds_event_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
    )
    op.create_table(
        "event_tables",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False, index=True),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("entrants", sa.Text(), nullable=False),
        sa.Column("absent", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name="fk_event_tables_round_id"),
        sa.PrimaryKeyConstraint("id", name="pk_event_tables"),
    )
    op.add_column(
        "leagues", sa.Column("events_version", sa.Integer(), server_default="0", nullable=False)
    )
    with op.batch_alter_table("matches") as matches:
        matches.add_column(sa.Column("table_id", sa.Text()))
        matches.create_foreign_key("fk_matches_table_id", "event_tables", ["table_id"], ["id"])
    op.create_index("ix_matches_table_id", "matches", ["table_id"])
