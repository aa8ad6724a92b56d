"""Each screen of the Play tab, on the narrowest phone."""

import random

import pytest
from playwright.sync_api import expect

from referee.rules import HEARTS, KOZEL, Table
from tests.browser.inspecting import inspect
from tests.browser.taps import (
    catch_up,
    cut_off,
    do,
    expect_sent,
    open_line,
    reconnect,
    tap_cards,
    wait_for_app,
)
from tests.cast import NINE, REST
from tests.rules.dealer import Dealer

# By the end of the address.
TITLES = {
    "history": "History of changes",
    "invite": "Invite",
    "new": "New match",
    "setup": "Seats and rules",
}
ALIKE = [
    "Александр Преображенский",
    "Александра Пономарёва",
    "Александр Прохоров",
    "Александра Константинова",
    "Анастасия",
]
DEAL = "Deal %(number)s"
TABLE = "Friday club"
PLAYING = ".dock [data-do=count]"
ENDED = ".ending"
CARDS = ".pad button.card"


def screen(page, name):
    page.locator(f"a[href$='screen={name}']").tap()


def test_the_table_and_the_counter(page, club):
    match = club.start(rules={"tie": "double"})
    inspect(page, "table-new", TABLE, match["url"], shows=PLAYING)
    match = club.send_deal(match, [{"cards": ["AS", "10H", "KD", "AC"]}, REST], trump="H").json
    match = club.deal(club.deal(match, 120, 0, trump="S"), 60, 60, trump="D")
    club.ok(
        "PUT", f"/matches/{match['id']}/trump", {"trump": "H", "after": match["lines"][-1]["id"]}
    )
    catch_up(page)
    inspect(page, "table", TABLE, shows=".trump.H")
    do(page, "count", "penalty")
    inspect(page, "penalty", DEAL, shows=".payer", number=4)
    do(page, "mode", "cards")
    tap_cards(page, "AS KS 10H QC JC AD")
    inspect(page, "cards", DEAL, shows=CARDS, number=4)
    do(page, "menu")
    do(page, "both")
    do(page, "mode", "points")
    do(page, "key", "7")
    inspect(page, "miscount", DEAL, shows=".wrong", number=4)
    do(page, "key", "9")
    do(page, "save", "0")
    inspect(page, "same-deal", "The same deal?", shows=".versus")
    cut_off(page)
    do(page, "next")
    club.deal(match, 20, 100)
    reconnect(page)
    inspect(page, "clash", "Which sheet is right?", shows=".clash")
    do(page, "rows")
    inspect(page, "rows", "Choose row by row", shows=".rows")
    do(page, "back")
    do(page, "choose", "theirs")
    club.deal(club.get(match), 30, 90)
    catch_up(page)
    inspect(page, "goat", TABLE, shows=ENDED)
    open_line(page, 4)
    inspect(page, "deal", DEAL, shows="[data-do=correct]", number=1)
    do(page, "correct")
    inspect(page, "correct", DEAL, shows=CARDS, number=1)
    for name in ("history", "invite"):
        inspect(page, name, TITLES[name], f"{match['url']}/{name}")


def test_the_tables_forms(page, club):
    club.play("Katya", "Dima")
    page.goto(club.deal(club.start(), 70, 50)["url"])
    screen(wait_for_app(page), "menu")
    inspect(page, "menu", "This match", shows=".menu")
    for name, title in [("fine", "Penalty for a foul"), ("setup", TITLES["setup"])]:
        screen(page, name)
        inspect(page, name, title, shows="[data-do=save]")
        page.go_back()
    screen(page, "setup")
    page.locator(".seat > input").first.fill("Katya")
    do(page, "save")
    inspect(page, "substitute", TITLES["setup"], shows="[data-do=answer]")
    do(page, "answer", 0)
    inspect(page, "substituted", TABLE, shows=".said")
    screen(page, "menu")
    screen(page, "setup")
    for seat, name in enumerate(["Boris", "Katya"]):
        page.locator(".seat > input").nth(seat).fill(name)
    do(page, "save")
    inspect(page, "new-partners", TITLES["setup"], shows="[data-do=answer]")
    do(page, "answer", 0)
    screen(page, "menu")
    screen(page, "finish")
    inspect(page, "finish", "Finish the match", shows="[data-do=end]")
    do(page, "end")
    inspect(page, "ended-early", TABLE, shows=ENDED)
    screen(page, "new")
    page.locator(".seat > input").first.fill("Dina")
    inspect(page, "new-folded", TITLES["new"], shows="[data-do=close]")
    page.locator("summary").tap()
    inspect(page, "new", TITLES["new"], shows="[data-do=close]")


def test_bigger_tables(page, club):
    for points in ([50, 45, 25], [40, 30, 20, 10, 10, 4, 4, 2, 0]):
        match = club.deal(club.start(NINE[: len(points)]), *points, trump="C")
        inspect(page, f"table-{len(points)}", TABLE, match["url"], shows=PLAYING)
        do(page, "count", "cards")
        tap_cards(page, "AS KS")
        do(page, "next")
        tap_cards(page, "10H QC")
        inspect(page, f"cards-{len(points)}", DEAL, shows=CARDS, number=2)
        do(page, "mode", "penalty")
        do(page, "due", "1 4")
        inspect(page, f"penalty-{len(points)}", DEAL, shows=".payer-row", number=2)
    inspect(page, "points", "Type points", f"{match['url']}/points")


@pytest.mark.parametrize("points", [[120, 0], [50, 45, 25], [40, 40, 20, 20], [40, 30, 20, 20, 10]])
def test_long_names_that_begin_alike(page, club, points):
    names = ALIKE[: len(points)]
    match = club.deal(club.start(names), *points, trump="C")
    substitute = {"id": "s", "seat": 1, "name": "Константин Константинопольский"}
    after = match["lines"][-1]["id"]
    club.ok("POST", f"/matches/{match['id']}/substitutes", substitute | {"after": after})
    inspect(page, f"alike-table-{len(names)}", TABLE, match["url"], shows=PLAYING)
    assert page.locator(".sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    heads = page.locator(".sheet thead th").all_inner_texts()
    assert len(set(heads)) == len(names) + 1
    do(page, "count", "cards")
    tap_cards(page, "AS KS")
    inspect(page, f"alike-cards-{len(names)}", DEAL, shows=CARDS, number=2)
    labels = page.locator(".piles span")
    assert len(set(labels.all_inner_texts())) == labels.count()
    assert labels.evaluate_all(
        "all => all.every((one) => one.scrollHeight <= one.clientHeight + 2)"
    )
    do(page, "mode", "penalty")
    inspect(page, f"alike-penalty-{len(names)}", DEAL, shows=".question", number=2)
    do(page, "back")
    screen(page, "menu")
    screen(page, "finish")
    do(page, "concede", 0)
    inspect(page, f"alike-goat-{len(names)}", TABLE, shows=ENDED)


def test_the_referee(page, club, match):
    address = f"/matches/{match['id']}"
    club.ok("PUT", f"{address}/trump", {"trump": "H"})
    page.goto(f"/check?match={match['id']}")
    wait_for_app(page)
    tap_cards(page, "10C 7H")
    do(page, "row", "1")
    tap_cards(page, "AC AD")
    for mode in ("pair", "help", "trick"):
        do(page, "mode", mode)
        tap_cards(page, {"help": "8H KH", "trick": "QS 7S"}.get(mode, ""))
        if mode == "trick":
            do(page, "next")
            tap_cards(page, "KS 6H")
            do(page, "discard")
        expect(page.locator("#verdict b")).to_be_visible()
        chosen = f"[data-do=mode][value={mode}][aria-pressed=true]"
        inspect(page, f"check-{mode}", "Referee", shows=chosen)
    do(page, "mode", "follow")
    inspect(page, "follow-start", "Referee", shows="[data-do=start]")
    club.ok("PUT", f"{address}/refereeing", {"on": True})
    for number, move in enumerate(Dealer(random.Random(3), Table(4, True), KOZEL, HEARTS, 0).moves):
        club.ok("PUT", f"{address}/plays/{number}", {"seat": move.seat, **move.play.as_dict()})
        if number in (2, 3):
            inspect(page, f"follow-{number}", "Referee", f"{match['url']}/referee", shows=".pack")
    inspect(page, "count-refereed", DEAL, f"{match['url']}#count", shows=CARDS, number=1)
    club.ok("PUT", f"{address}/refereeing", {"on": False})
    club.deal(match, 70, 50, id="d")
    inspect(page, "read-back", DEAL, f"{match['url']}/lines/d/tricks", shows=".holds", number=1)


def test_the_longest_names_and_a_phone_on_its_side(page, club):
    names = [f"Александра Константинопольская-Римская {number}" for number in range(8)]
    match = club.deal(club.start(names, teams=True), 120, 0, trump="H")
    inspect(page, "long-table", TABLE, match["url"], shows=PLAYING)
    open_line(page)
    inspect(page, "long-deal", DEAL, shows="[data-do=correct]", number=1)
    page.go_back()
    do(page, "count", "penalty")
    inspect(page, "long-penalty", DEAL, shows=".payer", number=2)
    do(page, "mode", "cards")
    do(page, "next")
    tap_cards(page, "AS KS")
    inspect(page, "long-cards", DEAL, shows=CARDS, number=2)
    do(page, "menu")
    do(page, "low")
    expect(page.locator(".finish")).to_be_in_viewport(ratio=1)
    do(page, "save")
    do(page, "next")
    expect_sent(page)
    club.deal(club.get(match), 120, 0)
    catch_up(page)
    inspect(page, "long-goat", TABLE, shows=ENDED)
    expect(page.locator(".dock .main")).to_be_in_viewport(ratio=1)
    screen(page, "new")
    inspect(page, "long-new", TITLES["new"], shows=".chips")
    page.set_viewport_size({"width": 664, "height": 390})
    match = club.deal(club.start(), 70, 50)
    inspect(page, "side-table", TABLE, match["url"], shows=PLAYING)
    do(page, "count", "cards")
    inspect(page, "side-cards", DEAL, shows=CARDS, number=2)
    inspect(page, "side-check", "Referee", "/check", shows=".pack")
    expect(page.locator(".pack")).to_be_in_viewport(ratio=1)
