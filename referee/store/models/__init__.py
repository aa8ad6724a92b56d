"""The stored facts, and the few values derived from them that are kept for speed."""

from __future__ import annotations

from datetime import date, datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import Double, ForeignKey, Index, MetaData, String, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry, relationship

from referee.rules import Deal, Fine, HouseRules, Table
from referee.store.columns import NEVER, Document, UtcDateTime, new_id, new_key, now

Status = Literal["playing", "finished", "abandoned", "voided"]
Ranking = Literal["wins", "win_rate", "rating"]


class Base(DeclarativeBase):
    registry = registry(
        # SQLite's migrations can only alter a constraint that has a name.
        metadata=MetaData(
            naming_convention={
                "ix": "ix_%(table_name)s_%(column_0_N_name)s",
                "uq": "uq_%(table_name)s_%(column_0_N_name)s",
                "fk": "fk_%(table_name)s_%(column_0_name)s",
                "pk": "pk_%(table_name)s",
            }
        ),
        type_annotation_map={
            str: Text,
            float: Double,
            datetime: UtcDateTime,
            dict[str, Any]: Document,
            list[int]: Document,
        },
    )


class ServerFact(Base):
    """What the server remembers about itself: the host key, and its last address."""

    __tablename__ = "server_facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Signup(Base):
    """A league created under open sign-up. The next sign-up clears those over an hour old."""

    __tablename__ = "signups"

    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class League(Base):
    __tablename__ = "leagues"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    timezone: Mapped[str]
    rules: Mapped[dict[str, Any]]
    ranking: Mapped[Ranking] = mapped_column(String(16), default="wins")
    min_matches: Mapped[int] = mapped_column(default=5)
    view_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    score_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    admin_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    created_at: Mapped[datetime] = mapped_column(default=now)
    played_at: Mapped[datetime] = mapped_column(default=NEVER)
    last_match_number: Mapped[int] = mapped_column(default=0)
    # Versions go back when a backup is restored; a new epoch keeps caches from trusting them.
    epoch: Mapped[str] = mapped_column(default=new_id)
    version: Mapped[int] = mapped_column(default=1)
    results_version: Mapped[int] = mapped_column(default=1)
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


class Season(Base):
    __tablename__ = "seasons"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    name: Mapped[str]
    first_evening: Mapped[date]
    last_evening: Mapped[date | None]
    # "Close and start the next" can fall within an evening; this is where the two seasons meet.
    opened_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]
    # Set when the league's ranking changes after the season's end, so that it keeps its champion.
    ranking: Mapped[Ranking | None] = mapped_column(String(16))
    min_matches: Mapped[int | None]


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
    # Its id in the file that it was imported from.
    source_id: Mapped[str | None]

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
    """A deal or a fine on a match's sheet."""

    __tablename__ = "lines"
    __table_args__ = (UniqueConstraint("match_id", "id"),)

    key: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"))
    # Chosen by the sender, so that a request sent twice is stored once.
    id: Mapped[str]
    request_hash: Mapped[str]
    position: Mapped[int]
    kind: Mapped[Literal["deal", "fine"]] = mapped_column(String(16))
    content: Mapped[dict[str, Any]]
    dealer: Mapped[int | None]
    trump: Mapped[str | None]
    tricks: Mapped[dict[str, Any] | None]
    revision: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[datetime] = mapped_column(default=now)
    removed_at: Mapped[datetime | None]

    @property
    def entry(self) -> Deal | Fine:
        return entry_of(self.kind, self.content)


def entry_of(kind: str, content: dict[str, Any]) -> Deal | Fine:
    return Deal.from_dict(content) if kind == "deal" else Fine(**content)


class Result(Base):
    """One player's part in one finished match. Derived, and rewritten with the match."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "league_id", "started_at", "number"),
        # Holds all that the standings add up, so that they never read the table itself.
        Index(
            "ix_results_standings",
            *("player_id", "started_at", "number"),
            *("won", "goat", "penalties", "deals", "deal_penalties"),
        ),
    )

    match_id: Mapped[str] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"))
    started_at: Mapped[datetime]
    number: Mapped[int]
    side: Mapped[int]
    place: Mapped[int]
    # 0 or 1: PostgreSQL cannot sum booleans.
    won: Mapped[int]
    goat: Mapped[int]
    penalties: Mapped[int]
    deals: Mapped[int]
    deal_penalties: Mapped[int]
    card_points: Mapped[int]
    sweeps: Mapped[int]
    # The rating after this match, filled in later and outside the match's transaction.
    mu: Mapped[float | None]
    sigma: Mapped[float | None]
    rating_change: Mapped[float | None]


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
