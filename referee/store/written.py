"""What a transaction has written so far. `league/after_write.py` acts on it before the commit.

The session's own events fill in most of it, so that the code that writes has nothing to remember.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import inspect
from sqlalchemy.orm import Session

from referee.store.models import League, Line, Match, Player, Seat


@dataclass
class Written:
    # The league that is locked, or that this transaction has founded.
    league: League | None = None
    # Is told if the write changes a past champion or upsets an event. Raising saves nothing.
    warn: Callable[[str], None] | None = None
    # What else it is told, in the same breath.
    warnings: list[str] = field(default_factory=list)
    # The names of all tables written to, by a model or by a statement.
    tables: set[str] = field(default_factory=set)
    # The matches whose model, seats or lines have changed.
    matches: set[Match] = field(default_factory=set)
    # The players whose matches now show another name.
    renamed: set[Player] = field(default_factory=set)
    # The start of the earliest match whose results were changed by a statement.
    results_since: datetime | None = None

    def note_results(self, since: datetime) -> None:
        """Notes that statements changed the results of matches that started from then on."""
        self.results_since = min(since, self.results_since or since)

    def note_models(self, session: Session) -> None:
        """Notes the changes that the session is about to flush."""
        for row in (*session.new, *filter(session.is_modified, session.dirty), *session.deleted):
            if isinstance(row, Match):
                self.matches.add(row)
                # A match shows its rematch, so it changes by gaining one.
                for before in filter(None, inspect(row).attrs.rematch_of.history.added):
                    self.matches.add(session.get_one(Match, before))
            elif isinstance(row, Line | Seat) and row.match_id:
                # A new one has no match_id yet, but its match has changed by gaining it.
                self.matches.add(session.get_one(Match, row.match_id))
            elif isinstance(row, Player) and inspect(row).attrs.name.history.deleted:
                self.renamed.add(row)
