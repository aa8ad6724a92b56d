"""Nothing that a user can send gives a 500."""

import copy
import random
import re

import pytest

from tests.cast import FOUR, piles

ODD_TEXT = [
    "",
    " ",
    "\x00",
    "é" * 600,
    "9" * 30,
    "-1",
    "0",
    "1",
    "²",
    "%",
    "../..",
    "9999-12-31",
    "0001-01-01",
    "<b>",
    "\u202e",
]
ODD_JSON = [*ODD_TEXT, "\ud800", None, True, -1, 2**70, 1.5, [], {}, [[]], [None], {"\ud800": 1}]
BODIES = {
    "check_trick": {"trump": "H", "rules": {}, "plays": [{"cards": ["AS"]}, {"down": 1}]},
    "set_refereeing": {"on": True, "after": "d"},
    "add_play": {"seat": 1, "cards": ["AS"], "after": "d"},
    "record_fine": {"id": "f", "after": "d", "side": 0, "penalty": 1, "note": "x"},
    "record_penalties": {"id": "p", "after": "d", "penalties": [0, 2], "trump": "H"},
    "correct_penalties": {"revision": 1, "penalties": [0, 2]},
    "start_match": {
        "players": FOUR,
        "teams": True,
        "rules": {"target": 12},
        "dealer": 0,
        "started_at": "2026-03-07T23:50",
        "request_id": "r",
    },
    "note_trump": {"trump": "H", "after": "d", "was": None, "setup": 1},
    "record_deal": {
        "id": "e",
        "after": "d",
        "setup": 1,
        "trump": "H",
        "piles": [{"cards": ["AS"], "took_trick": True}, {"rest": True}],
    },
    "correct_deal": {"revision": 1, "piles": piles(60, 60), "left_over": None},
}


@pytest.fixture
def routes(app, club, match):
    club.deal(match, 70, 50, id="d")
    club.play("Anna", "Boris")
    values = {"league_id": club.id, "match_id": match["id"], "line_id": "d", "action": "resume"}
    values |= {"number": 0, "role": "view"}
    values["player_id"] = match["seats"][0]["id"]
    return [
        (rule, re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(values.get(part[1], "x")), rule.rule))
        for rule in app.url_map.iter_rules()
    ]


def spoilings(value):
    """The value with each of its parts, in turn, replaced by each odd thing."""
    yield from ODD_JSON
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in spoilings(value[key]):
                spoilt = copy.copy(value)
                spoilt[key] = part
                yield spoilt


def test_odd_json(club, routes):
    tried = set()
    for rule, address in routes:
        name = rule.endpoint.rpartition(".")[2]
        if rule.endpoint.startswith("api.") and name in BODIES:
            (method,) = rule.methods - {"OPTIONS"}
            tried.add(name)
            for body in spoilings(BODIES[name]):
                reply = club.call(
                    method, address.removeprefix("/api/v1"), [body] if body is None else body
                )
                assert reply.status_code in (200, 201, 409, 422), body
    assert tried == BODIES.keys()


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b'{"players": NaN}', b"9" * 5000], ids=len
)
def test_what_is_not_json_is_a_400(club, body):
    assert club.call("POST", f"/leagues/{club.id}/matches", data=body).status_code == 400


def test_a_huge_request_names_the_limit(club):
    reply = club.call("POST", f"/leagues/{club.id}/matches", {"players": ["x" * 300_000]})
    assert (reply.status_code, "256 KB" in reply.json["error"]["message"]) == (413, True)


def fields_on(page):
    """Each field of the page's forms with a value that a browser might send."""
    fields = {}
    for tag in re.findall(r"<(?:input|select|textarea|button)[^>]*>", page):
        name, value = (re.search(rf' {part}="([^"]*)"', tag) for part in ("name", "value"))
        if name and name[1] != "csrf_token" and (name[1] not in fields or "checked" in tag):
            fields[name[1]] = value[1] if value else ""
    return fields


def test_odd_forms(club, routes):
    chance = random.Random(0)
    phone = club.phone("admin")
    for rule, address in routes:
        if "POST" in rule.methods and not rule.endpoint.startswith("api."):
            fields = fields_on(phone.get(address).text) or {
                "revision": "1",
                "trump": "H",
                "was": "",
            }
            assert phone.post(address).status_code < 500
            for name in fields:
                for odd in chance.sample(ODD_TEXT, 4):
                    reply = phone.post(address, fields | {name: odd})
                    assert reply.status_code < 500, (address, name, odd)


def test_odd_queries_and_cookies(club, routes):
    names = (
        "match",
        "table",
        "back",
        "season",
        "period",
        "sort",
        "page",
        "q",
        "day",
        "format",
        "trump",
    )
    phone = club.phone("admin")
    for odd in ODD_TEXT:
        for cookie in ("at", "who", "language", "host", "key_other"):
            phone.client.set_cookie(f"kozel_{cookie}", odd[:100])
        for rule, address in routes:
            if "GET" in rule.methods:
                reply = phone.get(address, query_string=dict.fromkeys(names, odd))
                assert reply.status_code < 500, (address, odd)
