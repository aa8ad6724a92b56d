"""Saves while eight abandoned exports run, against saves alone. Exits non-zero past a limit."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from tests.servers import Server

MATCHES, EXPORTS, SECONDS = 10_000, 8, 8
# Saves beside exports against saves alone: the median, and the slowest twentieth.
MOST = 1.5, 3
_ids = count()


def ask(link, key, method, path, body=None):
    link.request(method, path, body and json.dumps(body), {"Authorization": f"Bearer {key}"})
    reply = link.getresponse()
    assert reply.status in (200, 201), (path, reply.status)
    return json.load(reply)


def saves(port, league, going_on=lambda: True):
    """The median and the 95th percentile of a save's seconds, at a pace that leaves gaps."""
    times, end, key = [], time.monotonic() + SECONDS, league["keys"]["score"]
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as link:
        while (time.monotonic() < end and going_on()) or len(times) < 2:
            began = time.perf_counter()
            seats = {"players": ["Anna", "Boris"]}
            match = ask(link, key, "POST", f"/api/v1/leagues/{league['id']}/matches", seats)
            deal = {
                "id": f"d{next(_ids)}",
                "after": None,
                "piles": [{"points": 70}, {"rest": True}],
            }
            ask(link, key, "POST", f"/api/v1/matches/{match['id']}/deals", deal)
            times.append(time.perf_counter() - began)
            time.sleep(0.03)
    return median(times), quantiles(times, n=20, method="inclusive")[-1]


def abandon_exports(port, league, kind):
    key = f"kozel_key_{league['id']}={league['keys']['view']}"
    links = [http.client.HTTPConnection("127.0.0.1", port) for _export in range(EXPORTS)]
    for ticket, link in enumerate(links):
        # With a ticket, an export has a file of its progress for as long as it runs.
        named = {"Cookie": f"{key}; kozel_progress={ticket:032x}"}
        link.request("GET", f"/l/{league['id']}/export?format={kind}", headers=named)
    time.sleep(0.2)
    for link in links:
        link.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        environ = {**os.environ, "KOZEL_DATA": folder, "KOZEL_DATABASE_URL": ""}
        demo = [sys.executable, "-m", "referee", "demo", "--matches", str(MATCHES), "--json"]
        league = json.loads(subprocess.check_output(demo, env=environ, stderr=subprocess.DEVNULL))
        running = Path(folder) / "progress"
        ratios = {}
        print("| Saves beside eight exports, against saves alone | Median | Slowest 5% |")
        print("|---|---|---|")
        with Server(Path(folder) / "log", environ=environ) as server:
            for kind in ("xlsx", "csv", "json"):
                alone = saves(server.port, league)
                abandon_exports(server.port, league, kind)
                assert any(running.iterdir()), "no export is running"
                beside = saves(server.port, league, lambda: any(running.iterdir()))
                ratios[kind] = [own / usual for own, usual in zip(beside, alone, strict=True)]
                print(f"| {kind} | {ratios[kind][0]:.1f} | {ratios[kind][1]:.1f} |", flush=True)
                while any(running.iterdir()):
                    time.sleep(0.2)
    for kind, own in ratios.items():
        assert all(ratio <= most for ratio, most in zip(own, MOST, strict=True)), kind


if __name__ == "__main__":
    main()
