"""The progress of an export, on the page and in the terminal."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.exchange.exports import exporting
from referee.league.club import limits
from tests.cast import Phone

TICKET = "0123456789abcdef" * 2


@pytest.fixture
def thirty(bring_in, monkeypatch):
    monkeypatch.setattr(exporting, "_TELL_EVERY", 10)
    bring_in("Date,Side 1,Side 2,Score 1,Score 2\n" + "2026-03-07,Anna,Boris,6,12\n" * 30)


def exporter(club, ticket=TICKET):
    phone = club.phone("view")
    phone.client.set_cookie("kozel_progress", ticket)
    return phone


def test_the_terminal_counts_the_matches_written(club, kozel, thirty, tmp_path):
    said = kozel("export", "--league", club.id, "--format", "csv", "--output", tmp_path / "out")
    assert said.out.splitlines()[:-1] == [f"Matches written: {done}/30" for done in (10, 20, 30)]


def test_another_worker_reports_an_export_to_its_own_league_only(
    club, make_club, make_app, thirty, monkeypatch, tmp_path
):
    club.play("Anna", "Boris")
    other, seen, chunked = make_club(), [], exporting.chunked
    own, stranger, worker = Phone(make_app()), other.phone(), ThreadPoolExecutor(1)
    own.get(f"/join/{club.keys['view']}")

    def ask(phone, league, ticket=TICKET):
        return worker.submit(phone.get, f"/l/{league.id}/progress?ticket={ticket}").result()

    def asking_after_each_sheet(rows, size):
        yield from chunked(rows, size)
        seen.append(ask(own, club).json)
        assert ask(own, club, "f" * 32).json is None
        assert ask(stranger, other).json is None
        assert ask(stranger, club).status_code == 401

    monkeypatch.setattr(exporting, "chunked", asking_after_each_sheet)
    with worker:
        with exporter(club).get(f"/l/{club.id}/export?format=xlsx") as reply:
            assert reply.status_code == 200
        assert seen[0] == {"label": "Matches written", "done": 31, "total": 31}
        assert seen[-1] == {"label": "Matches written deal by deal", "done": 1, "total": 1}
        assert ask(own, club).json is None
    assert list((tmp_path / "data" / "progress").iterdir()) == []


@pytest.mark.children
def test_a_refused_export_leaves_no_progress_behind(club, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "EXPORT_SECONDS", 0)
    assert exporter(club).get(f"/l/{club.id}/export?format=xlsx").status_code == 413
    assert list((tmp_path / "data" / "progress").iterdir()) == []


@pytest.mark.parametrize("ticket", ["", "../secret-key", TICKET + "0"])
def test_a_ticket_that_is_not_ours_names_no_file(club, ticket, tmp_path):
    phone = exporter(club, ticket)
    assert "Side 1" in phone.read(f"/l/{club.id}/export?format=csv")
    assert phone.get(f"/l/{club.id}/progress?ticket={ticket}").json is None
    assert not (tmp_path / "data" / "progress").exists()
