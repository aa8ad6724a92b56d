"""The parent's side: start a child, a few at a time, and end one that passes its limits."""

import io
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import IO, Any, TypeVar, cast

import psutil

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Busy

Answer = TypeVar("Answer")

_WATCH_EVERY_SECONDS = 0.05
_turns = threading.BoundedSemaphore(limits.CHILDREN)


class Overrun(Exception):
    """The child ran out of time or memory."""


def run_in_child(
    job: Callable[[Iterator[Any]], Answer], seconds: float, items: Iterable[object] = ()
) -> Answer:
    """Return `job(items)` from a new process, or raise what it raised.

    The items are sent as they are made. None of them may be None, which marks their end.
    """
    (answer,) = _answers(job, seconds, limits.CHILD_BYTES, items)
    return cast(Answer, answer)


def yielded_in_child(
    job: Callable[[Iterator[Any]], Iterator[Answer]],
    seconds: float,
    memory: int,
    items: Iterable[object],
) -> Iterator[Answer]:
    """The same for a generator. What it yielded comes first, even if it then overran."""
    return _answers(job, seconds, memory, items)


def _answers(job: object, seconds: float, memory: int, items: Iterable[object]) -> Iterator[Any]:
    with _turn(), _started(memory) as child, _watched(child, seconds, memory):
        assert child.stdin
        _send(chain([job], items, [None]), child.stdin)
        said = io.BytesIO(child.communicate()[0])
    while True:
        try:
            answer = pickle.load(said)
        # A child that was ended may have sent half of an answer.
        except (EOFError, pickle.UnpicklingError):
            break
        if isinstance(answer, Exception):
            raise Overrun if isinstance(answer, MemoryError) else answer
        yield answer
    if child.returncode:
        raise Overrun


@contextmanager
def _turn() -> Iterator[None]:
    if not _turns.acquire(timeout=limits.CHILD_WAIT_SECONDS):
        raise Busy(_("Other workbooks are being read or written. Try again in a minute."))
    try:
        yield
    finally:
        _turns.release()


def _started(memory: int) -> subprocess.Popen[bytes]:
    # Not multiprocessing, whose child would first import the whole program that started us.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "referee.exchange.children", str(memory)],
        env={
            **os.environ,
            # Our own path, so that the child runs the same copy of the package.
            "PYTHONPATH": os.pathsep.join(sys.path),
            # A backtrace takes calamine a second, and nobody would read it.
            "RUST_BACKTRACE": "0",
        },
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _send(items: Iterable[object], pipe: IO[bytes]) -> None:
    for item in items:
        try:
            pickle.dump(item, pipe)
            pipe.flush()
        except OSError:
            # The child has ended, and its answer or its status says why.
            return


@contextmanager
def _watched(child: subprocess.Popen[bytes], seconds: float, memory: int) -> Iterator[None]:
    deadline, over = time.monotonic() + seconds, threading.Event()

    def watch() -> None:
        with suppress(psutil.Error):
            while not over.wait(_WATCH_EVERY_SECONDS):
                if time.monotonic() > deadline or _memory_of(child) > memory:
                    child.kill()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()
        child.kill()


def _memory_of(child: subprocess.Popen[bytes]) -> int:
    process = psutil.Process(child.pid)
    # On Windows a virtual environment's python.exe only starts the real one.
    family = [process, *process.children()] if os.name == "nt" else [process]
    return sum(member.memory_info().rss for member in family)
