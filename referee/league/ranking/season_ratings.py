"""Ratings earned within a period alone, with everyone starting level. They are never stored."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby, takewhile
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import select

from referee.league.club.clock import Period
from referee.league.ranking.ratings import Skill, rate_match
from referee.store.database import db
from referee.store.models import Result


class Rated(NamedTuple):
    mu: float
    sigma: float
    matches: int


class _Step(NamedTuple):
    """A match's (player, side, place) rows, and each player's skill after it."""

    rows: tuple[Any, ...]
    after: dict[str, Skill]


# The last replay of each period. The next one rates only from the first match that differs.
_replays: LRUCache[tuple[str, object], tuple[Mapping[str, Rated], list[_Step]]] = LRUCache(16)
_guard = Lock()


def rated_within(league_id: str, period: Period, before: Mapping[str, Rated]) -> dict[str, Rated]:
    """The ratings after the period, for players who began it as in `before`, or else level."""
    rows = db.session.execute(
        select(Result.player_id, Result.side, Result.place, Result.number)
        .where(Result.league_id == league_id, period.holds(Result.started_at))
        .order_by(Result.started_at, Result.number, Result.side, Result.player_id)
    )
    matches = [tuple(own) for _number, own in groupby(rows, lambda row: row.number)]
    with _guard:
        began, earlier = _replays.get((league_id, period.start), (before, []))
    earlier = earlier if began == before else []
    same = takewhile(lambda pair: pair[0].rows == pair[1], zip(earlier, matches, strict=False))
    steps = [step for step, _rows in same]
    skills = {who: (own.mu, own.sigma) for who, own in before.items()}
    skills |= {who: skill for step in steps for who, skill in step.after.items()}
    if len(steps) < len(matches):
        for own in matches[len(steps) :]:
            steps.append(_Step(own, rate_match(own, skills)))
            skills |= steps[-1].after
        with _guard:
            _replays[league_id, period.start] = before, steps
    played = Counter(who for step in steps for who in step.after)
    played.update({who: own.matches for who, own in before.items()})
    return {who: Rated(*skill, played[who]) for who, skill in skills.items()}
