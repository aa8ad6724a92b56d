"""The child's side: take a job and its input, and answer with its result or its exception."""

import pickle
import sys
import traceback
from collections.abc import Iterator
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


def main() -> None:
    _limit_memory(int(sys.argv[1]))
    received = _received()
    try:
        job = next(received)
        answer = job(received)
    except Exception as error:
        error.add_note(traceback.format_exc())
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
