"""A stranger on a public server, from the front page to a saved deal."""

import pytest
from playwright.sync_api import expect

from tests.browser.taps import (
    double_tap,
    expect_sent,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    pay,
    tap,
    wait_for_app,
)
from tests.cast import FOUR
from tests.club.test_founding import stored

_COUNT_TAPS = """addEventListener("pointerdown", () => {
  sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""


@pytest.fixture(autouse=True)
def _open_signup(monkeypatch, _nobodys_real_data):
    monkeypatch.setenv("KOZEL_OPEN_SIGNUP", "1")


def test_the_first_deal_is_saved_within_nine_taps_and_the_names(app, new_phone):
    page = new_phone()
    page.add_init_script(_COUNT_TAPS)
    page.goto("/")
    follow(page, "Start playing")
    expect(wait_for_app(page).locator("input:visible")).to_have_count(4)
    page.get_by_label("Player 1", exact=True).tap()
    page.keyboard.type("\n".join(FOUR))
    tap(page, "Start the match", "Hearts")
    pay(page, 1, 2)
    expect_totals(page, 0, 2)
    expect_sent(page)
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= 9
    assert stored(app) == [("Anna, Boris & co", [FOUR])]


def test_a_lost_answer_a_reload_a_double_tap_and_back_make_one_league(app, new_phone):
    def lose_answer(route):
        headers = route.request.all_headers()
        answer = app.test_client(use_cookies=False).post(
            "/first/league", data=route.request.post_data, headers=headers
        )
        assert answer.status_code == 200
        route.abort()

    page = new_phone()
    page.goto("/welcome")
    follow(page, "Start playing")
    fill_names(page, FOUR)
    page.route("**/first/league", lose_answer)
    tap(page, "Start the match")
    expect_text(page, "The server is out of reach")
    expect(page.get_by_label("Player 4", exact=True)).to_have_value("Gena")
    page.unroute_all()
    page.reload()
    fill_names(page, FOUR)
    double_tap(page, "Start the match")
    expect_totals(page, 0, 0)
    page.go_back()
    follow(page, "Start playing")
    fill_names(page, FOUR)
    tap(page, "Start the match")
    expect_totals(page, 0, 0)
    assert stored(app) == [("Anna, Boris & co", [FOUR])]

    page.goto("/first")
    fill_names(page, ["Dima", "Zoya"])
    tap(page, "Start the match")
    expect(page.locator("h1")).to_contain_text("Dima and Zoya")
    assert len(stored(app)) == 2
