"""Imports and exports take turns, which bounds their child processes and leaves the tables room."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from threading import BoundedSemaphore, Lock
from typing import Literal, get_args

from cachetools import TTLCache

from referee.league.club import limits
from referee.store.models import League
from referee.text.languages import _
from referee.text.refusals import Busy

# Each has a queue of its own, so that a match's export does not wait for a league's.
Work = Literal["import", "export", "large export"]

_places = BoundedSemaphore(limits.FILE_REQUESTS)
_turns = {work: BoundedSemaphore() for work in get_args(Work)}
# One place is always left for the host's own leagues.
_strangers_places = BoundedSemaphore(limits.FILE_REQUESTS - 1)
_ALLOWED_SECONDS, _PERIOD_SECONDS = limits.STRANGERS_TURN_SECONDS


@dataclass
class _Share:
    place: BoundedSemaphore = field(default_factory=BoundedSemaphore)
    seconds: float = 0


# By league. A share is forgotten when its period is over.
_shares: TTLCache[str, _Share] = TTLCache(10_000, _PERIOD_SECONDS)
_shares_lock = Lock()


@contextmanager
def turn(league: League, work: Work) -> Iterator[None]:
    """Wait a little for a turn, if there is a place to wait in. Otherwise refuse as busy."""
    with (
        _strangers_share(league.id) if league.stranger else nullcontext(),
        _held(_places, 0),
        _held(_turns[work], limits.TURN_WAIT_SECONDS),
    ):
        yield


@contextmanager
def _strangers_share(league_id: str) -> Iterator[None]:
    """A stranger's league has one file in hand at a time, and only so many seconds in a while."""
    with _shares_lock:
        share = _shares.setdefault(league_id, _Share())
    if share.seconds > _ALLOWED_SECONDS:
        message = _("This league has worked with many files just now. Try again in ten minutes.")
        raise Busy(message)
    with _held(share.place, 0), _held(_strangers_places, 0):
        began = time.monotonic()
        try:
            yield
        finally:
            share.seconds += time.monotonic() - began


@contextmanager
def _held(semaphore: BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise Busy(_("Other files are being imported or exported. Try again in a minute."))
    try:
        yield
    finally:
        semaphore.release()
