"""A host for the static site, and phones that can restart."""

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.middleware.shared_data import SharedDataMiddleware

from tests.browser import phones
from tests.browser.alone.hosts import Host
from tests.browser.taps import SHIFTED_CLOCK, wait_for_app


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
    opened = []

    def start(address, hours=0):
        if opened:
            opened[-1].context.close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=phones.find_browser(),
            args=phones.FLAGS,
            **phones.USUAL,
        )
        context.add_init_script(SHIFTED_CLOCK % (hours * 3600))
        opened.append(phones.prepare(context))
        opened[-1].goto(address)
        return wait_for_app(opened[-1])

    yield start
    if opened:
        opened[-1].context.close()
    assert [fault for page in opened for fault in page.faults] == []
