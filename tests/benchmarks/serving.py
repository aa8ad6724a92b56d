"""The server's costs beside a bare app's, in one run. Exits non-zero if a limit is passed."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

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

    here, there = [big.start()], [small.start()]
    run("commit", bare, lambda: bare.send("POST", "/commit"))
    play("small save", small, there, 6)
    play("save", big, here, 5)
    run("query", bare, lambda: bare.send("GET", "/health"), 20)
    run("table", big, lambda: big.send("GET", here[0]["url"]))
    # The sixth deal ends the match.
    play("save", big, here, 1)
    run("first standings", big, big.standings, 1)
    run("standings", big, big.standings)


def correct_the_oldest(costs, phone):
    """Gives how long the ratings take to catch up, while a table goes on saving."""
    oldest = phone.start(started_at="1990-01-01T20:00")
    oldest = phone.deal(phone.deal(oldest, 120), 120)
    oldest = phone.deal(phone.correct(oldest, 73), 120)
    for points in (120, 73) * 15:
        oldest = phone.correct(oldest, points)
        costs["correction"].append(phone.seconds)
    began, match = time.perf_counter(), phone.start()
    while "ratings_pending" in phone.api("GET", f"/leagues/{phone.league['id']}/standings"):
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
        catching_up = correct_the_oldest(costs, big)
        saves, errors, delay = Night(server.port, league).run()
        memory = peak_megabytes(server)
    ms = {name: 1000 * median(seconds) for name, seconds in costs.items()}
    figures = [
        ("Saving a deal, times the bare commit", ms["save"] / ms["commit"], 4),
        ("Saving a deal, times its cost at 100 matches", ms["save"] / ms["small save"], 1.2),
        ("The table page, times the bare query", ms["table"] / ms["query"], 6),
        ("Standings unchanged, times the bare query", ms["standings"] / ms["query"], 10),
        ("Standings after a match, times the bare query", ms["first standings"] / ms["query"], 50),
        ("Correcting the oldest match, times a save", ms["correction"] / ms["save"], 3),
        (f"Fifty tables: errors in {saves} saves", len(errors), 0),
        ("Fifty tables: longest wait for a save, seconds", delay, 3),
        ("Fifty tables: the server's peak memory, MB", memory, 150),
    ]
    print("| With 10,000 matches | Measured | At most |\n|---|---|---|")
    for label, value, limit in figures:
        print(f"| {label} | {value:.3g} | {limit} |")
    print("Medians in ms:", ", ".join(f"{name} {value:.1f}" for name, value in ms.items()))
    slowest = 1000 * max(costs["save meanwhile"])
    print(
        f"Ratings caught up in {catching_up:.1f} s; the slowest save meanwhile: {slowest:.0f} ms."
    )
    for error in errors[:5]:
        print(repr(error))
    sys.exit(any(value > limit for _label, value, limit in figures))


if __name__ == "__main__":
    main()
