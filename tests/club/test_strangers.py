"""A league that a stranger makes has limits. The host's own have none."""

from contextlib import ExitStack
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from referee.league.club import keys, leagues, limits
from referee.league.hosting import signups, strangers
from referee.store.columns import now
from referee.store.database import writing_server
from referee.store.models import League
from referee.text.refusals import Busy
from referee.web.club import turns
from tests.cast import Club, Phone, paper_form
from tests.club.test_deleting import rows, sweep_after
from tests.play.handing import new

ROW = "2025-01-09,Ira,Lev,4,12\n"


@pytest.fixture
def make_visitor(app):
    def make(name="Visitors"):
        with app.app_context(), writing_server():
            return Club(app, signups.add_strangers_league(name, "UTC", "192.0.2.1"))

    return make


@pytest.fixture
def host(app):
    phone = Phone(app)
    with app.app_context():
        phone.get(f"/host/{keys.host_key()}")
    return phone


def upload(club, content):
    phone = club.phone("admin")
    # Encoded here, since the test client would leave a temporary file open for a large one.
    form = {"csrf_token": phone.token(), "file": FileStorage(BytesIO(content), "results.csv")}
    boundary, body = encode_multipart(form)
    kind = f"multipart/form-data; boundary={boundary}"
    reply = phone.client.post(f"/l/{club.id}/files", data=body, content_type=kind)
    return phone.get(reply.location) if reply.location else reply


def test_a_full_league_refuses_new_matches_and_does_all_else(make_visitor, club, host, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS_MATCHES", 2)
    visitor = make_visitor()
    for own in (visitor, club):
        own.play("Anna", "Boris")
    last, admin = visitor.start(), visitor.phone("admin")
    body = {"format": 1, "matches": [new("own", "a1 70:50")]}
    (answer,) = visitor.ok("POST", f"/leagues/{visitor.id}/handover", body)["matches"]
    assert (answer["outcome"], answer["error"]["code"]) == ("refused", "limit")
    for reply in (
        admin.post(f"/l/{visitor.id}/paper", paper_form(("Anna", 3), ("Boris", 12))),
        upload(visitor, ROW.encode()),
    ):
        assert "can hold 2 matches" in reply.text
    assert visitor.deal(last, 70, 50)["totals"] == [0, 2]
    assert "Anna" in admin.read(f"/l/{visitor.id}/export?format=csv")
    assert club.start()["id"] != club.start()["id"]

    host.submit(f"/host/leagues/{visitor.id}/lift-limits")
    (answer,) = visitor.ok("POST", f"/leagues/{visitor.id}/handover", body)["matches"]
    assert answer["outcome"] == "stored"


@pytest.mark.parametrize("over", [1, 2 * limits.REQUEST_BYTES])
def test_an_upload_can_be_5_mb(make_visitor, over):
    assert "at most 5 MB" in upload(make_visitor(), b"," * (5 * 2**20 + over)).text


def test_a_league_keeps_only_its_latest_uploads(club, tmp_path):
    admin = club.phone("admin")
    for _time in range(9):
        assert admin.post(f"/l/{club.id}/files", {"text": ROW}).status_code == 303
    assert len(list((tmp_path / "data" / "uploads").glob("*.json"))) == 6


def test_a_low_disk_stops_sign_ups_and_strangers_uploads_alone(
    app, make_visitor, club, host, monkeypatch
):
    visitor = make_visitor()
    free = SimpleNamespace(free=limits.SPARE_DISK_BYTES - 1)
    monkeypatch.setattr(strangers.shutil, "disk_usage", lambda _folder: free)
    with pytest.raises(Busy, match="no room for new leagues"):
        make_visitor()
    assert "no room for uploads" in upload(visitor, ROW.encode()).text
    assert "The disk is nearly full" in host.read("/host")
    assert "1 new match" in upload(club, ROW.encode()).text
    assert visitor.play("Anna", "Boris")["status"] == "finished"
    assert "Anna" in visitor.phone("view").read(f"/l/{visitor.id}/export?format=csv")


def test_strangers_cannot_keep_the_turns_for_files(monkeypatch):
    monkeypatch.setattr(turns, "_turns", {work: turns.BoundedSemaphore(9) for work in turns._turns})
    one, *others, fourth = (League(id=f"visitor{number}", stranger=True) for number in range(4))
    with ExitStack() as held:
        held.enter_context(turns.turn(one, "import"))
        with pytest.raises(Busy):
            held.enter_context(turns.turn(one, "export"))
        for league in others:
            held.enter_context(turns.turn(league, "export"))
        with pytest.raises(Busy):
            held.enter_context(turns.turn(fourth, "export"))
        held.enter_context(turns.turn(League(stranger=False), "export"))
        clock = SimpleNamespace(monotonic=lambda real=turns.time.monotonic: real() + 121)
        monkeypatch.setattr(turns, "time", clock)
    with pytest.raises(Busy, match="ten minutes"), turns.turn(one, "export"):
        pass
    with turns.turn(fourth, "export"):
        pass


def test_only_a_strangers_league_with_no_match_that_nobody_opens_goes(
    app, make_visitor, club, host, monkeypatch
):
    _unused, played, opened, lifted = map(make_visitor, ("Unused", "Played", "Opened", "Lifted"))
    played.start()
    host.submit(f"/host/leagues/{lifted.id}/lift-limits")
    with monkeypatch.context() as patch:
        patch.setattr(strangers, "now", lambda: now() + timedelta(2))
        opened.standings()

    def left_after(days):
        sweep_after(app, monkeypatch, days)
        with app.app_context():
            return {league.name for league in leagues.all_leagues()}

    assert len(left_after(89)) == 5
    assert left_after(91) == {"Played", "Opened", "Lifted", "Friday club"}
    assert rows(app)["leagues"] == 5
    assert left_after(9000) == {"Played", "Lifted", "Friday club"}
    assert rows(app)["leagues"] == 4


def test_a_visitors_address_is_forgotten_after_an_hour(app, make_visitor, monkeypatch):
    make_visitor()
    for minutes, left in ((50, 1), (70, 0)):
        monkeypatch.setattr(
            signups, "now", lambda minutes=minutes: now() + timedelta(minutes=minutes)
        )
        with app.app_context():
            signups.forget_old()
        assert rows(app)["signups"] == left


def test_your_data_and_a_dead_link_say_who_runs_the_server(make_app):
    phone = Phone(make_app(KOZEL_OPEN_SIGNUP="1", KOZEL_CONTACT="Ask <Dima>"))
    for address in ("/your-data", "/join/" + "a" * 26):
        page = phone.get(address).text
        assert ("Ask &lt;Dima&gt;" in page, "kozel host-link" in page) == (True, False)


def test_a_leagues_pages_are_kept_from_search_engines(app, club, match):
    phone = club.phone("view")
    for address in (
        match["url"],
        f"/l/{club.id}/standings",
        f"/join/{club.keys['view']}",
        "/rules",
    ):
        phone.get(match["url"])
        assert "noindex" in phone.get(address).headers["X-Robots-Tag"], address
    assert "X-Robots-Tag" not in Phone(app).get("/rules").headers
    assert "Disallow: /join/" in phone.read("/robots.txt")
