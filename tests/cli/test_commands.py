import json
import os
import signal
import socket
import stat

import pytest

from referee.settings import Settings
from tests.cast import Phone, piles
from tests.servers import Server, Signalled, ask


def test_a_league_is_created_before_the_server_has_ever_run(kozel):
    league = kozel("league", "create", "Наш клуб", "--timezone", "Asia/Tokyo", "--json").json
    assert league.keys() == {"id", "name", "keys", "links"}
    assert all(league["keys"][role] in league["links"][role] for role in ("view", "score", "admin"))
    assert kozel("league", "list", "--json").json == [league]
    assert league["links"]["admin"] in kozel("league", "list").out


def test_the_host_link_lasts_until_it_is_replaced(kozel):
    first = kozel("host-link").out
    assert kozel("host-link").out == first
    assert kozel("host-link", "--replace").out == kozel("host-link").out != first


def test_links_use_the_public_url(kozel, monkeypatch):
    monkeypatch.setenv("KOZEL_PUBLIC_URL", "https://kozel.test/")
    assert kozel("host-link").out.startswith("https://kozel.test/host/")


def test_standings_print_as_the_route_gives_them(club, kozel):
    club.play("Anna", "Boris")
    assert kozel("standings", "--league", club.id, "--json").json == {"rows": club.standings()}
    assert "no such league" in kozel("standings", "--league", "none").refusal
    assert kozel("standings", "--league", club.id).out.splitlines()[1].split()[:2] == ["1", "Anna"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["standings", "--league", "none"], "no Kozel data"),
        (["standings"], "--league"),
        (["league"], "Missing command"),
        (["league", "create", " "], "blank"),
        (["league", "create", "x" * 81], "80"),
        (["league", "create", "Club", "--timezone", "../Mars"], "not a time zone"),
        (["serve", "--host", "127.0.0.1", "--port", "70000"], "70000"),
        (["deal"], "deal"),
    ],
)
def test_a_failure_is_one_line(kozel, arguments, cause):
    assert cause in kozel(*arguments).refusal


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KOZEL_PUBLIC_URL", "http://[bad"),
        ("KOZEL_TRUSTED_PROXY", "nginx"),
        ("KOZEL_DATABASE_URL", "mysql://x"),
    ],
)
def test_a_bad_variable_is_named(kozel, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert name in kozel("migrate").refusal


def test_a_port_in_use_is_named(kozel):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = kozel("serve", "--host", "127.0.0.1", "--port", port, "--no-browser")
    assert f"Port {port} is in use" in said.refusal


def test_start_up_offers_the_right_link_and_notices_a_new_address(kozel, tmp_path):
    with Server(tmp_path / "log") as first:
        host_link = kozel("host-link").out.strip()
        assert host_link.startswith(f"http://127.0.0.1:{first.port}/")
        assert host_link in first.said
        assert "Scan to start the first match" in first.said
        league = kozel("league", "create", "Club", "--json").json
    with Server(tmp_path / "log") as second:
        assert (
            f"has changed since the last run (it was http://127.0.0.1:{first.port})" in second.said
        )
        assert f"and type 127.0.0.1:{second.port}." in second.said
        assert league["keys"]["score"] in second.said
        assert league["keys"]["admin"] not in second.said


def test_the_secret_is_made_once_and_for_its_owner_only():
    settings = Settings.read()
    settings.make_folder()
    assert settings.secret() == Settings.read().secret()
    assert os.name == "nt" or stat.S_IMODE((settings.data / "secret-key").stat().st_mode) == 0o600


def test_the_demo_has_that_many_finished_matches_and_shows_progress(app, kozel):
    said = kozel("demo", "--matches", 30, "--json")
    assert "Demo" in said.json["name"]
    assert "30/30" in said.err
    rows = kozel("standings", "--league", said.json["id"], "--json").json["rows"]
    assert all(row["rating"] for row in rows)
    phone = Phone(app)
    phone.read(f"/join/{said.json['keys']['view']}")
    page = phone.read(f"/l/{said.json['id']}/matches")
    assert (page.count('/summary"'), "Next" in page) == (30, False)


@pytest.mark.sqlite
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
def test_sigterm_lets_a_save_in_hand_finish(club, match, tmp_path):
    deal = json.dumps({"id": "d", "piles": piles(70, 50)})
    headers = {"Authorization": f"Bearer {club.keys['score']}"}
    with Signalled(tmp_path / "log", signal.SIGTERM, "before_commit") as server:
        address = f"/api/v1/matches/{match['id']}/deals"
        assert ask(server.port, "POST", address, deal, headers)[0] == 201
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.said
    assert club.get(match)["totals"] == [0, 2]


def test_a_new_database_is_for_its_owner_only(kozel, tmp_path):
    assert kozel("migrate").out == "The database is up to date.\n"
    mode = (tmp_path / "data" / "kozel.sqlite3").stat().st_mode
    assert os.name == "nt" or stat.S_IMODE(mode) == 0o600
