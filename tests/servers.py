"""Real servers on loopback."""

import http.client
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

# The pause keeps the save in hand while a server that survives the signal acts on it.
_SIGNALLING = """
import os, time, flask, sqlalchemy.event, sqlalchemy.orm
from referee.cli import main

@sqlalchemy.event.listens_for(sqlalchemy.orm.Session, "{event}")
def send_signal(session):
    if flask.has_request_context() and flask.request.method == "POST":
        session.flush()
        os.kill(os.getpid(), {signal:d})
        time.sleep(0.3)

main()
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def answers(port):
    with (
        suppress(OSError),
        closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as link,
    ):
        link.request("GET", "/health")
        return link.getresponse().read()
    return None


class Server:
    """`kozel serve` in a process of its own, on the data that the environment names."""

    def __init__(self, log, port=None, environ=None):
        self.log = log
        self.port = port or free_port()
        self.environ = environ

    def command(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        return [sys.executable, "-m", "referee", "serve", *options]

    def start(self):
        # The usual hundreds of threads for waiting phones take seconds to start on a busy machine.
        environ = self.environ or {"KOZEL_WAITING": "20", **os.environ}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, env=environ)
        wait_for(lambda: self.process.poll() is not None or answers(self.port))
        assert self.process.poll() is None, self.said
        return self

    @property
    def said(self):
        return self.log.read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.wait(30)


class Signalled(Server):
    """Sends itself a signal in the middle of a save: at one of the session's events."""

    def __init__(self, log, signal, event, port=None):
        super().__init__(log, port)
        self.script = _SIGNALLING.format(signal=signal, event=event)

    def command(self):
        python, _m, _referee, *serve = super().command()
        return [python, "-c", self.script, *serve]


class Gunicorn(Server):
    def command(self):
        options = ["--bind", f"127.0.0.1:{self.port}", "--workers", "3", "--threads", "4"]
        return [
            sys.executable,
            "-m",
            "gunicorn",
            *options,
            "--access-logfile",
            "-",
            "referee:create_app()",
        ]


def ask(port, method, path, body=None, headers=None, tls=None, source="127.0.0.1"):
    """One request on a connection of its own: the status, the headers and the text."""
    options = {"timeout": 30, "source_address": (source, 0)}
    if tls:
        link = http.client.HTTPSConnection("127.0.0.1", port, context=tls, **options)
    else:
        link = http.client.HTTPConnection("127.0.0.1", port, **options)
    with closing(link):
        link.request(method, path, body, headers or {})
        reply = link.getresponse()
        return reply.status, reply.headers, reply.read().decode()


@contextmanager
def crowd(send, club, match, phones=4):
    """Asks from several phones to wait for a match, at a server with fewer places than that.

    It goes on once one has been turned away, which shows that another is waiting. It gives a
    function that returns all the answers.
    """
    headers = {
        "Authorization": f"Bearer {club.keys['view']}",
        "If-None-Match": f'W/"{match["epoch"]}-{match["version"]}"',
        "Prefer": "wait=25",
    }
    path = f"/api/v1/matches/{match['id']}"
    with ThreadPoolExecutor(phones) as threads:
        asked = [threads.submit(send, "GET", path, None, headers) for _phone in range(phones)]
        wait_for(lambda: any(each.done() for each in asked))
        yield lambda: [each.result() for each in asked]
