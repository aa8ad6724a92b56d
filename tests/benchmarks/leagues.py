"""A save and the standings among 10,000 leagues, beside the same league alone on a server.

Exits non-zero if a limit is passed.
"""

import shutil
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from referee import create_app
from referee.league import bulk
from referee.league.club import keys, leagues
from referee.league.club.players import players_named
from referee.rules import KOZEL
from referee.store.database import db, transaction
from tests.benchmarks.phones import Phone
from tests.benchmarks.serving import environ_for, make_demo, play_a_match
from tests.cast import FOUR
from tests.servers import Server

LEAGUES, MATCHES_EACH, ROUNDS, LIMIT = 10_000, 10, 40, 1.25


def add_leagues(folder):
    """Returns the host key."""
    start = datetime(2026, 1, 1, tzinfo=UTC)
    with create_app(environ_for(folder)).app_context():
        with transaction():
            for number in range(LEAGUES - 1):
                league = leagues.add_league(f"League {number}", "UTC")
                seats = [player.id for player in players_named(league, FOUR)]
                starts = (start + timedelta(hours=hour) for hour in range(MATCHES_EACH))
                played = [bulk.WholeMatch(at, seats, True, KOZEL, (), (4, 12)) for at in starts]
                bulk.store_matches(league, played)
        key = keys.host_key()
        db.engine.dispose()
        return key


def main():
    costs = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        alone = Path(name) / "alone"
        league = make_demo(alone, 200)
        crowd = shutil.copytree(alone, Path(name) / "crowd")
        host = {"Cookie": f"kozel_host={add_leagues(crowd)}"}
        with (
            Server(alone / "log", environ=environ_for(alone)) as one,
            Server(crowd / "log", environ=environ_for(crowd)) as many,
        ):
            phones = {"alone": Phone(one.port, league), "crowd": Phone(many.port, league)}
            for _round in range(ROUNDS):
                for where, phone in phones.items():
                    play_a_match(phone, costs["A save", where])
                    phone.standings()
                    costs["The standings just after a match", where].append(phone.seconds)
                phone.send("GET", "/host?q=league", headers=host)
                costs["host"].append(phone.seconds)
    ms = {name: 1000 * median(seconds) for name, seconds in costs.items()}
    ratios = {
        what: ms[what, "crowd"] / ms[what, "alone"]
        for what in ("A save", "The standings just after a match")
    }
    print(
        f"| Among {LEAGUES:,} leagues, times its cost alone | Measured | At most |\n|---|---|---|"
    )
    for what, ratio in ratios.items():
        print(f"| {what} | {ratio:.2f} | {LIMIT} |")
    print(f"The host's page, with a search, takes {ms['host']:.0f} ms.")
    sys.exit(max(ratios.values()) > LIMIT)


if __name__ == "__main__":
    main()
