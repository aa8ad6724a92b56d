import pytest

from tests.browser.taps import wait_for_app


@pytest.fixture
def open_site(new_phone, pages):
    """Opens the static site on a new phone, on which the stand-ins run first."""

    def open_phone(*stand_ins, **options):
        page = new_phone(service_workers="block", **options)
        page.add_init_script("".join(stand_ins))
        page.goto(pages.start_page)
        return wait_for_app(page)

    return open_phone


@pytest.fixture
def page(open_site):
    return open_site()
