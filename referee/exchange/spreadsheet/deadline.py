"""The time allowed for making sense of a sheet. Odd cells can take a hundred times the usual."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

from referee.exchange.spreadsheet.numbering import too_much
from referee.league.club import limits

# In the processor's time, so that a busy machine refuses no more than an idle one.
_deadline = ContextVar("deadline", default=math.inf)


@contextmanager
def limited_time() -> Iterator[None]:
    before = _deadline.set(thread_time() + limits.SHEET_SECONDS)
    try:
        yield
    finally:
        _deadline.reset(before)


def check_time() -> None:
    if thread_time() > _deadline.get():
        raise too_much()
