"""A laptop that can be switched off, a host for the static site, and phones that can restart."""

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.middleware.shared_data import SharedDataMiddleware

from tests.browser.alone.hosts import Host
from tests.browser.conftest import _FLAGS, _SHORT_HOLDS, find_browser
from tests.browser.taps import wait_for_app

_SHIFTED_CLOCK = """{
  const Real = Date, now = () => Real.now() + %d * 3600000;
  self.Date = class extends Real {
    constructor(...given) { super(...(given.length ? given : [now()])); }
    static now = now;
  };
}"""


@pytest.fixture
def laptop(app):
    host = Host(app)
    yield host
    host.off()


@pytest.fixture
def site(laptop):
    return laptop.address()


@pytest.fixture(params=["kozel.test", "localhost"])
def origin(request, laptop):
    """Plain HTTP, and an origin that counts as secure."""
    return laptop.address(request.param)


@pytest.fixture
def page(sit, match):
    return sit(match)


@pytest.fixture
def pages(kozel, tmp_path):
    """A plain file server with the static site under /games/kozel/."""
    assert kozel("site", tmp_path / "www").status == 0
    files = SharedDataMiddleware(NotFound(), {"/games/kozel": str(tmp_path / "www")}, cache=False)

    def serve(environ, start_response):
        path = environ["PATH_INFO"]
        index = "index.html" if path.endswith("/") else ""
        return files(environ | {"PATH_INFO": path + index}, start_response)

    host = Host(serve)
    host.start_page = f"{host.address('localhost')}/games/kozel/"
    yield host
    host.off()


@pytest.fixture
def restart(browser, tmp_path):
    """Closes the phone's browser, if it is open, and starts it again at an address."""
    running, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def start(address, hours=0):
        if running:
            running.pop().close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=find_browser(),
            args=_FLAGS,
            viewport={"width": 390, "height": 664},
            locale="en-GB",
            has_touch=True,
            is_mobile=True,
        )
        running.append(context)
        context.add_init_script(_SHORT_HOLDS)
        context.add_init_script(_SHIFTED_CLOCK % hours)
        page = context.pages[0]
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note)
        page.goto(address)
        return wait_for_app(page)

    yield start
    for context in running:
        context.close()
    assert not faults
