"""Results with only a date, the rows that were imported, and seasons that can be brought back."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

leagues = sa.table("leagues", sa.column("id"), sa.column("timezone"))
matches = sa.table(
    "matches",
    *map(sa.column, ("id", "league_id")),
    *(sa.column(name, sa.Boolean) for name in ("paper", "untimed")),
    sa.column("started_at", sa.DateTime),
)
seasons = sa.table(
    "seasons",
    *map(sa.column, ("id", "league_id")),
    sa.column("all_time_ratings", sa.Boolean),
    sa.column("last_evening", sa.Date),
    sa.column("closed_at", sa.DateTime),
)


def upgrade() -> None:
    for table, name in (("matches", "untimed"), ("seasons", "all_time_ratings")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    op.add_column("matches", sa.Column("source_row", sa.Text(), nullable=True))
    op.add_column("leagues", sa.Column("layouts", sa.Text(), nullable=True))
    op.add_column("seasons", sa.Column("removed_at", sa.DateTime(), nullable=True))
    for league_id, name in op.get_bind().execute(sa.select(leagues)).all():
        _mark_untimed(league_id, ZoneInfo(name))
        _mark_ended(league_id, ZoneInfo(name))


def _mark_untimed(league_id: str, zone: ZoneInfo) -> None:
    """A paper result without a time was stored at midday."""
    paper = sa.select(matches.c.id, matches.c.started_at).where(
        matches.c.league_id == league_id, matches.c.paper
    )
    found = [
        {"own": own}
        for own, at in op.get_bind().execute(paper)
        if at.replace(tzinfo=UTC).astimezone(zone).time() == time(12)
    ]
    if found:
        mark = matches.update().where(matches.c.id == sa.bindparam("own")).values(untimed=True)
        op.get_bind().execute(mark, found)


def _mark_ended(league_id: str, zone: ZoneInfo) -> None:
    tonight = (datetime.now(zone) - timedelta(hours=6)).date()
    ended = seasons.c.closed_at.is_not(None) | (seasons.c.last_evening < tonight)
    op.execute(
        seasons.update()
        .where(seasons.c.league_id == league_id, ended)
        .values(all_time_ratings=True)
    )
