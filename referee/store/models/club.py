"""The server's own facts, leagues, their players and their history."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, Index, String, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from referee.rules import HouseRules
from referee.store.columns import NEVER, new_id, new_key, now
from referee.store.models.base import Base

Ranking = Literal["wins", "win_rate", "rating"]


class ServerFact(Base):
    """What the server remembers about itself: the host key, and its last address."""

    __tablename__ = "server_facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Signup(Base):
    """A league created under open sign-up. It is forgotten after an hour."""

    __tablename__ = "signups"

    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class League(Base):
    __tablename__ = "leagues"
    __table_args__ = (Index(None, "played_at", "created_at"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(server_default="")
    timezone: Mapped[str]
    rules: Mapped[dict[str, Any]]
    ranking: Mapped[Ranking] = mapped_column(String(16), default="wins")
    min_matches: Mapped[int] = mapped_column(default=5)
    view_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    score_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    admin_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    # The roles that were chosen for the columns of its spreadsheets, by their headers.
    layouts: Mapped[dict[str, Any] | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    played_at: Mapped[datetime] = mapped_column(default=NEVER)
    # The id of the form that founded it, so that a form sent twice founds one league.
    request_id: Mapped[str | None] = mapped_column(unique=True, index=True)
    # Made under open sign-up. It has limits, and is deleted if it is never used.
    stranger: Mapped[bool] = mapped_column(default=False, server_default=false())
    # When a stranger's league was last opened, to within a day.
    opened_at: Mapped[datetime | None]
    # Its founder has yet to keep a copy of the admin link.
    link_unkept: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Set on the demo that the front page offers in that language.
    demo_language: Mapped[str | None] = mapped_column(index=True)
    deleted_at: Mapped[datetime | None]
    last_match_number: Mapped[int] = mapped_column(default=0)
    # Versions go back when a backup is restored; a new epoch keeps caches from trusting them.
    epoch: Mapped[str] = mapped_column(default=new_id)
    # Rises with every write.
    version: Mapped[int] = mapped_column(default=1)
    # Rises when a result changes, which tells a replay of the ratings that it must begin again.
    results_version: Mapped[int] = mapped_column(default=1)
    # These two are no longer used.
    settled_version: Mapped[int] = mapped_column(default=0, server_default="0")
    settled_at: Mapped[datetime | None]
    # Rises when anyone's table at an event may have changed. It is 0 until there is an event.
    events_version: Mapped[int] = mapped_column(default=0, server_default="0")
    # Ratings are out of date from this match on, in order of play. Null when all are current.
    unrated_at: Mapped[datetime | None]
    unrated_number: Mapped[int] = mapped_column(default=0)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**self.rules)


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    source: Mapped[str]
    matches: Mapped[int]
    at: Mapped[datetime] = mapped_column(default=now)
    taken_back_at: Mapped[datetime | None]
    # What it changed beside matches and players: spellings, seasons, the league's defaults.
    # Under "repeated" are the ids of the matches of earlier imports that its file held too.
    other_changes: Mapped[dict[str, Any] | None] = mapped_column("besides")


class Player(Base):
    __tablename__ = "players"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    name: Mapped[str]
    archived: Mapped[bool] = mapped_column(default=False)
    import_id: Mapped[str | None] = mapped_column(ForeignKey("imports.id"))


class Spelling(Base):
    """Every name a player has gone by, as its search key."""

    __tablename__ = "spellings"

    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Change(Base):
    """The history. It holds names rather than ids, and never a key."""

    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    match_id: Mapped[str | None] = mapped_column(ForeignKey("matches.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=now)
    who: Mapped[str]
    action: Mapped[str]
    before: Mapped[dict[str, Any] | None]
    after: Mapped[dict[str, Any] | None]
