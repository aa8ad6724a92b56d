import os
import sqlite3
import stat
import threading
from contextlib import closing
from datetime import date
from pathlib import Path, PureWindowsPath

import pytest

from referee.store import backups, copies, engines
from referee.store.database import db
from tests.cast import piles
from tests.conftest import close
from tests.servers import Server, wait_for

pytestmark = pytest.mark.sqlite


@pytest.fixture
def backup(kozel, club, tmp_path):
    club.play("Anna", "Boris")
    path = tmp_path / "club.backup"
    assert kozel("backup", path).status == 0
    close(club.app)
    return path


def test_a_backup_taken_during_writes_restores_elsewhere_with_its_links(
    kozel, club, make_app, tmp_path, monkeypatch
):
    host_link, stop, finished = kozel("host-link").out.strip(), threading.Event(), []

    def keep_playing():
        while not stop.is_set():
            finished.append(club.play("Anna", "Boris"))

    writer = threading.Thread(target=keep_playing)
    writer.start()
    try:
        before = wait_for(lambda: len(finished) > 2 and len(finished))
        assert kozel("backup", tmp_path / "backup").status == 0
    finally:
        stop.set()
        writer.join()
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600

    monkeypatch.setenv("KOZEL_DATA", str(tmp_path / "new machine"))
    assert kozel("restore", tmp_path / "backup").out.endswith("\nRestored.\n")
    club.app = make_app()
    wins = club.standings()[0]["wins"]
    assert wins >= before
    assert [club.get(match)["lines"] for match in finished[:wins]] == [
        match["lines"] for match in finished[:wins]
    ]
    assert "Anna" in club.phone("view").read(f"/l/{club.id}/standings")
    assert kozel("host-link").out.strip().rpartition("/")[2] == host_link.rpartition("/")[2]


def test_a_restore_keeps_what_it_replaces_and_voids_cached_versions(kozel, club, match, backup):
    address = f"/matches/{match['id']}"
    tag = club.send_deal(match, piles(70, 50)).headers["ETag"]
    close(club.app)
    kept = kozel("restore", backup).out.split(" is in ")[1].removesuffix(".\n")
    club.deal(match, 90, 30)
    assert club.call("GET", address, headers={"If-None-Match": tag}).json["totals"] == [0, 4]
    close(club.app)
    kozel("restore", kept)
    assert club.get(match)["totals"] == [0, 2]


def test_a_restore_is_refused_while_any_server_runs(kozel, club, backup, tmp_path):
    with Server(tmp_path / "log"):
        assert "server is running" in kozel("restore", backup).refusal
        wait_for((tmp_path / "data" / "backups" / f"daily-{date.today()}.sqlite3").exists)
    club.standings()
    assert "server is running" in kozel("restore", backup).refusal


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 256,
        lambda data: data[: len(data) // 2],
        lambda data: data[:40960],
        lambda data: data.replace(b"Boris", b"Doris"),
    ],
)
def test_a_damaged_backup_leaves_the_data_as_it_was(kozel, club, backup, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    assert "Your data is as it was" in kozel("restore", backup).refusal
    assert club.standings()[1]["player"] == "Boris"


def test_a_damaged_database_says_to_restore_and_is_kept_aside(kozel, club, backup, tmp_path):
    (tmp_path / "data" / "kozel.sqlite3").write_bytes(b"broken" * 1000)
    assert "kozel restore" in kozel("league", "list").refusal
    kept = Path(kozel("restore", backup).out.split(" is in ")[1].removesuffix(".\n"))
    assert kept.read_bytes().startswith(b"broken")
    assert len(club.standings()) == 2


def test_the_live_database_is_never_the_target(kozel, club, tmp_path):
    for name in ("kozel.sqlite3", "secret-key"):
        assert "itself uses" in kozel("backup", tmp_path / "data" / name).refusal
    assert "itself uses" in kozel("restore", tmp_path / "data" / "kozel.sqlite3").refusal


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_a_link_is_written_through_and_a_pipe_is_left_alone(kozel, club, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    os.mkfifo(tmp_path / "pipe")
    kozel("backup", tmp_path / "link")
    assert (tmp_path / "real").read_bytes().startswith(b"SQLite")
    assert "ordinary file" in kozel("backup", tmp_path / "pipe").refusal
    assert (tmp_path / "pipe").is_fifo()


def test_the_last_fourteen_daily_copies_are_kept(app, club, tmp_path):
    folder = tmp_path / "data" / "backups"
    folder.mkdir()
    for day in range(1, 21):
        (folder / f"daily-2020-01-{day:02}.sqlite3").touch()
    with app.app_context():
        backups.keep_daily_copy()
    assert sorted(path.name[6:16] for path in folder.iterdir())[::13] == [
        "2020-01-08",
        str(date.today()),
    ]
    assert len(list(folder.iterdir())) == 14


def test_a_full_disk_refuses_a_save_and_loses_nothing(app, club, match):
    with app.app_context():
        db.engine.dispose()
        with db.engine.connect() as connection:
            connection.connection.driver_connection.execute("PRAGMA max_page_count = 1")
    while (reply := club.send_deal(match, piles(60, 60))).status_code == 201:
        match = reply.json
    assert (reply.status_code, "Free some space" in reply.json["error"]["message"]) == (503, True)
    assert club.get(match) == match


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_full_disk_spoils_neither_the_backup_nor_the_data(kozel, club, backup, command):
    before = backup.read_bytes()
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (65536, usual[1]))
    try:
        said = kozel(command, backup)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "Free some space" in said.refusal
    assert (backup.read_bytes(), len(club.standings())) == (before, 2)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_for_postgresql_they_name_pg_dump(kozel, monkeypatch, command):
    monkeypatch.setenv("KOZEL_DATABASE_URL", "postgresql://127.0.0.1:1/unused")
    assert "pg_dump" in kozel(command, "unused").refusal


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\club\kozel.sqlite3", "file:////nas/club/kozel.sqlite3?mode=rw"),
        (r"C:\Our club\kozel.sqlite3", "file:///C:/Our%20club/kozel.sqlite3?mode=rw"),
    ],
)
def test_a_windows_path_is_given_to_sqlite_with_no_host(path, uri):
    assert copies.uri_of(PureWindowsPath(path), "mode=rw") == uri


@pytest.mark.skipif(os.name == "nt", reason="needs two slashes to name the root")
def test_sqlite_opens_a_path_like_a_shares_whatever_signs_it_has(tmp_path):
    path = tmp_path / "клуб #1?%20.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 7")
    uri = copies.uri_of(PureWindowsPath(f"/{path}"), "mode=rw")
    with closing(sqlite3.connect(uri, uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


def test_a_table_that_saves_during_a_long_write_is_told_to_send_again(
    club, match, make_app, tmp_path, monkeypatch
):
    monkeypatch.setitem(engines._SQLITE, "timeout", 0)
    club.app = make_app()
    importing = sqlite3.connect(tmp_path / "data" / "kozel.sqlite3", isolation_level=None)
    importing.execute("BEGIN IMMEDIATE")
    assert club.get(match) == match
    busy = club.send_deal(match, piles(70, 50), id="d")
    importing.close()
    assert (busy.status_code, busy.json["error"]["code"]) == (503, "busy")
    assert club.send_deal(match, piles(70, 50), id="d").status_code == 201
