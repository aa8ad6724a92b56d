"""Nothing that a user can send gives a 500."""

import random
import re
from io import BytesIO
from urllib.parse import unquote

import pytest

from tests.cast import FOUR, match_form, piles
from tests.lengths import short_and_long
from tests.spoiling import ODD_TEXT, spoilings
from tests.web.world import World

BODIES = {
    "check_trick": {"trump": "H", "rules": {}, "plays": [{"cards": ["AS"]}, {"down": 1}]},
    "set_refereeing": {"on": True, "after": "f"},
    "add_play": {"seat": 1, "cards": ["AS"], "after": "f"},
    "record_fine": {"id": "g", "after": "f", "side": 0, "penalty": 1, "note": "x"},
    "record_penalties": {"id": "q", "after": "f", "penalties": [0, 2], "trump": "H"},
    "correct_penalties": {"revision": 1, "penalties": [0, 2]},
    "start_match": {
        "players": FOUR,
        "teams": True,
        "rules": {"target": 12},
        "dealer": 0,
        "started_at": "2026-03-07T23:50",
        "request_id": "r",
    },
    "note_trump": {"trump": "H", "after": "f", "was": None, "setup": 1},
    "record_deal": {
        "id": "e",
        "after": "f",
        "setup": 1,
        "trump": "H",
        "piles": [{"cards": ["AS"], "took_trick": True}, {"rest": True}],
    },
    "correct_deal": {"revision": 1, "piles": piles(60, 60), "left_over": None},
}


@short_and_long("share", 0.15, 1)
def test_odd_json(club, world, share):
    chance, tried = random.Random(0), set()
    for rule in club.app.url_map.iter_rules():
        name, address = rule.endpoint.rpartition(".")[2], world.address(rule.rule)
        if rule.endpoint.startswith("api.") and name in BODIES:
            (method,) = rule.methods - {"OPTIONS"}
            tried.add(name)
            bodies = list(spoilings(BODIES[name]))
            for body in chance.sample(bodies, round(share * len(bodies))):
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
    for name, options in re.findall(r'<select[^>]* name="([^"]*)"(.*?)</select>', page, re.S):
        chosen = re.search(r"<option[^>]*selected[^>]*>", options) or re.search(".*", options, re.S)
        fields[name] = re.search(r'value="([^"]*)"|$', chosen[0])[1] or ""
    return fields


# So that a form gets past its blank fields to the one that is spoilt.
FILLED = {"name": "Cup", "players": "Kim + Lena"} | {f"names-{at}": FOUR[at] for at in range(4)}
FILLED |= {"sides-0": "Anna", "sides-1": "Boris", "totals-0": "3", "totals-1": "12"}
FILLED |= {"points-0": "70", "points-1": "50", "entrants": "Ada\nBob\nCid\nDan"}
UNLISTED = {"revision": "1", "trump": "H", "was": "", "id": "n", "after": "f", "setup": "1"}
UNLISTED |= {"side": "0", "penalty": "1", "note": ""}


@pytest.fixture
def world(club):
    return World(club)


def pages(world, method):
    rules = world.club.app.url_map.iter_rules()
    wanted = (rule for rule in rules if method in rule.methods)
    own = (rule for rule in wanted if method == "GET" or not rule.endpoint.startswith("api."))
    # The last first: taking a round back would leave its tables with no page.
    return [world.address(rule.rule) for rule in own][::-1]


def form_at(phone, address):
    fields = fields_on(phone.get(address).text) or UNLISTED
    # Three boxes share this name.
    scale = {"scale": [2, 4, 6]} if "scale" in fields else {}
    return {name: value or FILLED.get(name, "") for name, value in fields.items()} | scale


def test_the_odd_input_reaches_the_events(world):
    own = [address for address in pages(world, "GET") if address.startswith("/e/")]
    assert len(own) >= 11
    assert {world.phone.get(f"{each}?view=round").status_code for each in own} == {200, 422}


@short_and_long("tries", 1, 6)
def test_odd_forms(world, tries):
    chance, phone = random.Random(0), world.phone
    for address in pages(world, "POST"):
        fields = form_at(phone, address)
        assert phone.post(address).status_code < 500
        for name in fields:
            for odd in chance.sample(ODD_TEXT, tries):
                reply = phone.post(address, fields | {name: odd})
                assert reply.status_code < 500, (address, name, odd)


def test_odd_names_and_kinds_of_fields(world):
    phone = world.phone
    lists = ("names", "sides", "totals", "points", "same_as")
    names = {f"{name}-{odd}": "1" for name in lists for odd in ("²", "9" * 5000, "\x00", "")}
    token = {"X-CSRFToken": phone.token()}
    for address in pages(world, "POST"):
        fields = form_at(phone, address)
        files = {name: (BytesIO(b"1"), "file") for name in fields} | {"file": "text"}
        replies = [phone.post(address, fields | odd) for odd in (names, files)]
        for body in ([1], dict.fromkeys(fields, "\ud800"), dict.fromkeys(fields, 1.5)):
            replies.append(phone.client.post(address, json=body, headers=token))
        assert max(reply.status_code for reply in replies) < 500, address
    assert phone.get(f"/l/{world.club.id}/paper/joins", query_string=names).status_code == 200


def test_a_form_with_an_odd_field_is_saved_without_it(club):
    page = club.phone().submit(f"/l/{club.id}/new", match_form() | {"names-²": "Zoya"})
    assert ("Gena" in page, "Zoya" in page) == (True, False)


QUERIES = (
    *("match", "table", "back", "season", "period", "sort", "page", "q", "day", "format"),
    *("trump", "target", "player", "saved", "into", "ticket", "round", "view", "shuffle"),
    *("swaps", "on", "sent", "mode", "id", "sides-0", "totals-0"),
)
HEADERS = (
    *("Accept-Language", "Accept-Encoding", "If-None-Match", "If-Modified-Since", "Range"),
    *("X-Live", "X-CSRFToken", "Origin", "Referer", "Content-Type", "X-Forwarded-For"),
)


@short_and_long("texts", ["\x00", "9" * 5000, "²"], ODD_TEXT)
def test_odd_queries_cookies_and_headers(world, texts):
    phone = world.phone
    for odd in texts:
        for cookie in ("at", "who", "language", "host", "key_other", "progress"):
            phone.client.set_cookie(f"kozel_{cookie}", odd[:100])
        headers = dict.fromkeys(HEADERS, odd.encode().decode("latin-1").replace("\n", ""))
        for address in pages(world, "GET"):
            query = dict.fromkeys(QUERIES, odd)
            with phone.get(address, query_string=query, headers=headers) as reply:
                assert reply.status_code < 500, (address, odd)


@pytest.mark.parametrize("odd", ["%00", "%ED%A0%80", "%C2%B2", "%D9%A3", "9" * 5000], ids=len)
def test_odd_addresses_and_keys(world, odd):
    club = world.club
    for rule in club.app.url_map.iter_rules():
        address = re.sub(r"<(?!id:(league|match|event)_id)[^>]*>", odd, rule.rule)
        headers = {"Authorization": f"Bearer {club.keys['admin']}"}
        for method in rule.methods - {"HEAD", "OPTIONS"} if address != rule.rule else ():
            reply = world.phone.client.open(world.address(address), method=method, headers=headers)
            assert reply.status_code < 500, rule
    key = unquote(odd, "latin-1")
    assert club.call("GET", f"/leagues/{club.id}", key=key).status_code == 401


def test_a_host_that_is_no_name_is_a_400(app):
    client = app.test_client(use_cookies=False)
    assert client.get("/rules", environ_overrides={"HTTP_HOST": "a" * 300}).status_code == 400
