import re

import pytest
from playwright.sync_api import expect

from tests.browser.taps import (
    cut_off,
    do,
    double_tap,
    expect_text,
    tap,
    tap_cards,
)
from tests.cast import FOUR, LONG_NAMES, NINE, match_form


@pytest.fixture
def ask(sit, club):
    """The Referee tab at a table with hearts as trump, and the server out of reach."""

    def at(match=None, **options):
        match = match or club.start()
        club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "H"})
        page = sit(match, **options)
        cut_off(page)
        page.locator("nav [href$='screen=check']").tap()
        return page

    return at


@pytest.fixture
def stranger(new_phone):
    page = new_phone()
    page.goto("/check")
    return page


def test_it_is_one_tap_from_the_table_and_shows_its_trump_and_rules(ask):
    page = ask()
    expect(page.get_by_label("Trump: Hearts")).to_be_visible()
    expect_text(page, "Kozel · to 12")
    tap_cards(page, "10C 7H")
    tap(page, "My cards ›")
    tap_cards(page, "AC AD")
    expect_text(page, "Does not beat 7♥")
    expect_text(page, "A♣ beats 10♣. 7♥ is left unbeaten: it takes a higher trump.")
    tap_cards(page, "AD 8H")
    expect_text(page, "Beats, and holds the trick")
    expect_text(page, "21 points are showing.")


@pytest.mark.parametrize(("mode", "names"), [("pair", FOUR), ("trick", NINE), ("help", LONG_NAMES)])
def test_the_verdict_and_all_the_cards_are_in_view_on_the_smallest_phone(ask, club, mode, names):
    page = ask(club.start(names), width=320, height=568, locale="ru")
    do(page, "mode", mode)
    tap_cards(page, "10C 7C 8C 9C")
    do(page, "next")
    tap_cards(page, "AC AD 6H 6S")
    for part in ("#verdict", "#verdict > b .hand, #verdict:not(.advice) > b", ".plays", ".pack"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 568


def test_a_lead_alone_is_no_verdict_and_a_button_leads_to_the_reply(ask):
    page = ask()
    tap(page, "Whole trick")
    tap_cards(page, "QS 7S KS 8S")
    expect_text(page, "A lead of 4 cards")
    expect(page.locator("#verdict.good")).to_have_count(0)
    tap_cards(page, "KS 8S")
    tap(page, "Boris ›")
    tap_cards(page, "KS 8S")
    expect_text(page, "Boris holds the trick")


def test_a_whole_trick_has_a_named_row_a_player_and_a_gap_is_named(ask):
    page = ask()
    tap(page, "Whole trick", "Someone else leads")
    expect(page.locator(".play small")).to_have_text(["Boris", "Vika", "Gena", "Anna"])
    tap_cards(page, "7C")
    do(page, "next")
    tap_cards(page, "8C")
    tap(page, "Discards")
    tap_cards(page, "AC")
    expect_text(page, "Anna takes the trick")
    expect(page.locator(".play")).to_have_count(4)
    tap_cards(page, "8C")
    expect_text(page, "Nothing is entered for: Vika")


def test_a_double_tap_on_discards_marks_one_player(ask):
    page = ask(real_holds=True)
    page.clock.install()
    tap(page, "Whole trick")
    tap_cards(page, "7C")
    tap(page, "Boris ›")
    page.get_by_role("button", name="Discards").hover()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 30"))
    double_tap(page, "Discards")
    expect(page.locator(".plays .back")).to_have_count(1)


def test_no_verdict_or_advice_names_a_hidden_trump(ask, club, match):
    club.phone().submit(f"{match['url']}/setup", match_form(hide_trump="y"))
    page = ask(match)
    tap_cards(page, "10C 7H")
    do(page, "next")
    tap_cards(page, "AC AD")
    expect(page.locator("#verdict b")).to_have_text("✕ Does not beat")
    said = page.locator("#verdict").inner_text()
    tap(page, "What can I do?")
    tap_cards(page, "6H")
    assert not re.search("trump|heart|beats", said + page.locator("#verdict").inner_text())
    expect(page.locator(".top .card")).to_have_text("?")


def test_combinations_are_judged_and_advised_where_agreed(ask, club):
    page = ask(club.start(rules={"combinations": True}))
    tap(page, "Whole trick")
    tap_cards(page, "AS 10D 10C 9C")
    expect_text(page, "Moscow and four ends are allowed too.")
    tap_cards(page, "9C AC")
    expect_text(page, "A lead of 4 cards")
    tap(page, "Clear", "What can I do?", "My hand ›")
    tap_cards(page, "AS 10D 10C AC")
    expect(page.locator("#verdict .card")).to_have_count(4)


def test_a_whole_trick_is_judged_without_a_key_and_lends_the_cards_to_beat(stranger):
    tap(stranger, "Whole trick", "Diamonds")
    tap_cards(stranger, "QS 7S")
    tap(stranger, "Player 2 ›")
    tap_cards(stranger, "9D JS")
    tap(stranger, "Discards")
    expect_text(stranger, "Player 2 holds the trick")
    tap(stranger, "Does it beat?")
    tap_cards(stranger, "KD 9S")
    expect_text(stranger, "Does not beat J♠")
    tap(stranger, "Whole trick")
    tap_cards(stranger, "KD 9S")
    expect_text(stranger, "Player 4: does not beat J♠")


def test_a_learner_is_shown_the_ways_to_beat_and_the_hand_is_kept_nowhere(stranger):
    tap(stranger, "What can I do?", "Hearts")
    tap_cards(stranger, "QC")
    tap(stranger, "My hand ›")
    tap_cards(stranger, "8D")
    expect_text(stranger, "This hand cannot beat it.")
    tap_cards(stranger, "8D 7H AC KC")
    expect(stranger.locator("#verdict .card")).to_have_text([re.compile(rank) for rank in "KA7K"])
    expect_text(stranger, "It gives points away, but keeps your trumps.")
    assert stranger.evaluate("localStorage.length + sessionStorage.length") == 0
    assert stranger.url.endswith("/check")
