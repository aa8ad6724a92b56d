"""The parent's side: start a child, a few at a time, and end one that passes its limits."""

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
    with _turn(), _started() as child, _watched(child, seconds):
        assert child.stdin
        _send(chain([job], items, [None]), child.stdin)
        said, _errors = child.communicate()
    if child.returncode:
        raise Overrun
    answer = pickle.loads(said)
    if isinstance(answer, MemoryError):
        raise Overrun
    if isinstance(answer, Exception):
        raise answer
    return cast(Answer, answer)


@contextmanager
def _turn() -> Iterator[None]:
    if not _turns.acquire(timeout=limits.CHILD_WAIT_SECONDS):
        raise Busy(_("Other workbooks are being read or written. Try again in a minute."))
    try:
        yield
    finally:
        _turns.release()


def _started() -> subprocess.Popen[bytes]:
    # Not multiprocessing, whose child would first import the whole program that started us.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "referee.exchange.children", str(limits.CHILD_BYTES)],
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
def _watched(child: subprocess.Popen[bytes], seconds: float) -> Iterator[None]:
    deadline, over = time.monotonic() + seconds, threading.Event()

    def watch() -> None:
        with suppress(psutil.Error):
            while not over.wait(_WATCH_EVERY_SECONDS):
                if time.monotonic() > deadline or _memory_of(child) > limits.CHILD_BYTES:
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
