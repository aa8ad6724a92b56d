"""A hall of tables with four phones each, which wait for changes as the Play tab does.

One event loop plays every phone, since a thread for each would take the server's share of a core.
"""

import asyncio
import gzip
import json
import random
import time
from itertools import count

from tests.benchmarks import handovers
from tests.benchmarks.phones import Phone

SECONDS, JOINING_SECONDS = 120, 25
DEAL_SECONDS, POLL_SECONDS = 120, 2
# A table starts its rematch this long after the last deal.
SHUFFLING_SECONDS = 20
# A league has at most 2,000 players, so the last tables of a large hall share names with others.
_GUESTS = 1921


class Link:
    """One kept connection, with a browser's cookies."""

    def __init__(self, port, headers):
        self.port, self.headers, self.streams = port, dict(headers), None
        self.cookies = dict(each.split("=", 1) for each in self.headers.pop("Cookie").split("; "))
        self.turn = asyncio.Lock()

    async def send(self, method, path, body=None, headers=None):
        """The answer's tag, and its content unless it is a 304."""
        data = json.dumps(body).encode() if body else b""
        cookie = "; ".join(map("=".join, self.cookies.items()))
        own = {"Host": "kozel.test", "Content-Length": len(data), "Cookie": cookie}
        head = [
            f"{name}: {value}" for name, value in (self.headers | own | (headers or {})).items()
        ]
        request = "\r\n".join([f"{method} {path} HTTP/1.1", *head, "", ""]).encode() + data
        async with self.turn, asyncio.timeout(31):
            self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write(request)
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            fields = [
                (name.lower(), value) for line in lines for name, value in [line.split(": ", 1)]
            ]
            reply = dict(fields)
            data = await reader.readexactly(int(reply.get("content-length", 0)))
            if reply.get("connection") == "close":
                self.close()
        assert status.split()[1] in ("200", "304"), (path, status)
        set_cookies = (value.split(";")[0] for name, value in fields if name == "set-cookie")
        self.cookies.update(each.split("=", 1) for each in set_cookies)
        data = gzip.decompress(data) if "content-encoding" in reply else data
        is_json = data and "json" in reply["content-type"]
        return reply.get("etag"), json.loads(data) if is_json else data

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Night:
    """`saves` are the seconds that each took, and `delays` those until another phone had a deal."""

    def __init__(self, port, league, tables):
        self.port, self.league, self.tables = port, league, tables
        self.league_path = f"/api/v1/leagues/{league['id']}"
        self.errors, self.saves, self.sent, self.seen = [], [], {}, {}

    def run(self):
        host = Phone(self.port, self.league)
        self.headers = host.headers
        matches = []
        for table in range(self.tables):
            match = host.start(
                players=[f"Guest {(4 * table + seat) % _GUESTS}" for seat in range(4)]
            )
            # The night is under way, so each table is at its own stage. One in six is at 0 : 10.
            matches.append(host.hand_over(handovers.next_deal(match, 73, times=table % 6)))
        host.link.close()
        asyncio.run(self.play(matches))
        self.delays = [
            self.seen.get((line, seat), float("inf")) - sent
            for line, sent in self.sent.items()
            for seat in (1, 2, 3)
        ]
        return self

    async def play(self, matches):
        self.start = time.monotonic() + JOINING_SECONDS
        self.end = self.start + SECONDS
        phones = [self.follow(*table, seat) for table in enumerate(matches) for seat in range(4)]
        following = [asyncio.create_task(phone) for phone in phones]
        scored = await asyncio.gather(*map(self.score, count(), matches), return_exceptions=True)
        await asyncio.sleep(2 * POLL_SECONDS)
        self.errors += filter(None, scored)
        self.errors += [task.exception() for task in following if task.done()]
        for task in following:
            task.cancel()

    async def score(self, table, match):
        """Saves a deal by hand-over, and after the last one the rematch."""
        link, chance = Link(self.port, self.headers), random.Random(table)
        for due in count(self.start + chance.uniform(0, DEAL_SECONDS), DEAL_SECONDS):
            if due >= self.end:
                return
            sent = handovers.next_deal(match, chance.choice([47, 73, 92, 92]))
            self.sent[sent["lines"][-1]["id"]] = due
            match = await self.save(link, sent, due)
            if match["status"] == "finished" and due + SHUFFLING_SECONDS < self.end:
                match = await self.save(link, handovers.rematch(match), due + SHUFFLING_SECONDS)

    async def save(self, link, sent, due):
        """A save is timed from when it was due, so that a slow server cannot lighten the load."""
        await asyncio.sleep(due - time.monotonic())
        body = {"format": 1, "matches": [sent]}
        _tag, answer = await link.send("POST", f"{self.league_path}/handover", body)
        self.saves.append(time.monotonic() - due)
        match = handovers.stored(answer)
        if match["status"] == "finished":
            await link.send("GET", self.league_path)
        link.close()
        return match

    async def follow(self, table, match, seat):
        link, tag, match_id = Link(self.port, self.headers), "", match["id"]
        chance = random.Random(f"{table}.{seat}")
        await asyncio.sleep(chance.uniform(0, JOINING_SECONDS - 5))
        while True:
            began, path = time.monotonic(), f"/api/v1/matches/{match_id}?at_table=1"
            tag, news = await link.send(
                "GET", path, None, {"If-None-Match": tag, "Prefer": "wait=25"}
            )
            for line in news["lines"] if news else ():
                self.seen.setdefault((line["id"], seat), time.monotonic())
            if news and news["rematch"]:
                tag, match_id = "", news["rematch"]
            elif news and news["status"] == "finished":
                await link.send("GET", self.league_path)
            if not news:
                await asyncio.sleep(began + POLL_SECONDS - time.monotonic())
