"""How `kozel import` grows with the rows. Needs a POSIX system."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

SIZES = (500, 5_000, 50_000)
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
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows(count):
        sheet.append(row)
    book.save(path)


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
        _pid, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return time.perf_counter() - began, megabytes, process.returncode


def main():
    print("| Import | Seconds | MB | Time a row, against 5,000 | Memory a row, against 5,000 |")
    print("|---|---|---|---|---|")
    for kind in ("csv", "xlsx"):
        idle, *measured = (measure(kind, count) for count in (0, *SIZES))
        assert not any(status for *_cost, status in (idle, *measured))
        # Less what the command costs with no rows at all.
        each = [
            [(own[part] - idle[part]) / count for part in (0, 1)]
            for own, count in zip(measured, SIZES, strict=True)
        ]
        print(f"| {kind}, no rows | {idle[0]:.1f} | {idle[1]:.0f} | | |")
        for count, (seconds, megabytes, _status), own in zip(SIZES, measured, each, strict=True):
            ratios = " | ".join(f"{own[part] / each[1][part]:.1f}" for part in (0, 1))
            print(f"| {kind}, {count:,} | {seconds:.1f} | {megabytes:.0f} | {ratios} |")
        seconds, megabytes, status = measure(kind, 60_000)
        assert status
        print(f"| {kind}, 60,000: refused | {seconds:.1f} | {megabytes:.0f} | | |")


if __name__ == "__main__":
    main()
