"""Fifty tables of four phones for a minute, and a wall display."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.phones import Phone

TABLES, SECONDS = 50, 60
POLL_SECONDS, DEAL_SECONDS = 2, 6


class Night:
    def __init__(self, port, league):
        self.port, self.league = port, league
        self.errors, self.saved, self.seen = [], {}, {}

    def run(self):
        """The number of saves, the errors, and the longest wait for a save on another phone."""
        host = Phone(self.port, self.league)
        tables = [
            host.start(players=[f"Guest {table}.{seat}" for seat in range(4)])
            for table in range(TABLES)
        ]
        self.end = time.monotonic() + SECONDS
        with ThreadPoolExecutor(4 * TABLES + 1) as pool:
            jobs = [pool.submit(self.phone, match, seat) for match in tables for seat in range(4)]
            jobs.append(pool.submit(self.wall))
        self.errors += filter(None, (job.exception() for job in jobs))
        delays = [
            self.seen.get((line, seat), float("inf")) - sent
            for line, sent in self.saved.items()
            for seat in (1, 2, 3)
        ]
        return len(self.saved), self.errors, max(delays)

    def ticks(self, chance):
        time.sleep(chance.uniform(0, POLL_SECONDS))
        while (began := time.monotonic()) < self.end:
            yield began
            time.sleep(max(began + POLL_SECONDS - time.monotonic(), 0.2))

    def phone(self, match, seat):
        """Seat 0 keeps score, far faster than cards are played. All four poll."""
        chance = random.Random(f"{match['id']}{seat}")
        phone, tag, next_deal = (
            None,
            {},
            time.monotonic() + chance.uniform(POLL_SECONDS, DEAL_SECONDS + POLL_SECONDS),
        )
        for now in self.ticks(chance):
            if phone is None:
                phone = Phone(self.port, self.league)
                phone.send("GET", match["url"])
            if news := phone.api("GET", f"/matches/{match['id']}", headers=tag):
                match, tag = news, {"If-None-Match": phone.reply.headers["ETag"]}
                for line in match["lines"]:
                    self.seen.setdefault((line["id"], seat), time.monotonic())
            if (
                seat == 0
                and match["status"] == "playing"
                and next_deal < now < self.end - 2 * POLL_SECONDS
            ):
                time.sleep(chance.uniform(0, POLL_SECONDS / 2))
                sent, next_deal = time.monotonic(), now + DEAL_SECONDS - 1
                match = phone.deal(match, chance.choice([28, 47, 73, 92]))
                self.saved[match["lines"][-1]["id"]] = sent

    def wall(self):
        phone = Phone(self.port, self.league)
        for _now in self.ticks(random.Random(0)):
            phone.send("GET", f"/l/{self.league['id']}/wall", headers={"X-Live": "1"})
