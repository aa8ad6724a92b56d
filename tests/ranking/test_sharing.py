"""The text and the picture that go to the club's chat say what the standings say."""

import html
import json
import re

import pytest

from referee.web.support.templating import figure
from tests.cast import hidden_fields
from tests.ranking.test_standings import add_season, rank_by


def shared(club, address="evening"):
    """The lines of the picture."""
    page = club.phone("view").read(f"/l/{club.id}/{address}")
    picture = json.loads(html.unescape(re.search(r'data-picture="([^"]+)"', page)[1]))
    return [line["text"] for line in picture["lines"]]


def as_text(page):
    return html.unescape(re.search(r'id="as-text"[^>]*>([^<]*)<', page)[1])


def tables(club):
    """The lines of each table in the evening's text."""
    text = as_text(club.phone("view").read(f"/l/{club.id}/evening"))
    return [table.split("\n") for table in text.split("\n\n")[1:]]


@pytest.fixture
def uneven(club):
    """Anna wins 5 of 8, Vika 2 of 2, and Boris 3 of 10."""
    games = [("Anna", "Boris")] * 5 + [("Boris", "Anna")] * 3 + [("Vika", "Boris")] * 2
    for minute, game in enumerate(games):
        club.play(*game, started_at=f"2025-03-07T20:0{minute}")


def test_by_win_rate_each_table_has_the_rate_and_says_who_comes_last(club, uneven):
    rank_by(club, "win_rate")
    page = club.phone().read(f"/l/{club.id}/evening")
    assert as_text(page).split("\n\n")[1:] == [
        "Evening (matches / wins / goats / win %)\n"
        "1. Vika: 2 / 2 / 0 / 100\n2. Anna: 8 / 5 / 3 / 63\n3. Boris: 10 / 3 / 7 / 30\n"
        "Places go by win rate.",
        "All time (matches / wins / goats / win %)\n"
        "1. Anna: 8 / 5 / 3 / 63\n2. Boris: 10 / 3 / 7 / 30\n3. Vika: 2 / 2 / 0 / 100\n"
        "Places go by win rate. Those with fewer than 3 matches come last.",
    ]
    assert re.findall(r"</span><small>([^<]+)</small></h2>", page) == ["Win %"] * 2
    assert re.findall(r'class="standing">.*?<b>(\d+)</b>', page) == [
        "100",
        "63",
        "30",
        "63",
        "30",
        "100",
    ]


def test_by_rating_the_table_has_the_rating_and_marks_a_provisional_one(club, uneven):
    rank_by(club, "rating")
    rated = [f"{row['rating']:.1f}" for row in club.standings()]
    rated[2] += "?"
    evening, whole = tables(club)
    assert evening[0].endswith("penalties)")
    assert whole[0].endswith("rating)")
    assert [row.split()[-1] for row in whole[1:4]] == rated
    assert "A rating marked ?" in whole[-1]
    pictured = shared(club, "standings")
    assert [row.split()[-1] for row in pictured[3:6]] == rated
    assert pictured[6] == whole[-1]


def test_the_picture_has_the_goat_the_best_and_only_the_first_rows(club, uneven):
    for pair in ("Dima Elena", "Gena Igor"):
        club.play(*pair.split(), started_at="2025-03-07T21:00")
    *lines, rule, footer = shared(club)
    assert lines == [
        *("Goat of the evening", "Boris", "★ Best of the evening: Anna"),
        *("1. Anna — 5 wins in 8", "2. Boris — 3 wins in 10", "3. Vika — 2 wins in 2"),
        *("4. Dima — 1 win in 1", "4. Gena — 1 win in 1"),
    ]
    assert rule == tables(club)[0][-1]
    assert re.fullmatch("Friday club · .*2025 · 12 matches", footer)


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [(62.5, 0, "63"), (0.5, 0, "1"), (6.25, 1, "6.3"), (1.005, 2, "1.01"), (-0.04, 1, "0.0")],
)
def test_a_half_is_rounded_up(value, places, shown):
    assert figure(value, places) == shown


def test_a_pairs_rate_is_rounded_up_too(club):
    one, other = ["Anna", "Vika"], ["Boris", "Gena"]
    for game in [(one, other)] * 5 + [(other, one)] * 3:
        club.play(*game)
    assert re.findall(r"(\d+)% won", club.phone().read(f"/l/{club.id}/pairs")) == ["63", "38"]


def test_a_season_called_evening_leaves_the_evenings_table(club):
    add_season(club, "Evening", "2025-01-01")
    club.play("Anna", "Boris", started_at="2025-03-01T20:00")
    club.play("Vika", "Gena", started_at="2025-03-07T20:00")
    found = [(title.split()[0], len(rows)) for title, *rows, _note in tables(club)]
    assert found == [("Evening", 2), ("Evening", 4)]


def test_a_seasons_last_evening_with_a_result_names_its_champion(club):
    add_season(club, "March", "2025-03-01", "2025-03-31")
    for day, game in ((1, "Anna Boris"), (2, "Anna Boris"), (7, "Vika Anna")):
        club.play(*game.split(), started_at=f"2025-03-0{day}T20:00")
    assert shared(club)[2:4] == [
        "🏆 Champion of “March”: Anna",
        "★ Best of the evening: Vika",
    ]
    assert "🏆" not in str(shared(club, "evening?day=2025-03-02"))


def test_a_season_closed_in_mid_evening_is_crowned_beside_the_next(club):
    add_season(club, "Spring", "2025-01-01")
    club.play("Anna", "Boris")
    assert "🏆" not in str(shared(club))
    admin, seasons = club.phone("admin"), f"/l/{club.id}/seasons"
    admin.submit(seasons, hidden_fields(admin.read(seasons)) | {"name": "Summer"})
    club.play("Vika", "Gena")
    assert shared(club)[2] == "🏆 Champion of “Spring”: Anna"
    found = [(own[0].split()[0], own[1].split()[1]) for own in tables(club)[1:]]
    assert found == [("Spring", "Anna:"), ("Summer", "Vika:")]
