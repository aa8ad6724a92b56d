"""The static site with 1,500 matches, against 100. Exits non-zero past the limit."""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from referee.rules.pack import PACK, card_points
from referee.web.play.site import write_site
from tests.browser import phones
from tests.browser.alone.hosts import static_host
from tests.browser.site.keeping import ago, open_screen, played, take
from tests.browser.taps import do, wait_for_app
from tests.cast import NINE

FEW, MANY, ROUNDS, MOST = 100, 1500, 21, 1.5
# The same few cards are tapped in and out, and each tap includes its layout.
TAP_CARDS = """() => {
  const cards = [...document.querySelectorAll(".pad button.card")].slice(0, 10);
  const began = performance.now();
  for (const card of [...cards, ...cards]) card.click(), document.body.offsetHeight;
  return (performance.now() - began) / 20;
}"""
DRAWN = "performance.getEntriesByName('drawn')[0].startTime"
OPEN_LEAGUE = """() => {
  const began = performance.now();
  document.querySelector(".tabs [href*=standings]").click(), document.body.offsetHeight;
  return performance.now() - began;
}"""


def counted_match(chance, hours_ago, deals):
    match = played(chance.sample(NINE, 4), *[2] * deals, at=ago(hours=hours_ago))
    scoring = [str(card) for card in PACK if card_points([card])]
    for line in match["lines"]:
        piles = [{"cards": chance.sample(scoring, 4)}, {"rest": True}]
        line |= {"kind": "deal", "trump": "H", "piles": piles}
        del line["penalties"]
    return match


def phone_with(browser, address, count):
    chance = random.Random(count)
    page = browser.new_context(**phones.USUAL).new_page()
    page.goto(address)
    past = [counted_match(chance, 20 * age, 6) for age in range(count, 1, -1)]
    take(wait_for_app(page), [*past, counted_match(chance, 0.1, 1)])
    assert page.evaluate("Object.keys(localStorage).length") > count
    return page


def measure(page, address):
    page.goto("about:blank")
    page.goto(address)
    opening = wait_for_app(page).evaluate(DRAWN)
    do(page, "count", "cards")
    tapping = page.evaluate(TAP_CARDS)
    open_screen(page, "rules")
    do(page, "back")
    return opening, tapping, page.evaluate(OPEN_LEAGUE)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder))
        host = static_host(folder)
        try:
            browser = playwright.chromium.launch(executable_path=phones.find_browser())
            pages = [phone_with(browser, host.start_page, count) for count in (FEW, MANY)]
            rounds = [[measure(own, host.start_page) for own in pages] for _round in range(ROUNDS)]
        finally:
            host.off()
    few, many = ([*map(median, zip(*own, strict=True))] for own in zip(*rounds, strict=True))
    labels = ("Opening the table", "Tapping a card", "Opening the League tab")
    for label, small, large in zip(labels, few, many, strict=True):
        print(f"{label}: {small:.1f} ms, and {large:.1f} ms with {MANY}: {large / small:.2f} times")
    return any(large > MOST * small for small, large in zip(few[:2], many[:2], strict=True))


if __name__ == "__main__":
    sys.exit(main())
