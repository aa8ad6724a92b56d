"""How many connections and waiting phones `kozel serve` has room for."""

import os
import sys
from contextlib import suppress

import click

from referee.text.languages import _

# Browsers hold several connections each, and waitress stalls once it has this many.
# Windows can watch no more than 512 sockets.
CONNECTIONS = 500 if os.name == "nt" else 1000
# Open files that are not connections: the database, uploads, and pipes to child processes.
SPARE_FILES = 96


def make_room_for_connections() -> int:
    """Raise the limit on open files, which is 256 on macOS, and return how many connections fit."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    # A connection may spill a large request or answer to a file of its own.
    wanted = 2 * CONNECTIONS + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, most = (wanted if each == resource.RLIM_INFINITY else each for each in (soft, hard))
    if files < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most), hard))
            files = min(wanted, most)
    fit = min(CONNECTIONS, max(files - SPARE_FILES, files // 2))
    if fit < CONNECTIONS:
        click.echo(
            _(
                "The limit on open files (ulimit -n) lets in only this many connections "
                "at once: %(connections)s.",
                connections=fit,
            )
        )
    return fit
