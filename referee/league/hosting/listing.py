"""The server's leagues, as its host sees them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Select, func, select

from referee.league.club.names import name_key
from referee.store.database import db
from referee.store.models import League, Match, Player


class Size(NamedTuple):
    matches: int
    players: int
    last_match: datetime | None


def search_leagues(text: str = "") -> Select[League]:
    """The leagues with this id or this text in their name, deleted ones too. The busiest first."""
    found = League.name_key.contains(name_key(text), autoescape=True) | (League.id == text)
    order = League.played_at.desc(), League.created_at.desc(), League.id
    return select(League).where(found).order_by(*order)


def sizes_of(leagues: Sequence[League]) -> dict[str, Size]:
    """Returns the size of each of these leagues, by its id."""
    matches = select(func.count()).where(Match.league_id == League.id)
    players = select(func.count()).where(Player.league_id == League.id)
    last = select(func.max(Match.started_at)).where(Match.league_id == League.id)
    rows = db.session.execute(
        select(League.id, *(part.scalar_subquery() for part in (matches, players, last))).where(
            League.id.in_([league.id for league in leagues])
        )
    )
    return {league_id: Size(*size) for league_id, *size in rows}
