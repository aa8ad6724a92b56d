"""Each screen on the narrowest phone."""

import random

import pytest
from playwright.sync_api import expect

from referee.league.club import keys
from referee.league.demo import create_demo
from referee.rules import HEARTS, KOZEL, Table
from tests.browser.inspecting import inspect
from tests.browser.taps import expect_sent, tap_cards
from tests.cast import CASES, NINE, REST, Club
from tests.rules.dealer import Dealer

LOOKS = [
    ("en", "dark", 390, 664),
    ("ru", "light", 320, 568),
    ("ru", "dark", 360, 640),
    ("en", "light", 320, 568),
]
# By the end of the address.
TITLES = {
    "evening": "Evening's summary",
    "history": "History of changes",
    "host": "Leagues",
    "invite": "Invite",
    "matches": "All matches",
    "more": "More",
    "new": "New match",
    "new-league": "New league",
    "pairs": "Pairs",
    "paper": "A match played on paper",
    "players": "Players",
    "round": "Who plays whom",
    "rules": "Rules",
    "seasons": "Seasons",
    "seasons/new": "Add a season",
    "settings": "League settings",
    "setup": "Seats and rules",
    "standings": "Standings",
    "tables": "Choose a table",
}
DEAL = "Deal %(number)s"
# The server paints the table too, but only the scripts' buttons have data-do.
PLAYING = ".dock [data-do=count]"
ENDED = "#table:has(.ending) [data-do=undo]"
CARDS = "#counter button.card"


@pytest.fixture(params=LOOKS, ids=lambda look: f"{look[0]}-{look[1]}")
def page(request, app, new_phone, club):
    language, scheme, width, height = request.param
    page = new_phone(width, height, locale=language, color_scheme=scheme)
    page.goto(f"/join/{club.keys['admin']}")
    with app.app_context():
        page.goto(f"/host/{keys.host_key()}")
    return page


def submit(page, selector):
    with page.expect_navigation():
        page.locator(selector).tap()


def do(page, action, value=None):
    page.locator(f"[data-do={action}]" + (f"[value='{value}']" if value else "")).locator(
        "visible=true"
    ).first.tap()


def test_the_table_and_the_counter(page, club):
    match = club.start(rules={"tie": "double"})
    inspect(page, "table-new", "Table", match["url"], shows=PLAYING)
    match = club.send_deal(match, [{"cards": ["AS", "10H", "KD", "AC"]}, REST], trump="H").json
    match = club.deal(club.deal(match, 120, 0, trump="S"), 60, 60, trump="D")
    club.ok(
        "PUT", f"/matches/{match['id']}/trump", {"trump": "H", "after": match["lines"][-1]["id"]}
    )
    inspect(page, "table", "Table", match["url"], shows=PLAYING)
    do(page, "count", "cards")
    tap_cards(page, "AS KS 10H QC JC AD")
    inspect(page, "cards", "Table", shows=CARDS)
    do(page, "both")
    do(page, "mode", "points")
    do(page, "key", "7")
    inspect(page, "miscount", "Table", shows="#counter .wrong")
    do(page, "key", "9")
    club.deal(match, 70, 50)
    do(page, "save", "0")
    inspect(page, "clash", "Table", shows=".clash")
    do(page, "keepTheirs")
    club.deal(club.get(match), 90, 30)
    inspect(page, "goat", "Table", match["url"], shows=ENDED)
    line = f"{match['url']}/lines/{match['lines'][0]['id']}"
    inspect(page, "deal", DEAL, line, shows="#correct", number=1)
    page.locator("#correct").tap()
    inspect(page, "correct", DEAL, shows=CARDS, number=1)
    for name in ("history", "setup", "invite"):
        inspect(page, name, TITLES[name], f"{match['url']}/{name}")


def test_bigger_tables(page, club):
    for points in ([50, 45, 25], [40, 30, 20, 10, 10, 4, 4, 2, 0]):
        match = club.deal(club.start(NINE[: len(points)]), *points, trump="C")
        inspect(page, f"table-{len(points)}", "Table", match["url"], shows=PLAYING)
        do(page, "count", "cards")
        tap_cards(page, "AS KS")
        do(page, "next")
        tap_cards(page, "10H QC")
        inspect(page, f"cards-{len(points)}", "Table", shows=CARDS)
    inspect(page, "points", "Type points", f"{match['url']}/points")


def test_the_other_pages(page, club):
    club.play("Anna", "Boris")
    club.start()
    for name in ("new", "tables", "standings", "more"):
        inspect(page, name, TITLES[name], f"/l/{club.id}/{name}")
    for name in ("rules", "host", "new-league"):
        inspect(page, name, TITLES[name], f"/{name}")
    inspect(page, "nowhere", "That did not work", "/nowhere", status=404)
    inspect(page, "join-wrong", "How to get in", "/join/wrong", status=401)


def test_the_referee(page, club, match):
    address = f"/matches/{match['id']}"
    club.ok("PUT", f"{address}/trump", {"trump": "H"})
    page.goto(f"/check?match={match['id']}")
    tap_cards(page, "10C 7H")
    do(page, "row", "1")
    tap_cards(page, "AC AD")
    for mode in ("pair", "help", "trick"):
        do(page, "mode", mode)
        tap_cards(page, "8H KH" if mode == "help" else "")
        expect(page.locator("#verdict b")).to_be_visible()
        chosen = f"[data-do=mode][value={mode}][aria-pressed=true]"
        inspect(page, f"check-{mode}", "Referee", shows=chosen)
    inspect(page, "fine", "Fine", f"{match['url']}/fine")
    club.ok("PUT", f"{address}/refereeing", {"on": True})
    for number, move in enumerate(Dealer(random.Random(3), Table(4, True), KOZEL, HEARTS, 0).moves):
        club.ok("PUT", f"{address}/plays/{number}", {"seat": move.seat, **move.play.as_dict()})
        if number in (2, 3):
            inspect(page, f"follow-{number}", "Referee", f"{match['url']}/referee", shows=".pack")
    inspect(page, "count-refereed", "Table", f"{match['url']}#count", shows=CARDS)
    club.ok("PUT", f"{address}/refereeing", {"on": False})
    club.deal(match, 70, 50, id="d")
    inspect(page, "read-back", DEAL, f"{match['url']}/lines/d/tricks", shows=".play", number=1)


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
    for name in ("standings", "evening", "seasons", "players", "pairs", "matches", "round"):
        inspect(page, f"{name}-{played}", TITLES[name], f"/l/{club.id}/{name}")
    if played > 1:
        for chip in page.locator(".chips input:not(:checked)").element_handles():
            chip.check()
        submit(page, "form > button:last-child")
        inspect(page, "planned", TITLES["round"], shows=".planned")
        inspect(page, "edit-player", "Anna", f"{anna}/edit", shows="[name=into]")
        for name in ("paper", "settings", "seasons/new", "history"):
            inspect(page, f"league-{name.replace('/', '-')}", TITLES[name], f"/l/{club.id}/{name}")
    page.set_viewport_size({"width": 1280, "height": 720})
    inspect(page, f"wall-{played}", "Wall display", f"/l/{club.id}/wall")


def test_importing(page, club):
    club.play("Анна", "Борис")
    inspect(page, "files", "Import and export", f"/l/{club.id}/files")
    page.locator("[type=file]").set_input_files(CASES / "sheets" / "typed-by-hand.csv")
    submit(page, "form .main")
    inspect(page, "preview", "Preview")
    page.locator("[name=same_as-0]").fill("Анна")
    submit(page, "[name=import]")
    inspect(page, "imported", "Import and export", shows="[data-flash]")
    assert [row["matches"] for row in club.standings() if row["player"] == "Анна"] == [6]


def test_the_longest_names_and_a_phone_on_its_side(page, club):
    names = [f"Александра Константинопольская-Римская {number}" for number in range(8)]
    match = club.deal(club.start(names, teams=True), 120, 0, trump="H")
    line = f"{match['url']}/lines/{match['lines'][0]['id']}"
    inspect(page, "long-deal", DEAL, line, shows="#correct", number=1)
    inspect(page, "long-table", "Table", match["url"], shows=PLAYING)
    do(page, "count", "cards")
    do(page, "next")
    tap_cards(page, "AS KS")
    inspect(page, "long-cards", "Table", shows=CARDS)
    do(page, "low")
    expect(page.locator(".finish")).to_be_in_viewport(ratio=1)
    do(page, "save")
    expect_sent(page)
    club.deal(club.get(match), 120, 0)
    inspect(page, "long-goat", "Table", match["url"], shows=ENDED)
    expect(page.locator(".dock .main")).to_be_in_viewport(ratio=1)
    for name in ("standings", "evening", "pairs", "new"):
        inspect(page, f"long-{name}", TITLES[name], f"/l/{club.id}/{name}")
    page.set_viewport_size({"width": 664, "height": 390})
    match = club.deal(club.start(), 70, 50)
    inspect(page, "side-table", "Table", match["url"], shows=PLAYING)
    do(page, "count", "cards")
    inspect(page, "side-cards", "Table", shows=CARDS)
    inspect(page, "side-check", "Referee", "/check", shows=".pack")
    expect(page.locator(".pack")).to_be_in_viewport(ratio=1)
