"""Real servers on loopback."""

import http.client
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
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
        link.request("GET", "/rules")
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
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, env=self.environ
            )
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
