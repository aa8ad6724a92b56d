"""What compose.yaml starts, on loopback: gunicorn as the image runs it, behind a real Caddy."""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.servers import Server, free_port, wait_for

PROJECT = Path(__file__).parents[2]
_ON_LOOPBACK = """
local_certs
skip_install_trust
default_bind 127.0.0.1
http_port {http}
https_port {https}
"""


class ImagesGunicorn(Server):
    def command(self):
        dockerfile = (PROJECT / "Dockerfile").read_text()
        command = json.loads(re.search(r"^CMD (.*)", dockerfile, re.MULTILINE)[1])
        return [sys.executable, "-m", *command, "--bind", f"127.0.0.1:{self.port}"]


class Caddy:
    """Serves kozel.test with the real Caddyfile, and a certificate of its own making."""

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "caddy.log"
        self.port, self.http_port, self.app_port = free_port(), free_port(), free_port()
        self.domain = f"kozel.test:{self.port}"

    @contextmanager
    def running(self):
        environ = os.environ | {
            "CADDY_OPTIONS": _ON_LOOPBACK.format(http=self.http_port, https=self.port),
            "KOZEL_DOMAIN": self.domain,
            "KOZEL_UPSTREAM": f"127.0.0.1:{self.app_port}",
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder),
        }
        command = ["caddy", "run", "--config", PROJECT / "deploy" / "Caddyfile"]
        with (
            self.log.open("w") as log,
            subprocess.Popen(command, stdout=log, stderr=log, env=environ) as process,
        ):
            try:
                wait_for(lambda: process.poll() is not None or self._has_certificate())
                assert process.poll() is None, self.log.read_text()
                yield self
            finally:
                process.terminate()

    def _has_certificate(self):
        with suppress(OSError), self.connect():
            return True
        return False

    def connect(self, source="127.0.0.1"):
        tls = ssl.create_default_context(
            cafile=self.folder / "caddy/pki/authorities/local/root.crt"
        )
        with socket.create_connection(("127.0.0.1", self.port), 90, (source, 0)) as plain:
            return tls.wrap_socket(plain, server_hostname="kozel.test")

    def ask(self, method, path, body=None, headers=None, source="127.0.0.1"):
        """One request on a connection of its own: the status, the headers and the text."""
        with closing(HTTPConnection(self.domain)) as link:
            link.sock = self.connect(source)
            # A refusal may come before the whole body has gone.
            with suppress(OSError):
                link.request(method, path, body, headers or {})
            reply = link.getresponse()
            return reply.status, reply.headers, reply.read().decode()

    def app(self, **variables):
        environ = os.environ | {
            "KOZEL_PUBLIC_URL": f"https://{self.domain}",
            "KOZEL_TRUSTED_PROXY": "127.0.0.1",
            "KOZEL_OPEN_SIGNUP": "1",
        }
        return ImagesGunicorn(self.folder / "app.log", self.app_port, environ | variables)
