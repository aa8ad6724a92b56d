import logging
from datetime import timedelta

import pytest

from referee.league.club import limits
from referee.store.columns import now
from tests.cast import Phone
from tests.conftest import close


@pytest.fixture
def sign_up(make_app):
    phone = Phone(make_app(KOZEL_OPEN_SIGNUP="1", KOZEL_TRUSTED_PROXY="127.0.0.0/30"))

    def send(client, peer="127.0.0.1"):
        options = {
            "headers": {"X-Forwarded-For": client},
            "environ_overrides": {"REMOTE_ADDR": peer},
        }
        return phone.post("/new-league", {"name": "Club"}, **options).status_code

    return send


def test_one_address_creates_five_leagues_an_hour(sign_up, monkeypatch):
    assert [sign_up(f"2001:db8::{number}") for number in range(6)] == [303] * 5 + [429]
    assert sign_up("192.0.2.1") == 303
    monkeypatch.setattr("referee.league.hosting.signups.now", lambda: now() + timedelta(minutes=61))
    assert sign_up("2001:db8::1") == 303


def test_a_stranger_cannot_claim_another_address(sign_up):
    assert [sign_up(f"192.0.2.{number}", peer="127.0.0.9") for number in range(6)][-1] == 429


def test_the_whole_server_has_a_limit_too(sign_up, monkeypatch):
    monkeypatch.setattr(limits, "ALL_SIGNUPS_AN_HOUR", 2)
    assert [sign_up(f"192.0.2.{number}") for number in range(3)] == [303, 303, 429]


def test_a_fault_is_logged_without_the_key(app, club, monkeypatch, caplog):
    def fail(key):
        raise RuntimeError(f"while reading {key}")

    app.testing = False
    monkeypatch.setattr("referee.league.club.keys.league_with", fail)
    with caplog.at_level(logging.ERROR):
        assert app.test_client().get(f"/join/{club.keys['admin']}").status_code == 500
    assert "/join/[key]" in caplog.text
    assert club.keys["admin"] not in caplog.text


@pytest.mark.sqlite
def test_health_follows_the_database(app, tmp_path):
    assert app.test_client().get("/health").json == {"status": "ok"}
    close(app)
    (tmp_path / "data" / "kozel.sqlite3").write_bytes(b"broken" * 1000)
    assert app.test_client().get("/health").status_code == 503
