"""What the records need of each result. It is worked out from the lines of the stored matches."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from referee.rules import HouseRules, Table
from referee.rules.sheet import entry_of, is_deal, outcome, score_sheet

revision = "0011"
down_revision = "0010"

_BATCH = 500
_FACTS = ("shutout", "comeback", "won_in")
_INDEXED = ("player_id", "started_at", "number", "won", "goat", "penalties", "deals")

matches = sa.table(
    "matches",
    *map(sa.column, ("id", "status", "rules", "totals")),
    *(sa.column(name, sa.Boolean) for name in ("teams", "paper")),
)
seats = sa.table("seats", sa.column("match_id"))
lines = sa.table(
    "lines", *map(sa.column, ("match_id", "position", "kind", "content", "removed_at"))
)
results = sa.table("results", *map(sa.column, ("match_id", "side", *_FACTS)))


def upgrade() -> None:
    op.drop_index("ix_results_standings", "results")
    for name in ("shutout", "comeback"):
        op.add_column("results", sa.Column(name, sa.Integer(), server_default="0", nullable=False))
    op.add_column("results", sa.Column("won_in", sa.Integer(), nullable=True))
    finished = sa.select(matches.c.id).where(matches.c.status == "finished")
    ids = op.get_bind().scalars(finished).all()
    fill = results.update().where(
        results.c.match_id == sa.bindparam("own"), results.c.side == sa.bindparam("winner")
    )
    for start in range(0, len(ids), _BATCH):
        if found := list(_winners(list(ids[start : start + _BATCH]))):
            op.get_bind().execute(fill, found)
    op.create_index(
        "ix_results_standings", "results", [*_INDEXED, "deal_penalties", "sweeps", *_FACTS]
    )


def _winners(ids: list[str]) -> Iterator[dict[str, Any]]:
    written: dict[str, list[Any]] = {own: [] for own in ids}
    standing = lines.c.match_id.in_(ids) & lines.c.removed_at.is_(None)
    for line in op.get_bind().execute(sa.select(lines).where(standing).order_by(lines.c.position)):
        written[line.match_id].append(line)
    players = sa.select(sa.func.count()).where(seats.c.match_id == matches.c.id).scalar_subquery()
    chosen = sa.select(matches, players.label("players")).where(matches.c.id.in_(ids))
    for match in op.get_bind().execute(chosen).all():
        try:
            yield from _facts_of(match, written[match.id])
        # A damaged match holds no such record until it is corrected, which rewrites its results.
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            continue


def _facts_of(match: Any, written: list[Any]) -> list[dict[str, Any]]:
    table, rules = Table(match.players, match.teams), HouseRules(**_data(match.rules))
    entries = [entry_of(line.kind, _data(line.content)) for line in written]
    sheet = score_sheet(entries, table, rules)
    end = outcome(_data(match.totals), rules.target, "agreement") if match.paper else sheet.outcome
    totals, behind, deals = [0] * table.sides, [0] * table.sides, 0
    for entry, line in zip(entries, sheet.lines, strict=True):
        if line.counted:
            totals = [total + due for total, due in zip(totals, line.penalties, strict=True)]
            behind = [
                max(most, own - min(totals)) for most, own in zip(behind, totals, strict=True)
            ]
            deals += is_deal(entry)
    return [
        {
            "own": match.id,
            "winner": side,
            "shutout": int(bool(end.goats) and end.totals[side] == 0),
            "comeback": behind[side],
            "won_in": deals if deals and end.ended_by == "target" else None,
        }
        for side in end.winners
    ]


def _data(stored: str) -> Any:
    return json.loads(stored)["data"]
