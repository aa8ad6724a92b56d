"""How `kozel import` grows with the rows. Needs a POSIX system."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import psutil
from xlsxwriter import Workbook

HALF, FULL = 25_000, 50_000
SIZES = (1, 5_000, HALF, FULL)
KINDS = ("csv", "xlsx")
RUNS = 3
XLSX_AGAINST_CSV = 1.3
# The second half of the rows may cost this much more than the first. Quadratic would be 3.
GROWTH = 1.25
KOZEL = [sys.executable, "-m", "referee"]


def rows(count):
    chance, names = random.Random(count), [f"Игрок {number}" for number in range(40)]
    yield ["Date", "Side 1", "Side 2", "Score 1", "Score 2"]
    for number in range(count):
        a, b, c, d = chance.sample(names, 4)
        day = date(2010, 1, 1) + timedelta(number // 10)
        yield [day, f"{a} + {b}", f"{c} + {d}", chance.randrange(0, 12, 2), 12]


def write(path, count):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows(rows(count))
        return
    with Workbook(path, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows(count)):
            sheet.write_row(number, 0, row)


def sample_memory(pid, samples):
    """The kernel's own peak is that of the largest process, and a child's memory must be added."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running():
            with suppress(psutil.NoSuchProcess):
                samples.append(sum(own.memory_info().rss for own in (process, *process.children())))
            time.sleep(0.02)


def measure(kind, count):
    """Seconds and peak megabytes of the whole command, and its exit status."""
    with tempfile.TemporaryDirectory() as folder:
        environ = {**os.environ, "KOZEL_DATA": folder, "KOZEL_DATABASE_URL": ""}
        made = subprocess.check_output([*KOZEL, "league", "create", "Club", "--json"], env=environ)
        path = Path(folder) / f"results.{kind}"
        write(path, count)
        command = [*KOZEL, "import", path, "--league", json.loads(made)["id"]]
        began = time.perf_counter()
        process = subprocess.Popen(
            command, env=environ, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        samples = []
        sampler = threading.Thread(target=sample_memory, args=(process.pid, samples))
        sampler.start()
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        sampler.join()
        largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10)
        return seconds, max([largest, *samples]) / 2**20, process.returncode


def best_of_runs():
    """Least seconds and median megabytes of each import. They take turns, to share any load."""
    imports = [(kind, count) for count in SIZES for kind in KINDS]
    runs = [{own: measure(*own) for own in imports} for _run in range(RUNS)]
    best = {}
    for own in imports:
        seconds, megabytes, statuses = zip(*(run[own] for run in runs), strict=True)
        assert not any(statuses)
        best[own] = min(seconds), median(megabytes)
    return best


def main():
    costs, growth = best_of_runs(), []
    print("| Import | Seconds | MB |\n|---|---|---|")
    for kind in KINDS:
        for count in SIZES:
            seconds, megabytes = costs[kind, count]
            print(f"| {kind}, {count:,} | {seconds:.1f} | {megabytes:.0f} |")
        seconds, megabytes, status = measure(kind, 60_000)
        assert status
        print(f"| {kind}, 60,000: refused | {seconds:.1f} | {megabytes:.0f} |")
    for kind in KINDS:
        # Halves, since a few thousand rows cost less than the start-up varies.
        steps = zip(costs[kind, 1], costs[kind, HALF], costs[kind, FULL], strict=True)
        slower, larger = ((full - half) / (half - idle) for idle, half, full in steps)
        print(f"{kind}, second half against first: time {slower:.2f}, memory {larger:.2f}.")
        growth += slower, larger
    against_csv = costs["xlsx", FULL][0] / costs["csv", FULL][0]
    print(f"50,000 rows of xlsx take {against_csv:.2f} times as long as CSV.")
    assert against_csv <= XLSX_AGAINST_CSV
    assert max(growth) <= GROWTH, "An import grows faster than its rows."


if __name__ == "__main__":
    main()
