import re

import pytest

from referee.league.club import keys
from tests.cast import FOUR, Phone, match_form, piles


def test_a_link_stores_its_key_in_a_cookie_and_leaves_the_address(app, club):
    reply = app.test_client().get(f"/join/{club.keys['view']}")
    cookie = next(each for each in reply.headers.getlist("Set-Cookie") if club.keys["view"] in each)
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000"))
    assert "Secure" not in cookie
    assert club.keys["view"] not in reply.location


def test_a_weaker_link_never_takes_away_a_stronger_key(club):
    phone = club.phone("admin")
    phone.get(f"/join/{club.keys['view']}")
    assert club.keys["admin"] in phone.read(f"/l/{club.id}/invite")


@pytest.mark.parametrize(("key", "stronger"), [("view", ["score", "admin"]), ("score", ["admin"])])
def test_no_page_shows_a_key_stronger_than_its_viewers(app, club, match, key, stronger):
    phone = club.phone(key)
    values = {"league_id": club.id, "match_id": match["id"]}
    rules = [rule for rule in app.url_map.iter_rules() if rule.arguments <= values.keys()]
    pages = [phone.get(rule.build(values, append_unknown=False)[1]).text for rule in rules]
    assert any(club.keys[key] in page for page in pages)
    assert not any(club.keys[other] in page for page in pages for other in stronger)


def test_a_watcher_can_post_to_nothing_in_the_league(app, club, match):
    match = club.deal(match, 70, 50, id="d")
    phone = club.phone("view")
    values = {"league_id": club.id, "match_id": match["id"], "line_id": "d", "role": "view"}
    for rule in app.url_map.iter_rules():
        if {"league_id", "match_id"} & rule.arguments and rule.endpoint != "more.menu":
            values["action"] = next(iter(re.findall(r"any\((\w+)[^)]*\):action", rule.rule)), "")
            address = rule.build(dict.fromkeys(rule.arguments, "0") | values, append_unknown=False)[
                1
            ]
            for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
                reply = phone.client.open(
                    address, method=method, headers={"X-CSRFToken": phone.token()}
                )
                assert reply.status_code in (401, 403), address
    assert club.get(match) == match


def test_each_kind_of_wrong_key_has_its_status(app, club, make_club, match):
    address = f"/matches/{match['id']}"
    assert app.test_client().get(f"/api/v1{address}").status_code == 401
    assert club.call("GET", address, key="ключ").status_code == 401
    assert club.call("GET", address, key=make_club().keys["admin"]).status_code == 404
    assert club.call("GET", "/matches/unknown").status_code == 404
    assert club.call("GET", address, key="view").status_code == 200
    assert club.call("PUT", f"{address}/trump", {"trump": "H"}, key="view").status_code == 403


def test_a_wrong_bearer_key_never_falls_back_to_the_cookie(club, match):
    reply = club.phone().get(
        f"/api/v1/matches/{match['id']}", headers={"Authorization": "Bearer x"}
    )
    assert reply.status_code == 401


def test_a_write_by_cookie_needs_the_csrf_header(club, match):
    phone = club.phone()
    address, body = f"/api/v1/matches/{match['id']}/deals", {"id": "d", "piles": piles(70, 50)}
    assert phone.client.post(address, json=body).json["error"]["code"] == "csrf"
    assert (
        phone.client.post(address, json=body, headers={"X-CSRFToken": phone.token()}).status_code
        == 201
    )


def test_a_form_with_an_old_token_is_offered_again_only_if_it_came_from_us(club):
    def post(origin):
        return club.phone().client.post(
            f"/l/{club.id}/new", data=match_form(), headers={"Origin": origin}
        )

    assert post("http://localhost").status_code == 403
    assert 'value="Gena"' in post("http://localhost").text
    assert "Gena" not in post("http://elsewhere.test").text


def test_the_machine_itself_may_start_the_first_league_only(app):
    laptop = Phone(app)
    assert laptop.get("/").location == "/first"
    assert "Anna + Vika" in laptop.submit("/first", match_form(timezone="Asia/Tokyo"))
    assert "How to get in" in Phone(app).submit("/first", match_form())


def test_a_refused_first_form_leaves_no_league_behind(app):
    laptop = Phone(app)
    assert laptop.post("/first", match_form([*FOUR[:3], "anna"])).status_code == 422
    assert laptop.get("/").location == "/first"


@pytest.mark.parametrize(
    ("variables", "request_options"),
    [
        ({}, {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}),
        ({}, {"base_url": "http://rebound.test"}),
        ({"KOZEL_PUBLIC_URL": "https://kozel.test"}, {}),
        ({"KOZEL_TRUSTED_PROXY": "127.0.0.1"}, {}),
    ],
)
def test_nobody_else_may(make_app, variables, request_options):
    assert "How to get in" in make_app(**variables).test_client().get("/", **request_options).text


def test_the_host_lists_enters_and_creates_leagues_until_the_link_is_replaced(app, club):
    host = Phone(app)
    assert host.post(f"/l/{club.id}/enter").status_code == 401
    assert host.post("/new-league", {"name": "Dacha"}).status_code == 401
    with app.app_context():
        key = keys.host_key()
    assert "Friday club" in host.read(f"/host/{key}")
    host.submit(f"/l/{club.id}/enter")
    assert club.keys["admin"] in host.read(f"/l/{club.id}/invite")
    assert "Dacha" in host.submit("/new-league", {"name": "Dacha"})
    assert "Friday club" not in host.read("/host?q=DACHA")
    with app.app_context():
        keys.host_key(replace=True)
    assert host.get("/host").status_code == 401


def test_an_invitation_made_on_the_laptop_names_an_address_that_phones_reach(
    club, match, monkeypatch
):
    monkeypatch.setattr("referee.network.own_addresses", lambda: ["192.0.2.5"])
    listening = {"SERVER_NAME": "0.0.0.0", "SERVER_PORT": "8120"}
    page = club.phone().get(f"{match['url']}/invite", environ_overrides=listening).text
    assert f"http://192.0.2.5:8120/join/{club.keys['score']}?table={match['id']}" in page
