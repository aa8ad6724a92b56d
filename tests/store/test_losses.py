"""Lost data is never taken for a new install, and never costs a good copy."""

import os
import shlex
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from referee.store import backups, copies
from referee.store.database import db
from referee.text.refusals import Refusal
from tests.conftest import close

pytestmark = pytest.mark.sqlite


@pytest.fixture
def live(club, tmp_path):
    club.play("Anna", "Boris")
    close(club.app)
    return tmp_path / "data" / "kozel.sqlite3"


@pytest.fixture
def copy(live, kozel):
    path = live.parent / "backups" / "daily-2020-01-05.sqlite3"
    path.parent.mkdir()
    assert kozel("backup", path).out.startswith("In the backup: 1 league and 1 match.\n")
    return path


def log_of(live):
    return Path(f"{live}-wal")


def leave_a_log(live):
    """As a crash does."""
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("UPDATE players SET archived = 1")
        left = {path: path.read_bytes() for path in (live, log_of(live))}
    for path, data in left.items():
        path.write_bytes(data)
    return left[log_of(live)]


def blank(live):
    live.unlink()
    with closing(sqlite3.connect(live)) as database:
        database.execute("VACUUM")


def by_hand(live):
    leave_a_log(live)
    shutil.copy(next(live.parent.glob("backups/*")), live)


LOSSES = {
    "emptied": lambda live: live.write_bytes(b""),
    "deleted": Path.unlink,
    "blank": blank,
    "cut": lambda live: os.truncate(live, 40960),
    "cut by a byte": lambda live: os.truncate(live, live.stat().st_size - 1),
    "overwritten": lambda live: live.write_bytes(b"x" * 4096),
    "an index differs": lambda live: live.write_bytes(
        live.read_bytes().replace(b"boris", b"doris", 1)
    ),
    "copied beside a log": by_hand,
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_lost_data_is_neither_served_nor_copied_and_the_advice_works(
    club, live, copy, kozel, make_app, lose
):
    lose(live)
    with pytest.raises(Refusal, match=f"{copy.name}, with 1 league and 1 match") as refused:
        make_app()
    with club.app.app_context(), pytest.raises(Refusal):
        backups.keep_daily_copy()
    assert kozel("backup", copy).refusal == f"kozel: {refused.value}"
    assert list(copy.parent.iterdir()) == [copy]

    command = shlex.split(str(refused.value).partition("run: ")[2], posix=os.name != "nt")
    assert os.name == "nt" or command[0] == f"KOZEL_DATA={live.parent}"
    assert "1 league and 1 match" in kozel(*command[-2:]).out
    club.app = make_app()
    assert len(club.standings()) == 2


@pytest.mark.parametrize("loss", ["emptied", "deleted"])
def test_a_log_that_outlives_its_database_is_kept(live, kozel, tmp_path, loss):
    kozel("backup", tmp_path / "own")
    log = leave_a_log(live)
    LOSSES[loss](live)
    assert "no good copy" in kozel("migrate").refusal
    assert kozel("restore", tmp_path / "own").status == 0
    assert [kept.read_bytes() for kept in live.parent.glob("backups/damaged-*-wal")] == [log]


@pytest.mark.skipif(os.name == "nt", reason="Windows guards an open file.")
@pytest.mark.parametrize("loss", ["emptied", "deleted"])
def test_a_loss_under_a_running_server_stops_its_saves(club, tmp_path, caplog, loss):
    match = club.start()
    LOSSES[loss](tmp_path / "data" / "kozel.sqlite3")
    for reply in (
        club.call("POST", f"/leagues/{club.id}/matches", {"players": ["Anna", "Boris"]}),
        club.send_deal(match, [{"points": 70}, {"rest": True}]),
    ):
        assert (reply.status_code, reply.json["error"]["code"]) == (503, "storage")
    assert "saves are refused" in caplog.text


def test_a_folder_with_no_league_does_not_replace_a_good_backup(copy, kozel, tmp_path, monkeypatch):
    good = copy.read_bytes()
    monkeypatch.setenv("KOZEL_DATA", str(tmp_path / "mistyped"))
    kozel("league", "list")
    assert f"no league in {tmp_path / 'mistyped'}" in kozel("backup", copy).refusal
    assert copy.read_bytes() == good
    assert [kozel("backup", tmp_path / "empty").status for _ in range(2)] == [0, 0]


def test_the_advice_after_a_restore_does_not_undo_it(live, copy, kozel):
    kozel("demo", "--matches", "3")
    assert f"Written to {live}." in kozel("restore", copy).out
    LOSSES["emptied"](live)
    assert "with 1 league and 1 match." in kozel("migrate").refusal


def test_the_log_of_a_crash_is_no_loss(live, copy, kozel):
    leave_a_log(live)
    assert len(kozel("league", "list", "--json").json) == 1


def test_the_advice_passes_over_copies_that_are_damaged_or_hold_nothing(
    live, copy, kozel, migrated_folder
):
    def day(number):
        return copy.with_name(f"daily-2020-01-{number:02}.sqlite3")

    shutil.copy(copy, day(4))
    shutil.copy(migrated_folder / "kozel.sqlite3", day(6))
    day(7).write_bytes(copy.read_bytes().replace(b"Boris", b"Doris"))
    day(8).touch()
    live.unlink()
    assert f"copy is {copy.name}," in kozel("league", "list").refusal


def test_a_database_with_no_league_pushes_no_copy_out(app, make_club, tmp_path):
    folder = tmp_path / "data" / "backups"
    today = folder / f"daily-{date.today()}.sqlite3"
    with app.app_context():
        backups.keep_daily_copy()
        first = today.rename(folder / "daily-2020-01-01.sqlite3")
        backups.keep_daily_copy()
        assert list(folder.iterdir()) == [first]
        shutil.copy(first, today)
        make_club()
        backups.keep_daily_copy()
        assert copies.check_copy(today).leagues == 1


def test_a_failed_first_start_leaves_nothing_to_mistake_for_a_loss(kozel, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("alembic.command.upgrade", lambda *_arguments: 1 / 0)
        assert "failed" in kozel("migrate").refusal
    assert "no Kozel data" in kozel("standings", "--league", "x").refusal


@pytest.mark.parametrize(
    "command",
    [
        "backup out",
        "standings --league x",
        "export --league x --format csv --output out",
        "after-restore",
    ],
)
def test_a_mistyped_folder_is_refused_and_nothing_is_made(kozel, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for folder in (tmp_path / "typo", tmp_path):
        monkeypatch.setenv("KOZEL_DATA", str(folder))
        assert f"no Kozel data at {folder}" in kozel(*command.split()).refusal
    assert list(tmp_path.iterdir()) == []


def test_a_new_install_lists_no_leagues(kozel):
    assert kozel("league", "list", "--json").json == []


def test_a_commit_asks_the_drive_to_empty_its_cache(app):
    with app.app_context():
        assert db.session.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_the_folder_is_synced_once_the_file_has_its_name(tmp_path, monkeypatch):
    target, synced = tmp_path / "file", []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), target.exists()))

    monkeypatch.setattr(os, "fsync", note)
    with copies.whole_file(target):
        pass
    assert synced == [(False, False)] + [(True, True)] * (os.name != "nt")
