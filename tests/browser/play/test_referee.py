import random
import re

import pytest
from playwright.sync_api import expect

from referee.rules import HEARTS, KOZEL, Table, card_points
from tests.browser.taps import (
    button,
    expect_sent,
    expect_text,
    expect_totals,
    follow,
    open_line,
    save,
    tap,
    tap_cards,
)
from tests.cast import NINE
from tests.rules.dealer import Dealer


def open_row(page, name):
    tap(page, re.compile(f"^{name}"))


def test_the_quick_check_is_one_tap_from_the_table_and_knows_the_trump(sit, match):
    page = sit(match)
    tap(page, "Hearts")
    expect_sent(page)
    follow(page, "Referee")
    tap_cards(page, "10C 7H")
    open_row(page, "My cards")
    tap_cards(page, "AC AD")
    expect_text(page, "A♣ beats 10♣. 7♥ is left unbeaten: it takes a higher trump.")
    tap_cards(page, "AD 8H")
    expect_text(page, "Beats, and holds the trick")
    expect_text(page, "21 points are showing.")


def test_a_whole_trick_is_judged_without_a_key(new_phone):
    page = new_phone()
    page.goto("/check")
    tap(page, "Whole trick", "Diamonds")
    tap_cards(page, "QS 7S")
    open_row(page, "Player 2")
    tap_cards(page, "9D JS")
    tap(page, "Discards")
    expect_text(page, "Player 2 holds the trick")
    tap_cards(page, "KD 9S")
    expect_text(page, "Player 4: does not beat")


def test_a_learner_is_shown_the_ways_to_beat_and_the_hand_is_kept_nowhere(new_phone):
    page = new_phone()
    page.goto("/check")
    tap(page, "What can I do?", "Hearts")
    tap_cards(page, "QC")
    open_row(page, "My hand")
    tap_cards(page, "8D")
    expect_text(page, "This hand cannot beat it.")
    tap_cards(page, "7H AC KC")
    expect(page.locator(".ways .card")).to_have_text([re.compile(rank) for rank in "KA7"])
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert page.url.endswith("/check")


@pytest.mark.parametrize("table", [Table(4, teams=True), Table(5)], ids=str)
def test_a_whole_deal_is_refereed_through_to_its_saved_score(sit, club, table):
    dealt = Dealer(random.Random(3), table, KOZEL, HEARTS, leader=0)
    match = club.start(NINE[: table.players], table.teams)
    page, watcher = sit(match), sit(match, "view")
    follow(page, "Referee")
    follow(page, "Follow this deal ›")
    tap(page, "Hearts", "Follow this deal")
    tap_cards(page, "AS AH")
    tap(page, "Lead")
    expect_text(page, "A lead is all of one suit.")
    tap_cards(page, "AH")
    tap(page, "Lead")
    expect(watcher.locator("nav [href$='/referee']")).to_be_visible()
    follow(watcher, "Referee")
    expect_text(watcher, "Boris is to play.")
    tap(page, "Undo")
    expect_text(watcher, "Anna is to play.")

    for number, move in enumerate(dealt.moves):
        if number == 5:
            page.reload()
        if move.seat != move.due:
            page.get_by_label("Who plays").select_option(str(move.seat))
        tap_cards(page, " ".join(map(str, move.play.cards)))
        tap(
            page,
            f"Discard {move.play.down}" if move.play.down else "Beat" if move.to_beat else "Lead",
        )
        expect(page.locator("#state")).to_have_attribute(
            "data-state", re.compile(f'"number":{number + 1},')
        )

    follow(page, "Count the deal")
    seen = {card for move in dealt.moves for card in move.play.cards}
    expect(page.locator(".pad [data-owner]:disabled")).to_have_count(
        sum(card.points > 0 for card in seen)
    )
    for index, pile in enumerate([*dealt.piles, dealt.stock]):
        if unseen := [str(card) for card in pile if card.points and card not in seen]:
            page.locator(".piles button").nth(index).tap()
            tap_cards(page, " ".join(unseen))
    while (going_on := button(page, re.compile("^Next"))).count():
        going_on.tap()
    save(page)
    expect_sent(page)
    assert club.get(match)["lines"][0]["points"] == [card_points(pile) for pile in dealt.piles]
    open_line(page)
    follow(page, "Read it trick by trick")
    expect(page.locator(".play")).to_have_count(len(dealt.moves))


def test_a_fine_is_entered_from_the_table_and_undone(sit, match):
    page = sit(match)
    follow(page, "This match", "Penalty for a foul, or concede")
    page.get_by_label("Boris + Gena").check()
    page.get_by_label("What for").fill("Misdeal")
    save(page)
    expect_totals(page, 0, 2)
    expect_text(page, "Misdeal")
    tap(page, "Undo")
    expect_totals(page, 0, 0)


def test_each_question_keeps_its_own_cards(new_phone):
    page = new_phone()
    page.goto("/check")
    tap(page, "Whole trick", "Hearts")
    tap_cards(page, "QS")
    open_row(page, "Player 2")
    tap_cards(page, "KS AS")
    tap(page, "Does it beat?")
    expect_text(page, "A♠ beats K♠. 15 points")
    tap(page, "Whole trick")
    expect_text(page, "A♠ beats K♠. 18 points")


def test_the_count_holds_each_side_to_its_face_down_cards_until_the_table_just_counts(sit, club):
    match = club.start(NINE)
    address = f"/matches/{match['id']}"
    club.ok("PUT", f"{address}/trump", {"trump": "H"})
    club.ok("PUT", f"{address}/refereeing", {"on": True})
    # Anna takes a trick of one card each, and Boris the other three.
    first = [(0, {"cards": ["AS"]}), *((seat, {"down": 1}) for seat in range(1, 9))]
    second = [(0, {"cards": ["6C", "7C", "8C"]}), (1, {"cards": ["9C", "JC", "QC"]})]
    for number, (seat, play) in enumerate(
        [*first, *second, *((seat, {"down": 3}) for seat in range(2, 9))]
    ):
        club.ok("PUT", f"{address}/plays/{number}", {"seat": seat, **play})
    page = sit(match)
    tap(page, "Count the deal")
    page.locator(".piles button").nth(1).tap()
    tap_cards(page, "AH")
    expect_text(page, "Anna took only 8 cards face down.")
    expect(button(page, re.compile("^Save"))).to_be_disabled()
    page.locator(".piles button").nth(2).tap()
    expect(button(page, "Ace of clubs")).to_be_disabled()
    club.ok("PUT", f"{address}/refereeing", {"on": False})
    save(page)
    expect_sent(page)
    assert club.get(match)["lines"][0]["points"][:3] == [104, 16, 0]
