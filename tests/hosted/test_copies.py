"""Copies and restores on a hosted server."""

import os
import subprocess
from datetime import date

from referee.store import copies
from tests.cast import piles
from tests.play.test_races import at_once
from tests.postgres import scratch_database
from tests.servers import Gunicorn, ask, wait_for


def test_workers_on_sqlite_make_one_daily_copy_and_hold_off_a_restore(kozel, tmp_path):
    data = tmp_path / "data"
    today = data / "backups" / f"daily-{date.today()}.sqlite3"
    with Gunicorn(tmp_path / "log") as server:
        assert {
            reply[0] for reply in at_once(lambda _phone: ask(server.port, "GET", "/health"))
        } == {200}
        wait_for(today.exists)
        (data / "kozel.sqlite3").write_bytes(b"")
        assert "server is running" in kozel("restore", today).refusal
    assert list(today.parent.glob("daily-*")) == [today]
    assert copies.check_copy(today) == (0, 0)
    assert (server.said.count("Booting worker"), "Traceback" in server.said) == (3, False)


def test_a_dump_comes_back_by_the_manuals_commands(
    club, match, kozel, make_app, monkeypatch, tmp_path
):
    dump, url = tmp_path / "kozel.dump", os.environ["KOZEL_DATABASE_URL"]
    subprocess.run(["pg_dump", "--format", "custom", "--file", dump, url], check=True)
    tag = club.send_deal(match, piles(70, 50)).headers["ETag"]
    with scratch_database() as url:
        monkeypatch.setenv("KOZEL_DATABASE_URL", url)
        assert "no Kozel data" in kozel("after-restore").refusal
        options = ["--no-owner", "--single-transaction", "--dbname", url]
        subprocess.run(["pg_restore", *options, dump], check=True)
        assert "1 league and 1 match" in kozel("after-restore").out
        club.app = make_app()
        club.deal(match, 90, 30)
        reply = club.call("GET", f"/matches/{match['id']}", headers={"If-None-Match": tag})
        assert (reply.status_code, reply.json["totals"]) == (200, [0, 4])
