"""Imports and exports take turns, which bounds their child processes and leaves the tables room."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import Literal, get_args

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Busy

# Each has a queue of its own, so that a match's export does not wait for a league's.
Work = Literal["import", "export", "large export"]

_places = BoundedSemaphore(limits.FILE_REQUESTS)
_turns = {work: BoundedSemaphore() for work in get_args(Work)}


@contextmanager
def turn(work: Work) -> Iterator[None]:
    """Wait a little for a turn, if there is a place to wait in. Otherwise refuse as busy."""
    with _held(_places, 0), _held(_turns[work], limits.TURN_WAIT_SECONDS):
        yield


@contextmanager
def _held(semaphore: BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise Busy(_("Other files are being imported or exported. Try again in a minute."))
    try:
        yield
    finally:
        semaphore.release()
