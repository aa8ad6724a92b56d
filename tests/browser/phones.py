"""Finding Chromium, setting it up as a phone, and wiping a phone for the next test."""

import os
import shutil
from pathlib import Path
from unittest.mock import Mock

# Only a failing test waits this long, so it can be generous to a busy machine.
PATIENCE_MS = 30_000
USUAL = {
    "viewport": {"width": 390, "height": 664},
    "locale": "en-GB",
    "has_touch": True,
    "is_mobile": True,
}
# The shell, which has no window to set up, takes a quarter off the browser tests.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
_FEATURES_OFF = [
    # Chromium heeds only the last such list, so Playwright's own choices are repeated.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "OptimizationHints", "Translate"),
    # Each phone would start a process to draw an address bar that nobody sees, and a spare.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    "SpareRendererForSitePerProcess",
    # Each page would get a new frame and compositor.
    "RenderDocument",
]
FLAGS = [
    "--host-resolver-rules=MAP kozel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
    # No page lives long enough to repay the optimising compilers, or a process of its own.
    "--js-flags=--no-turbofan --no-maglev",
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    f"--disable-features={','.join(_FEATURES_OFF)}",
]
# A test taps faster than a thumb, and would sit out the double-tap guard at nearly every step.
_SHORT_HOLDS = """{
  const real = setTimeout;
  self.setTimeout = (run, delay, ...rest) =>
    real(run, delay && new Error().stack.includes("holdTaps") ? 0 : delay, ...rest);
}"""


def find_browser():
    found = [os.environ.get("KOZEL_TEST_BROWSER"), *map(shutil.which, _NAMES), *_PLACES]
    return next((path for path in found if path and Path(path).exists()), None)


def prepare(context, real_holds=False):
    """Returns the context's page. Its `faults` gather whatever breaks in its scripts."""

    def note(message):
        if "Content Security Policy" in message.text:
            page.faults.append(message.text)

    context.set_default_timeout(PATIENCE_MS)
    if not real_holds:
        context.add_init_script(_SHORT_HOLDS)
    page = context.pages[0] if context.pages else context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error.stack))
    page.on("console", note)
    # Such a script cannot be taken out again, so `wipe` needs to know of it.
    page.add_init_script = Mock(wraps=page.add_init_script)
    return page


def wipe(page):
    """Makes a usual phone as good as new, if that can be done, and returns whether it was."""
    context = page.context
    if (
        context.pages != [page]
        or page.add_init_script.called
        or page.viewport_size != USUAL["viewport"]
    ):
        return False
    page.unroute_all(behavior="ignoreErrors")
    # Storage is cleared from a page of the same origin, on which none of the app runs.
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("/blank")
    page.unroute_all()
    has_own_clock = page.evaluate(
        "() => (localStorage.clear(), sessionStorage.clear(), `${Date}`.includes('[native code]'))"
    )
    page.emulate_media(media="null", color_scheme="light")
    context.clear_cookies()
    tools = context.new_cdp_session(page)
    tools.send("Network.clearBrowserCache")
    tools.send("Page.resetNavigationHistory")
    tools.detach()
    return has_own_clock
