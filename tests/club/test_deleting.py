"""A league can be deleted, brought back for 14 days, and is then erased to the last row."""

from datetime import timedelta

import pytest
from sqlalchemy import func, select

from referee.league.club import keys
from referee.league.hosting import deleting
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import Base
from tests.cast import Phone, piles
from tests.play.handing import new
from tests.store.make_fixture import fill


def delete(club, name="Friday club"):
    return club.phone("admin").post(f"/l/{club.id}/delete", {"name": name})


def sweep_after(app, monkeypatch, days):
    with monkeypatch.context() as patch, app.app_context():
        patch.setattr(deleting, "now", lambda: now() + timedelta(days))
        deleting.sweep()


def rows(app):
    with app.app_context():
        return {
            table.name: db.session.scalar(select(func.count()).select_from(table))
            for table in Base.metadata.sorted_tables
        }


def fill_every_table(club, kozel, tmp_path):
    matches = fill(club)
    (sheet := tmp_path / "in.csv").write_text("2025-01-09,Ira,Lev,4,12\n")
    assert kozel("import", sheet, "--league", club.id).status == 0
    return matches


def test_it_takes_the_admin_link_and_the_leagues_name(club, match):
    assert "export?format=json" in club.phone("admin").read(f"/l/{club.id}/delete")
    assert (
        club.phone("score").post(f"/l/{club.id}/delete", {"name": "Friday club"}).status_code == 403
    )
    refused = delete(club, "Friday")
    assert (refused.status_code, 'value="Friday"' in refused.text) == (422, True)
    assert club.get(match) == match
    assert delete(club, " friday CLUB").status_code == 303
    reply = club.call("GET", f"/matches/{match['id']}")
    assert (reply.status_code, reply.json["error"]["code"]) == (404, "league_deleted")


def test_only_the_admin_link_brings_it_back_and_it_is_whole(club, match):
    match = club.deal(match, 70, 50)
    delete(club)
    assert club.send_deal(match, piles(70, 50)).status_code == 404
    body = {"format": 1, "matches": [new("own", "a1 70:50")]}
    assert club.call("POST", f"/leagues/{club.id}/handover", body).status_code == 404
    for key, offered in (("score", False), ("admin", True)):
        phone = club.phone(key)
        page = phone.get("/", follow_redirects=True).text
        assert ("has been deleted" in page, "bring-back" in page) == (True, offered)
        assert phone.post(f"/l/{club.id}/bring-back").status_code == (303 if offered else 403)
    assert club.get(match) == match
    assert "League brought back" in phone.read(f"/l/{club.id}/history")


def test_someone_without_a_key_learns_nothing(app, club):
    delete(club)
    reply = Phone(app).get(f"/l/{club.id}/standings")
    assert (reply.status_code, "Friday club" in reply.text) == (401, False)


def test_after_14_days_every_row_of_it_goes_and_no_other(
    app, make_club, kozel, tmp_path, monkeypatch
):
    monkeypatch.setattr(deleting, "_BATCH", 2)
    other = make_club("Other")
    kept = fill_every_table(other, kozel, tmp_path)
    before = rows(app)
    club = make_club()
    fill_every_table(club, kozel, tmp_path)
    filled = rows(app)
    # So a new table is missed neither here nor by `erase`.
    assert {name for name in filled if filled[name] == before[name]} == {"server_facts", "signups"}
    delete(club)
    sweep_after(app, monkeypatch, 13.9)
    assert rows(app)["matches"] == filled["matches"]
    with monkeypatch.context() as patch:
        patch.setattr(deleting, "now", lambda: now() + timedelta(14.1))
        assert club.phone("admin").post(f"/l/{club.id}/bring-back").status_code == 409
    sweep_after(app, monkeypatch, 14.1)
    assert rows(app) == before
    assert [other.get(match) for match in kept] == kept


def test_an_interrupted_erasing_cannot_be_undone_and_is_finished(app, club, match, monkeypatch):
    with monkeypatch.context() as patch, app.app_context():
        patch.setattr(deleting, "_erase_some_matches", lambda _league: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            deleting.erase(club.id)
    assert club.phone("admin").post(f"/l/{club.id}/bring-back").status_code == 409
    sweep_after(app, monkeypatch, 0)
    assert not any(rows(app).values())


def test_the_command_says_what_would_go_and_erases_only_with_yes(app, club, match, kozel):
    assert (
        "“Friday club” for good: 1 match, 4 players" in kozel("league", "delete", club.id).refusal
    )
    assert club.get(match) == match
    assert kozel("league", "delete", club.id, "--yes").status == 0
    assert not any(rows(app).values())
    assert "no such league" in kozel("league", "delete", club.id, "--yes").refusal


def test_commands_pass_over_a_deleted_league(club, kozel):
    delete(club)
    assert kozel("league", "list", "--json").json == []
    assert "has been deleted" in kozel("standings", "--league", club.id).refusal


def test_the_host_sees_each_leagues_size_and_deletes_and_brings_back(
    app, club, make_club, statements
):
    club.play("Anna", "Boris", started_at="2026-03-07T20:00")
    for number in range(31):
        make_club(f"Ёлки {number}")
    host = Phone(app)
    with app.app_context():
        host.get(f"/host/{keys.host_key()}")
    statements.clear()
    page = host.read("/host")
    assert "1 match · 2 players · last match 7 Mar 2026" in page
    assert page.count("/host/leagues/") == 30
    assert len(statements) < 10
    assert host.read("/host?q=ЕЛКИ 3").count("/host/leagues/") == 2

    address = f"/host/leagues/{club.id}"
    assert club.phone("admin").post(f"{address}/delete").status_code == 401
    assert "It will be erased on" in host.submit(f"{address}/delete")
    assert club.call("GET", f"/leagues/{club.id}").status_code == 404
    host.submit(f"{address}/bring-back")
    assert len(club.standings()) == 2
