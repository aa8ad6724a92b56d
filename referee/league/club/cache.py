"""The one cache for what is read from a league.

Its key has the league's version, which every write raises, so an answer cannot go stale.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Condition
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache, cached

from referee.league.club import clock
from referee.store.columns import now
from referee.store.database import is_writing
from referee.store.models import League

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

_ANSWERS = 64


def cached_answer(league: League, question: Hashable, read: Callable[[], Answer]) -> Answer:
    """Returns `read()`, or what it gave for this question at this version and on this evening.

    The answer is shared between requests, so it must hold no model, and must not be changed.
    """
    if is_writing():
        # The version rises only at the commit, and the write may yet be rolled back.
        return read()
    evening = clock.evening_of(now(), league.zone)
    answer: Answer = _read_once((league.id, league.epoch, league.version, evening, question), read)
    return answer


def cached_by_version(
    read: Callable[Concatenate[League, Question], Answer],
) -> Callable[Concatenate[League, Question], Answer]:
    """Caches a function of a league, with its other arguments as the question."""

    @wraps(read)
    def answer(league: League, /, *arguments: Question.args, **named: Question.kwargs) -> Answer:
        question = read, arguments, tuple(named.items())
        return cached_answer(league, question, lambda: read(league, *arguments, **named))

    return answer


# With a condition, those who ask while an answer is being read wait for it.
@cached(LRUCache(_ANSWERS), lambda key, _read: key, condition=Condition())
def _read_once(_key: Hashable, read: Callable[[], Any]) -> Any:
    return read()
