"""The compose file, and Caddy and gunicorn as it runs them."""

import json
import os
import resource
import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address, ip_network
from unittest.mock import ANY

import pytest
import yaml
from sqlalchemy import select

from referee.league.club import keys, limits
from referee.settings import Settings
from referee.store.database import db
from referee.store.models import Signup
from tests.browser import phones
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.taps import expect_goat, expect_totals, pay, type_deal, wait_for_app
from tests.cast import FOUR
from tests.hosted.public_server import PROJECT, Caddy, ImagesGunicorn
from tests.servers import ask, crowd

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def caddy(tmp_path):
    with Caddy(tmp_path).running() as running:
        yield running


class Greedy(BaseHTTPRequestHandler):
    """Stands in for the app, and reads a body of any size, at any pace."""

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(self.rfile.read(length)) == length:
            self.send_response(204)
            self.end_headers()


@pytest.fixture
def greedy_app(caddy):
    with ThreadingHTTPServer(("127.0.0.1", caddy.app_port), Greedy) as server:
        threading.Thread(target=server.serve_forever).start()
        yield
        server.shutdown()


@pytest.fixture
def compose(tmp_path):
    def read(**variables):
        dotenv = tmp_path / ".env"
        dotenv.write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
        options = ["--file", PROJECT / "compose.yaml", "--env-file", dotenv]
        environ = {"PATH": os.environ["PATH"]}
        command = ["docker-compose", *options, "config"]
        return subprocess.run(command, env=environ, capture_output=True, text=True)

    return read


def form_headers(caddy, content_type, *cookies):
    _status, headers, text = caddy.ask("GET", "/api/v1/csrf")
    return {
        "Cookie": "; ".join([headers["Set-Cookie"].partition(";")[0], *cookies]),
        "X-CSRFToken": json.loads(text)["token"],
        "Content-Type": content_type,
    }


def test_the_compose_file_opens_sign_up_and_lets_only_caddy_reach_the_app(compose):
    config = yaml.safe_load(compose(KOZEL_DOMAIN="kozel.test").stdout)
    app, proxy = config["services"]["app"], config["services"]["caddy"]
    settings = Settings.read(app["environment"])
    assert (settings.public_url, settings.open_signup) == ("https://kozel.test", True)
    assert (settings.sqlite_file.name, settings.waiting) == ("kozel.sqlite3", None)
    assert "ports" not in app
    address = proxy["networks"]["default"]["ipv4_address"]
    assert settings.trusted_proxies == (ip_network(address),)
    (network,) = config["networks"]["default"]["ipam"]["config"]
    assert ip_address(address) in ip_network(network["subnet"])
    tested = subprocess.check_output(["caddy", "version"], text=True)
    assert tested.removeprefix("v").startswith(proxy["image"].removeprefix("caddy:") + ".")


def test_the_compose_file_needs_a_domain_and_passes_on_the_other_settings(compose):
    assert "KOZEL_DOMAIN=" in compose().stderr
    given = {
        "KOZEL_CONTACT": "Аня: anna@kozel.test",
        "KOZEL_DATABASE_URL": "postgresql://kozel@db/kozel",
        "KOZEL_OPEN_SIGNUP": "0",
        "KOZEL_SECRET_KEY": "secret",
        "KOZEL_WAITING": "200",
        "WEB_CONCURRENCY": "4",
    }
    config = yaml.safe_load(compose(KOZEL_DOMAIN="kozel.test", **given).stdout)
    assert given.items() <= config["services"]["app"]["environment"].items()


@pytest.mark.parametrize(
    ("variables", "most_files", "workers", "waiting"),
    [
        ({}, 4096, 2, 1500),
        ({"KOZEL_WAITING": "", "WEB_CONCURRENCY": "4"}, 4096, 4, 750),
        ({"KOZEL_WAITING": "1800"}, 4096, 2, 1800),
        ({"KOZEL_WAITING": "0"}, 4096, 2, 0),
        ({}, 1024, 2, 412),
    ],
)
def test_threads_follow_the_settings_and_the_limit_on_files(
    variables, most_files, workers, waiting
):
    printed = subprocess.check_output(
        [*ImagesGunicorn(log=None).command(), "--print-config"],
        env=os.environ | variables,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_NOFILE, (256, most_files)),
        text=True,
    )
    lines = {" ".join(line.split()) for line in printed.splitlines()}
    assert lines >= {
        f"workers = {workers}",
        f"threads = {waiting + 20}",
        f"raw_env = ['KOZEL_WAITING={waiting}']",
    }


@pytest.mark.parametrize("name", ["KOZEL_WAITING", "KOZEL_PUBLIC_URL"])
def test_a_bad_setting_stops_gunicorn_with_one_line(name):
    command, environ = ImagesGunicorn(log=None).command(), os.environ | {name: "many"}
    done = subprocess.run(command, env=environ, capture_output=True, text=True, timeout=60)
    (line,) = (own for own in done.stderr.splitlines() if "[INFO]" not in own)
    assert (done.returncode, line.startswith(f"kozel: {name} must")) == (1, True)


def test_a_match_is_played_on_sqlite_while_a_second_phone_follows(caddy, kozel, browser):  # noqa: F811
    league = kozel("league", "create", "Friday club", "--json").json
    site = {"base_url": f"https://{caddy.domain}", "ignore_https_errors": True}
    with (
        caddy.app(),
        browser.new_context(**phones.USUAL, **site) as first,
        browser.new_context(**phones.USUAL, **site) as second,
    ):
        start = json.dumps({"players": FOUR, "teams": True})
        key = {"Authorization": f"Bearer {league['keys']['score']}"}
        match = json.loads(
            caddy.ask("POST", f"/api/v1/leagues/{league['id']}/matches", start, key)[2]
        )
        scorer, watcher = phones.prepare(first), phones.prepare(second)
        for page, role in ((scorer, "score"), (watcher, "view")):
            page.goto(f"/join/{league['keys'][role]}?table={match['id']}")
            wait_for_app(page)
        type_deal(scorer, 73)
        expect_totals(watcher, 0, 2)
        type_deal(scorer, 95)
        expect_totals(watcher, 0, 6)
        pay(scorer, 1, 6)
        expect_goat(watcher, "Boris + Gena")
        assert {cookie["secure"] for cookie in first.cookies()} == {True}
        assert scorer.faults + watcher.faults == []
    assert "Anna" in kozel("standings", "--league", league["id"]).out


def test_a_phone_waits_and_does_not_hold_up_a_stop(caddy, club, match):
    with caddy.app(KOZEL_WAITING="1") as server:
        with crowd(caddy.ask, club, match) as answers:
            after = club.deal(match, 70, 50)
        assert after in [json.loads(text) for status, _headers, text in answers() if status == 200]
        with crowd(caddy.ask, club, after) as answers:
            server.process.terminate()
            assert server.process.wait(20) == 0
    assert 304 in {status for status, _headers, _text in answers()}


def test_a_sign_up_counts_against_the_visitors_true_address(caddy, app):
    forged = dict.fromkeys(["X-Forwarded-For", "X_Forwarded_For", "X-Real-IP"], "127.0.0.9")
    with caddy.app():
        headers = form_headers(caddy, FORM) | forged
        for visitor in ("127.0.0.2", "127.0.0.3"):
            assert caddy.ask("POST", "/new-league", "name=Club", headers, visitor)[0] == 303
    with app.app_context():
        assert sorted(db.session.scalars(select(Signup.source))) == ["127.0.0.2", "127.0.0.3"]


def test_plain_http_is_sent_to_https(caddy):
    status, headers, _text = ask(caddy.http_port, "GET", "/help", headers={"Host": "kozel.test"})
    assert (status, headers["Location"]) == (308, "https://kozel.test/help")


def test_no_key_is_logged_with_the_app_up_or_down(caddy, app, club):
    with app.app_context():
        host = keys.host_key()
    view, score, admin = club.keys.values()
    headers = {
        "Referer": f"https://{caddy.domain}/join/{view}",
        "Cookie": f"kozel_key_{club.id}={score}",
        "Authorization": f"Bearer {admin}",
    }
    paths = [f"/join/{admin}", f"/host/{host}", f"/language/ru?back=/join/{admin}"]
    with caddy.app() as server:
        assert all(caddy.ask("GET", path, headers=headers)[0] < 400 for path in paths)
    assert {caddy.ask("GET", path, headers=headers)[0] for path in paths} == {502}
    logs = server.said + caddy.log.read_text()
    assert "connection refused" in logs
    assert [key for key in (host, view, score, admin) if key in logs] == []


def test_the_app_words_the_refusal_of_a_large_request(caddy, club, match):
    def upload(size):
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        body = head + b"x" * size + b"\r\n--edge--\r\n"
        return caddy.ask("POST", f"/l/{club.id}/files", body, form)

    key = {"Authorization": f"Bearer {club.keys['score']}"}
    with caddy.app():
        cookie = f"kozel_key_{club.id}={club.keys['admin']}"
        form = form_headers(caddy, "multipart/form-data; boundary=edge", cookie)
        assert upload(limits.UPLOAD_BYTES)[0] == 303
        status, _headers, text = upload(limits.UPLOAD_BYTES + 2 * limits.REQUEST_BYTES)
        assert (status, "50 MB" in text) == (413, True)
        body = b" " * 2 * limits.REQUEST_BYTES
        status, _headers, text = caddy.ask(
            "POST", f"/api/v1/matches/{match['id']}/deals", body, key
        )
        assert (status, json.loads(text)) == (413, {"error": ANY})


def test_caddy_limits_a_body_whatever_the_app_would_read(caddy, greedy_app):
    def status(path, kilobytes):
        return caddy.ask("POST", path, b"x" * kilobytes * 1024)[0]

    assert (status("/new-league", 900), status("/new-league", 1200)) == (204, 413)
    assert (status("/l/abc/files", 1200), status("/l/abc/files", 52 * 1024)) == (204, 413)


def test_a_request_that_stalls_is_cut_off(caddy, greedy_app):
    start = f"POST /new-league HTTP/1.1\r\nHost: {caddy.domain}\r\n"
    with caddy.connect() as in_headers, caddy.connect() as in_body:
        in_headers.sendall(start.encode())
        in_body.sendall(f"{start}Content-Length: 9\r\n\r\nname".encode())
        # Each read ends only when Caddy closes the connection.
        for connection in (in_headers, in_body):
            with connection.makefile("rb") as reply:
                assert b"204 No Content" not in reply.read()
