"""Matches as a list shows them. They are read by columns, since a full hall has hundreds."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, select

from referee.league.play.damage import damaged_columns
from referee.rules import Table
from referee.store.database import db
from referee.store.models import Match, Player, Seat


@dataclass(frozen=True)
class Summary:
    """`sides` are names, and `seated` their players' ids. `trump` is None while it is hidden.

    A match whose totals or rules cannot be read has the status "damaged", and zeros for them.
    """

    id: str
    status: str
    sides: tuple[tuple[str, ...], ...]
    seated: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...]
    target: int
    trump: str | None
    paper: bool
    started_at: datetime
    untimed: bool
    table_id: str | None

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(side) for side in self.sides]


def summaries_of(matches: Select[Match]) -> list[Summary]:
    """Returns a summary of each match that the query gives, in its order."""
    seats = defaultdict(list)
    ids = matches.with_only_columns(Match.id).scalar_subquery()
    seated = select(Seat.match_id, Player.id, Player.name).join(Player).order_by(Seat.seat)
    for match_id, player_id, name in db.session.execute(seated.where(Seat.match_id.in_(ids))):
        seats[match_id].append((player_id, name))
    columns = matches.with_only_columns(
        *(Match.id, Match.status, Match.teams, Match.totals, Match.rules, Match.trump),
        *(Match.hide_trump, Match.paper, Match.started_at, Match.untimed, Match.table_id),
    )
    summaries = []
    for match in db.session.execute(columns):
        player_ids, names = zip(*seats[match.id], strict=True)
        table = Table(len(names), match.teams)
        damaged = damaged_columns({"totals": match.totals, "rules": match.rules}, table)
        summary = Summary(
            id=match.id,
            status="damaged" if damaged else match.status,
            sides=tuple(names[side :: table.sides] for side in range(table.sides)),
            seated=tuple(player_ids[side :: table.sides] for side in range(table.sides)),
            totals=(0,) * table.sides if damaged else tuple(match.totals),
            target=0 if damaged else match.rules["target"],
            trump=None if match.hide_trump else match.trump,
            paper=match.paper,
            started_at=match.started_at,
            untimed=match.untimed,
            table_id=match.table_id,
        )
        summaries.append(summary)
    return summaries
