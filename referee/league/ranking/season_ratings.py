"""Ratings earned within a period alone, with everyone starting level. They are never stored."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from more_itertools import chunked
from sqlalchemy import select

from referee.league.club.clock import Period
from referee.league.ranking.ratings import Skill, rate_match
from referee.store.database import db
from referee.store.models import Result

_MATCHES_A_STRETCH = 100


class Rated(NamedTuple):
    mu: float
    matches: int


def rated_within(league_id: str, period: Period) -> dict[str, Rated]:
    """Each player's rating at the end of the period, by id."""
    rows = db.session.execute(
        select(Result.number, Result.player_id, Result.side, Result.place)
        .where(Result.league_id == league_id, period.holds(Result.started_at))
        .order_by(Result.started_at, Result.number)
    ).all()
    matches = (tuple(own) for _number, own in groupby(rows, itemgetter(0)))
    skills: dict[str, Skill] = {}
    played = Counter[str]()
    for stretch in chunked(matches, _MATCHES_A_STRETCH):
        players = Counter(player for match in stretch for _number, player, _side, _place in match)
        before = tuple((player, skills[player]) for player in players if player in skills)
        skills |= _rate_stretch(before, tuple(stretch))
        played += players
    return {player: Rated(mu, played[player]) for player, (mu, _sigma) in skills.items()}


# Rating a long season takes seconds. This function is pure, so its answers need no version, and
# after a match only the last stretch is rated again.
@lru_cache(maxsize=256)
def _rate_stretch(
    before: tuple[tuple[str, Skill], ...], matches: tuple[tuple[Any, ...], ...]
) -> dict[str, Skill]:
    skills = dict(before)
    for results in matches:
        skills |= rate_match(results, skills)
    return skills
