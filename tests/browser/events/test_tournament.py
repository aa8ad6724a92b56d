"""Whole events, run from phones."""

import re

from playwright.sync_api import expect

from tests.browser.taps import (
    catch_up,
    cut_off,
    expect_sent,
    expect_text,
    expect_totals,
    follow,
    open_line,
    pay,
    reconnect,
    starting,
    tap,
    wait_for_app,
)
from tests.cast import NINE, Cup

SIXTEEN = [*NINE, "Katya", "Lev", "Masha", "Nina", "Oleg", "Pavel", "Rita"]
_COUNT_TAPS = """addEventListener("pointerdown", () => {
  sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
})"""


def phone_with(new_phone, club, key):
    page = new_phone()
    page.goto(f"/join/{club.keys[key]}")
    return wait_for_app(page)


def taps_since(page):
    return int(page.evaluate("(({ taps }) => (sessionStorage.taps = 0, taps))(sessionStorage)"))


def type_result(page, table, *totals):
    follow(page, f"Result of table {table}")
    for side, total in enumerate(totals):
        page.locator(f"[name=totals-{side}]").fill(str(total))
    tap(page, "Save")


def start_round(page, number):
    follow(page, f"Draw round {number}")
    tap(page, f"Start round {number}" if number < 4 else "Start these tables")
    expect_text(page, "Still waiting for these tables")


def win(page, name):
    """Scores the match at the phone's table, and this player wins it."""
    expect(page.locator(".side")).to_have_count(2)
    loser = int(name in page.locator(".side").first.inner_text())
    for _deal in range(2):
        pay(page, loser, 6)
    expect(page.locator(".ending")).to_be_visible()


def test_a_swiss_with_a_playoff_a_withdrawal_and_a_correction(new_phone, club):
    for at in (0, 8):
        club.play(SIXTEEN[at : at + 4], SIXTEEN[at + 4 : at + 8])
    organiser = phone_with(new_phone, club, "admin")
    organiser.add_init_script(_COUNT_TAPS)
    organiser.goto(f"/l/{club.id}/more")
    follow(organiser, "League", "Events", "New tournament")
    tap(organiser, *SIXTEEN)
    expect_text(organiser, "Swiss, 3 rounds")
    organiser.get_by_label("As listed").tap()
    organiser.locator("[name=playoff][value='2']").tap()
    expect_text(organiser, "Swiss, 4 rounds")
    tap(organiser, "Draw round 1")
    organiser.wait_for_url("**/draw")
    address = organiser.url.removesuffix("/draw")

    anna, other = (phone_with(new_phone, club, "score") for _phone in range(2))
    anna.goto(f"{address}/me")
    tap(anna, "Anna")
    follow(anna, "Play")
    wait_for_app(anna)
    tap(organiser, "Start round 1")
    expect_text(organiser, "Still waiting for these tables: 1, 2, 3, 4.")
    assert taps_since(organiser) < 30

    # Nothing prompts her phone but its own polls.
    expect(anna.locator(".yours")).to_contain_text("1Anna + Borisopponents: Igor + Katya")
    follow(anna, "Go to the table")
    expect(anna.locator("h1")).to_have_text("Round 1 · table 1")
    cut_off(anna)
    win(anna, "Anna")
    expect(anna.get_by_role("button", name="Rematch")).to_have_count(0)
    reconnect(anna)
    expect_sent(anna)
    other.goto(f"/l/{club.id}/tables")
    other.get_by_role("link", name=starting("Table 2")).tap()
    win(other, "Vika")
    expect_sent(other)
    type_result(organiser, 3, 4, 12)
    expect_text(organiser, "Still waiting for these tables: 4.")
    follow(organiser, "Result of table 4")
    tap(organiser, "Pavel + Rita")
    follow(organiser, "Entrants and settings")
    organiser.get_by_role("link", name=starting("Pavel + Rita")).tap()
    tap(organiser, "Withdraw")
    follow(organiser, "Back")
    expect_text(organiser, "Draw round 2")
    taps_since(organiser)
    start_round(organiser, 2)
    assert taps_since(organiser) == 2
    expect(organiser.locator("main")).not_to_contain_text("Pavel")

    catch_up(other)
    expect(other.locator(".next-table").first).to_contain_text("Vika")
    # Table 2 of round 1 had written its deals on the wrong side.
    for line in (0, 1):
        open_line(other, line)
        tap(other, starting("Swap"))
    expect_totals(other, 12, 0)
    expect_text(organiser, "round 2 would have been drawn otherwise")

    for number in (2, 3, 4):
        catch_up(anna)
        follow(anna, "Go to the table")
        expect(anna.locator("h1")).to_contain_text(f"Round {number}" if number < 4 else "Final")
        win(anna, "Anna")
        expect_sent(anna)
        organiser.reload()
        for table in organiser.locator(".waits .number").all_inner_texts():
            type_result(organiser, table, 10, 12)
        if number < 4:
            start_round(organiser, number + 1)
    follow(anna, "To the round")
    expect(anna.locator(".crowned")).to_contain_text("Anna + Boris")
    expect(anna.locator(".placing [scope=row]").first).to_have_text("Anna + Boris")


def test_a_mixer_is_planned_again_when_who_is_here_changes_before_start(new_phone, club):
    Cup(club, [[name] for name in NINE[:5]], "mixer")
    page = phone_with(new_phone, club, "score")
    page.goto(f"/l/{club.id}/round")
    page.get_by_label("Anna").tap()
    page.get_by_label("Anyone new").fill("Lev\nMasha, Nina")
    tap(page, "Start these tables")
    expect_text(page, "the tables were made again")
    first, *_others, last = planned = page.locator(".drawn a").all_inner_texts()
    assert sorted(planned) == sorted([*NINE[1:5], "Lev", "Masha", "Nina"])
    follow(page, first, last)
    expect(page.locator(".drawn a").first).to_have_text(last)
    tap(page, "Start these tables")
    expect(page.locator(".round .number")).to_have_text(["1", "2"])
    expect(page.locator(".round li").first).to_contain_text(f"{last} + {planned[1]}")
    expect(page.locator(".round li").last.locator(".scores > span")).to_have_count(3)


def test_unsent_deals_follow_their_players_when_the_round_is_started_again(sit, club):
    cup = Cup(club, 2, "knockout")
    page = sit({"id": cup.start()[0]["match"]})
    cut_off(page)
    pay(page, 1, 4)
    assert cup.call("DELETE", "/rounds/1").status_code == 200
    (table,) = cup.start()
    reconnect(page)
    tap(page, "Take our deals to table 1")
    expect_sent(page)
    expect(page.locator("h1")).to_have_text("Final · table 1")
    assert club.get({"id": table["match"]})["totals"] == [0, 4]


def test_a_game_that_was_typed_in_while_its_phone_was_away_counts_once(sit, club):
    cup = Cup(club, 2, "knockout")
    match = {"id": cup.start()[0]["match"]}
    page, organiser = sit(match), sit(match, "admin")
    pay(page, 1, 6)
    expect_sent(page)
    cut_off(page)
    pay(page, 1, 6)
    organiser.goto(cup.url)
    type_result(organiser, 1, 0, 12)
    expect_text(organiser, "Champion")
    reconnect(page)
    expect_text(page, "The organiser has settled or replaced this table.")
    tap(page, starting("Keep theirs"))
    expect(page.get_by_role("button", name="Resume")).to_have_count(0)
    assert {row["matches"] for row in club.standings()} == {1}


def test_back_from_the_first_draw_opens_that_event_again(new_phone, club):
    page = phone_with(new_phone, club, "admin")
    page.goto(f"/l/{club.id}/events/new")
    page.locator("[name=entrants]").fill("Anna + Vika\nBoris + Gena")
    tap(page, "Draw round 1")
    page.wait_for_url("**/draw")
    page.go_back()
    expect(page.locator("[name=entrants]")).to_have_value(re.compile("Boris . Gena"))
    expect(page.get_by_role("button", name="Save")).to_be_visible()
