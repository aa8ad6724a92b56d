"""Gunicorn, sized for waiting phones: `gunicorn --config python:referee.gunicorn_config`.

Gunicorn itself listens on `PORT` if that is set, and its flags overrule what is here.
"""

import os
import resource
import subprocess
import sys

# How many phones may wait in all the workers together, unless KOZEL_WAITING is set.
_ALL_WAITING = 3000
# The threads of each worker that waiting phones can never take.
_WORKING_THREADS = 20
# Open files that are not connections: the database, uploads, and pipes to child processes.
_SPARE_FILES = 200
# The settings are checked by the command in `on_starting`. Checking them here would load Flask and
# SQLAlchemy into gunicorn's own process, which costs 30 MB.
_GIVEN = dict(os.environ)


def _raise_limit_on_files(wanted: int) -> int:
    """Returns how many of the wanted files a worker may then open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files


def _wanted_waiting(workers: int) -> int:
    chosen = _GIVEN.get("KOZEL_WAITING", "").strip()
    return int(chosen) if chosen.isdecimal() else _ALL_WAITING // workers


def on_starting(_arbiter: object) -> None:
    """Migrates first, since a worker that took long over it would be killed as hung."""
    if status := subprocess.call([sys.executable, "-m", "referee", "migrate"], env=_GIVEN):
        sys.exit(status)


wsgi_app = "referee:create_app()"
workers = max(int(os.environ.get("WEB_CONCURRENCY", 2)), 1)

# A waiting phone takes a thread and a connection, and may keep a second connection for its saves.
_wanted = _wanted_waiting(workers)
_files = _raise_limit_on_files(2 * max(_wanted, 1000) + _SPARE_FILES)
worker_connections = max(_files - _SPARE_FILES, _files // 2)
_waiting = min(_wanted, worker_connections // 2)
if _waiting < _wanted:
    print(f"The limit on open files lets only {_waiting} wait in each worker.", file=sys.stderr)
threads = _waiting + _WORKING_THREADS
raw_env = [f"KOZEL_WAITING={_waiting}"]

# Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
keepalive = 75
# A worker reads the whole database as it starts.
timeout = 120
# Docker kills a container ten seconds after asking it to stop.
graceful_timeout = 5
# The app decides whose forwarded headers to believe.
forwarded_allow_ips = ""
control_socket_disable = True
