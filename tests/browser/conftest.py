"""Chromium at phone size, on an origin that is not secure, as a phone on the Wi-Fi would be."""

import pytest
from playwright.sync_api import expect, sync_playwright

from referee.league.club import keys
from tests.browser import phones
from tests.browser.alone.hosts import Host, static_host
from tests.browser.taps import wait_for_app
from tests.servers import free_port

expect.set_options(timeout=phones.PATIENCE_MS)
# Russian on the narrowest phone is the harder case, and all other browser tests are in English.
LOOKS = [pytest.param(("en", "dark", 390, 664), marks=pytest.mark.long), ("ru", "light", 320, 568)]


@pytest.fixture(scope="session")
def browser():
    path = phones.find_browser()
    if path is None:
        pytest.skip("BROWSER TESTS SKIPPED: no Chrome or Chromium found. Set KOZEL_TEST_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=phones.FLAGS)


@pytest.fixture(scope="session")
def port():
    return free_port()


@pytest.fixture
def laptop(app, port):
    """The app's server, which a test can switch off. Phones wait at it for changes."""
    host = Host(app, port)
    yield host
    host.off()


@pytest.fixture
def site(laptop):
    return laptop.address()


@pytest.fixture
def pages(kozel, tmp_path):
    """A plain file server with the static site under /games/kozel/."""
    assert kozel("site", tmp_path / "www").status == 0
    host = static_host(tmp_path / "www")
    yield host
    host.off()


@pytest.fixture(scope="session")
def spare_phones():
    """Wiped phones. One is ready in far less time than a new one, which starts a process."""
    return []


@pytest.fixture
def new_phone(browser, site, spare_phones):
    """Opens phones, and fails the test if a script on any of them broke.

    The guard against double taps lifts at once, unless a phone is opened with `real_holds`.
    """
    opened = []

    def open_phone(width=390, height=664, real_holds=False, **options):
        wanted = phones.USUAL | {"viewport": {"width": width, "height": height}} | options
        usual = wanted == phones.USUAL and not real_holds
        if usual and spare_phones:
            page = spare_phones.pop()
        else:
            page = phones.prepare(browser.new_context(**{"base_url": site} | wanted), real_holds)
        opened.append((page, usual))
        return page

    yield open_phone
    for page, usual in opened:
        if usual and not page.faults and phones.wipe(page):
            spare_phones.append(page)
        else:
            page.context.close()
    assert [fault for page, _usual in opened for fault in page.faults] == []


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


@pytest.fixture(params=LOOKS, ids=lambda look: look[0])
def page(request, app, new_phone, club):
    """The phone of an organiser who is also the host, for the tests that look at every screen."""
    language, scheme, width, height = request.param
    page = new_phone(width, height, locale=language, color_scheme=scheme)
    page.goto(f"/join/{club.keys['admin']}")
    with app.app_context():
        page.goto(f"/host/{keys.host_key()}")
    return page
