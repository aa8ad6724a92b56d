"""What a player's thumb does."""

import re

from playwright.sync_api import expect

_ALL_SENT = """() => Object.keys(localStorage)
  .filter((name) => name.startsWith("kozel.match."))
  .every((name) => !JSON.parse(localStorage[name]).changes)"""
SHIFTED_CLOCK = """{
  const Real = Date, now = () => Real.now() + %d * 1000;
  self.Date = class extends Real {
    constructor(...given) { super(...(given.length ? given : [now()])); }
    static now = now;
  };
}"""


def loosely(text):
    """A pattern for words that may be kept together by spaces that do not break."""
    return re.escape(text).replace(r"\ ", r"\s")


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str) or None)


def starting(text):
    return re.compile(f"^{loosely(text)}")


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def double_tap(page, name):
    button(page, name).hover()
    box = button(page, name).bounding_box()
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 10)


def do(page, action, value=None):
    """Taps a button by what it does, in any language."""
    selector = f"[data-do={action}]" + ("" if value is None else f"[value='{value}']")
    page.locator(selector).locator("visible=true").first.tap()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).tap()


def wait_for_app(page):
    page.locator("body[data-ready]").wait_for(state="attached")
    return page


def tap_cards(page, cards):
    for card in cards.split():
        page.locator(f"button.card[value='{card}']:visible").tap()


def took(page, side):
    tap(page, starting(side))


def save(page):
    tap(page, starting("Save"))


def type_deal(page, points, side="Anna + Vika"):
    tap(page, "By points", *str(points))
    took(page, side)


def pay(page, side, penalty):
    do(page, "count", "penalty")
    do(page, "pay", f"{side} {penalty}")


def open_line(page, number=0):
    """Opens a line of the sheet, counted from the newest."""
    page.locator(".sheet a").nth(number).tap()


def fill_names(page, names):
    for seat, name in enumerate(names, 1):
        if seat > 4 and seat > page.locator(".seat").count():
            do(page, "addSeat")
        page.get_by_label(f"Player {seat}", exact=True).fill(name)


def expect_totals(page, *totals):
    expect(page.locator(".side b, .totals b")).to_have_text([str(total) for total in totals])


def expect_text(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def expect_goat(page, names):
    """`names` are joined by " + ", as on a button."""
    first, _plus, last = names.rpartition(" + ")
    listed = f"{first.replace(' + ', ', ')} and {last}" if first else last
    expect(page.locator(".ending h2")).to_have_text(listed)


def expect_sent(page):
    page.wait_for_function(_ALL_SENT)


def let_pass(page, seconds):
    """Puts the clock of the open document forward."""
    page.evaluate(f"() => {SHIFTED_CLOCK % seconds}")


def cut_off(*pages):
    for page in pages:
        page.route("**/api/**", lambda route: route.abort())
        # The request that is waiting for a change has to go too.
        catch_up(page)


def reconnect(page):
    page.unroute("**/api/**")
    catch_up(page)


def catch_up(page):
    """Has the phone ask for news now, and not at its next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


def submit(page, selector):
    with page.expect_navigation():
        page.locator(selector).tap()
