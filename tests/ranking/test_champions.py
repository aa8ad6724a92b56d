"""Who is best and who is champion, and that this never changes unnoticed."""

import re

import pytest

from referee.store.database import db, writing
from referee.store.models import Season
from tests.cast import hidden_fields, last_line, paper_form, piles
from tests.play.handing import hand, new, verdict
from tests.ranking.test_standings import add_season, places, rank_by


@pytest.fixture
def admin(club):
    return club.phone("admin")


def champion(club, admin):
    found = re.search(r"Champions?: ([^<]+)<", admin.read(f"/l/{club.id}/seasons"))
    return found and found[1]


def season_id(club, admin):
    return re.search(r"season=(\w+)", admin.read(f"/l/{club.id}/seasons"))[1]


@pytest.fixture
def upset(club):
    """Anna's rating is so high from February that it outlasts losing all of March."""
    for day in range(1, 21):
        club.play("Anna", "Boris", started_at=f"2025-02-{day:02}T20:00")
    club.play("Boris", "Anna", started_at="2025-03-01T20:00")
    for hour in range(5):
        club.play("Vika", "Gena", started_at=f"2025-03-02T{15 + hour}:00")
    add_season(club, "March", "2025-03-01", "2025-03-31")


def test_by_rating_an_evening_and_a_season_go_by_their_own_results(app, club, admin, upset):
    with app.app_context(), writing(club.id) as league:
        league.ranking = "rating"
    assert places(club)[0] == (1, "Anna")
    assert "Best of the evening: Boris" in admin.read(f"/l/{club.id}/evening?day=2025-03-01")
    assert champion(club, admin) == "Vika"
    rated = {row["player"]: row["rating"] for row in club.standings("?season=March")}
    assert rated["Anna"] < 25 < rated["Boris"]

    march = season_id(club, admin)
    with app.app_context(), writing(club.id):
        db.session.get_one(Season, march).all_time_ratings = True
    assert champion(club, admin) == "Anna"


def test_a_seasons_ratings_follow_corrections_as_a_full_replay_would(club):
    rank_by(club, "rating")
    add_season(club, "All", "2025-01-01")
    first = club.play("Anna", "Boris", started_at="2025-03-01T20:00")
    for change in (
        lambda: club.play("Boris", "Vika"),
        lambda: club.phone("admin").submit(f"{first['url']}/void"),
        lambda: club.play("Vika", "Anna", started_at="2025-02-01T20:00"),
    ):
        change()
        assert club.standings("?season=All") == club.standings()


def test_nobody_is_champion_without_a_win_and_closing_says_why(club, admin, match):
    add_season(club, "Spring", "2025-01-01")
    level = club.deal(club.deal(match, 70, 50), 50, 70)
    club.ok("POST", f"/matches/{match['id']}/end", {"id": "e", "after": last_line(level)})
    page = admin.read(f"/l/{club.id}/seasons")
    assert "There will be no champion. Nobody has won a match in it." in page
    admin.submit(f"/l/{club.id}/seasons", hidden_fields(page) | {"name": "Summer"})
    assert champion(club, admin) is None


def test_closing_stops_if_the_champion_it_named_has_changed(club, admin):
    add_season(club, "Spring", "2025-01-01")
    form = hidden_fields(admin.read(f"/l/{club.id}/seasons")) | {"name": "Summer"}
    club.play("Anna", "Boris")
    reply = admin.post(f"/l/{club.id}/seasons", form)
    assert (reply.status_code, "The champion will be: Anna" in reply.text) == (409, True)


@pytest.fixture
def crowned(club):
    """The one match of a closed season, which Anna won."""
    add_season(club, "March", "2025-03-01", "2025-03-31")
    return club.play("Anna", "Boris", started_at="2025-03-07T20:00")


@pytest.mark.parametrize(
    ("change", "then"),
    [("void", None), ("paper", "Anna, Vika"), ("dates", None), ("line", None)],
)
def test_a_form_that_would_change_a_closed_champion_asks_first(club, admin, crowned, change, then):
    dates = {"name": "March", "first_evening": "2025-03-08", "last_evening": "2025-03-31"}
    address, form = {
        "void": (f"{crowned['url']}/void", {}),
        "paper": (f"/l/{club.id}/paper", paper_form(("Vika", 0), ("Gena", 12))),
        "dates": (f"/l/{club.id}/seasons/{season_id(club, admin)}/edit", dates),
        "line": (f"{crowned['url']}/lines/{crowned['lines'][0]['id']}/remove", {"revision": 1}),
    }[change]
    reply = admin.post(address, form)
    assert f"“March”. Now: Anna. After it: {then or 'nobody'}." in reply.text
    assert (reply.status_code, champion(club, admin)) == (409, "Anna")
    admin.submit(
        re.search(r'<form method="post" action="([^"]+)"', reply.text)[1],
        hidden_fields(reply.text.partition("</form>")[0]),
    )
    assert champion(club, admin) == then


def test_a_change_that_leaves_the_champion_asks_nothing(club, admin, crowned):
    admin.submit(f"/l/{club.id}/paper", paper_form(("Anna", 0), ("Gena", 12)))
    assert champion(club, admin) == "Anna"


def test_a_phone_is_asked_but_a_script_is_not(club, admin, crowned):
    late = new("m", "a 0:120, b 0:120", started_at="2025-03-09T20:00")
    assert verdict(hand(club, late | {"ask": True})) == "champion"
    line = f"/matches/{crowned['id']}/deals/{crowned['lines'][0]['id']}"
    club.ok("PUT", line, {"revision": 1, "piles": piles(70, 50)})
    assert verdict(hand(club, late)) == "stored"
    assert champion(club, admin) == "Boris"


def test_a_removed_season_can_be_brought_back(club, admin, crowned):
    address = f"/l/{club.id}/seasons/{season_id(club, admin)}"
    assert "Bring back" in admin.submit(f"{address}/remove")
    assert club.call("GET", f"/leagues/{club.id}/standings?season=March").status_code == 404
    assert "Champion: Anna" in admin.submit(f"{address}/restore")
