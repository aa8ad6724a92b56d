import pytest
from playwright.sync_api import expect

from tests.browser.taps import (
    button,
    expect_sent,
    expect_text,
    expect_totals,
    tap,
    tap_cards,
    took,
    type_deal,
)


def points(club, match):
    return [line["points"] for line in club.get(match)["lines"]]


def test_other_phones_follow_without_losing_their_entry(sit, match):
    first, second, watcher = sit(match), sit(match), sit(match, "view")
    tap(second, "Count cards")
    tap_cards(second, "AS 10H")
    tap(first, "Hearts")
    expect_text(watcher, "Hearts are trump")
    type_deal(first, 73)
    expect_totals(watcher, 0, 2)
    expect_text(second, "Another phone has saved this deal as 73 : 47.")
    expect(second.locator(".sum > b")).to_have_text("21")
    expect(watcher.get_by_role("button")).to_have_count(0)


def test_the_same_deal_from_two_phones_is_stored_once(sit, club, match):
    page = sit(match)
    tap(page, "Type points")
    club.deal(match, 73, 47)
    tap(page, "4", "7")
    took(page, "Boris + Gena")
    expect_text(page, "it counts once")
    assert points(club, match) == [[73, 47]]


@pytest.mark.parametrize(
    ("choice", "stored"),
    [
        ("Keep theirs", [[73, 47]]),
        ("Use mine", [[28, 92]]),
        ("Mine is the next deal", [[73, 47], [28, 92]]),
    ],
)
def test_when_two_counts_differ_the_second_sees_both_and_chooses(sit, club, match, choice, stored):
    page = sit(match)
    tap(page, "Type points", "2", "8")
    club.deal(match, 73, 47)
    took(page, "Anna + Vika")
    expect(page.locator(".clash dd")).to_have_text(
        ["Anna + Vika 73, Boris + Gena 47", "Anna + Vika 28, Boris + Gena 92"]
    )
    tap(page, choice)
    expect_sent(page)
    assert points(club, match) == stored


def test_a_phone_that_lags_cannot_change_the_trump(sit, club, match):
    page = sit(match)
    page.route(f"**/matches/{match['id']}", lambda route: route.abort())
    page.reload()
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "S"})
    tap(page, "Hearts")
    expect_sent(page)
    expect_text(page, "Spades are trump")
    expect(button(page, "Hearts")).to_have_count(0)
    tap(page, "Change", "Hearts")
    expect_sent(page)
    assert club.get(match)["trump"] == "H"


def test_a_fine_during_a_count_does_not_get_in_its_way(sit, club, match):
    page = sit(match)
    tap(page, "Type points", "4", "7")
    club.ok("POST", f"/matches/{match['id']}/fines", {"id": "f", "side": 0, "penalty": 3})
    expect_text(page, "pay 2, making 5")
    took(page, "Anna + Vika")
    expect_sent(page)
    assert club.get(match)["totals"] == [5, 0]
