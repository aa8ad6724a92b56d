"""What every screen must pass. Set KOZEL_TEST_SHOTS to a folder to keep pictures."""

import os
from contextvars import Context
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from referee.text import languages
from tests.browser.taps import wait_for_app

# The status is the document's own, so it holds after a form or a redirect too.
_FACTS = """() => ({
  status: performance.getEntriesByType("navigation")[0].responseStatus,
  title: document.title,
  language: document.documentElement.lang,
  asked: navigator.language.slice(0, 2),
  scheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  has_axe: "loadAxe" in self,
})"""
_DEFINE_AXE = f"void (self.loadAxe = function () {{{AXE_SCRIPT}\n}})"
# Only the work of describing what passed is left out.
_VIOLATIONS = """async (options) => {
  if (!self.axe) loadAxe.call(self);
  const asked = { ...options, resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run(asked);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""
# In another scheme and at another size the page is the same, and only these can differ.
_VISUAL = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
_OTHER_SIZE = {390: {"width": 320, "height": 568}, 320: {"width": 360, "height": 640}}
# Spaced-out letters stand in for a font far wider than this machine's.
_SMALL_TARGETS = """() => ["0.4em", ""].flatMap((spacing) => {
  document.body.style.letterSpacing = spacing;
  return [...document.querySelectorAll("button, select, .button, .link, summary, nav a")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML);
})"""


def inspect(page, name, title, address=None, *, shows=None, status=200, **values):
    """Checks that the screen is the one meant, is accessible, and fits a phone and a thumb.

    It is looked at as it is, and then in the other colour scheme on another phone.
    `name` labels failures and the picture. `title` is the page's, in English as the catalogue
    has it, with `values` for its blanks. `address`, if given, is opened first. `shows` is a
    selector that must be visible: give one where scripts draw the screen, or a title is shared.
    """
    if address:
        page.goto(address)
    if shows:
        shown = page.locator(shows).locator("visible=true").first
        expect(shown, f"{name}: nothing shows for {shows}").to_be_visible()
    if urlsplit(page.url).path == "/play":
        wait_for_app(page)
    facts = page.evaluate(_FACTS)
    language = facts["asked"]
    assert facts["status"] == status, f"{name}: status {facts['status']} at {page.url}"
    assert facts["language"] == language, f"{name}: the language is {facts['language']}"
    meant = Context().run(_translated, language, title, values)
    assert facts["title"].startswith(f"{meant} · "), f"{name}: the title is {facts['title']}"

    if not facts["has_axe"]:
        # Later documents then get it from the browser, already compiled.
        page.add_init_script(_DEFINE_AXE)
        page.evaluate(_DEFINE_AXE)
    scheme, size = facts["scheme"], page.viewport_size
    _look(page, f"{language}-{scheme}-{name}", {})
    other = "light" if scheme == "dark" else "dark"
    page.emulate_media(color_scheme=other)
    page.set_viewport_size(_OTHER_SIZE.get(size["width"], size))
    _look(page, f"{language}-{other}-{name}", _VISUAL)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size)


def _look(page, name, axe_options):
    if folder := os.environ.get("KOZEL_TEST_SHOTS"):
        whole = not page.locator(".pack").count()
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole, animations="disabled")
    violations = page.evaluate(_VIOLATIONS, axe_options)
    assert not violations, "\n\n".join([f"{name}: not accessible", *violations])
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{name}: too wide, at {width}px"
    small = page.evaluate(_SMALL_TARGETS)
    assert not small, f"{name}: too small for a thumb: {small}"


def _translated(language, message, values):
    languages.current.set(language)
    return languages._(message, **values)
