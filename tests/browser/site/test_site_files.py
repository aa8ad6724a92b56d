"""Opening a file on the static site, which has no server to merge its matches."""

import pytest
from playwright.sync_api import expect

from tests.browser.alone.playing import pay, start_match
from tests.browser.alone.test_spoilt_links import parcel
from tests.browser.site.keeping import ago, expect_wins, kept, played, preview, save_copy, take
from tests.browser.taps import do, expect_text, expect_totals, follow, tap


def lines_of(page, match):
    state = kept(page)[match["id"]]["state"]
    return [line["entry"]["penalties"] for line in state["all_lines"] if not line.get("removed")]


def test_a_copy_that_only_adds_lines_is_taken_and_an_older_one_changes_nothing(page):
    whole = played("Anna Boris", 2, -4, 6, 6)
    stale = whole | {"lines": whole["lines"][:2]}
    take(page, [stale])
    preview(page, [whole])
    expect_text(page, "1 match has gone further in the file")
    do(page, "add")
    preview(page, [stale])
    expect_text(page, "1 match is here already.")
    tap(page, "Done")
    assert lines_of(page, whole) == [[2, 0], [0, 4], [6, 0], [6, 0]]


def test_an_undone_line_comes_back_only_if_the_table_says_so(page):
    match = played("Anna Boris", 2, -4, at=ago(minutes=9))
    take(page, [match])
    expect_totals(page, 2, 4)
    do(page, "undo")
    preview(page, [match])
    expect_text(page, "Which sheet is right?")
    expect(page.locator(".clash strong")).to_have_text(["2", "0", "2", "4"])
    do(page, "add")
    assert lines_of(page, match) == [[2, 0]]
    preview(page, [match])
    page.get_by_label("Take the file's").check()
    do(page, "add")
    expect_totals(page, 2, 4)


def test_a_removed_match_comes_back_only_if_asked_for_even_from_another_phone(page):
    match = played("Anna Boris", 6, 6)
    take(page, [match])
    follow(page, "Matches")
    page.locator(".match").tap()
    follow(page, "This match")
    tap(page, "Remove this match")
    for copy in (match, played("Boris Anna", -6, -6, at="2025-03-07T19:02")):
        take(page, [copy])
        assert kept(page) == {}
    preview(page, [match])
    page.get_by_label("Bring back 1 match").check()
    do(page, "add")
    expect_wins(page, Boris=1, Anna=0)


def test_the_same_evening_from_a_second_phone_counts_once(page):
    take(page, [played("Anna Boris Vika Gena", 6, 6, at=f"2025-03-07T19:{at}") for at in (10, 20)])
    theirs = [
        played("gena Anna boris Vika", -6, -6, at=f"2025-03-07T19:{at}") for at in (11, 21, 31)
    ]
    preview(page, [*theirs, played("Anna Boris Vika Gena", 6, 6, at="2025-03-07T21:00")])
    expect_text(page, "2 matches were scored on this phone too, and count once.")
    expect_text(page, "2 matches will be added.")
    do(page, "add")
    expect_wins(page, Boris=4, Gena=4, Anna=0, Vika=0)


@pytest.mark.parametrize(("choice", "matches"), [("Take the file's", 1), ("These are two", 2)])
def test_two_sheets_of_the_same_players_at_once_are_a_question(page, choice, matches):
    take(page, [played("Anna Boris", 6, 2, 4)])
    preview(page, [played("Anna Boris", 6, -2, 6, at="2025-03-07T19:01")])
    expect_text(page, "Is this the same match?")
    page.get_by_label(choice).check()
    do(page, "add")
    assert len(kept(page)) == matches


def test_new_names_are_matched_and_a_rename_here_outlasts_an_old_copy(page):
    first = played("Katya Boris", 6, 6)
    take(page, [first])
    follow(page, "Boris", "Edit")
    page.locator("[data-field=name]").fill("Borya")
    do(page, "save")
    later = played("Katia Boris", 6, 6, at="2025-03-08T19:00")
    preview(page, [first, later])
    expect(page.locator("[data-field='name Boris']")).to_have_value("Borya")
    expect_text(page, "looks like Katya")
    page.locator("[data-field='name Katia']").select_option("Borya")
    expect_text(page, "Borya is seated twice.")
    expect(page.locator("[data-do=add]")).to_have_count(0)
    page.locator("[data-field='name Katia']").select_option("Katya")
    do(page, "add")
    expect_wins(page, Borya=2, Katya=0)


def test_a_new_phone_opens_on_the_match_in_play(page, open_site, pages):
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 6, 6)
    do(page, "rematch")
    pay(page, 1, 4)
    follow(page, "More")
    copy, other = save_copy(page), open_site()
    take(other, copy)
    expect_totals(other, 0, 4)
    other.goto(pages.start_page)
    expect_totals(other, 0, 4)


def test_a_browser_that_cannot_unpack_a_link_asks_for_the_file(open_site):
    page = open_site("delete self.DecompressionStream;")
    page.evaluate("(link) => (location.hash = link)", f"handover={parcel(played('A B', 2))}")
    expect_text(page, "Ask for the matches as a file.")
