"""The child's side: take a job and its input, and answer with its result or its exception."""

import pickle
import sys
import traceback
from collections.abc import Generator, Iterator
from typing import Any


def _received() -> Iterator[Any]:
    while (item := pickle.load(sys.stdin.buffer)) is not None:
        yield item


def _limit_memory(most: int) -> None:
    # macOS refuses this limit and Windows lacks it. There the parent's watch is the only one.
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if hard == resource.RLIM_INFINITY or most < hard:
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
        # Running out aborts the process, which is no cause for a core file.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _send(answer: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(answer))
    sys.stdout.buffer.flush()


def main() -> None:
    _limit_memory(int(sys.argv[1]))
    received = _received()
    try:
        job = next(received)
        answer = job(received)
        for part in answer if isinstance(answer, Generator) else [answer]:
            _send(part)
    except Exception as error:
        error.add_note(traceback.format_exc())
        _send(error)


if __name__ == "__main__":
    main()
