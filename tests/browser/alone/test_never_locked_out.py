"""What the end of a match offers, an installed app with no league, and sending a link."""

import json

from playwright.sync_api import expect

from tests.browser.alone.playing import installed, pay, stored
from tests.browser.taps import do, expect_goat, expect_text, expect_totals, follow, tap
from tests.club.test_keeping_links import is_unkept, set_columns

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
BROWSERS_OFFER = """() => {
  const prompt = () => (self.prompted = true);
  dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""
SHARE_SHEET = """navigator.share = async (data) => {
  if (!self.closedOnce) throw (self.closedOnce = new DOMException("", "AbortError"));
  self.shared = data;
}"""


def play_again(page):
    do(page, "rematch")
    pay(page, 0, 6, 6)


def test_the_organiser_is_asked_once_and_reminded_until_the_link_is_copied(sit, club, match):
    set_columns(club, link_unkept=True)
    page = sit(match, "admin")
    pay(page, 0, 6)
    expect(page.locator(".offer, .reminder")).to_have_count(0)
    pay(page, 0, 6)
    expect(page.locator(".offer h2")).to_have_text("Keep your way back in")
    expect(page.locator(".ending .goat")).to_be_in_viewport(ratio=1)
    play_again(page)
    expect(page.locator(".offer")).to_have_count(0)

    page.locator(".reminder").tap()
    tap(page, "Copy")
    expect(page.locator("[data-share]")).to_be_hidden()
    follow(page, "Back to the table")
    expect_goat(page, "Anna + Vika")
    expect(page.locator(".offer, .reminder")).to_have_count(0)
    assert not is_unkept(club)
    assert not [key for key in club.keys.values() if key in json.dumps(stored(page))]


def test_a_link_goes_to_the_share_sheet_and_is_kept_only_if_it_went(new_phone, site, club):
    set_columns(club, link_unkept=True)
    page = new_phone()
    page.add_init_script(SHARE_SHEET)
    page.goto(f"/join/{club.keys['admin']}")
    page.wait_for_url("**/play#*")
    page.goto(f"/l/{club.id}/keep")
    tap(page, "Send to myself")
    assert is_unkept(club)
    tap(page, "Send to myself")
    expect_text(page, "Back to the table")
    assert not is_unkept(club)

    follow(page, "Invite the others")
    tap(page, "Send the link", "Send the link")
    assert page.evaluate("shared") == {
        "text": "Join “Friday club” and keep the score of Kozel with us:",
        "url": f"{site}/join/{club.keys['score']}",
    }


def test_installing_is_offered_once_and_not_with_the_link(sit, laptop, club, match):
    set_columns(club, link_unkept=True)
    page = sit(match, "admin", base_url=laptop.address("localhost"))
    page.evaluate(BROWSERS_OFFER)
    pay(page, 0, 6, 6)
    expect(page.locator(".offer h2")).to_have_text("Keep your way back in")
    tap(page, "Not now")
    expect(page.locator(".offer")).to_have_count(0)
    play_again(page)
    tap(page, "Install")
    assert page.evaluate("prompted")
    play_again(page)
    expect(page.locator(".offer")).to_have_count(0)


def test_an_iphone_is_shown_the_steps_and_its_app_asks_for_the_link(sit, new_phone, laptop, match):
    secure = laptop.address("localhost")
    safari = sit(match, base_url=secure, user_agent=IPHONE)
    pay(safari, 0, 6, 6)
    follow(safari, "Show me how")
    link = safari.get_by_label("Link").input_value()

    page = new_phone(base_url=secure, user_agent=IPHONE)
    page.add_init_script("navigator.standalone = true")
    page.goto("/", wait_until="commit")
    page.wait_for_url("**/join")
    page.goto("/play")
    expect_text(installed(page), "Paste your league's link")
    laptop.off()
    page.reload()
    page.get_by_label("Link").fill(f"Join us: {link}?table={match['id']}")
    tap(page, "Join")
    expect_text(page, "Your entry is kept")
    laptop.on()
    tap(page, "Join")
    expect_totals(page, 12, 0)
    play_again(page)
    expect(page.locator(".offer")).to_have_count(0)
