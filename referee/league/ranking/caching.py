"""Remembers costly answers. Keys carry a version, so losing or lacking an entry is harmless."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from referee.store.models import League

Value = TypeVar("Value")


class Memo(Generic[Value]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = compute()
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value


def results_stamp(league: League) -> Hashable:
    """Changes with any result, any player's name, and when the ratings have caught up."""
    return league.id, league.epoch, league.results_version, league.unrated_at is None
