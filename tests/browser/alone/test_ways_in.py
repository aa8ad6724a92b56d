"""Which page a browser ends at."""

from urllib.parse import urlsplit

import pytest

from tests.browser.alone.playing import sheet
from tests.browser.taps import expect_text, expect_totals, wait_for_app

TOO_OLD = "delete self.structuredClone; delete Array.prototype.findLast"


def open_unable(new_phone, lacks):
    page = new_phone(java_script_enabled=lacks != "scripts")
    page.add_init_script(TOO_OLD)
    return page


def test_every_way_to_a_table_ends_at_play(new_phone, club, match):
    club.deal(match, 70, 50)
    page = new_phone()
    join = f"/join/{club.keys['score']}"
    for way in (join, f"{join}?table={match['id']}", "/", f"/l/{club.id}/", match["url"]):
        page.goto(way)
        expect_totals(page, 0, 2)
        assert urlsplit(page.url)[2:4] == ("/play", "")
    page.goto(f"/l/{club.id}/standings")
    page.get_by_role("link", name="Play", exact=True).tap()
    expect_totals(page, 0, 2)
    for way in (f"/l/{club.id}/new", f"/l/{club.id}/tables", f"{match['url']}/setup"):
        page.goto(way)
        assert urlsplit(wait_for_app(page).url)[2:4] == ("/play", "")


@pytest.mark.parametrize("fragment", ["", "#m=unknown", "#league=unknown"])
def test_a_phone_with_no_key_is_told_how_to_get_in(new_phone, club, fragment):
    page = new_phone()
    page.goto(f"/play{fragment}")
    expect_text(page, "Paste the link")


@pytest.mark.parametrize("lacks", ["scripts", "features"])
def test_a_browser_that_cannot_run_it_saves_a_deal_on_the_plain_page(new_phone, club, match, lacks):
    page = open_unable(new_phone, lacks)
    page.goto(f"/join/{club.keys['score']}")
    page.goto("/play", wait_until="commit")
    page.get_by_label("Anna + Vika").fill("70")
    page.get_by_role("button", name="Save the deal").tap()
    expect_text(page, "Deal 1 saved")
    assert sheet(club, match) == [(None, [70, 50])]


@pytest.mark.parametrize("lacks", ["scripts", "features"])
def test_the_static_site_says_which_browsers_it_needs(new_phone, pages, lacks):
    page = open_unable(new_phone, lacks)
    page.goto(pages.start_page)
    expect_text(page, "Safari 15.4, Chrome 98")
