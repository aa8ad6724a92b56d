"""What a transaction has written so far. `league/after_write.py` acts on it before the commit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import inspect
from sqlalchemy.orm import Session

from referee.store.models import (
    Entrant,
    Event,
    EventTable,
    League,
    Line,
    Match,
    Member,
    Player,
    Round,
    Season,
    Seat,
)


@dataclass
class Written:
    """`finished` are those of the changed `matches` that were finished before the change.

    `renamed` are the players whose matches now show another name. `bulk` gives, for each league
    whose results were changed by SQL statements, the start of the earliest match concerned.
    `reshaped` are the leagues in which a season's bounds may have moved. `events` is whether an
    event, or who sits at one of its tables, has changed. `played` are the leagues in which
    statements added to a match that goes on. `rematched` are the ids of matches that gained a
    rematch. `history` holds the rows that are yet to be added to the history.
    """

    league_ids: set[str] = field(default_factory=set)
    matches: set[Match] = field(default_factory=set)
    finished: set[Match] = field(default_factory=set)
    renamed: set[Player] = field(default_factory=set)
    bulk: dict[League, datetime] = field(default_factory=dict)
    reshaped: set[str] = field(default_factory=set)
    events: bool = False
    rematched: set[str] = field(default_factory=set)
    history: list[dict[str, Any]] = field(default_factory=list)
    played: set[str] = field(default_factory=set)
    warn: Callable[[str], None] | None = None

    def add_bulk(self, league: League, since: datetime) -> None:
        """Notes a change made by SQL statements, which the session does not see."""
        self.league_ids.add(league.id)
        self.bulk[league] = min(since, self.bulk.get(league, since))

    def add_pending(self, session: Session) -> None:
        """Notes the changes that the session has yet to flush."""
        for row in (*session.new, *filter(session.is_modified, session.dirty), *session.deleted):
            if isinstance(row, Match):
                self.add_match(row)
                self.rematched.update(filter(None, inspect(row).attrs.rematch_of.history.added))
            elif isinstance(row, Line | Seat):
                # A new one has no match_id yet, but its match has changed by gaining it.
                if row.match_id:
                    match = session.get_one(Match, row.match_id)
                    self.add_match(match)
                    self.events |= isinstance(row, Seat) and bool(match.table_id)
            elif isinstance(row, Event | Entrant | Member | Round | EventTable):
                self.events = True
            elif isinstance(row, Player) and inspect(row).attrs.name.history.deleted:
                self.renamed.add(row)
            elif isinstance(row, Season):
                self.reshaped.add(row.league_id)
            elif isinstance(row, League) and inspect(row).attrs.timezone.history.deleted:
                self.reshaped.add(row.id)
            if league_id := row.id if isinstance(row, League) else getattr(row, "league_id", None):
                self.league_ids.add(league_id)

    def add_match(self, match: Match) -> None:
        self.matches.add(match)
        self.league_ids.add(match.league.id)
        if match.status == "finished":
            self.finished.add(match)
