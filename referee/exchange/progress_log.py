"""Progress as lines in a file, which any process can add to or read."""

import json
from contextlib import suppress
from pathlib import Path

from referee.league.bulk import Progress, no_progress


def step(path: Path | None, label: str) -> Progress:
    """Return what to tell of the step with this label. With no `path`, nobody is asking."""
    if path is None:
        return no_progress

    def tell(done: int, total: int) -> None:
        with path.open("a", encoding="ascii") as log:
            print(json.dumps({"label": label, "done": done, "total": total}), file=log)

    return tell


def latest(path: Path) -> object:
    lines = []
    with suppress(FileNotFoundError):
        # What follows the last line's end is still being written.
        lines = path.read_bytes().split(b"\n")[:-1]
    return json.loads(lines[-1]) if lines else None
