"""What people feel: how soon a deal shows on another phone, and how long a save or standings take.

Exits non-zero if a limit is passed.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import date
from pathlib import Path
from statistics import median, quantiles

import psutil

from referee import create_app
from referee.league import defaults
from referee.league.club.leagues import find_league
from referee.league.ranking import seasons
from tests.benchmarks import handovers
from tests.benchmarks.club_night import JOINING_SECONDS, SECONDS, Night
from tests.benchmarks.phones import Phone
from tests.servers import Server

ROUNDS = 40


class TwoWorkers(Server):
    """Gunicorn as the image starts it."""

    def command(self):
        self.environ |= {"MALLOC_ARENA_MAX": "1"}
        options = ["--config", "python:referee.gunicorn_config", "--bind", f"127.0.0.1:{self.port}"]
        return [sys.executable, "-m", "gunicorn", *options]


def environ_for(folder):
    others = {name: value for name, value in os.environ.items() if not name.startswith("KOZEL_")}
    return others | {"KOZEL_DATA": str(folder)}


def make_demo(folder, matches):
    demo = [sys.executable, "-m", "referee", "demo", "--matches", str(matches), "--json"]
    return json.loads(
        subprocess.check_output(demo, env=environ_for(folder), stderr=subprocess.DEVNULL)
    )


def serving_copy(kind, folder, name):
    copy = shutil.copytree(folder, folder.with_name(name))
    return kind(copy / "log", environ=environ_for(copy))


def rank_all_time_by_rating(server, league):
    """The dearest standings: a season that holds every match, with ratings of its own."""
    with create_app(server.environ).app_context():
        seasons.save_season(find_league(league["id"]), None, "Ever", date(1990, 1, 1), None)
        wanted = vars(defaults.defaults_of(find_league(league["id"]))) | {"ranking": "rating"}
        defaults.change_defaults(find_league(league["id"]), defaults.Defaults(**wanted))


def play_a_match(phone, costs):
    match = phone.start()
    while match["status"] == "playing":
        match = phone.hand_over(handovers.next_deal(match, 73))
        costs.append(phone.seconds)


def one_table(big_folder, big_league, small_folder, small_league):
    """One table alone, in turn on both leagues, so that both drift with the machine together."""
    costs = defaultdict(list)
    with (
        serving_copy(Server, big_folder, "one-big") as big_server,
        serving_copy(Server, small_folder, "one-small") as small_server,
    ):
        big, small = Phone(big_server.port, big_league), Phone(small_server.port, small_league)
        reads = {"route": big.standings, "page": big.standings_page, "records": big.records_page}
        for _round in range(ROUNDS):
            play_a_match(small, costs["small save"])
            for name, read in reads.items():
                play_a_match(big, costs["save"])
                read()
                costs[name].append(big.seconds)
        rank_all_time_by_rating(big_server, big_league)
        for _round in range(ROUNDS // 4):
            play_a_match(big, [])
            big.standings("?season=Ever")
            costs["rated"].append(big.seconds)
    ms = {name: 1000 * median(seconds) for name, seconds in costs.items()}
    return [
        ("A save with 10,000 matches, ms", ms["save"], None),
        ("The same, times one with 100", ms["save"] / ms["small save"], 1.5),
        ("The standings just after a match, by the route, ms", ms["route"], 150),
        ("The same as a page, ms", ms["page"], 150),
        ("The same for one season of all 10,000, ranked by rating, ms", ms["rated"], None),
        ("The page of records just after a match, ms", ms["records"], None),
        ("The same, times the page of standings", ms["records"] / ms["page"], 3),
    ]


def hall(server, league, tables, name, limits):
    with server:
        night = Night(server.port, league, tables).run()
        family = [main := psutil.Process(server.process.pid), *main.children()]
        memory = sum(map(peak_megabytes, family))
        cores = sum(sum(each.cpu_times()[:2]) for each in family) / (JOINING_SECONDS + SECONDS)
    for error in night.errors[:5]:
        print(repr(error))
    figures = {
        "errors": len(night.errors),
        "another phone shows a deal, median, s": median(night.delays),
        "the same, slowest 5%, s": quantiles(night.delays, n=20)[-1],
        "slowest 5% of saves, s": quantiles(night.saves, n=20)[-1],
        "peak memory, MB": memory,
        "cores used, with the setting up": cores,
    }
    return [
        (f"{name}, {tables} tables: {label}", value, limit)
        for (label, value), limit in zip(figures.items(), limits, strict=True)
    ]


def peak_megabytes(process):
    """Linux only."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main():
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 16384), hard))
    with tempfile.TemporaryDirectory() as name:
        big, small = Path(name) / "big", Path(name) / "small"
        league = make_demo(big, 10_000)
        figures = one_table(big, league, small, make_demo(small, 100))
        laptop = serving_copy(Server, big, "laptop")
        figures += hall(laptop, league, 150, "kozel serve", (0, 0.3, None, 0.5, 200, None))
        hosted = serving_copy(TwoWorkers, big, "hosted")
        figures += hall(hosted, league, 500, "Two workers", (0, None, None, 0.25, 450, None))
    print("| With 10,000 matches | Measured | At most |\n|---|---|---|")
    for label, value, limit in figures:
        print(f"| {label} | {value:.3g} | {'' if limit is None else limit} |")
    sys.exit(any(limit is not None and value > limit for _label, value, limit in figures))


if __name__ == "__main__":
    main()
