"""Many tables of four phones for a minute, and a wall display.

One event loop plays every phone, since six hundred threads would take the server's share of a core.
"""

import asyncio
import gzip
import json
import random
import time
from itertools import count

from tests.benchmarks import handovers
from tests.benchmarks.phones import Phone

TABLES, SECONDS, JOINING_SECONDS = 150, 60, 10
POLL_SECONDS, SAVE_SECONDS = 2, 5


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
        async with self.turn, asyncio.timeout(30):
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
    """`saves` are the seconds that each took, and `waits` those until another phone had it."""

    def __init__(self, port, league, tables=TABLES):
        self.port, self.league, self.tables = port, league, tables
        self.errors, self.saves, self.polls, self.sent, self.seen = [], [], [], {}, {}

    def run(self):
        host = Phone(self.port, self.league)
        self.headers = host.headers
        matches = []
        for table in range(self.tables):
            match = host.start(players=[f"Guest {table}.{seat}" for seat in range(4)])
            # The night is under way, so each table is at its own stage.
            for deal in range(table % 6):
                match = host.deal(match, (28, 92, 47)[deal % 3])
            matches.append(match)
        asyncio.run(self.play(matches))
        self.waits = [
            self.seen.get((line, seat), float("inf")) - sent
            for line, sent in self.sent.items()
            for seat in (1, 2, 3)
        ]
        return self

    async def play(self, matches):
        self.start = time.monotonic() + JOINING_SECONDS
        self.end = self.start + SECONDS
        jobs = [self.wall()]
        for match in matches:
            jobs += [self.score(match), *(self.follow(match, seat) for seat in range(4))]
        self.errors += filter(None, await asyncio.gather(*jobs, return_exceptions=True))

    async def ticks(self, first, seconds, end):
        """Keeps to the clock, so that a slow answer does not lighten the load."""
        for moment in count(first, seconds):
            if moment >= end:
                return
            await asyncio.sleep(moment - time.monotonic())
            yield moment

    async def score(self, match):
        """Saves as the Play tab does, and far faster than cards are played."""
        link, chance = Link(self.port, self.headers), random.Random(match["sides"][0][0])
        league = f"/api/v1/leagues/{self.league['id']}"
        first = self.start + chance.uniform(0, SAVE_SECONDS)
        async for due in self.ticks(first, SAVE_SECONDS, self.end):
            playing = match["status"] == "playing"
            points = chance.choice([28, 47, 73, 92])
            sent = handovers.next_deal(match, points) if playing else handovers.rematch(match)
            body = {"format": 1, "matches": [sent]}
            match = handovers.stored((await link.send("POST", f"{league}/handover", body))[1])
            self.saves.append(time.monotonic() - due)
            if playing:
                self.sent[match["lines"][-1]["id"]] = due
            if match["status"] == "finished":
                await link.send("GET", league)
        link.close()

    async def follow(self, match, seat):
        link, held, match_id = Link(self.port, self.headers), {}, match["id"]
        joins = self.start - random.Random(f"{match['sides']}{seat}").uniform(0, JOINING_SECONDS)
        async for due in self.ticks(joins, POLL_SECONDS, self.end + 2 * POLL_SECONDS):
            path = f"/api/v1/matches/{match_id}?at_table=1"
            tag, news = await link.send("GET", path, headers=held)
            self.polls.append(time.monotonic() - due)
            held = {"If-None-Match": tag}
            for line in news["lines"] if news else ():
                self.seen.setdefault((line["id"], seat), time.monotonic())
            if news and news["rematch"]:
                held, match_id = {}, news["rematch"]
        link.close()

    async def wall(self):
        link = Link(self.port, self.headers)
        async for _due in self.ticks(self.start, POLL_SECONDS, self.end):
            await link.send("GET", f"/l/{self.league['id']}/wall", headers={"X-Live": "1"})
        link.close()
