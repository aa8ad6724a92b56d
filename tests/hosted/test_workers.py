"""Several gunicorn workers on PostgreSQL behave as one."""

import json
import os
from collections import Counter

import pytest

from tests.cast import Cup, piles
from tests.play.test_races import PHONES, at_once
from tests.postgres import scratch_database
from tests.servers import Gunicorn, ask, wait_for


@pytest.fixture
def call(club, tmp_path):
    with Gunicorn(tmp_path / "log") as server:

        def send(method, path, body=None, key="score"):
            headers = {"Authorization": f"Bearer {club.keys[key]}"}
            status, _headers, text = ask(
                server.port, method, f"/api/v1{path}", body and json.dumps(body), headers
            )
            return status, json.loads(text)

        yield send


def test_races_between_workers_store_each_thing_once_and_all_see_it(call, club):
    for played in range(1, 4):
        start = {"players": ["Anna", "Boris"], "request_id": f"r{played}", "rules": {"target": 6}}
        started = at_once(
            lambda _phone, start=start: call("POST", f"/leagues/{club.id}/matches", start)
        )
        (match,) = {match["id"] for _status, match in started}
        saved = at_once(
            lambda phone, match=match: call(
                "POST", f"/matches/{match}/deals", {"id": f"d{phone}", "piles": piles(120, 0)}
            )
        )
        assert Counter(status for status, _match in saved) == {201: 1, 409: PHONES - 1}
        seen = at_once(lambda _phone: call("GET", f"/leagues/{club.id}/standings"))
        assert [answer["rows"][0]["wins"] for _status, answer in seen] == [played] * PHONES
        assert [answer["rows"] for _status, answer in seen] == [club.standings()] * PHONES


def test_organisers_on_different_workers_start_each_round_once(call, club):
    for format in ("swiss", "mixer"):
        cup = Cup(club, 8, format)
        for number in (1, 2, 3):
            start = "POST", f"/events/{cup.id}/rounds", {"number": number}, "admin"
            started = at_once(lambda _phone, start=start: call(*start))
            assert Counter(status for status, _event in started) == {201: 1, 200: PHONES - 1}
            rounds = cup.now["rounds"]
            assert [event["rounds"] for _status, event in started] == [rounds] * PHONES
            for table in rounds[-1]["tables"]:
                cup.finish(table)


def test_workers_that_start_together_migrate_once_and_share_a_secret(tmp_path):
    with scratch_database() as url:
        environ = {**os.environ, "KOZEL_DATABASE_URL": url, "KOZEL_OPEN_SIGNUP": "1"}
        with Gunicorn(tmp_path / "log", environ=environ) as server:
            wait_for(lambda: server.said.count("Booting worker") >= 3)
            _status, headers, text = ask(server.port, "GET", "/api/v1/csrf")
            form = {
                "Cookie": headers["Set-Cookie"].partition(";")[0],
                "X-CSRFToken": json.loads(text)["token"],
                "Content-Type": "application/x-www-form-urlencoded",
            }
            made = at_once(
                lambda _phone: ask(server.port, "POST", "/new-league", "name=Club", form)
            )
    assert Counter(status for status, *_rest in made) == {303: 5, 429: PHONES - 5}
    assert "Traceback" not in server.said
    assert (server.said.count("Booting worker"), server.process.returncode) == (3, 0)
