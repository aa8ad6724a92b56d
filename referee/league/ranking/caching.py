"""The one way in which standings, careers and ratings are read."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Condition
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from referee.league.club.clock import Period
from referee.league.ranking import ratings
from referee.store.models import League

Question = ParamSpec("Question")
Answer = TypeVar("Answer")
Reader = Callable[Concatenate[League, Question], Answer]


def reads_results(
    size: int, weigh: Callable[[Any], int] | None = None
) -> Callable[[Reader[Question, Answer]], Reader[Question, Answer]]:
    """Makes a function refresh the ratings first, and remember `size` answers, or that weight.

    Those who ask while it is being worked out wait for that answer.
    Refreshing commits, so such a function is never called inside a write.
    """

    def decorate(read: Reader[Question, Answer]) -> Reader[Question, Answer]:
        remembered = cached(LRUCache(size, weigh), _key, condition=Condition())(read)

        @wraps(read)
        def fresh(league: League, /, *question: Question.args, **named: Question.kwargs) -> Answer:
            ratings.refresh(league)
            return remembered(league, *question, **named)

        return fresh

    return decorate


def _key(league: League, *question: Hashable, **named: Hashable) -> Hashable:
    """A key that changes with any result or name, the zone, and once the ratings catch up."""
    results = league.epoch, league.results_version, league.unrated_at is None
    return league.id, results, league.timezone, question, tuple(named.items())


def settled_key(league: League, period: Period, *question: Hashable) -> Hashable:
    """A key for a period's results that outlasts any change to later ones."""
    if league.settled_at is None or period.end > league.settled_at:
        return _key(league, period, *question)
    rated = league.unrated_at is None or league.unrated_at >= period.end
    return league.id, league.epoch, league.settled_version, rated, period, question
