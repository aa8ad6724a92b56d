"""The front page, the first match, a club, and the demo that visitors are offered."""

import re

import pytest
from sqlalchemy import select

from referee.league import founding
from referee.league.club import keys, leagues, limits
from referee.league.club.name_lists import read_names
from referee.store.columns import new_key, now
from referee.store.database import db
from referee.store.models import League, Match
from referee.text.refusals import Invalid
from tests.cast import FOUR, NINE, Club, Phone, hidden_fields, match_form


@pytest.fixture
def _open_signup(monkeypatch):
    monkeypatch.setenv("KOZEL_OPEN_SIGNUP", "1")
    monkeypatch.setenv("KOZEL_PUBLIC_URL", "http://localhost")


@pytest.fixture
def public(_open_signup, app):
    return app


def stored(app):
    """The players of each league's matches, by the league's name."""
    with app.app_context():
        every = db.session.scalars(select(Match).order_by(Match.number)).all()
        return [
            (league.name, [match.names for match in every if match.league is league])
            for league in leagues.all_leagues()
        ]


def only_club(app):
    with app.app_context():
        (league,) = leagues.all_leagues()
        return Club(app, league)


def first_form(phone, names=FOUR):
    """The form of a page that is opened afresh, with nothing chosen but names."""
    form = match_form(names) | hidden_fields(phone.get("/first").text)
    return {name: value for name, value in form.items() if name not in ("sides", "csrf_token")}


def test_the_front_page_is_for_a_phone_with_no_league(public):
    phone = Phone(public)
    page = phone.get("/").text
    assert "Start playing" in page
    assert not re.search("See a demo|<code>", page)
    picture = re.search(r'og:image" content="http://localhost(/[^"]+)"', page)[1]
    assert phone.get(picture).data.startswith(b"\x89PNG")
    phone.submit("/first", first_form(phone))
    assert "Anna + Vika" in phone.read("/")
    assert "Start playing" in phone.read("/welcome")


def test_a_closed_server_welcomes_only_those_who_can_start_a_league(app, make_club):
    assert Phone(app).get("/welcome").status_code == 200
    make_club()
    phone = Phone(app)
    assert phone.get("/welcome").location == "/join"
    assert phone.post("/first/league", match_form()).status_code == 401
    with app.app_context():
        phone.get(f"/host/{keys.host_key()}")
    assert "Start playing" in phone.read("/welcome")
    phone.submit("/first", first_form(phone))
    with app.app_context():
        assert [league.stranger for league in leagues.all_leagues()] == [False, False]


@pytest.mark.parametrize(
    ("names", "title", "sides"),
    [
        (FOUR, "Anna, Boris & co", 2),
        (NINE[:3], "Anna, Boris & co", 3),
        (["Anna Petrova", "B" * 40], "Anna and " + "B" * 20, 2),
    ],
)
def test_names_alone_make_a_league_and_its_first_match(public, names, title, sides):
    phone = Phone(public)
    phone.submit("/first", first_form(phone, names))
    assert stored(public) == [(title, [names])]
    with public.app_context():
        match = db.session.scalar(select(Match))
        assert (len(match.totals), match.league.stranger) == (sides, True)
        assert match.league.link_unkept


@pytest.mark.parametrize("server", ["app", "public"])
def test_a_lost_answer_is_given_again_but_not_for_long(request, server, monkeypatch):
    app = request.getfixturevalue(server)
    form = first_form(Phone(app))
    first, again, late = Phone(app), Phone(app), Phone(app)
    assert first.post("/first", form).location == again.post("/first", form).location
    assert stored(app) == [("Anna, Boris & co", [FOUR])]
    club = only_club(app)
    assert club.keys["admin"] in again.read(f"/l/{club.id}/invite")
    monkeypatch.setattr(founding, "now", lambda: now() + founding.REPEATABLE_FOR * 2)
    assert late.post("/first", form).status_code == 303
    assert late.get(f"/l/{club.id}/invite").status_code == 401


def test_an_id_that_could_be_guessed_opens_nothing(public):
    form = match_form(request_id="1")
    assert (
        Phone(public).post("/first", form).location != Phone(public).post("/first", form).location
    )


def test_back_corrects_the_first_match_and_never_doubles_it(public):
    phone = Phone(public)
    form = first_form(phone, ["Ana", "Boris", "Vika"])
    table = phone.post("/first", form).location
    assert phone.post("/first", form | {"names-0": "Anna", "names-3": "Gena"}).location == table
    club = only_club(public)
    club.deal(club.get({"id": table.removeprefix("/m/")}), 70, 50)
    assert phone.post("/first", first_form(phone)).location == table
    assert stored(public) == [("Anna, Boris & co", [FOUR])]
    phone.submit("/first", first_form(phone, ["Anna", "Zoya"]))
    assert stored(public) == [("Anna, Boris & co", [FOUR]), ("Anna and Zoya", [["Anna", "Zoya"]])]
    assert sorted(club.ok("GET", f"/leagues/{club.id}")["players"]) == sorted(FOUR)


def test_two_groups_that_begin_with_the_same_names_get_a_league_each(public):
    phone = Phone(public)
    table = phone.post("/first", first_form(phone)).location
    club = only_club(public)
    club.deal(club.get({"id": table.removeprefix("/m/")}), 70, 50)
    phone.submit("/first", first_form(phone, ["Anna", "Boris", "Zoya"]))
    assert [matches for _name, matches in stored(public)] == [[FOUR], [["Anna", "Boris", "Zoya"]]]


def test_the_same_names_after_a_finished_match_start_another(public):
    phone = Phone(public)
    table = phone.post("/first", first_form(phone)).location
    club = only_club(public)
    for _deal in range(2):
        club.deal(club.get({"id": table.removeprefix("/m/")}), 120, 0)
    assert phone.post("/first", first_form(phone)).location != table
    assert stored(public) == [("Anna, Boris & co", [FOUR, FOUR])]


def test_back_from_the_poster_corrects_the_club(app):
    phone = Phone(app)
    form = {"name": "Dasha", "players": "Ana, Boris", "season": "Wintr", "request_id": new_key()}
    phone.submit("/new-league", form)
    mended = {"name": "Dacha", "players": "Anna, Boris", "season": "Winter"}
    phone.submit("/new-league", form | mended)
    club = only_club(app)
    league = club.ok("GET", f"/leagues/{club.id}")
    assert (league["name"], league["players"]) == ("Dacha", ["Anna", "Boris"])
    assert league["standings"]["season"] == "Winter"
    assert phone.get("/new-league").location == "/"
    assert '<details class="panel">' in phone.read(f"/l/{club.id}/players")


def test_a_refusal_keeps_the_names_and_leaves_nothing_behind(public, monkeypatch):
    phone = Phone(public)
    monkeypatch.setattr(limits, "SIGNUPS_AN_HOUR", 1)
    for names in (["Zoya"], ["Zoya", "zoya"], ["Zoya", "\x00"]):
        reply = phone.post("/first", first_form(phone, names))
        assert (reply.status_code, 'value="Zoya"' in reply.text) == (422, True)
    phone.submit("/first", first_form(phone))
    reply = phone.post("/first", first_form(phone, ["Zoya", "Lev"]))
    assert (reply.status_code, 'value="Zoya"' in reply.text) == (429, True)
    assert len(stored(public)) == 1


def test_the_play_tab_of_an_earlier_release_still_founds_a_league(app):
    reply = Phone(app).post("/first/league", {"league_name": "Dacha", "timezone": "Asia/Tokyo"})
    assert (reply.json, stored(app)) == ({"id": only_club(app).id}, [("Dacha", [])])


@pytest.mark.parametrize(
    "text",
    [
        "Anna\r\n\r\n Boris \r\nanna\r\nVika K.\r\n",
        "Anna, Boris; Vika K.,",
        "Anna, Boris and Vika K.",
        "Who is coming?\nTonight:\n1. Anna\n2) Boris.\n3.Vika K.\n4.",
        "1. Anna 2. Boris 3. Vika K.",
        "1 Anna\n2 Boris\n3 Vika K.",
        "- Anna\n• Boris\n— Vika K.",
        "1\tAnna\t+7 900 000-00-00\n2\tBoris\t12\n3\tVika K.",
    ],
)
def test_a_list_is_read_as_people_paste_it(text):
    assert read_names(text) == ["Anna", "Boris", "Vika K."]


def test_a_list_keeps_odd_names_and_says_which_it_refuses():
    assert read_names("50 Cent\nAnna-Maria") == ["50 Cent", "Anna-Maria"]
    assert read_names("007") == ["007"]
    with pytest.raises(Invalid, match=r"^x{40}: .* 40 characters"):
        read_names("Anna\n" + "x" * 41)
    with pytest.raises(Invalid, match="2000 players"):
        read_names(",".join(f"p{number}" for number in range(2001)))


@pytest.mark.parametrize("server", ["app", "public"])
def test_a_club_begins_with_its_players_a_season_and_a_poster(request, server):
    app = request.getfixturevalue(server)
    phone = Phone(app)
    form = {"name": "Dacha", "players": "1. Anna\n2. Boris", "season": "Winter"}
    refused = phone.post("/new-league", form | {"season": "w" * 81})
    assert (refused.status_code, "2. Boris" in refused.text, stored(app)) == (422, True, [])
    phone.submit("/new-league", form | {"request_id": new_key()})
    poster = phone.submit("/new-league", form | {"request_id": new_key(), "players": "Vika"})
    assert stored(app) == [("Dacha", [])]
    club = only_club(app)
    assert club.keys["score"] in poster
    league_tab = phone.read(f"/l/{club.id}/standings")
    assert all(text in league_tab for text in ("Winter", "Anna", "Vika", "3 players", "New match"))


@pytest.mark.parametrize(
    ("held", "query", "shown"),
    [("admin", "", "score"), ("admin", "?to=watch", "view"), ("view", "", "view")],
)
def test_a_poster_has_no_key_stronger_than_scoring_or_than_its_viewers(club, held, query, shown):
    page = club.phone(held).read(f"/l/{club.id}/poster{query}")
    assert [role for role, key in club.keys.items() if key in page] == [shown]


def test_a_scorer_adds_players_and_brings_back_the_archived(club, match):
    address, phone = f"/l/{club.id}/players", club.phone()
    club.phone("admin").submit(f"{address}/{match['seats'][0]['id']}/edit", {"do": "archive"})
    assert club.phone("view").post(address, {"players": "Lev"}).status_code == 403
    assert phone.post(address, {"players": " , "}).status_code == 422
    assert "2 players are added" in phone.submit(address, {"players": "ANNA, boris, Zoya"})
    assert "Everyone on that list" in phone.submit(address, {"players": "Zoya"})
    assert sorted(club.ok("GET", f"/leagues/{club.id}")["players"]) == sorted([*FOUR, "Zoya"])
    assert "Zoya, Anna" in phone.read(f"/l/{club.id}/history")


def test_the_front_pages_demos_are_replaced_and_are_nobodys_league(public, kozel):
    kozel("demo", "--front-page", "--matches", 1)
    made = kozel("demo", "--front-page", "--matches", 2, "--json").json
    assert [(each["language"], [*each["keys"]]) for each in made] == [
        ("en", ["view"]),
        ("ru", ["view"]),
    ]
    with public.app_context():
        assert set(db.session.scalars(select(League.id))) == {each["id"] for each in made}
        assert leagues.last_played_league() is None
    assert "Демо-клуб" in Phone(public, "ru").read("/demo")
    phone = Phone(public)
    page = phone.read("/demo")
    assert all(f'href="{way_out}"' in page for way_out in ("/first", "/welcome"))
    assert phone.post(f"/l/{made[0]['id']}/new", match_form()).status_code == 403
    assert "See a demo" in phone.get("/").text


def test_a_phone_goes_to_a_living_league_before_a_deleted_one(club, make_club):
    other, phone = make_club("Other"), club.phone("admin")
    phone.post(f"/l/{club.id}/delete", {"name": "Friday club"})
    assert phone.get("/").location == f"/l/{club.id}/"
    phone.client.set_cookie(f"kozel_key_{other.id}", other.keys["score"])
    assert phone.get("/").location == f"/l/{other.id}/"


def test_a_deleted_league_is_shown_to_a_player_once(public, club, match):
    player = club.phone()
    player.read(f"/l/{club.id}/standings")
    club.phone("admin").post(f"/l/{club.id}/delete", {"name": "Friday club"})
    assert "has been deleted" in player.get(player.get("/").location).text
    assert "Start playing" in player.get("/").text
