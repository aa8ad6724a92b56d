"""Waitress, fitted to a laptop that hundreds of phones poll."""

import ctypes
import gc
import os
import platform
import socket
import sys
import time
from contextlib import suppress
from typing import Any, cast

import click
from flask import Flask
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from referee.league.club import limits
from referee.text.languages import _

THREADS = 8
# Browsers hold several connections each, and waitress stalls once it has this many.
# Windows can watch no more than 512 sockets.
CONNECTIONS = 500 if os.name == "nt" else 1000
# Open files that are not connections: the database, uploads, and pipes to child processes.
SPARE_FILES = 96
# Waitress goes through every connection each time that it wakes. With many, it rests in between,
# so that it wakes for a batch of requests and not for each.
_FEW, _REST_SECONDS_EACH = 100, 20e-6
_M_ARENA_MAX = -8


class Server:
    def __init__(self, app: Flask, listener: socket.socket, host: str) -> None:
        _share_one_heap()
        self._connections: dict[int, Any] = {}
        server = create_server(
            app,
            map=self._connections,
            sockets=[listener],
            threads=THREADS,
            connection_limit=_make_room_for_connections(),
            channel_timeout=30,
            # Above the app's own limit, so that the app words the refusal.
            max_request_body_size=limits.UPLOAD_BYTES * 2,
            ident="kozel",
            server_name=host,
            # The app decides whom to believe, alike under every server.
            clear_untrusted_proxy_headers=False,
        )
        # One socket gives one server.
        self._waitress = cast(BaseWSGIServer, server)

    def run(self) -> None:
        """Serves until the process is told to stop, then finishes the requests in hand."""
        # Collect garbage less often, and never among all that was imported.
        gc.freeze()
        gc.set_threshold(10_000)
        with suppress(SystemExit, KeyboardInterrupt):
            while True:
                wasyncore.loop(timeout=1, use_poll=True, map=self._connections, count=1)
                self._accept_all()
                if len(self._connections) > _FEW:
                    time.sleep(len(self._connections) * _REST_SECONDS_EACH)
        self._waitress.task_dispatcher.shutdown()

    def _accept_all(self) -> None:
        """Waitress accepts one phone a round, yet hangs up after a 304, so most polls connect."""
        known = 0
        while known < len(self._connections) and self._waitress.readable():
            known = len(self._connections)
            self._waitress.handle_accept()


def _share_one_heap() -> None:
    """Glibc gives each thread a heap of its own. Python's threads take turns, and need only one."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _make_room_for_connections() -> int:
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
