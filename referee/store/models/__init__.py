"""The stored facts, and the few values derived from them that are kept for speed."""

from referee.store.models.base import Base
from referee.store.models.club import (
    Change,
    Import,
    League,
    Player,
    Ranking,
    ServerFact,
    Signup,
    Spelling,
)
from referee.store.models.events import Entrant, Event, EventTable, Format, FullTable, Member, Round
from referee.store.models.play import Line, Match, MatchAlias, Receipt, Seat
from referee.store.models.ranking import Result, Season

__all__ = [
    "Base",
    "Change",
    "Entrant",
    "Event",
    "EventTable",
    "Format",
    "FullTable",
    "Import",
    "League",
    "Line",
    "Match",
    "MatchAlias",
    "Member",
    "Player",
    "Ranking",
    "Receipt",
    "Result",
    "Round",
    "Season",
    "Seat",
    "ServerFact",
    "Signup",
    "Spelling",
]
