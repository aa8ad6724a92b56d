"""Servers that a test can switch off and on again at one address."""

import json
import socket
import threading
from contextlib import suppress
from io import BytesIO

from flask import Flask
from werkzeug.exceptions import NotFound
from werkzeug.middleware.shared_data import SharedDataMiddleware
from werkzeug.serving import ThreadedWSGIServer


class _Server(ThreadedWSGIServer):
    """Hangs up on open connections when it stops, as a process that ends would."""

    daemon_threads = False

    def __init__(self, port, app):
        self.connections = []
        super().__init__("127.0.0.1", port, app)

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def server_close(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


class Host:
    """Serves a WSGI app, and notes each hand-over.

    `before_answer` is called once a hand-over is stored. If it returns true, the answer is lost.
    """

    def __init__(self, app, port=0):
        self.app = app
        self.port = port
        self.thread = None
        self.handovers = []
        self.before_answer = lambda: False
        self.on()

    def address(self, name="kozel.test"):
        return f"http://{name}:{self.port}"

    def on(self):
        self._let_phones_wait(20)
        self.server = _Server(self.port, self._serve)
        self.port = self.server.port
        self.thread = threading.Thread(target=self.server.serve_forever, args=(0.02,))
        self.thread.start()

    def off(self):
        if self.thread:
            self._let_phones_wait(0)
            self.server.shutdown()
            self.thread.join()
            self.thread = None

    def _let_phones_wait(self, places):
        if isinstance(self.app, Flask):
            self.app.extensions["waiting"].places = places

    def _serve(self, environ, start_response):
        if not environ["PATH_INFO"].endswith("/handover"):
            return self.app(environ, start_response)
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        self.handovers.append(json.loads(body))
        answer = self.app(environ | {"wsgi.input": BytesIO(body)}, start_response)
        # Cut short after its headers, since Chromium would itself repeat one that never began.
        return [b""] if self.before_answer() else answer


def static_host(folder):
    """Serves a folder under /games/kozel/, which is its `start_page`."""
    files = SharedDataMiddleware(NotFound(), {"/games/kozel": str(folder)}, cache=False)

    def serve(environ, start_response):
        path = environ["PATH_INFO"]
        index = "index.html" if path.endswith("/") else ""
        return files(environ | {"PATH_INFO": path + index}, start_response)

    host = Host(serve)
    host.start_page = f"{host.address('localhost')}/games/kozel/"
    return host
