"""Each screen of the static site on the narrowest phone."""

import json

import pytest

from tests.browser.conftest import LOOKS
from tests.browser.inspecting import inspect
from tests.browser.site.keeping import ago, give, kept, open_screen, played, preview, store, take
from tests.browser.site.test_site_copies import FILL, IPHONE
from tests.browser.taps import do
from tests.cast import LONG_NAMES


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look[0])
def test_the_sites_screens(open_site, look, kozel, tmp_path):
    language, scheme, width, height = look
    kozel("site", tmp_path / "www", "--url", "https://example.org/kozel/")
    size = {"width": width, "height": height}
    page = open_site(**size, locale=language, color_scheme=scheme, user_agent=IPHONE)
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
    inspect(page, "site-paper", "A match played on paper", shows="[data-field='total 1']")
    other = matches[0] | {"lines": matches[1]["lines"][:2]}
    preview(page, [other, *matches[1:], played("Анна Лев", 6, 6)])
    inspect(page, "site-opening", "Open a file of matches", shows=".clash")
    page.evaluate(FILL, 0.9)
    store(page, "language", json.dumps(language))
    page.evaluate("(id) => (location.hash = `m=${id}`)", next(iter(kept(page).keys() - {"lost"})))
    inspect(page, "site-full", "Kozel", shows=".offer")
    open_screen(page, "room")
    give(page, matches)
    inspect(page, "site-room", "Make room", shows="[data-do=removeOld]")
