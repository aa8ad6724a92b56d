"""The bar that shows how far a long request has got."""

import threading

import pytest
from flask import request
from playwright.sync_api import expect

from referee.exchange.exports import exporting
from referee.league.club.keys import Role
from referee.web.club import progress
from referee.web.support import access

_HOME_SCREEN = "navigator.standalone = true; navigator.share = async () => { self.shared = true };"
# Playwright cannot look at a page that is waiting for the next one, so the page reports.
_REPORT = """(form) => {
  const notice = document.querySelector(`${form} [data-working]`);
  new MutationObserver(() => {
    const { value } = notice.querySelector("progress");
    if (value && !notice.hidden) console.log(value, notice.innerText);
  }).observe(notice, { attributes: true, subtree: true });
  const sent = notice.closest("form");
  setTimeout(() => sent.requestSubmit(sent.querySelector("[value=csv]")));
}"""


def first_shown(page, form):
    """Send the form, and return its bar's value and words once it has any."""
    with page.expect_console_message(lambda message: message.type == "log") as shown:
        page.evaluate(_REPORT, form)
    return " ".join(shown.value.text.split())


@pytest.fixture
def go_on(monkeypatch):
    """Holds an export at a quarter of the way, until it is set."""
    released, export = threading.Event(), exporting.export

    def held(*arguments):
        arguments[-1]("Matches written")(100, 400)
        released.wait(30)
        export(*arguments)

    monkeypatch.setattr(exporting, "export", held)
    yield released
    released.set()


@pytest.mark.parametrize("home_screen", [False, True])
def test_an_export_shows_its_bar_until_the_file_comes(new_phone, club, go_on, home_screen):
    page = new_phone()
    page.add_init_script(_HOME_SCREEN if home_screen else "")
    page.goto(f"/join/{club.keys['view']}")
    page.goto(f"/l/{club.id}/files")
    if home_screen:
        page.evaluate(
            "import(new URL('exports.js', document.querySelector('[src$=\"shell.js\"]').src))"
        )
    assert first_shown(page, "[data-export]") == "0.25 Matches written 100/400"
    if home_screen:
        go_on.set()
        page.wait_for_function("() => self.shared")
    else:
        with page.expect_download() as download:
            go_on.set()
        assert download.value.suggested_filename.endswith(".csv")
    expect(page.locator("[data-working]")).to_be_hidden()


def test_the_import_form_shows_its_bar_until_the_answer_comes(
    app, new_phone, club, go_on, monkeypatch
):
    def slow_import():
        if request.method != "POST":
            return None
        with progress.shown(access.league_for(club.id, Role.ADMIN)) as step:
            step("Rows read")(3000, 4000)
            go_on.wait(30)
        return "All in"

    monkeypatch.setitem(
        app.before_request_funcs, None, [*app.before_request_funcs[None], slow_import]
    )
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    page.goto(f"/l/{club.id}/files")
    assert first_shown(page, "[enctype]") == "0.75 Rows read 3000/4000"
    go_on.set()
    expect(page.get_by_text("All in")).to_be_visible()
