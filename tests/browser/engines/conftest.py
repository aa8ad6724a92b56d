"""One Firefox and one WebKit for the whole run. Each test has an origin of its own."""

from itertools import count

import pytest
from werkzeug.exceptions import NotFound

from tests.browser.alone.hosts import Host
from tests.browser.engines import drivers
from tests.browser.engines.phone import Phone

_origins = count()


@pytest.fixture(scope="session")
def proxy():
    host = Host(NotFound())
    yield host
    host.off()


@pytest.fixture
def laptop(proxy, app):
    proxy.app = app
    yield proxy
    proxy.off()
    proxy.app = NotFound()
    proxy.on()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, proxy, tmp_path_factory):
    start = getattr(drivers, request.param)
    with start(tmp_path_factory.mktemp(request.param), proxy.port) as driver:
        yield request.param, driver


@pytest.fixture
def phone(engine, laptop):
    """Fails the test if a script broke."""
    name, driver = engine
    phone = Phone(driver, f"http://{name}-{next(_origins)}.kozel.test")
    yield phone
    faults = phone.read("location.protocol === 'http:' && sessionStorage.faults")
    driver.get("about:blank")
    assert not faults


@pytest.fixture
def seated(phone, club, match):
    phone.open(f"/join/{club.keys['score']}?table={match['id']}")
    return phone
