"""Players in order of merit."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select

from referee.league.names import name_key
from referee.store.database import db
from referee.store.models import League, Player, Result


@dataclass
class Row:
    player_id: str
    player: str
    matches: int
    wins: int
    goats: int
    penalties: int
    place: int = 0
    rating: float | None = None

    @property
    def merit(self) -> tuple[int, int, int]:
        return -self.wins, self.goats, self.penalties


def standings(league: League) -> list[Row]:
    won, goat, penalties = map(func.sum, (Result.won, Result.goat, Result.penalties))
    tallies = (
        select(Player.id, Player.name, func.count(), won, goat, penalties)
        .join(Result, Result.player_id == Player.id)
        .where(Player.league_id == league.id)
        .group_by(Player.id)
    )
    rows = [Row(*tally) for tally in db.session.execute(tallies)]
    rows.sort(key=lambda row: (row.merit, name_key(row.player)))
    for index, row in enumerate(rows):
        shared = index and row.merit == rows[index - 1].merit
        row.place = rows[index - 1].place if shared else index + 1
    return rows


def as_json(rows: list[Row]) -> dict[str, Any]:
    fields = ("place", "player", "player_id", "matches", "wins", "goats", "penalties", "rating")
    return {"rows": [{field: getattr(row, field) for field in fields} for row in rows]}
