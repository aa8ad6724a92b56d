import re

import pytest

from tests.cast import hidden_fields, rules_form


def places(club, query=""):
    return [(row["place"], row["player"]) for row in club.standings(query)]


def listed(page):
    return re.findall(r'/players/\w+">([^<]+)<', page.partition("<table")[0])


def rank_by(club, ranking, min_matches=3):
    form = rules_form(
        name="Club", timezone="Europe/Moscow", ranking=ranking, min_matches=min_matches
    )
    club.phone("admin").submit(f"/l/{club.id}/settings", form)


def add_season(club, name, first, last=""):
    form = {"name": name, "first_evening": first, "last_evening": last}
    return club.phone("admin").post(f"/l/{club.id}/seasons/new", form)


@pytest.fixture
def regulars(club):
    """Anna wins most often, Vika at a better rate, and Lucky once in one."""
    games = [("Anna", "Boris")] * 4 + [("Vika", "Anna")] * 3 + [("Lucky", "Vika")]
    for day, game in enumerate(games, 1):
        club.play(*game, started_at=f"2025-03-0{day}T20:00")


@pytest.mark.parametrize(
    ("ranking", "order", "words"),
    [
        ("wins", ["Anna", "Vika", "Lucky", "Boris"], "go by wins"),
        ("win_rate", ["Vika", "Anna", "Boris", "Lucky"], "fewer than 3 matches"),
    ],
)
def test_the_league_chooses_how_places_are_decided(club, regulars, ranking, order, words):
    rank_by(club, ranking)
    assert [name for _place, name in places(club)] == order
    assert words in club.phone("view").read(f"/l/{club.id}/standings")


def test_by_rating_a_lucky_start_does_not_top_the_list(club, regulars):
    club.play("Gena", "Boris")
    rank_by(club, "rating")
    names, rated = zip(*((row["player"], row["rating"]) for row in club.standings()), strict=True)
    assert names[:2] == ("Anna", "Boris")
    assert rated[0] < rated[2] > rated[3] > rated[4]


def test_columns_sort_with_the_fewest_penalties_first(club, regulars):
    phone = club.phone("view")
    assert listed(phone.read(f"/l/{club.id}/standings?sort=penalties")) == [
        "Lucky",
        "Vika",
        "Anna",
        "Boris",
    ]
    assert listed(phone.read(f"/l/{club.id}/standings?sort=-per_deal"))[0] == "Boris"
    for name in re.findall(r"sort=(\w+)", phone.read(f"/l/{club.id}/standings")):
        assert len(listed(phone.read(f"/l/{club.id}/standings?sort={name}"))) == 4


def test_movement_is_since_the_last_evening(club):
    club.play("Anna", "Boris", started_at="2025-03-01T20:00")
    club.play("Boris", "Anna", started_at="2025-03-08T23:00")
    club.play("Boris", "Anna", started_at="2025-03-09T01:00")
    leaderboard, _tag, table = club.phone().read(f"/l/{club.id}/standings").partition("<table")
    assert re.findall("[▲▼]1", leaderboard) == re.findall("[▲▼]1", table) == ["▲1", "▼1"]


def test_an_evening_runs_to_six_in_the_leagues_zone(club):
    add_season(club, "2024", "2024-01-01", "2024-12-31")
    add_season(club, "Новый год", "2025-01-01")
    club.play("Anna", "Boris", started_at="2024-12-31T23:50")
    club.play("Anna", "Vika", started_at="2025-01-01T02:59:59Z")
    club.play("Gena", "Dima", started_at="2025-01-01T06:00")
    assert [row["matches"] for row in club.standings("?season=2024")] == [2, 1, 1]
    assert places(club, "?season=новый ГОД") == [(1, "Gena"), (2, "Dima")]
    assert club.call("GET", f"/leagues/{club.id}/standings?season=none").status_code == 404
    page = club.phone().read(f"/l/{club.id}/evening?day=2024-12-31")
    assert "Goat of the evening: Boris, Vika" in page
    assert "1. Anna: 2 / 2 / 0 / 0" in page


def test_closing_a_season_mentions_unfinished_matches_and_starts_the_next_at_once(club):
    add_season(club, "Spring", "2025-01-01")
    club.play("Anna", "Boris")
    unfinished = club.start(["Anna", "Vika"])
    admin = club.phone("admin")
    page = admin.read(f"/l/{club.id}/seasons")
    assert "1 match is unfinished" in page
    assert "The champion will be: Anna" in page
    form = hidden_fields(page) | {"name": "Summer"}
    assert "Champion: Anna" in admin.submit(f"/l/{club.id}/seasons", form)
    assert admin.post(f"/l/{club.id}/seasons", form | {"name": "Again"}).status_code == 409
    club.deal(club.deal(unfinished, 120, 0), 120, 0)
    club.play("Gena", "Anna")
    assert club.standings("?season=Spring")[0]["wins"] == 2
    assert places(club, "?season=Summer") == [(1, "Gena"), (2, "Anna")]


def test_a_past_champion_outlasts_a_change_of_ranking(club, regulars):
    add_season(club, "March", "2025-03-01", "2025-03-31")
    rank_by(club, "win_rate")
    assert (places(club)[0], places(club, "?season=March")[0]) == ((1, "Vika"), (1, "Anna"))


def test_a_season_needs_its_own_name_and_dates_in_order(club):
    add_season(club, "Весна", "2025-03-01")
    assert add_season(club, "весна", "2025-03-01").status_code == 422
    assert add_season(club, "Other", "2025-03-02", "2025-03-01").status_code == 422


def test_a_players_page_names_the_best_partner_the_nemesis_and_the_streaks(club):
    for _match in range(2):
        match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    club.play(["Boris", "Dima"], ["Anna", "Gena"])
    phone = club.phone("view")
    page = phone.read(f"/l/{club.id}/players/{match['seats'][0]['id']}")
    facts = dict(re.findall(r"<dt>([^<]+)</dt><dd>([^<]+)<", page))
    assert (
        facts.items()
        >= {
            "Best partner": "Vika",
            "Nemesis": "Dima",
            "Goat in a row": "1",
            "Best run": "2",
            "Points a deal": "80.0",
            "Deals of 120:0": "4",
            "Penalty a deal": "2.00",
        }.items()
    )
    assert re.findall(r"<b>(\w+ and \w+)<", phone.read(f"/l/{club.id}/pairs?q=ANNA")) == [
        "Anna and Vika",
        "Anna and Gena",
    ]


def test_a_match_page_shows_the_race_and_what_it_changed(club):
    page = club.phone("view").read(club.play("Anna", "Boris")["url"] + "/summary")
    winner, goat = (
        [float(point.split(",")[1]) for point in line.split()]
        for line in re.findall(r'points="([^"]+)"', page)
    )
    assert winner[0] == winner[-1] == goat[0] > goat[1] > goat[2]
    assert re.findall(r"([+−])\d\.\d\d<", page) == ["+", "−"]


def test_the_wall_shows_every_table_and_follows_them(club, match):
    phone = club.phone("admin")
    live = {"X-Live": "1"}
    first = phone.get(f"/l/{club.id}/wall", headers=live)
    assert "<form" not in first.text
    again = live | {"If-None-Match": first.headers["ETag"]}
    assert phone.get(f"/l/{club.id}/wall", headers=again).status_code == 304
    club.deal(match, 90, 30)
    assert "<b>4</b>" in phone.get(f"/l/{club.id}/wall", headers=again).text


def test_the_leaders_lines_share_their_dates(club):
    for day, winner in enumerate(("Anna", "Vika", "Anna"), 1):
        club.play(winner, "Boris", started_at=f"2025-03-0{day}T20:00")
    page = club.phone().read(f"/l/{club.id}/standings")
    assert "<small>1 Mar 2025</small> <small>3 Mar 2025</small>" in page
    anna, vika, _boris = (
        [point.split(",")[1] for point in line.split()]
        for line in re.findall(r'<polyline points="([^"]+)"', page)
    )
    assert (len(anna), len(vika)) == (3, 2)
    assert (anna[0] == anna[1] != anna[2], vika[0] == vika[1]) == (True, True)
