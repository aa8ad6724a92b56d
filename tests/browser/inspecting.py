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
# Only the work of describing what passed is left out. Contrast is checked below.
_VIOLATIONS = """async () => {
  if (!self.axe) loadAxe.call(self);
  const rules = { "color-contrast": { enabled: false } };
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], selectors: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""
# WCAG's contrast ratio. It is needed in both schemes, and axe's rule for it takes longer than
# all its others together. A canvas blends the colours that lie over one another.
_FAINT_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity) => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
  };
  const luminance = () => {
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const paintBehind = (element) => {
    const { backgroundColor, opacity } = getComputedStyle(element);
    const seen = opacity * (element.parentElement ? paintBehind(element.parentElement) : 1);
    paint(backgroundColor, seen);
    return seen;
  };
  const hasText = (each) => each.matches("input, select, textarea")
    ? each.value && !["checkbox", "radio"].includes(each.type)
    : [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.body.querySelectorAll(":not(:disabled, :disabled *)")]
    .filter((each) => hasText(each) && each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => {
      const { color, fontSize, fontWeight } = getComputedStyle(each);
      paint("white", 1);
      const opacity = paintBehind(each), behind = luminance() + 0.05;
      paint(color, opacity);
      const ratio = (luminance() + 0.05) / behind;
      const large = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24);
      return opacity && Math.max(ratio, 1 / ratio) < (large ? 3 : 4.5);
    })
    .map((each) => each.outerHTML);
}"""
# Spaced-out letters stand in for a font far wider than this machine's.
_SMALL_TARGETS = """() => ["0.4em", ""].flatMap((spacing) => {
  document.body.style.letterSpacing = spacing;
  return [...document.querySelectorAll("button, select, .button, .link, summary, nav a")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML);
})"""
_FLAWS = f"() => [({_FAINT_TEXT})(), ({_SMALL_TARGETS})()]"
_CRAMPED = Path(__file__).with_name("cramped.js").read_text().rstrip(";\n")
_SET_TEXT = "(size) => { document.documentElement.style.fontSize = size; }"
# Width, height and size of text. The first is just too wide for the styles that 320 px gets.
_OTHER_SIZES = {
    "360": (360, 640, ""),
    "260": (260, 480, ""),
    "large": (390, 664, "200%"),
}


def inspect(page, name, title, address=None, *, shows=None, status=200, **values):
    """Checks that the screen is the one meant, is accessible, and fits a phone and a thumb.

    The markup is the same in each language, so axe reads it once: in Russian, whose words are the
    longest, and which on the narrowest phone is then tried at `_OTHER_SIZES` too.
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

    name, size = f"{language}-{facts['scheme']}-{name}", page.viewport_size
    faint, small = page.evaluate(_FLAWS)
    assert not faint, f"{name}: too faint: {faint}"
    assert not small, f"{name}: too small for a thumb: {small}"
    cramped = _cramped(page, name)
    if language == "ru":
        _check_markup(page, name, facts["has_axe"])
    if language == "ru" and size["width"] == 320:
        for label, (width, height, text) in _OTHER_SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(_SET_TEXT, text)
            cramped += _cramped(page, f"{name}@{label}")
        page.evaluate(_SET_TEXT, "")
        page.set_viewport_size(size)
    assert not cramped, "\n".join(cramped)


def _check_markup(page, name, has_axe):
    if not has_axe:
        # Later documents then get it from the browser, already compiled.
        page.add_init_script(_DEFINE_AXE)
        page.evaluate(_DEFINE_AXE)
    violations = page.evaluate(_VIOLATIONS)
    assert not violations, "\n\n".join([f"{name}: not accessible", *violations])


def _cramped(page, name):
    if folder := os.environ.get("KOZEL_TEST_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, animations="disabled")
    flaws = page.evaluate(_CRAMPED, page.viewport_size["width"])
    return [f"{name}: {flaw}" for flaw in flaws]


def _translated(language, message, values):
    languages.current.set(language)
    return languages._(message, **values)
