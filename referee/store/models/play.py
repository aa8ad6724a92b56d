"""Matches, with their seats and lines."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from referee.rules import HouseRules, Table
from referee.rules.match import Status
from referee.rules.sheet import DEAL_KINDS, Entry, entry_of
from referee.store.columns import new_id, now
from referee.store.models.base import Base
from referee.store.models.club import League, Player


class Match(Base):
    __tablename__ = "matches"
    __table_args__ = (
        UniqueConstraint("league_id", "request_id"),
        Index(None, "league_id", "started_at", "number"),
        Index(None, "league_id", "status", "started_at"),
    )

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"))
    # Orders matches that started at the same moment.
    number: Mapped[int]
    started_at: Mapped[datetime]
    # Only its evening is known. `started_at` then just puts it in order, and is never shown.
    untimed: Mapped[bool] = mapped_column(default=False, server_default=false())
    teams: Mapped[bool]
    rules: Mapped[dict[str, Any]]
    note: Mapped[str] = mapped_column(default="")
    note_key: Mapped[str] = mapped_column(default="")
    hide_trump: Mapped[bool] = mapped_column(default=False)
    paper: Mapped[bool] = mapped_column(default=False)
    abandoned: Mapped[bool] = mapped_column(default=False)
    voided: Mapped[bool] = mapped_column(default=False)

    # The deal in play.
    dealer: Mapped[int] = mapped_column(default=0)
    trump: Mapped[str | None]
    tricks: Mapped[dict[str, Any] | None]

    # Derived from the lines. On a paper match, the totals are the only fact.
    status: Mapped[Status] = mapped_column(String(16), default="playing")
    totals: Mapped[list[int]]

    version: Mapped[int] = mapped_column(default=0)
    # Rises when the seats or house rules change.
    setup_version: Mapped[int] = mapped_column("setup", default=1)
    request_id: Mapped[str | None]
    request_hash: Mapped[str | None]
    rematch_of: Mapped[str | None] = mapped_column(ForeignKey("matches.id"), unique=True)
    import_id: Mapped[str | None] = mapped_column(ForeignKey("imports.id"), index=True)
    # The event's table at which it was played.
    table_id: Mapped[str | None] = mapped_column(ForeignKey("event_tables.id"), index=True)
    # Its id in the file that it was imported from.
    source_id: Mapped[str | None]
    # The row that it was imported from, which later corrections do not change.
    source_row: Mapped[dict[str, Any] | None]

    league: Mapped[League] = relationship()
    seats: Mapped[list[Seat]] = relationship(order_by="Seat.seat", cascade="all, delete-orphan")
    all_lines: Mapped[list[Line]] = relationship(order_by="Line.position")

    @property
    def lines(self) -> list[Line]:
        return [line for line in self.all_lines if line.removed_at is None]

    @property
    def table(self) -> Table:
        return Table(len(self.seats), self.teams)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**self.rules)

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def sides(self) -> list[list[str]]:
        names, table = self.names, self.table
        return [[names[seat] for seat in table.seats_of(side)] for side in range(table.sides)]

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(side) for side in self.sides]


class Seat(Base):
    __tablename__ = "seats"

    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Line(Base):
    """A line on a match's sheet."""

    __tablename__ = "lines"
    __table_args__ = (UniqueConstraint("match_id", "id"),)

    key: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"))
    # Chosen by the sender, so that a request sent twice is stored once.
    id: Mapped[str]
    request_hash: Mapped[str]
    position: Mapped[int]
    kind: Mapped[str] = mapped_column(String(16))
    content: Mapped[dict[str, Any]]
    dealer: Mapped[int | None]
    trump: Mapped[str | None]
    tricks: Mapped[dict[str, Any] | None]
    revision: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[datetime] = mapped_column(default=now)
    removed_at: Mapped[datetime | None]
    # The deal that was in play when this line was removed.
    set_aside: Mapped[dict[str, Any] | None]

    @property
    def is_deal(self) -> bool:
        return self.kind in DEAL_KINDS

    @property
    def entry(self) -> Entry:
        return entry_of(self.kind, self.content)


class MatchAlias(Base):
    """Another id that finds a match: one that a phone chose, or its id before the league moved."""

    __tablename__ = "match_aliases"

    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"), index=True)


class Receipt(Base):
    """What phones have handed over of a match, so that nothing is taken twice."""

    __tablename__ = "receipts"

    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    content: Mapped[dict[str, Any]]
