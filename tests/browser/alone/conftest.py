"""Phones that can restart."""

import pytest

from tests.browser import phones
from tests.browser.taps import SHIFTED_CLOCK, wait_for_app


@pytest.fixture(params=["kozel.test", "localhost"])
def origin(request, laptop):
    """Plain HTTP, and an origin that counts as secure."""
    return laptop.address(request.param)


@pytest.fixture
def page(sit, match):
    return sit(match)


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
