"""The child's side: run the job that the parent sends, and send back what comes of it."""

import pickle
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from referee.text import languages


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


def _send(kind: str, content: object) -> None:
    # Pickled first, so that running out of memory cannot leave half of it in the pipe.
    sys.stdout.buffer.write(pickle.dumps((kind, content)))
    sys.stdout.buffer.flush()


def main() -> None:
    _limit_memory(int(sys.argv[1]))
    received = _received()
    try:
        languages.current.set(next(received))
        job = next(received)
        for answer in job(received, lambda *progress: _send("progress", progress)) or ():
            _send("answer", answer)
    except Exception as error:
        error.add_note(traceback.format_exc())
        _send("error", error)


if __name__ == "__main__":
    main()
