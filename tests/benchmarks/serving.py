"""The server's costs beside a bare app's, in one run. Exits non-zero if a limit is passed."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks import handovers
from tests.benchmarks.club_night import Night
from tests.benchmarks.phones import Phone
from tests.servers import Server

ROUNDS = 60


class Bare(Server):
    def command(self):
        return [
            sys.executable,
            "-m",
            "tests.benchmarks.bare",
            str(self.port),
            f"{self.log}.sqlite3",
        ]


def serve_demo(stack, folder, matches):
    environ = {name: value for name, value in os.environ.items() if not name.startswith("KOZEL_")}
    environ["KOZEL_DATA"] = str(folder / str(matches))
    demo = [sys.executable, "-m", "referee", "demo", "--matches", str(matches), "--json"]
    began = time.perf_counter()
    league = json.loads(subprocess.check_output(demo, env=environ, stderr=subprocess.DEVNULL))
    print(f"The demo made {matches:,} matches in {time.perf_counter() - began:.0f} s.")
    return stack.enter_context(Server(folder / f"{matches}.log", environ=environ)), league


def one_round(costs, bare, big, small):
    """Short runs of each request in turn: each is warm, and all drift with the machine together."""

    def run(name, phone, request, times=6):
        for _time in range(times):
            request()
            costs[name].append(phone.seconds)

    def play(name, phone, sheet, times):
        run(name, phone, lambda: sheet.append(phone.deal(sheet[-1], 73)), times)

    def hand(sheet, times):
        def deal():
            sheet.append(big.hand_over(handovers.next_deal(sheet[-1], 73)))

        run("hand-over", big, deal, times)

    here, there = [big.start()], [small.start()]
    run("commit", bare, lambda: bare.send("POST", "/commit"))
    play("small save", small, there, 6)
    play("save", big, here, 5)
    run("query", bare, lambda: bare.send("GET", "/health"), 20)
    run("table", big, lambda: big.send("GET", here[0]["url"]))
    poll = f"/matches/{here[0]['id']}"
    big.api("GET", poll)
    held = {"If-None-Match": big.reply.headers["ETag"]}
    run("poll", big, lambda: big.api("GET", poll, headers=held))
    # The sixth deal ends the match.
    play("save", big, here, 1)
    run("first standings", big, big.standings, 1)
    run("standings", big, big.standings)
    hand([big.start()], 6)
    run("first page", big, big.standings_page, 1)
    run("page", big, big.standings_page)


def hand_over_twenty(costs, phone):
    """An evening played with no server, and in turn with it twenty single saves."""
    rules = phone.start()["rules"]
    for number in range(10):
        began = datetime.now(UTC) - timedelta(hours=6)
        players = [f"Visitor {number}.{seat}" for seat in range(4)]
        phone.hand_over(*handovers.evening(players, rules, 20, began))
        costs["twenty matches"].append(phone.seconds)
        match, seconds = phone.start(), 0
        for _save in range(20):
            match = phone.start() if match["status"] == "finished" else match
            match = phone.hand_over(handovers.next_deal(match, 73))
            seconds += phone.seconds
        costs["twenty saves"].append(seconds)


def correct_the_oldest(costs, phone):
    """Gives how long the ratings take to catch up, while a table goes on saving."""
    oldest = phone.start(started_at="1990-01-01T20:00")
    oldest = phone.deal(phone.deal(oldest, 120), 120)
    oldest = phone.deal(phone.correct(oldest, 73), 120)
    for points in (120, 73) * 15:
        oldest = phone.correct(oldest, points)
        costs["correction"].append(phone.seconds)
    began, match = time.perf_counter(), phone.start()
    while "ratings_pending" in phone.standings():
        for _save in range(5):
            match = (
                phone.deal(match, 60) if len(match["lines"]) < 6 else phone.deal(phone.start(), 60)
            )
            costs["save meanwhile"].append(phone.seconds)
            time.sleep(0.1)
    return time.perf_counter() - began


def peak_megabytes(server):
    """Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main():
    costs = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        server, league = serve_demo(stack, Path(name), 10_000)
        small_server, small_league = serve_demo(stack, Path(name), 100)
        bare = Phone(stack.enter_context(Bare(Path(name) / "bare")).port)
        big, small = Phone(server.port, league), Phone(small_server.port, small_league)
        for _round in range(ROUNDS):
            one_round(costs, bare, big, small)
        hand_over_twenty(costs, big)
        catching_up = correct_the_oldest(costs, big)
        night = Night(server.port, league).run()
        memory = peak_megabytes(server)
    ms = {name: 1000 * median(seconds) for name, seconds in costs.items()}
    ratios = [
        ("A save by the deals route, times the bare commit", "save", "commit", 2),
        ("A save by hand-over, times the bare commit", "hand-over", "commit", 2),
        ("A save, times its cost at 100 matches", "save", "small save", 1.2),
        ("A hand-over of 20 matches, times 20 saves", "twenty matches", "twenty saves", 3),
        ("Correcting the oldest match, times the bare commit", "correction", "commit", 6),
        ("An unchanged poll, times the bare query", "poll", "query", 1),
        ("The plain table page, times the bare query", "table", "query", 6),
        ("Standings unchanged, by the route, times the bare query", "standings", "query", 2),
        ("Standings unchanged, as a page", "page", "query", 10),
        ("Standings after a match, by the route", "first standings", "query", 5),
        ("Standings after a match, as a page", "first page", "query", 10),
    ]
    tables = f"{night.tables} tables"
    figures = [
        *((label, ms[own] / ms[other], limit) for label, own, other, limit in ratios),
        (f"{tables}: errors in {len(night.saves)} saves", len(night.errors), 0),
        (f"{tables}: 99% of saves answered in, seconds", quantiles(night.saves, n=100)[-1], 1),
        (f"{tables}: longest wait for a deal on another phone, seconds", max(night.waits), 3),
        (f"{tables}: the server's peak memory, MB", memory, 150),
    ]
    print("| With 10,000 matches | Measured | At most |\n|---|---|---|")
    for label, value, limit in figures:
        print(f"| {label} | {value:.3g} | {limit} |")
    print("Medians in ms:", ", ".join(f"{name} {value:.1f}" for name, value in ms.items()))
    slowest = 1000 * max(costs["save meanwhile"])
    print(
        f"Ratings caught up in {catching_up:.1f} s; the slowest save meanwhile: {slowest:.0f} ms."
    )
    for error in night.errors[:5]:
        print(repr(error))
    sys.exit(any(value > limit for _label, value, limit in figures))


if __name__ == "__main__":
    main()
