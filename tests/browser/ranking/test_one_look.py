"""A match, and the League tab, look the same whether the server or the phone draws them."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import inspect
from tests.browser.taps import catch_up, cut_off, expect_text, wait_for_app
from tests.cast import FOUR, last_line

# Each piece of text, with its type and colours.
LOOK = """(roots) => roots.flatMap((root) => [...root.querySelectorAll("*")]).flatMap((each) => {
  const own = [...each.childNodes].filter((node) => node instanceof Text);
  const text = own.map((node) => node.data).join("").replace(/\\s+/g, " ").trim();
  const { color, backgroundColor, fontSize, fontWeight } = getComputedStyle(each);
  const shown = each.matches("svg") ? "a goat" : text;
  return shown ? [[shown, color, backgroundColor, fontSize, fontWeight].join(" ")] : [];
})"""


def look_of(page, selector):
    return page.locator(selector).evaluate_all(LOOK)


def add(club, match, route, **body):
    body |= {"id": f"x{len(match['lines'])}", "after": last_line(match)}
    return club.ok("POST", f"/matches/{match['id']}/{route}", body)


def comeback(club):
    match = club.deal(club.deal(club.start(), 0, 120), 60, 60)
    match = add(club, match, "substitutes", seat=0, name="Sam")
    match = add(club, match, "fines", side=1, penalty=2)
    return add(club, match, "fines", side=1, concede=True)


def three_alone(club):
    return club.deal(club.deal(club.start(FOUR[:3]), 70, 50, 0), 70, 50, 0)


def ended_early(club):
    return add(club, add(club, club.start(FOUR[:2]), "penalties", penalties=[0, 4]), "end")


@pytest.mark.parametrize("play", [comeback, three_alone, ended_early])
def test_a_matchs_page_has_the_result_and_the_sheet_of_the_play_tab(sit, club, play):
    match = play(club)
    page = sit(match)
    expect(page.locator(".ending")).to_be_visible()
    in_play_tab = look_of(page, ".ending, .sheet")
    page.goto(f"{match['url']}/summary")
    assert look_of(page, ".ending, .sheet") == in_play_tab


def test_offline_the_league_tab_keeps_its_look_and_says_what_it_lacks(page, club):
    match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    shared = ".lists, .honours, .leaders .grow, .place"
    page.goto(f"/l/{club.id}/matches")
    cards = look_of(page, ".scores")
    page.goto(f"/l/{club.id}/standings")
    online, row = look_of(page, shared), page.locator(".lists").bounding_box()
    page.goto(f"/play#m={match['id']}")
    wait_for_app(page)
    expect(page.locator(".ending")).to_be_visible()
    cut_off(page)
    catch_up(page)
    page.locator(".tabs a[href*='screen=standings']").tap()
    inspect(page, "offline-players", "All time", shows=".leaders")
    assert look_of(page, shared) == online
    assert page.locator(".lists").bounding_box() == pytest.approx(row, abs=1)
    page.locator(".lists [href*=matches]").tap()
    inspect(page, "offline-matches", "All time", shows=".lists [href*=matches][aria-current]")
    assert look_of(page, ".scores") == cards
    page.locator(".lists [href*=records]").tap()
    inspect(page, "offline-records", "All time", shows="p.panel.dim")


def test_the_signs_and_the_rating_are_explained_on_a_tap(sit, club):
    page = sit(club.play("Anna", "Boris"))
    page.goto(f"/l/{club.id}/standings")
    expect(page.get_by_text("● a win")).to_be_hidden()
    page.get_by_text("What do ●○✕ and the rating mean?").tap()
    expect_text(page, "● a win, ✕ the goat, ○ neither")
    expect_text(page, "Everyone's rating starts at 25.")
