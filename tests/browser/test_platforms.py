"""What iPhones and older browsers do differently, with stand-ins in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from referee.web.support import assets
from tests.browser.taps import cut_off, do, expect_text, pay, tap, wait_for_app

_WAKE_LOCK = """self.locks = { refused: 0, held: 0 };
  let tapped = false;
  addEventListener("pointerup", () => (tapped = true));
  navigator.wakeLock = { async request() {
    if (!tapped) throw new DOMException(`${++locks.refused}`, "NotAllowedError");
    locks.held++;
    return { release: () => locks.held-- };
  } };"""
_HOME_SCREEN = "navigator.standalone = true;"
_SHARE_SHEET = """self.shared = [];
  navigator.share = async ({ files: [file] }) => {
    const refusal = self.refusals?.shift();
    if (refusal) throw new DOMException("", refusal);
    shared.push({ name: file.name, text: await file.text() });
  };"""
_FULL_STORAGE = """() => { Storage.prototype.setItem = () => {
  throw new DOMException("", "QuotaExceededError");
} }"""
# A real event's returnValue only mirrors preventDefault, which some browsers do not heed.
_LEAVE = """() => {
  const event = new Event("beforeunload", { cancelable: true });
  Object.defineProperty(event, "returnValue", { value: "", writable: true });
  dispatchEvent(event);
  return [event.defaultPrevented, Boolean(event.returnValue)];
}"""
_OUTSIDE = """({ top, left, right, bottom }) => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.offsetHeight)
    .map((each) => [each.className, each.getBoundingClientRect()]);
  const floor = Math.min(innerHeight - bottom, ...boxes(".tabs").map(([, box]) => box.top));
  return [
    ...boxes("main > *").filter(([, box]) =>
      box.top < top || box.left < left || box.right > innerWidth - right),
    ...boxes(".tabs a").filter(([, box]) => box.bottom > innerHeight - bottom + 1),
    ...boxes(".dock, .pinned, div.finish").filter(([, box]) => box.bottom > floor + 1),
  ].map(([name]) => name);
}"""


@pytest.fixture
def phone_with(new_phone, club, match):
    """A phone at the table, on which the stand-ins run first."""

    def open_phone(*stand_ins):
        page = new_phone()
        page.add_init_script("".join(stand_ins))
        page.goto(f"/join/{club.keys['score']}?table={match['id']}")
        page.downloads = []
        page.on("download", lambda download: page.downloads.append(download))
        return wait_for_app(page)

    return open_phone


def shared(page):
    (file,) = page.wait_for_function("() => shared.length && shared.splice(0)").json_value()
    return file


def open_export(page, club):
    page.goto(f"/l/{club.id}/files")
    # The page loads this late, and a tap must not come first.
    page.evaluate(
        "import(new URL('exports.js', document.querySelector('[src$=\"shell.js\"]').src))"
    )


def open_unsent(page):
    cut_off(page)
    pay(page, 1, 2)
    page.locator("[data-unsent]").tap()


def test_a_wake_lock_refused_before_the_first_tap_is_asked_for_again(phone_with):
    page = phone_with(_WAKE_LOCK)
    assert page.evaluate("locks.refused > 0 && locks.held === 0")
    page.locator(".board").tap()
    assert page.evaluate("locks.held") == 1
    pay(page, 1, 6)
    assert page.evaluate("locks.held") == 1
    pay(page, 1, 6)
    assert page.evaluate("locks.held") == 0


@pytest.mark.parametrize(
    ("width", "height", "insets"),
    [
        (390, 480, {"top": 47, "left": 0, "right": 0, "bottom": 34}),
        (700, 340, {"top": 0, "left": 47, "right": 47, "bottom": 21}),
    ],
)
def test_pages_and_sticky_parts_keep_inside_the_safe_area(sit, club, match, width, height, insets):
    page = sit(match, width=width, height=height)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for screen in ("", "count", "setup", "new"):
        page.goto(f"/play#m={match['id']}&screen={screen}")
        assert wait_for_app(page).evaluate(_OUTSIDE, insets) == [], screen
    for path in ("standings", "more", "wall"):
        assert page.goto(f"/l/{club.id}/{path}").ok
        assert page.evaluate(_OUTSIDE, insets) == [], path


def test_a_chosen_option_shows_without_has(new_phone, club, monkeypatch):
    for name, content in assets.files().items():
        if name.endswith(".css"):
            monkeypatch.setitem(assets.files(), name, content.replace(b":has(", b":unknown("))
    club.play("Anna", "Boris")
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    wait_for_app(page)
    chip = page.locator(".chips [aria-pressed=true]").first
    page.get_by_label("Player 1", exact=True).fill("Anna")
    expect(chip).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")

    page.goto(f"/l/{club.id}/settings")
    first, second = (page.locator(".segments input").nth(at) for at in (0, 1))
    for chosen, other in ((second, first), (first, second)):
        chosen.tap()
        expect(chosen).to_have_css("border-top", "2px solid rgb(139, 138, 124)")
        expect(other).to_have_css("border-top-width", "0px")
        # The fill needs :has(), so this shows that the stand-in works.
        expect(chosen.locator("..")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_home_screen_app_shares_each_kind_of_file(phone_with, club):
    club.play("Dima", "Elena")
    page = phone_with(_HOME_SCREEN, _SHARE_SHEET)
    open_unsent(page)
    do(page, "file")
    assert len(json.loads(shared(page)["text"])["matches"]) == 1

    page.goto(f"/l/{club.id}/evening")
    tap(page, "Share")
    assert shared(page)["text"][1:4] == "PNG"

    open_export(page, club)
    page.evaluate("self.refusals = ['NotAllowedError']")
    tap(page, "CSV with commas")
    expect_text(page, "Tap again to save it.")
    page.route("**/export?*", lambda route: route.abort())
    tap(page, "CSV with commas")
    file = shared(page)
    assert file["name"].endswith(".csv")
    assert "Elena" in file["text"]
    tap(page, "CSV with commas")
    expect_text(page, "The file did not arrive.")
    assert page.downloads == []


def test_with_no_share_sheet_the_home_screen_app_says_so_and_stays(phone_with, club):
    page = phone_with(_HOME_SCREEN)
    open_unsent(page)
    do(page, "file")
    expect_text(page, "This home-screen app cannot save files.")
    open_export(page, club)
    tap(page, "CSV with commas")
    expect_text(page, "open the league in Safari")
    assert page.downloads == []


def test_leaving_asks_first_only_if_a_deal_would_be_lost(phone_with):
    page = phone_with()
    cut_off(page)
    pay(page, 1, 2)
    assert page.evaluate(_LEAVE) == [False, False]
    page.evaluate(_FULL_STORAGE)
    pay(page, 1, 2)
    assert page.evaluate(_LEAVE) == [True, True]
