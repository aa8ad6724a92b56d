"""One player's record, and how players do together and against each other."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.orm import aliased

from referee.league.club.clock import Period
from referee.league.club.players import names_in
from referee.league.ranking import ratings
from referee.league.ranking.standings import Mark, mark_of
from referee.store.database import db
from referee.store.models import League, Player, Result
from referee.text.sorting import alphabetical


class Meeting(NamedTuple):
    """A player's record with another. `ahead` and `behind` go by place, at any size of table."""

    player_id: str
    player: str
    together: int
    won_together: int
    against: int
    ahead: int
    behind: int


class Pair(NamedTuple):
    names: tuple[str, ...]
    matches: int
    wins: int
    penalties: int


@dataclass(frozen=True)
class Career:
    """A player's record. Card points and 120:0 deals are those of the player's side."""

    ratings: list[tuple[datetime, float]]
    streak: tuple[Mark, int] | None
    longest: dict[Mark, int]
    average_points: float | None
    sweeps: int
    meetings: list[Meeting]

    @property
    def best_partner(self) -> Meeting | None:
        partners = [each for each in self.meetings if each.won_together]
        return max(
            partners,
            key=lambda each: _smoothed_rate(each.won_together, each.together),
            default=None,
        )

    def nemesis(self, archived: Container[str]) -> Meeting | None:
        here = (each for each in self.meetings if each.player_id not in archived)
        rivals = [each for each in here if each.behind > each.ahead]
        return max(rivals, key=lambda each: _smoothed_rate(each.behind, each.against), default=None)


def _smoothed_rate(times: int, out_of: int) -> float:
    """A rate pulled towards a half, so that one match in one does not outrank eight in ten."""
    return (times + 2) / (out_of + 4)


def career_of(league: League, player_id: str) -> Career:
    ratings.refresh(league)
    results = db.session.execute(
        select(*(Result.started_at, Result.mu, Result.won, Result.goat))
        .add_columns(Result.deals, Result.penalty_deals, Result.card_points, Result.sweeps)
        .where(Result.player_id == player_id)
        .order_by(Result.started_at, Result.number)
    ).all()
    marks = (mark_of(result.won, result.goat) for result in results)
    runs = [(mark, len(list(run))) for mark, run in groupby(marks)]
    deals = sum(result.deals - result.penalty_deals for result in results)
    return Career(
        ratings=[(result.started_at, result.mu) for result in results if result.mu is not None],
        streak=runs[-1] if runs else None,
        longest=dict(sorted(runs)),
        average_points=sum(result.card_points for result in results) / deals if deals else None,
        sweeps=sum(result.sweeps for result in results),
        meetings=_meetings(player_id),
    )


def _meetings(player_id: str) -> list[Meeting]:
    mine, theirs = aliased(Result), aliased(Result)
    together = mine.side == theirs.side
    counted = (
        together,
        together & (mine.won == 1),
        ~together,
        mine.place < theirs.place,
        mine.place > theirs.place,
    )
    query = (
        select(Player.id, Player.name)
        .add_columns(*(func.sum(case((holds, 1), else_=0)) for holds in counted))
        .select_from(mine)
        .join(theirs, (theirs.match_id == mine.match_id) & (theirs.player_id != mine.player_id))
        .join(Player, Player.id == theirs.player_id)
        .where(mine.player_id == player_id)
        .group_by(Player.id)
    )
    meetings = map(Meeting._make, db.session.execute(query))
    return sorted(
        meetings, key=lambda each: (-each.together - each.against, alphabetical(each.player))
    )


def pairs_of(league: League, period: Period) -> list[Pair]:
    """Everyone who has played as partners, the most wins first."""
    one, other = aliased(Result), aliased(Result)
    names = names_in(league)
    rows = db.session.execute(
        select(
            one.player_id, other.player_id, func.count(), func.sum(one.won), func.sum(one.penalties)
        )
        .join(other, (other.match_id == one.match_id) & (other.side == one.side))
        .where(one.league_id == league.id, one.player_id < other.player_id)
        .where(period.holds(one.started_at))
        .group_by(one.player_id, other.player_id)
    )
    pairs = [
        Pair(tuple(sorted((names[a], names[b]), key=alphabetical)), matches, wins, penalties)
        for a, b, matches, wins, penalties in rows
    ]
    return sorted(
        pairs,
        key=lambda pair: (-pair.wins, pair.matches, pair.penalties, *map(alphabetical, pair.names)),
    )


def recent_ratings(player_id: str, period: Period, limit: int) -> dict[tuple[datetime, int], float]:
    """The rating after each of the player's last matches in the period, by its start and number."""
    newest = db.session.execute(
        select(Result.started_at, Result.number, Result.mu)
        .where(Result.player_id == player_id, period.holds(Result.started_at))
        .order_by(Result.started_at.desc(), Result.number.desc())
        .limit(limit)
    )
    return {(at, number): mu for at, number, mu in newest if mu is not None}


def ratings_after(league: League, match_id: str) -> dict[str, tuple[float, float]]:
    """By player id: the rating after the match, and the change that the match made to it."""
    ratings.refresh(league)
    rows = db.session.execute(
        select(Result.player_id, Result.mu, Result.rating_change).where(Result.match_id == match_id)
    )
    return {who: (mu, change) for who, mu, change in rows if mu is not None and change is not None}
