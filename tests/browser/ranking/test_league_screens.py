"""Each page of the League tab, on the narrowest phone."""

import pytest

from referee.league.demo import create_demo
from tests.browser.inspecting import inspect
from tests.cast import Club

# By the end of the address.
TITLES = {
    "evening": "Evening's summary",
    "matches": "All matches",
    "pairs": "Pairs",
    "paper": "A match played on paper",
    "seasons": "Seasons",
    "seasons/new": "Add a season",
    "standings": "Standings",
}


@pytest.mark.parametrize("played", [0, 1, 120])
def test_the_league_pages(app, page, club, played):
    if played > 1:
        with app.app_context():
            club = Club(app, create_demo(played))
        page.goto(f"/join/{club.keys['admin']}")
    if played:
        match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
        club.deal(club.start(), 90, 30)
        inspect(page, f"match-{played}", "Match", f"{match['url']}/summary")
        anna = f"/l/{club.id}/players/{match['seats'][0]['id']}"
        inspect(page, f"player-{played}", "Anna", anna)
    for name in (
        "standings",
        "evening",
        "seasons",
        "pairs",
        "matches",
    ):
        inspect(page, f"{name}-{played}", TITLES[name], f"/l/{club.id}/{name}")
    if played > 1:
        inspect(page, "columns", "Standings", f"/l/{club.id}/standings?columns=all")
        for name in ("paper", "seasons/new"):
            inspect(page, f"league-{name.replace('/', '-')}", TITLES[name], f"/l/{club.id}/{name}")
    page.set_viewport_size({"width": 1280, "height": 720})
    inspect(page, f"wall-{played}", "Wall display", f"/l/{club.id}/wall")


def test_the_longest_names(page, club):
    names = [f"Александра Константинопольская-Римская {number}" for number in range(8)]
    club.play(names[::2], names[1::2])
    for name in ("standings", "evening", "pairs"):
        inspect(page, f"long-{name}", TITLES[name], f"/l/{club.id}/{name}")
