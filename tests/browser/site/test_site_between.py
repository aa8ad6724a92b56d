"""Where the static site's features meet: the table, the lists, the clock and a hasty thumb."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.alone.playing import pay, results, start_match
from tests.browser.site.keeping import (
    expect_wins,
    field,
    kept,
    open_screen,
    played,
    rename,
    save_copy,
    store,
    take,
)
from tests.browser.site.test_site_copies import FILL, SHARE_SHEET
from tests.browser.taps import (
    SHIFTED_CLOCK,
    do,
    double_tap,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    let_pass,
    starting,
    tap,
    wait_for_app,
)


def remove_this_match(page):
    follow(page, "This match")
    tap(page, "Remove this match")


def expect_the_form(page, names, target):
    expect(page.locator("h1")).to_have_text("New match")
    for seat, name in enumerate(names):
        expect(field(page, f"name {seat}")).to_have_value(name)
    expect(field(page, "target")).to_have_value(str(target))


def test_the_house_rules_outlast_a_new_phone_an_old_match_and_a_removal(page):
    latest = played("Anna Boris", 6, rules={"target": 6})
    take(page, [played("Dima Elena", 6, 6, at="2019-03-07T19:00"), latest])
    follow(page, "Matches")
    page.locator(".match").last.tap()
    follow(page, "Play", "New match")
    expect_the_form(page, ["Anna", "Boris"], 6)
    start_match(page, ["Vika", "Gena"])
    remove_this_match(page)
    follow(page, "Play")
    expect_the_form(page, ["Anna", "Boris"], 6)


@pytest.mark.parametrize(("goes_on", "totals"), [(False, (4, 0)), (True, (0, 2))])
def test_a_match_that_is_put_back_is_the_table_unless_another_has_begun(page, goes_on, totals):
    take(page, [played("Anna Boris", 6, 6)])
    follow(page, "Play")
    start_match(page, ["Vika", "Gena"])
    pay(page, 0, 4)
    remove_this_match(page)
    if goes_on:
        follow(page, "Play")
        start_match(page, ["Dima", "Elena"])
        pay(page, 1, 2)
        page.evaluate("location.hash = 'screen=matches'")
    tap(page, "Undo")
    follow(page, "Play")
    expect_totals(page, *totals)


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_damaged_match_in_play_is_named_where_the_table_was(page, pages, from_the_start):
    start_match(page, ["Anna", "Boris"])
    ((own, match),) = kept(page).items()
    text = json.dumps(match, separators=(",", ":"))[:-9]
    page.evaluate("([id, text]) => (localStorage[`kozel.match.${id}`] = text)", [own, text])
    page.goto(pages.start_page) if from_the_start else page.reload()
    expect(page.locator(".remark")).to_contain_text("Anna, Boris")
    expect(page.locator(".remark")).to_contain_text("This match is damaged.")


def test_a_search_takes_the_closest_reading_of_a_name(page):
    tables = ["Аня Лев", "Таня Лев", "Ваня Таня", ["Аня Большая", "Ваня"]]
    take(page, [played(own, 6, 6, at=f"2025-03-0{at}T19:00") for at, own in enumerate(tables, 1)])
    follow(page, "Аня", "All matches")
    expect(page.locator(".match")).to_have_count(1)
    for search, days in {"аня б": [4], "ан": [4, 1], "лев, аня": [1], "ня": [4, 3, 2, 1]}.items():
        field(page, "q").fill(search)
        expect(page.locator("h2")).to_have_text([f"{day} March 2025" for day in days])
        expect(page.locator(".top .under")).to_contain_text(f"{len(days)} match")


def test_a_removal_returns_to_the_search_that_found_the_match(page):
    tables = ["Anna Boris", "Anna Vika", "Boris Vika"]
    take(page, [played(own, 6, 6, at=f"2025-03-0{at}T19:00") for at, own in enumerate(tables, 1)])
    open_screen(page, "matches&period=2025-03&q=Anna")
    page.locator(".match").last.tap()
    remove_this_match(page)
    expect(page.locator("h1")).to_have_text("March 2025")
    expect(page.locator("h2")).to_have_text(["2 March 2025"])


def test_removing_and_undoing_keep_the_count_of_matches_since_the_copy(page):
    take(page, [played("Anna Boris", 6, 6)])
    follow(page, "More")
    save_copy(page)
    follow(page, "Play")
    start_match(page, ["Anna", "Boris"])
    remove_this_match(page)
    follow(page, "More")
    expect(page.locator("[data-do=saveCopy]")).not_to_contain_text("since")
    tap(page, "Undo")
    expect_text(page, "1 new match since")


def test_a_second_copy_on_one_day_has_another_name(open_site):
    page = open_site(SHARE_SHEET)
    take(page, [played("Anna Boris", 6, 6)])
    follow(page, "More")
    for _copy in range(2):
        do(page, "saveCopy")
        let_pass(page, 60)
    assert len(set(page.evaluate("shared"))) == 2


def test_a_double_tap_saves_one_copy_and_removes_one_damaged_match(open_site):
    page = open_site(SHARE_SHEET, real_holds=True)
    for name in ("one", "two"):
        store(page, f"match.{name}", "[]")
    follow(page, "More")
    double_tap(page, starting("Save a copy"))
    assert len(page.evaluate("shared")) == 1
    page.locator("[data-do=removeDamaged]").first.dblclick()
    expect(page.locator(".damaged")).to_have_count(1)


def test_a_change_of_language_does_not_lose_a_score_that_is_not_stored(page):
    start_match(page, ["Anna", "Boris"])
    page.evaluate(FILL, 1)
    pay(page, 0, 4)
    # An iPhone leaves the page without asking.
    page.on("dialog", lambda dialog: dialog.accept())
    follow(page, "More")
    do(page, "language", "ru")
    follow(wait_for_app(page), "Play")
    expect_totals(page, 4, 0)


def test_a_result_from_paper_after_midnight_on_new_years_eve_is_of_the_old_year(open_site):
    night = datetime(2031, 1, 1, 0, 30) - datetime.now()
    page = open_site(SHIFTED_CLOCK % night.total_seconds())
    open_screen(page, "paper")
    fill_names(page, ["Anna", "Boris"])
    for side, total in enumerate(("4", "12")):
        field(page, f"total {side}").fill(total)
    do(page, "save")
    let_pass(page, 24 * 3600)
    open_screen(page, "standings&period=2030")
    expect_wins(page, Anna=1, Boris=0)
    follow(page, "Matches")
    page.locator(".match").tap()
    expect(page.locator(".titles small")).to_have_text("31 December 2030")


def test_a_player_who_was_renamed_after_the_move_is_matched_in_the_league(page, pages, site, club):
    def send():
        open_screen(page, "unsent")
        field(page, "link").fill(f"{site}/join/{club.keys['score']}")
        do(page, "link")

    take(page, [played("Anna Boris", 6, 6)])
    send()
    do(page, "add")
    expect_text(page, "1 match added.")
    page.goto(pages.start_page)
    rename(page, "Boris", "Borya")
    send()
    field(page, "name Borya").select_option("Boris")
    expect_text(page, "Already in the league")
    do(page, "add")
    expect_text(page, "1 match added.")
    assert results(club) == [("Anna", "Boris", 12, 0)]


def test_back_after_a_removal_does_not_look_for_the_match(page):
    take(page, [played("Dima Elena", 6, 6, at="2019-03-07T19:00"), played("Anna Boris", 4)])
    open_screen(page, "matches")
    page.locator(".match").last.tap()
    remove_this_match(page)
    page.go_back()
    expect_totals(page, 4, 0)
    expect(page.locator(".remark")).to_be_hidden()


def test_with_one_match_there_is_no_room_to_make_and_no_file_to_blame(page):
    take(page, [played("Anna Boris", 6, 6)])
    open_screen(page, "room")
    expect_text(page, "This phone has no old matches to remove.")
    expect(page.locator("[type=file]")).to_have_count(0)
    assert len(json.loads(save_copy(page))["matches"]) == 1
