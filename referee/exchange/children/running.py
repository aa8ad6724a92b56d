"""The parent's side: start a child, and end it if it passes its limits."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import IO, Any

import psutil

from referee.text import languages

# A job takes the items that its parent sends, and a function by which to tell of its progress.
# It returns its answers. The job, the items and the answers all travel as pickles.
Tell = Callable[..., None]
Job = Callable[[Iterator[Any], Tell], Iterable[Any] | None]

_WATCH_EVERY_SECONDS = 0.05


class Overrun(Exception):
    """The child ran out of time or memory."""


def _untold(*_progress: object) -> None:
    pass


def run(
    job: Job, seconds: float, memory: int, items: Iterable[object] = (), tell: Tell = _untold
) -> None:
    """As `answers_of`, for a job that has no answers."""
    list(answers_of(job, seconds, memory, items, tell))


def answers_of(
    job: Job, seconds: float, memory: int, items: Iterable[object] = (), tell: Tell = _untold
) -> Iterator[Any]:
    """Run the job in a new process. Yield its answers as they come, then raise what it raised.

    The job speaks the caller's language.
    `seconds` are the processor's, so that a busy machine refuses no more than an idle one.
    The items are all sent before any answer is read. None of them may be None, which ends them.
    """
    with _started(memory) as child, _watched(child, seconds, memory):
        assert child.stdin
        assert child.stdout
        _send(chain([languages.current.get(), job], items, [None]), child.stdin)
        for kind, content in _received(child.stdout):
            if kind == "answer":
                yield content
            elif kind == "progress":
                tell(*content)
            else:
                raise Overrun if isinstance(content, MemoryError) else content
        if child.wait():
            raise Overrun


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
    try:
        for item in items:
            try:
                pickle.dump(item, pipe)
                pipe.flush()
            except OSError:
                # The child has ended, and its answer or its status says why.
                return
    finally:
        with suppress(OSError):
            pipe.close()


def _received(pipe: IO[bytes]) -> Iterator[Any]:
    # A child that was ended may have sent half of a pickle.
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


@contextmanager
def _watched(child: subprocess.Popen[bytes], seconds: float, memory: int) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        with suppress(psutil.Error):
            while not done.wait(_WATCH_EVERY_SECONDS):
                if _is_past(psutil.Process(child.pid), seconds, memory):
                    child.kill()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        child.kill()


def _is_past(process: psutil.Process, seconds: float, memory: int) -> bool:
    # On Windows a virtual environment's python.exe only starts the real one.
    family = [process, *process.children()] if os.name == "nt" else [process]
    used = sum(own.cpu_times().user + own.cpu_times().system for own in family)
    return used > seconds or sum(own.memory_info().rss for own in family) > memory
