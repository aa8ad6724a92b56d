"""Files that go back and forth between two phones, each of which changes its matches meanwhile."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.alone.playing import pay, start_match
from tests.browser.site.keeping import (
    ago,
    expect_wins,
    kept,
    open_screen,
    played,
    preview,
    rename,
    store,
    take,
)
from tests.browser.taps import do, double_tap, expect_text, expect_totals, follow, tap


def test_a_renamed_player_is_known_in_an_evening_that_another_phone_scored(page):
    take(page, [played("Anna Boris", 6, 6)])
    rename(page, "Boris", "Borya")
    rename(page, "Borya", "Bob")
    preview(page, [played("Anna boris", 6, 6, at="2025-03-07T19:01")])
    expect_text(page, "1 match was scored on this phone too")


def test_a_merge_outlasts_an_older_copy(page):
    both = [played("Anna Boris", 6, 6), played("Anya Boris", 6, 6, at="2025-03-08T19:00")]
    take(page, both)
    rename(page, "Anya", "Anna")
    preview(page, both)
    expect_text(page, "2 matches are here already.")


def test_a_player_who_was_renamed_on_the_other_phone_is_matched(page):
    match = played("Anna Boris", 6, 6)
    take(page, [match])
    preview(page, [match | {"players": ["Anna", "Borya"]}])
    expect_text(page, "1 match is here already.")
    page.locator("[data-field='name Borya']").select_option("")
    expect_text(page, "Which sheet is right?")


@pytest.mark.parametrize("right", ["Vika", "Dima"])
def test_a_name_that_was_corrected_in_one_match_is_no_rename(page, right):
    wrong, other = played("Anna Boris", 6, 6), played("Vika Boris", -6, -6, at="2025-03-08T19:00")
    take(page, [wrong, other])
    preview(page, [wrong | {"players": ["Anna", right]}, other])
    page.get_by_label("Take the file's").check()
    do(page, "add")
    assert kept(page)[wrong["id"]]["players"] == ["Anna", right]


def test_another_substitute_is_no_rename(page):
    def joined_by(name):
        line = {"id": name, "kind": "substitute", "seat": 0, "name": name}
        return match | {"lines": [*match["lines"], line]}

    match = played("Anna Boris", 2)
    take(page, [joined_by("Vika")])
    preview(page, [joined_by("Gena")])
    page.get_by_label("Take the file's").check()
    do(page, "add")
    assert kept(page)[match["id"]]["state"]["all_lines"][-1]["entry"]["name"] == "Gena"


def test_a_match_that_was_abandoned_on_the_other_phone_is_a_question(page):
    match = played("Anna Boris", 2)
    take(page, [match])
    preview(page, [match | {"abandoned": True}])
    page.get_by_label("Take the file's").check()
    do(page, "add")
    preview(page, [match])
    expect_text(page, "1 match is here already.")
    assert kept(page)[match["id"]]["state"]["abandoned"]


def test_a_sheet_that_was_turned_down_does_not_come_with_the_next_file(page):
    take(page, [played("Anna Boris", 6, 2, 4)])
    theirs = [played("Anna Boris", 6, -2, 6, at="2025-03-07T19:01")]
    preview(page, theirs)
    page.get_by_label("Keep this phone's").check()
    do(page, "add")
    take(page, theirs)
    expect_wins(page, Boris=1, Anna=0)


def test_a_sheet_that_was_taken_for_this_phones_goes_on_with_the_next_file(page):
    take(page, [played("Anna Boris", 2, at=ago(minutes=20))])
    theirs = played("Anna Boris", 2, -4, 6, at=ago(minutes=19))
    preview(page, [theirs | {"lines": theirs["lines"][:2]}])
    page.get_by_label("Take the file's").check()
    do(page, "add")
    take(page, [theirs])
    expect_totals(page, 8, 4)
    assert len(kept(page)) == 1


def test_undoing_a_rename_reaches_a_rematch_that_began_meanwhile(page):
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 6, 6)
    rename(page, "Boris", "Borya")
    follow(page, "Play")
    do(page, "rematch")
    follow(page, "League")
    tap(page, "Undo")
    assert [sorted(match["players"]) for match in kept(page).values()] == [["Anna", "Boris"]] * 2


SEATED_NOBODY = {"players": [None, 7], "dealer": 0, "sides": [0, 1]}


@pytest.mark.parametrize(
    "damage",
    [
        {"lines": None},
        {"removed": 7},
        {"started_at": "0001-01-01T12:00:00Z"},
        {"started_at": "+020250-01-01T12:00:00Z"},
        {"lines": [{"id": "a", "kind": "penalty", "penalties": [2, 0], "seating": SEATED_NOBODY}]},
    ],
    ids=["no lines", "a wrong type", "the year 1", "the year 20250", "a seating"],
)
def test_one_damaged_match_does_not_spoil_a_file(page, damage):
    preview(page, [played("Dima Elena", 6, 6) | damage, played("Anna Boris", 6, 6)])
    expect_text(page, "1 match in it is damaged")
    do(page, "add")
    expect_wins(page, Boris=1, Anna=0)


def test_damaged_notes_do_not_stop_a_file(page):
    store(page, "site", json.dumps({"copied": "x", "removed": {"m0": None}, "renamed": 7}))
    take(page, [played("Anna Boris", 6, 6)])
    expect_wins(page, Boris=1, Anna=0)


def test_many_questions_are_shown_twenty_at_a_time(page):
    matches = [played("Anna Boris", 6, 6, at=ago(days=day)) for day in range(1, 26)]
    take(page, matches)
    preview(page, [match | {"players": ["Boris", "Anna"]} for match in matches])
    expect(page.locator(".dispute")).to_have_count(20)
    tap(page, "Earlier matches")
    expect(page.locator(".dispute")).to_have_count(25)


def test_a_double_tap_on_a_new_name_opens_no_match(open_site):
    page = open_site(real_holds=True)
    take(page, [played("Anna Boris", 6, 6, at=ago(days=day)) for day in range(1, 4)])
    open_screen(page, "rename&name=Anna")
    page.locator("[data-field=name]").fill("Anya")
    double_tap(page, "Save")
    expect(page.locator("h1")).to_have_text("Anya")
