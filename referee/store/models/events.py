"""Club nights and tournaments: entrants, rounds and tables. The results are in the matches."""

from __future__ import annotations

from datetime import date, datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from referee.store.columns import new_id, now
from referee.store.models.base import Base
from referee.store.models.club import League, Player

Format = Literal["round_robin", "swiss", "knockout", "mixer"]
# A mixer's full table: two teams of two, or so many who play alone.
FullTable = Literal["teams", "2", "3", "4"]


class Event(Base):
    __tablename__ = "events"
    __table_args__ = (UniqueConstraint("league_id", "request_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"))
    name: Mapped[str]
    format: Mapped[Format] = mapped_column(String(16))
    # The players in each entrant.
    size: Mapped[int]
    swiss_rounds: Mapped[int | None]
    playoff: Mapped[int | None]
    minutes: Mapped[int | None]
    rules: Mapped[dict[str, Any]]
    full_table: Mapped[FullTable] = mapped_column(String(16))
    smallest_table: Mapped[int]
    # The evening on which it was made. A mixer ends with it.
    evening: Mapped[date]
    created_at: Mapped[datetime] = mapped_column(default=now)
    removed_at: Mapped[datetime | None]
    request_id: Mapped[str | None]
    request_hash: Mapped[str | None]
    import_id: Mapped[str | None] = mapped_column(ForeignKey("imports.id"))

    league: Mapped[League] = relationship()
    entrants: Mapped[list[Entrant]] = relationship(
        order_by="Entrant.number", cascade="all, delete-orphan"
    )
    all_rounds: Mapped[list[Round]] = relationship(
        order_by="Round.number, Round.started_at", cascade="all, delete-orphan"
    )

    @property
    def rounds(self) -> list[Round]:
        return [each for each in self.all_rounds if each.taken_back_at is None]


class Entrant(Base):
    __tablename__ = "entrants"
    __table_args__ = (UniqueConstraint("event_id", "number"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id"))
    # Its seed, from 0. Tables name their entrants by it.
    number: Mapped[int]
    withdrawn: Mapped[bool] = mapped_column(default=False)
    # It has withdrawn from a round robin, and none of its tables counts for the places.
    left_out: Mapped[bool] = mapped_column(default=False, server_default=false())

    members: Mapped[list[Member]] = relationship(
        order_by="Member.position", cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def players(self) -> list[Player]:
        return [member.player for member in self.members if not member.replaced]


class Member(Base):
    """A player of an entrant. One who is `replaced` stays, so that old matches still count."""

    __tablename__ = "members"

    id: Mapped[int] = mapped_column(primary_key=True)
    entrant_id: Mapped[str] = mapped_column(ForeignKey("entrants.id"), index=True)
    position: Mapped[int]
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    replaced: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Round(Base):
    __tablename__ = "rounds"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id"), index=True)
    number: Mapped[int]
    knockout: Mapped[bool]
    started_at: Mapped[datetime]
    ends_at: Mapped[datetime | None]
    taken_back_at: Mapped[datetime | None]
    # What it was drawn from, to tell later whether a correction would have changed it.
    basis: Mapped[dict[str, Any] | None]

    tables: Mapped[list[EventTable]] = relationship(
        order_by="EventTable.slot", cascade="all, delete-orphan", lazy="selectin"
    )


class EventTable(Base):
    """Who meets whom in a round. One entrant alone has a bye, and a bracket's slot may be empty."""

    __tablename__ = "event_tables"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    round_id: Mapped[str] = mapped_column(ForeignKey("rounds.id"), index=True)
    slot: Mapped[int]
    # Only where a match was started.
    number: Mapped[int | None]
    entrants: Mapped[list[int]]
    # Those who lose unplayed.
    absent: Mapped[list[int]]
