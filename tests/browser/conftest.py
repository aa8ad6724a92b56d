"""Chromium at phone size, on an origin that is not secure, as a phone on the Wi-Fi would be."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from tests.browser.taps import wait_for_app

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
_FLAGS = [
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

expect.set_options(timeout=10_000)


def find_browser():
    found = [os.environ.get("KOZEL_TEST_BROWSER"), *map(shutil.which, _NAMES), *_PLACES]
    return next((path for path in found if path and Path(path).exists()), None)


@pytest.fixture(scope="session")
def browser():
    path = find_browser()
    if path is None:
        pytest.skip("BROWSER TESTS SKIPPED: no Chrome or Chromium found. Set KOZEL_TEST_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@pytest.fixture
def site(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    server.daemon_threads = False
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    yield f"http://kozel.test:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def new_phone(browser, site):
    """Opens phones, and fails the test if a script on any of them broke.

    The guard against double taps lifts at once, unless a phone is opened with `real_holds`.
    """
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(width=390, height=664, real_holds=False, **options):
        defaults = {"base_url": site, "locale": "en-GB", "has_touch": True, "is_mobile": True}
        contexts.append(
            browser.new_context(viewport={"width": width, "height": height}, **defaults | options)
        )
        if not real_holds:
            contexts[-1].add_init_script(_SHORT_HOLDS)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def sit(new_phone, club):
    """A phone that has scanned the invitation to a match."""

    def at(match, key="score", **options):
        page = new_phone(**options)
        page.goto(f"/join/{club.keys[key]}?table={match['id']}")
        if options.get("java_script_enabled", True):
            wait_for_app(page)
        return page

    return at
