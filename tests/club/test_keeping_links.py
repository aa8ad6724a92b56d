"""Nobody is locked out: the organiser's link is kept, and a phone's keys are listed and renewed."""

import re

import pytest

from referee.store.database import writing
from tests.cast import Phone, hidden_fields

REMINDER = "Keep your organiser"


def set_columns(club, **columns):
    with club.app.app_context(), writing(club.id) as league:
        for name, value in columns.items():
            setattr(league, name, value)


def pages_that_remind(club, phone):
    pages = ("more", "standings", "matches")
    return [page for page in pages if REMINDER in phone.read(f"/l/{club.id}/{page}")]


def is_unkept(club, key="admin"):
    return club.call("GET", f"/leagues/{club.id}", key=key).json["link_unkept"]


def cookies_set(reply):
    return dict(line.split(";")[0].split("=") for line in reply.headers.getlist("Set-Cookie"))


def test_the_organiser_is_reminded_from_the_first_match_until_the_link_is_kept(club, match):
    set_columns(club, link_unkept=True)
    admin, keep = club.phone("admin"), f"/l/{club.id}/keep"
    assert pages_that_remind(club, admin) == []
    club.play("Anna", "Boris")
    assert pages_that_remind(club, admin) == ["more", "standings", "matches"]
    assert pages_that_remind(club, club.phone()) == []
    assert (is_unkept(club), is_unkept(club, "score")) == (True, False)

    admin.submit(keep, hidden_fields(admin.read(keep)))
    assert (pages_that_remind(club, admin), is_unkept(club)) == ([], False)


@pytest.mark.parametrize("role", ["view", "score", "admin"])
def test_replacing_a_key_shows_its_new_link(club, role):
    page = club.phone("admin").submit(f"/l/{club.id}/keys/{role}")
    shown = re.search(r'(?: open>|<section).*?id="link-(\w+)"[^>]*/join/(\w+)', page, re.DOTALL)
    assert (shown[1], "Keep this new one" in page) == (role, role == "admin")
    assert shown[2] != club.keys[role]
    assert club.call("GET", f"/leagues/{club.id}/standings", key=shown[2]).status_code == 200


def test_a_new_admin_key_has_to_be_kept_anew(club):
    club.play("Anna", "Boris")
    admin, keep = club.phone("admin"), f"/l/{club.id}/keep"
    left_open = hidden_fields(admin.read(keep))
    admin.submit(f"/l/{club.id}/keys/score")
    assert pages_that_remind(club, admin) == []
    admin.submit(f"/l/{club.id}/keys/admin")

    reply = admin.post(keep, left_open)
    assert (reply.status_code, "has been replaced" in reply.text) == (409, True)
    assert pages_that_remind(club, admin)
    admin.submit(keep, hidden_fields(reply.text))
    assert pages_that_remind(club, admin) == []


@pytest.mark.parametrize("role", ["view", "score", "admin"])
def test_no_page_shows_a_key_stronger_than_its_viewers(club, role):
    phone, own = club.phone(role), list(club.keys)[: list(club.keys).index(role) + 1]

    def shown(address):
        text = phone.get(address).text
        return [name for name, key in club.keys.items() if key in text]

    assert shown(f"/l/{club.id}/invite") == own
    assert shown(f"/l/{club.id}/install") == [role]
    assert shown(f"/l/{club.id}/keep") == ([role] if role == "admin" else [])
    assert shown("/api/v1/leagues") == shown(f"/api/v1/leagues/{club.id}") == []


@pytest.mark.parametrize("address", ["/api/v1/leagues", "/api/v1/leagues/{}"])
def test_the_play_tabs_requests_renew_every_working_cookie(club, make_club, address):
    office, phone = make_club("Office"), club.phone()
    phone.get(f"/join/{office.keys['admin']}")
    phone.get("/language/ru")
    phone.submit(f"/l/{club.id}/more", {"who": "Anna"})
    phone.client.set_cookie("kozel_key_gone", "a" * 26)
    assert cookies_set(phone.get(address.format(club.id))) == {
        f"kozel_key_{club.id}": club.keys["score"],
        f"kozel_key_{office.id}": office.keys["admin"],
        "kozel_language": "ru",
        "kozel_who": "Anna",
        "kozel_at": f"{club.id}.",
    }


def test_a_phone_is_offered_its_own_leagues_but_no_deleted_one_or_demo(app, club, make_club):
    gone, demo, phone = make_club("Gone"), make_club("Demo"), club.phone()
    make_club("Somebody else's")
    for other in (gone, demo):
        phone.get(f"/join/{other.keys['admin']}")
    phone.post(f"/l/{gone.id}/delete", {"name": "Gone"})
    set_columns(demo, demo_language="en")
    reply = phone.get("/api/v1/leagues")
    assert reply.json == {"leagues": [{"id": club.id, "name": "Friday club"}], "may_start": False}
    # The organiser may yet want to bring it back.
    assert f"kozel_key_{gone.id}" in cookies_set(reply)
    assert "Other leagues" not in phone.read(f"/l/{club.id}/more")
    assert Phone(app).get("/api/v1/leagues").json["leagues"] == []


def test_pages_that_name_no_league_follow_the_one_that_was_opened(club, make_club, match):
    office, phone = make_club("Office"), club.phone()
    phone.get(f"/join/{office.keys['score']}")

    def league_of(address):
        return re.search(r"/l/(\w+)/standings", phone.read(address))[1]

    phone.read(match["url"])
    assert league_of("/rules") == club.id
    assert league_of(f"/rules?league={office.id}") == office.id
    assert league_of("/rules") == office.id
    phone.read(f"/l/{club.id}/standings")
    assert league_of("/rules") == club.id


def test_a_public_server_offers_another_league_and_no_help_with_wifi(club, make_app):
    assert "/help" in club.phone().read(f"/l/{club.id}/invite")
    club.app = make_app(KOZEL_PUBLIC_URL="http://kozel.test", KOZEL_OPEN_SIGNUP="1")
    phone = club.phone()
    assert "/help" not in phone.read(f"/l/{club.id}/invite")
    assert "/welcome" in phone.read(f"/l/{club.id}/more")
    assert phone.get("/api/v1/leagues").json["may_start"]
