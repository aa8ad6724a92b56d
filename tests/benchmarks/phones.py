"""A phone as the server sees it: one kept connection, cookies, gzip."""

import gzip
import http.client
import json
import time

from tests.benchmarks import handovers
from tests.cast import FOUR


class Phone:
    def __init__(self, port, league=None):
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.headers = {"Accept-Encoding": "gzip", "Accept-Language": "ru"}
        self.league = league
        if league:
            self.headers["X-CSRFToken"] = json.loads(self.send("GET", "/api/v1/csrf"))["token"]
            session = self.reply.headers["Set-Cookie"].partition(";")[0]
            self.headers["Cookie"] = (
                f"{session}; kozel_key_{league['id']}={league['keys']['score']}"
            )

    def send(self, method, path, body=None, headers=None):
        """Leaves the `reply`, and the `seconds` that it took."""
        body = body and json.dumps(body).encode()
        began = time.perf_counter()
        self.link.request(method, path, body, self.headers | (headers or {}))
        self.reply = self.link.getresponse()
        data = self.reply.read()
        self.seconds = time.perf_counter() - began
        assert self.reply.status in (200, 201, 304), (path, self.reply.status)
        return gzip.decompress(data) if self.reply.headers["Content-Encoding"] else data

    def api(self, method, path, body=None, headers=None):
        return json.loads(self.send(method, f"/api/v1{path}", body, headers) or "null")

    def start(self, **body):
        return self.api(
            "POST",
            f"/leagues/{self.league['id']}/matches",
            {"players": FOUR, "teams": True, **body},
        )

    def hand_over(self, *matches):
        body = {"format": 1, "matches": matches}
        return handovers.stored(self.api("POST", f"/leagues/{self.league['id']}/handover", body))

    def standings(self, query=""):
        return self.api("GET", f"/leagues/{self.league['id']}/standings{query}")

    def records_page(self):
        return self.send("GET", f"/l/{self.league['id']}/records")

    def standings_page(self):
        return self.send("GET", f"/l/{self.league['id']}/standings?period=all")
