"""Seasons, and the results that standings and ratings are made of."""

from __future__ import annotations

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index, String, false
from sqlalchemy.orm import Mapped, mapped_column

from referee.store.columns import new_id
from referee.store.models.base import Base
from referee.store.models.club import Ranking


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
    # It ended while seasons went by all-time ratings, and keeps the champion that those gave.
    all_time_ratings: Mapped[bool] = mapped_column(default=False, server_default=false())
    removed_at: Mapped[datetime | None]


class Result(Base):
    """One player's part in one finished match. Derived, and rewritten with the match."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "league_id", "started_at", "number"),
        # Holds all that standings and records add up, so that they never read the table itself.
        Index(
            "ix_results_standings",
            *("player_id", "started_at", "number"),
            *("won", "goat", "penalties", "deals", "deal_penalties"),
            *("sweeps", "shutout", "comeback", "won_in"),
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
    # Those of the deals that were given as penalties alone, and so have no card points.
    penalty_deals: Mapped[int] = mapped_column(server_default="0")
    sweeps: Mapped[int]
    # These three are for winners. `shutout` is 0 or 1, and `comeback` their worst deficit.
    shutout: Mapped[int] = mapped_column(server_default="0")
    comeback: Mapped[int] = mapped_column(server_default="0")
    # How many deals the win took, if it took any and came by another side reaching the target.
    won_in: Mapped[int | None]
    # The rating after this match, filled in later and outside the match's transaction.
    mu: Mapped[float | None]
    sigma: Mapped[float | None]
    rating_change: Mapped[float | None]
