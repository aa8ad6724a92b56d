"""Imports and exports leave the server's threads, and Python's lock, to the tables."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest
from openpyxl import load_workbook

from referee.exchange.exports import exporting, large_exports
from referee.league.club import limits
from referee.store.models import League
from referee.web.club import progress
from referee.web.club.turns import turn
from tests.cast import Cup
from tests.exchange.importing.test_page import preview

HOSTS = League(stranger=False)


def export(phone, address):
    with phone.get(address) as reply:
        return reply.status_code, reply.data


def test_of_eight_exports_four_queue_and_the_rest_are_refused_at_once(club, match, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(exporting, "export", lambda *_arguments: released.wait(60))
    monkeypatch.setattr(limits, "TURN_WAIT_SECONDS", 60)
    phones = [club.phone("view") for _phone in range(8)]
    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(export, own, f"/l/{club.id}/export?format=xlsx") for own in phones]
        try:
            refused = [own.result() for own in islice(as_completed(asked, 60), 4)]
            assert club.deal(match, 70, 50)["lines"]
        finally:
            released.set()
    assert all(status == 503 and b"Try again in a minute" in page for status, page in refused)
    assert sorted(own.result()[0] for own in asked) == [200] * 4 + [503] * 4


def test_every_export_waits_for_its_turn_but_not_for_a_large_one(club, match, monkeypatch):
    monkeypatch.setattr(limits, "TURN_WAIT_SECONDS", 0)
    phone = club.phone("view")
    places = (f"/l/{club.id}", match["url"], f"/e/{Cup(club, 4).id}")
    for work, status in (("export", 503), ("large export", 200)):
        with turn(HOSTS, work):
            assert {export(phone, f"{own}/export?format=csv")[0] for own in places} == {status}


def test_an_import_does_not_wait_for_exports(club, monkeypatch):
    monkeypatch.setattr(limits, "TURN_WAIT_SECONDS", 0)
    with turn(HOSTS, "large export"), turn(HOSTS, "export"):
        page, _form = preview(club, club.phone("admin"), text="2026-03-07,Anna,Boris,6,12")
    assert "1 new match" in page


def test_a_file_that_found_the_server_busy_is_kept(club, monkeypatch):
    monkeypatch.setattr(limits, "TURN_WAIT_SECONDS", 0)
    admin, text = club.phone("admin"), "2026-03-07,Anna,Boris,6,12"
    _page, form = preview(club, admin, text=text)
    with turn(HOSTS, "import"):
        assert admin.post(f"/l/{club.id}/files", form | {"import": 1}).status_code == 503
    assert "Imported: 1 new match" in admin.submit(f"/l/{club.id}/files", form | {"import": 1})


@pytest.fixture
def large(club, monkeypatch):
    club.play("Аня", "Boris")
    monkeypatch.setattr(large_exports, "_FEW_ROWS", 0)
    # So that an export in this process fails.
    monkeypatch.setattr(exporting, "export", None)


@pytest.mark.children
def test_a_large_league_is_exported_by_a_child_in_the_readers_language(club, large, monkeypatch):
    phone, told = club.phone("view", "ru"), []
    phone.client.set_cookie("kozel_progress", "0" * 32)
    monkeypatch.setattr(progress, "_append", lambda _path, *step: told.append(step))
    _status, book = export(phone, f"/l/{club.id}/export?format=xlsx")
    header, match = load_workbook(io.BytesIO(book)).worksheets[0].values
    assert (header[0], match[1:5]) == ("Дата", ("Аня", "Boris", 0, 12))
    assert [step[1:] for step in told] == [(0, 0), (1, 1), (1, 1)]


@pytest.mark.children
def test_a_large_export_that_runs_out_of_time_says_what_to_do(club, large, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_SECONDS", 0)
    status, page = export(club.phone("view"), f"/l/{club.id}/export?format=json")
    assert (status, b"kozel export" in page) == (413, True)
