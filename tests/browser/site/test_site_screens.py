"""Each screen of the static site on the narrowest phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LOOKS
from tests.browser.inspecting import inspect
from tests.browser.site.keeping import (
    ago,
    field,
    give,
    kept,
    open_screen,
    played,
    preview,
    store,
    take,
)
from tests.browser.site.test_site_copies import FILL, IN_A_CHAT, IPHONE, evenings
from tests.browser.taps import do
from tests.cast import LONG_NAMES


@pytest.fixture(params=LOOKS, ids=lambda look: look[0])
def look(request):
    return dict(zip(("locale", "color_scheme", "width", "height"), request.param, strict=True))


def test_the_sites_screens(open_site, look, kozel, tmp_path):
    kozel("site", tmp_path / "www", "--url", "https://example.org/kozel/")
    page = open_site(**look, user_agent=IPHONE)
    inspect(page, "site-first", "New match", shows=".greeting")
    names = [*LONG_NAMES, "Аня", "Лев"]
    matches = [
        played((names * 2)[at % 6 :][:4], 6, -4, *[6 if at % 4 else -6] * 2, at=ago(hours=at * 9))
        for at in range(12, 0, -1)
    ]
    take(page, matches[:-1])
    store(
        page,
        "match.lost",
        json.dumps({"players": ["Аня", "Лев"]}, separators=(",", ":"), ensure_ascii=False),
    )
    for place, title, shows in (
        ("standings", "Standings", ".leaders"),
        ("matches", "All matches", ".match"),
        (f"player&name={names[0]}", names[0], ".meetings"),
        (f"rename&name={names[0]}", "Rename or merge", ".chips"),
        ("more", "More", "[data-do=saveCopy]"),
        ("friend", "Give it to a friend", ".qr"),
        ("install", "Put Kozel on your home screen", ".steps"),
        ("unsent", "Move to a league", "[data-do=link]"),
    ):
        open_screen(page, place)
        inspect(page, f"site-{place.split('&')[0]}", title, shows=shows)

    open_screen(page, "paper")
    for name in LONG_NAMES:
        do(page, "seat", name)
    inspect(page, "site-paper", "Enter a result", shows="[data-field='total 1']")
    other = matches[0] | {"lines": matches[1]["lines"][:2]}
    preview(page, [other, *matches[1:], played("Анна Лев", 6, 6)])
    inspect(page, "site-opening", "Open a file of matches", shows=".clash")
    page.evaluate(FILL, 0.9)
    store(page, "language", json.dumps(look["locale"]))
    page.evaluate("(id) => (location.hash = `m=${id}`)", next(iter(kept(page).keys() - {"lost"})))
    inspect(page, "site-full", "Kozel", shows=".offer")
    open_screen(page, "room")
    give(page, matches)
    inspect(page, "site-room", "Make room", shows="[data-do=removeOld]")


def test_the_screens_of_a_phone_with_no_matches(open_site, look):
    page = open_site(**look, user_agent=IN_A_CHAT)
    inspect(page, "site-chat", "New match", shows=".greeting")
    open_screen(page, "standings")
    inspect(page, "site-empty", "Standings", shows=".elsewhere")
    open_screen(page, "receive")
    give(page, b"A shopping list")
    inspect(page, "site-wrong-file", "Open a file of matches", shows=".notice.bad")


def test_the_screens_that_change_the_past(open_site, look):
    page = open_site(**look)
    first, second = (played(LONG_NAMES, 6, 2, 4, at=f"2025-03-0{day}T19:00") for day in (7, 8))
    take(page, [first, second])
    page.locator(".drop summary").tap()
    inspect(page, "site-periods", "Standings", shows=".drop .menu")
    open_screen(page, f"rename&name={LONG_NAMES[0]}")
    do(page, "same", LONG_NAMES[1])
    do(page, "save")
    inspect(page, "site-merge", "Rename or merge", shows=".notice.bad")
    page.evaluate("(id) => (location.hash = `m=${id}&screen=menu`)", first["id"])
    do(page, "remove")
    inspect(page, "site-undo", "All matches", shows=".undoable")
    preview(page, [first, played(LONG_NAMES, 6, -2, 6, at="2025-03-08T19:01")])
    inspect(page, "site-alike", "Open a file of matches", shows=".clash")

    open_screen(page, "paper")
    for name in LONG_NAMES:
        do(page, "seat", name)
    for side, total in enumerate(("70", "50")):
        field(page, f"total {side}").fill(total)
    do(page, "save")
    expect(field(page, "total 1")).to_be_in_viewport()
    inspect(page, "site-doubt", "Enter a result", shows=".pinned .notice")
    do(page, "save")
    inspect(page, "site-saved", "Enter a result", shows=".match")
    page.locator(".match").tap()
    page.locator("a[href$='screen=menu']").tap()
    inspect(page, "site-menu", "This match", shows="[data-do=remove]")


def test_the_screens_that_ask_for_a_copy(open_site, look):
    page = open_site(**look)
    take(page, evenings(20))
    store(page, "site", "{}")
    inspect(page, "site-suggestion", "Standings", shows=".offer")
    page.evaluate(FILL, 1)
    open_screen(page, "new")
    do(page, "save")
    open_screen(page, "more")
    inspect(page, "site-no-room", "More", shows="[role=alert] a")
