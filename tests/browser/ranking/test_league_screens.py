"""Each page of the League tab, on the narrowest phone and on a laptop."""

import pytest
from playwright.sync_api import expect

from referee.league.demo import create_demo
from tests.browser.inspecting import inspect
from tests.cast import Club

# By the end of the address.
TITLES = {
    "evening": "Evening's summary",
    "matches": "All matches",
    "pairs": "Pairs",
    "records": "Records",
    "seasons": "Seasons",
    "standings": "Standings",
}
LISTS = ("standings", "pairs", "matches", "records", "events")
LONG = [
    *("Александр Преображенский", "Александра Пономарёва", "Александр Пономарёв"),
    *("Константин Рождественский", "Анастасия Добролюбова"),
]
# `inspect` lets a word of more than twelve letters break, and these surnames must not.
BROKEN_WORDS = """() => [...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility())
  .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
  .flatMap((node) => [...node.data.matchAll(/\\p{L}{13,}/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => `${word} in ${node.parentElement.parentElement.className}`))"""
SCROLLING_SIDEWAYS = """() => [...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).overflowX === "auto")
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className)"""
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def join_demo(app, page):
    with app.app_context():
        club = Club(app, create_demo(120))
    page.goto(f"/join/{club.keys['admin']}")
    return club


def pages_of(club, match):
    """The name, title and address of each page. The player is the match's first."""
    player = match["seats"][0]
    yield "match", "Match", f"{match['url']}/summary"
    yield "player", player["name"], f"/l/{club.id}/players/{player['id']}"
    for name, title in TITLES.items():
        yield name, title, f"/l/{club.id}/{name}"


def test_the_pages_of_an_empty_league(page, club):
    for name, title in TITLES.items():
        inspect(page, f"{name}-0", title, f"/l/{club.id}/{name}")
    page.set_viewport_size({"width": 1280, "height": 720})
    inspect(page, "wall-0", "Wall display", f"/l/{club.id}/wall")


def test_the_pages_of_a_busy_league(app, page):
    club = join_demo(app, page)
    match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    club.deal(club.start(), 90, 30)
    for name, title, address in pages_of(club, match):
        inspect(page, f"{name}-120", title, address)
    inspect(page, "columns", "Standings", f"/l/{club.id}/standings?columns=all")
    inspect(page, "league-paper", "Enter a result", f"/l/{club.id}/paper")
    inspect(page, "league-seasons-new", "Add a season", f"/l/{club.id}/seasons/new")
    page.set_viewport_size({"width": 1280, "height": 720})
    inspect(page, "wall-120", "Wall display", f"/l/{club.id}/wall")


def test_long_names_stay_whole_and_nothing_scrolls_sideways(page, club):
    for _match in range(2):
        club.play(LONG[:2], LONG[2:4])
    club.play(LONG[4], LONG[0])
    match = club.start(LONG)
    while match["status"] == "playing":
        match = club.deal(match, 70, 35, 15, 0, 0)
    size = page.viewport_size
    for name, title, address in pages_of(club, match):
        inspect(page, f"long-{name}", title, address)
        for width, text in ((260, ""), (390, "200%"), (1280, ""), (size["width"], "")):
            page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", text)
            page.set_viewport_size(size | {"width": width})
            assert page.evaluate(BROKEN_WORDS) + page.evaluate(SCROLLING_SIDEWAYS) == [], name


def test_the_longest_names(page, club):
    names = [f"Александра Константинопольская-Римская {number}" for number in range(8)]
    for name, title, address in pages_of(club, club.play(names[::2], names[1::2])):
        if name != "seasons":
            inspect(page, f"longest-{name}", title, address)


def test_the_five_lists_are_in_one_row_that_stays_in_its_place(page, club):
    club.play("Anna", "Boris")
    club.start()
    seen = []
    for name in LISTS:
        page.goto(f"/l/{club.id}/{name}")
        seen.append(page.locator(".lists a, .top").evaluate_all(BOXES))
    assert seen == [seen[0]] * len(LISTS)
    assert len({box["top"] for box in seen[0][1:]}) == 1


# Two parts of each page that a laptop shows side by side.
SIDE_BY_SIDE = {
    "match": ".columns > *",
    "player": ".columns > *",
    "evening": ".columns > *",
    "matches": ".match",
    "pairs": ".pairs > li",
    "records": ".records > *",
    "standings": ".overview > *",
}


@pytest.mark.parametrize("page", [("ru", "light", 1280, 720)], indirect=True, ids=["ru"])
def test_a_laptop_has_columns_and_every_figure(app, page):
    club = join_demo(app, page)
    for name, title, address in pages_of(club, club.play(["Anna", "Vika"], ["Boris", "Gena"])):
        inspect(page, f"laptop-{name}", title, address)
        assert page.locator("main").bounding_box()["width"] > 1000, name
        if name in SIDE_BY_SIDE:
            boxes = page.locator(SIDE_BY_SIDE[name]).evaluate_all(BOXES)
            assert max(box["left"] for box in boxes) >= min(box["right"] for box in boxes), name
    expect(page.locator(".standings [scope=col]").locator("visible=true")).to_have_count(11)
    expect(page.locator(".leaders")).to_be_hidden()
    assert page.evaluate(SCROLLING_SIDEWAYS) == []
