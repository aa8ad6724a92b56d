"""Two phones that score one match."""

import pytest
from playwright.sync_api import expect

from tests.browser.taps import (
    button,
    catch_up,
    cut_off,
    expect_sent,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    let_pass,
    open_line,
    reconnect,
    save,
    starting,
    tap,
    tap_cards,
    took,
    type_deal,
)
from tests.cast import match_form
from tests.servers import wait_for


def undo(club, match):
    line = f"/matches/{match['id']}/lines/{match['lines'][-1]['id']}"
    club.ok("DELETE", f"{line}?revision=1&undo=1")
    return line


def points(club, match):
    return [line["points"] for line in club.get(match)["lines"]]


def test_other_phones_follow_without_losing_their_entry(sit, match):
    first, second, watcher = sit(match), sit(match), sit(match, "view")
    tap(second, "By cards")
    tap_cards(second, "AS 10H")
    tap(first, "Hearts")
    expect(watcher.locator(".deal h2")).to_have_text("Hearts")
    type_deal(first, 73)
    expect_totals(watcher, 0, 2)
    expect_text(second, "Another phone has saved this deal: Anna + Vika 73, Boris + Gena 47.")
    expect(second.locator(".sum > b")).to_have_text("21")
    expect(watcher.get_by_role("button")).to_have_count(0)


def test_the_same_deal_from_two_phones_is_stored_once(sit, club, match):
    page = sit(match)
    tap(page, "By points", "4")
    club.deal(match, 73, 47)
    catch_up(page)
    expect_text(page, "Another phone has saved this deal")
    tap(page, "7")
    took(page, "Boris + Gena")
    expect_text(page, "it counts once")
    assert points(club, match) == [[73, 47]]


@pytest.mark.parametrize(
    ("choice", "stored"),
    [("It is the same deal", [[73, 47]]), ("Ours is the next deal", [[73, 47], [73, 47]])],
)
def test_a_count_begun_just_after_another_phones_save_asks_if_it_is_that_deal(
    sit, club, match, choice, stored
):
    page = sit(match)
    club.deal(match, 73, 47)
    catch_up(page)
    expect_totals(page, 0, 2)
    type_deal(page, 73)
    tap(page, starting(choice))
    expect_sent(page)
    assert points(club, match) == stored


def test_a_count_begun_a_minute_after_another_phones_save_is_the_next_deal(sit, club, match):
    page = sit(match)
    club.deal(match, 73, 47)
    catch_up(page)
    expect_totals(page, 0, 2)
    let_pass(page, 61)
    type_deal(page, 73)
    expect_totals(page, 0, 4)


@pytest.mark.parametrize(
    ("choice", "totals", "stored"),
    [
        ("Keep theirs", "0 : 2", [[73, 47]]),
        ("Keep ours", "4 : 0", [[28, 92]]),
        ("Both deals were played", "4 : 2", [[73, 47], [28, 92]]),
    ],
)
def test_a_clash_shows_both_sheets_and_what_each_choice_makes(
    sit, club, match, choice, totals, stored
):
    page = sit(match)
    cut_off(page)
    type_deal(page, 28)
    club.deal(match, 73, 47)
    reconnect(page)
    expect(page.locator(".clash .differs")).to_have_text(["1 28 +492", "1 73 47 +2"])
    expect(page.locator(".clash section").first).to_contain_text("Anna + Vika")
    expect(button(page, starting(choice))).to_contain_text(totals)
    tap(page, starting(choice))
    expect_sent(page)
    assert points(club, match) == stored


def test_a_deal_replaced_on_one_phone_does_not_shift_the_deals_that_both_enter(sit, club, match):
    first, second = sit(match), sit(match)
    type_deal(first, 70)
    expect_totals(second, 0, 2)
    let_pass(second, 61)
    cut_off(first, second)
    tap(first, "Undo")
    for pile in (50, 100, 120, 80):
        type_deal(first, pile)
    type_deal(second, 100)
    for page in (second, first):
        reconnect(page)
        expect_sent(page)
    assert points(club, match) == [[50, 70], [100, 20], [120, 0], [80, 40]]
    for page in (first, second):
        expect_totals(page, 2, 12)


@pytest.mark.parametrize("left_open", [True, False])
def test_a_count_left_since_an_earlier_deal_is_set_aside(sit, club, match, left_open):
    page = sit(match)
    tap(page, "Spades", "By cards")
    tap_cards(page, "AS")
    expect_sent(page)
    if not left_open:
        page.go_back()
    cut_off(page)
    for _deal in range(3):
        match = club.deal(match, 70, 50)
    club.ok(
        "PUT", f"/matches/{match['id']}/trump", {"trump": "D", "after": match["lines"][-1]["id"]}
    )
    reconnect(page)
    if not left_open:
        expect_totals(page, 0, 6)
        tap(page, "By cards")
    expect_text(page, "An unfinished count of deal 1 was set aside.")
    let_pass(page, 61)
    tap_cards(page, "10H KH")
    took(page, "Anna + Vika")
    expect_sent(page)
    assert points(club, match) == [[70, 50]] * 3 + [[14, 106]]
    assert club.get(match)["lines"][-1]["trump"] == "D"


@pytest.mark.parametrize("heard", [True, False])
def test_points_go_to_the_players_chosen_though_another_phone_reseats_them(sit, club, match, heard):
    first, second = sit(match), sit(match)
    tap(second, "By points", "2", "5")
    if not heard:
        cut_off(second)
    follow(first, "This match", "Seats and rules")
    fill_names(first, ["Boris", "Anna", "Gena", "Vika"])
    tap(first, "Save")
    expect_sent(first)
    if heard:
        expect_text(second, "The seats have changed.")
    took(second, "Anna + Vika")
    if not heard:
        reconnect(second)
        tap(second, starting("Their seats, and our deals too"))
    expect_sent(second)
    now = club.get(match)
    assert (now["sides"][1], now["totals"]) == (["Anna", "Vika"], [0, 4])


def test_two_trumps_for_one_deal_are_a_question(sit, club, match):
    page = sit(match)
    cut_off(page)
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "S"})
    tap(page, "Hearts")
    reconnect(page)
    tap(page, starting("Keep theirs"))
    expect(page.locator(".deal h2")).to_have_text("Spades")
    tap(page, "Change", "Hearts")
    expect_sent(page)
    assert club.get(match)["trump"] == "H"


def test_a_fine_during_a_count_does_not_get_in_its_way(sit, club, match):
    page = sit(match)
    tap(page, "By points", "4", "7")
    club.ok("POST", f"/matches/{match['id']}/fines", {"id": "f", "side": 0, "penalty": 3})
    catch_up(page)
    expect_text(page, "3 → 5")
    took(page, "Anna + Vika")
    expect_sent(page)
    assert club.get(match)["totals"] == [5, 0]


def test_the_question_about_a_deal_stays_until_that_deal_is_undone(sit, club, match):
    match = club.deal(match, 20, 100)
    page = sit(match)
    tap(page, "By points", "7", "0")
    match = club.deal(match, 80, 40)
    catch_up(page)
    expect_text(page, "Another phone has saved this deal")
    took(page, "Anna + Vika")
    let_pass(page, 120)
    page.evaluate("dispatchEvent(new Event('storage'))")
    expect_text(page, "Another phone has just saved deal 2.")
    undo(club, match)
    catch_up(page)
    expect(page.locator(".sum > b")).to_have_text("70")
    took(page, "Anna + Vika")
    expect_sent(page)
    assert points(club, match) == [[20, 100], [70, 50]]


def test_a_count_outlasts_an_undo_that_is_put_back(sit, club, match):
    match = club.deal(match, 20, 100)
    page = sit(match)
    tap(page, "By cards")
    tap_cards(page, "AS 10H")
    line = undo(club, match)
    catch_up(page)
    expect_text(page, "Another phone has undone deal 1.")
    club.ok("POST", f"{line}/put-back")
    catch_up(page)
    expect(page.locator("h1")).to_have_text("Deal 2")
    expect(page.locator(".sum > b")).to_have_text("21")


def test_forms_left_open_do_not_undo_another_phones_seats(sit, club, match):
    match = club.deal(match, 100, 20)
    correcting, seating = sit(match), sit(match)
    open_line(correcting)
    tap(correcting, "Correct")
    follow(seating, "This match", "Seats and rules")
    seating.get_by_label("Player 4 deals").check()
    names = ["Boris", "Vika", "Gena", "Anna"]
    club.phone().submit(f"{match['url']}/setup", match_form(names))
    expect_text(correcting, "The seats have changed.")
    save(correcting)
    seating.wait_for_function(
        "(id) => JSON.parse(localStorage[`kozel.match.${id}`]).seen.setup === 2", arg=match["id"]
    )
    tap(seating, "Save")
    expect_text(seating, "Check, and save again.")
    tap(seating, "Save")
    for page in (correcting, seating):
        expect_sent(page)
    now = club.get(match)
    assert [seat["name"] for seat in now["seats"]] == names
    assert (now["dealer"], now["totals"]) == (3, [0, 4])


def test_one_fine_entered_on_two_phones_counts_once(sit, club, match):
    page = sit(match)
    follow(page, "This match", "Penalty for a foul")
    page.get_by_label("Anna + Vika").check()
    club.ok("POST", f"/matches/{match['id']}/fines", {"id": "f", "side": 0, "penalty": 2})
    catch_up(page)
    expect_text(page, "Makes 4 : 0")
    save(page)
    expect_totals(page, 2, 0)


def requests_for(page, match):
    """Gathers the page's requests for the match from here on."""
    asked = []
    page.on(
        "request",
        lambda request: f"/matches/{match['id']}" in request.url and asked.append(request),
    )
    return asked


def test_a_phone_waits_for_news_and_saves_past_its_own_waiting_request(app, sit, club, match):
    room, page = app.extensions["waiting"], sit(match)
    wait_for(lambda: room.waiters)
    asked = requests_for(page, match)
    # A poll that came due would be seen here.
    page.wait_for_timeout(2500)
    assert asked == []
    type_deal(page, 73)
    expect_sent(page)
    club.deal(club.get(match), 20, 100)
    expect_totals(page, 4, 2)
    assert {request.headers.get("prefer") for request in asked} == {"wait=25"}


def test_a_hidden_page_asks_nothing_and_catches_up_as_it_wakes(app, sit, club, match):
    def hide(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )

    page = sit(match)
    wait_for(lambda: app.extensions["waiting"].waiters)
    with page.expect_event("requestfailed"):
        hide(True)
    asked = requests_for(page, match)
    club.deal(match, 73, 47)
    page.wait_for_timeout(2500)
    expect_totals(page, 0, 0)
    assert asked == []
    hide(False)
    expect_totals(page, 0, 2)
