"""What a player does and sees, through either driver."""

import os
from pathlib import Path

from tests.browser.engines.drivers import wait_until

_SHOWN = "[...document.querySelectorAll(arguments[0])].filter((each) => each.offsetHeight)"
_TEXTS = rf"return {_SHOWN}.map((each) => each.textContent.replace(/\s+/g, ' ').trim())"
_TAPPABLE = f"""const held = document.body.matches('.settling, .stepping');
  const target = held ? null : {_SHOWN}.find((each) => !each.disabled);
  target?.scrollIntoView({{ block: 'center' }});
  return target ?? null"""
_NOTE_FAULTS = """
  const note = (text) => sessionStorage.faults = (sessionStorage.faults ?? '') + text;
  addEventListener('error', (event) => note(event.message));
  addEventListener('unhandledrejection', (event) => note(event.reason));
  addEventListener('securitypolicyviolation', (event) => note(event.violatedDirective));"""


class Phone:
    def __init__(self, driver, origin):
        self.driver = driver
        self.origin = origin

    def open(self, path):
        self.driver.get("about:blank")
        self.driver.get(self.origin + path)
        self.wait_for_app()

    def wait_for_app(self):
        self.wait_for("document.querySelector('body[data-ready]')")
        self.driver.run(_NOTE_FAULTS)

    def read(self, expression):
        return self.driver.run(f"return {expression}")

    def wait_for(self, condition):
        wait_until(lambda: self.read(f"Boolean({condition})"))

    def find(self, selector):
        return wait_until(lambda: self.driver.run(_TAPPABLE, selector))

    def tap(self, selector):
        self.find(selector).click()

    def do(self, action, value=None):
        self.tap(f"[data-do={action}]" + ("" if value is None else f"[value='{value}']"))

    def tap_cards(self, cards):
        for card in cards.split():
            self.tap(f"button.card[value='{card}']")

    def open_screen(self, name):
        self.tap(f"a[href$='screen={name}']")

    def at_table(self):
        """Waits for the table, and for the screens opened from it to leave the history."""
        self.wait_for("/^(table|end)$/.test(document.body.dataset.look) && !history.state?.depth")

    def pay(self, side, due):
        self.do("count", "penalty")
        self.do("pay", f"{side} {due}")
        self.at_table()

    def expect(self, selector, *texts):
        wait_until(lambda: self.driver.run(_TEXTS, selector), lambda seen: seen == list(texts))

    def expect_within(self, selector, text):
        wait_until(lambda: " ".join(self.driver.run(_TEXTS, selector)), lambda seen: text in seen)

    def expect_totals(self, *totals):
        self.expect(".side b, .totals b", *map(str, totals))

    def expect_sent(self):
        self.read("dispatchEvent(new Event('online'))")
        self.wait_for("!document.querySelector('[data-unsent]')")

    def expect_to_fit(self, name):
        """Nothing needs scrolling to, on a screen that is meant to be as tall as the phone."""
        if folder := os.environ.get("KOZEL_TEST_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            engine = self.origin.removeprefix("http://").partition("-")[0]
            Path(folder, f"{engine}-{name}.png").write_bytes(self.driver.picture())
        assert self.read("document.documentElement.scrollWidth - innerWidth") <= 1
        assert self.read("document.documentElement.scrollHeight - innerHeight") <= 1
