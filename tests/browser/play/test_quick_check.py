import random
import re

import pytest
from playwright.sync_api import expect

from referee.rules import PACK, HouseRules, Suit
from referee.rules.advice import why_discard, why_lead
from referee.text.verdicts import explain_discard
from referee.web.support.assets import asset
from tests.browser.taps import (
    catch_up,
    cut_off,
    do,
    double_tap,
    expect_text,
    follow,
    pay,
    tap,
    tap_cards,
)
from tests.cast import FOUR, LONG_NAMES, NINE, match_form

REASONS = """async ([folder, cases]) => {
  const { whyDiscard, whyLead } = await import(`${folder}advice.js`);
  const { explainAdvice } = await import(`${folder}../screens/play/referee/verdicts.js`);
  return cases.map(([hand, count, trump, rules, toPartner]) => {
    const [reason, other] = whyDiscard(hand, count, trump, rules, toPartner);
    return [explainAdvice([reason]), other, whyLead(hand, trump, rules)];
  });
}"""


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


@pytest.mark.parametrize(
    ("mode", "names", "size"),
    [("pair", FOUR, (375, 553)), ("trick", NINE, (320, 568)), ("help", LONG_NAMES, (320, 568))],
)
def test_the_whole_answer_and_the_pack_take_turns_on_a_short_phone(ask, club, mode, names, size):
    page = ask(club.start(names), width=size[0], height=size[1], locale="ru")
    do(page, "mode", mode)
    tap_cards(page, "7C 8C" if mode == "help" else "10C 7C 8C 9C")
    do(page, "next")
    tap_cards(page, "AC 10C 6H 7H" if mode == "help" else "AS AD 6H 6S")
    assert page.locator("#verdict").evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    do(page, "unfold")
    for part in ("#verdict", ".unfold", ".plays", ".pack"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= size[1]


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
    tap(page, "What can I play?")
    tap_cards(page, "6H")
    assert not re.search("trump|heart|beats", said + page.locator("#verdict").inner_text())
    expect(page.locator(".top .card")).to_have_text("Trump")


def test_combinations_are_judged_and_advised_where_agreed(ask, club):
    page = ask(club.start(rules={"combinations": True}))
    tap(page, "Whole trick")
    tap_cards(page, "AS 10D 10C 9C")
    expect_text(page, "Moscow and four ends are allowed too.")
    tap_cards(page, "9C AC")
    expect_text(page, "A lead of 4 cards")
    tap(page, "Clear", "What can I play?", "My hand ›")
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


def test_a_learner_is_shown_the_ways_to_beat_and_the_hand_stays_in_the_tab(stranger):
    tap(stranger, "What can I play?", "Hearts")
    tap_cards(stranger, "QC")
    tap(stranger, "My hand ›")
    tap_cards(stranger, "8D")
    expect_text(stranger, "This hand cannot beat it.")
    tap_cards(stranger, "8D 7H AC KC")
    expect(stranger.locator("#verdict .card")).to_have_text([re.compile(rank) for rank in "KA7K7"])
    expect_text(stranger, "It gives points away, but keeps your trumps.")
    assert stranger.evaluate("localStorage.length") == 0
    assert stranger.url.endswith("/check")
    stranger.reload()
    expect_text(stranger, "Fewer points:")


@pytest.mark.parametrize(("chosen", "taker"), [(["Someone else leads"], "Vika"), ([], "Boris")])
def test_a_trick_keeps_its_players_whatever_another_phone_does(sit, club, match, chosen, taker):
    page = sit(match)
    follow(page, "Referee")
    tap(page, "Whole trick", "Diamonds", *chosen)
    tap_cards(page, "7C")
    do(page, "next")
    tap_cards(page, "8C")
    for after, trump, name in ((None, "H", "Hearts"), ("d", "S", "Spades")):
        if after:
            club.deal(match, 70, 50, id=after)
        club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": trump, "after": after})
        catch_up(page)
        expect(page.get_by_label(f"Trump: {name}")).to_be_visible()
        expect_text(page, f"{taker} holds the trick")


def test_the_check_is_as_it_was_left_until_the_next_deal(ask):
    page = ask()
    tap(page, "What can I play?", "My hand ›")
    tap_cards(page, "7C 8S")
    follow(page, "Play", "Referee")
    expect(page.locator("#verdict")).to_have_text(re.compile("7♣.It risks the fewest points.$"))
    follow(page, "Play")
    pay(page, 0, 2)
    follow(page, "Referee")
    expect(page.locator(".play .card")).to_have_count(0)


def test_what_was_said_of_a_partner_goes_with_the_trick(stranger):
    tap(stranger, "What can I play?", "Diamonds")
    for _trick in range(2):
        tap_cards(stranger, "KH")
        do(stranger, "next")
        tap_cards(stranger, "7C 8S 10D AD")
        expect_text(stranger, "It gives away the fewest points.")
        do(stranger, "partner")
        expect_text(stranger, "Only your trumps carry points")
        expect(stranger.locator(".ways", has_text="More points:")).to_contain_text("A♦")
        tap(stranger, "Clear")


def test_combinations_have_a_switch_without_a_key(stranger):
    tap(stranger, "Whole trick", "Hearts")
    tap_cards(stranger, "AS 10D 10C AC")
    expect_text(stranger, "Not a lead")
    do(stranger, "combinations")
    expect_text(stranger, "A lead of 4 cards")


def test_the_phone_and_the_server_give_the_same_reasons(stranger):
    chance, asked, expected = random.Random(4), [], []
    for _case in range(300):
        hand, trump = chance.sample(PACK, chance.randint(1, 4)), chance.choice(list(Suit))
        count, to_partner = chance.randint(1, len(hand)), chance.random() < 0.5
        rules = HouseRules(six_of_spades=chance.random() < 0.5)
        reason, other = why_discard(hand, count, trump, rules, to_partner=to_partner)
        asked.append([list(map(str, hand)), count, trump.value, rules.as_dict(), to_partner])
        words = explain_discard(reason)
        expected.append([words, list(map(str, other)), why_lead(hand, trump, rules)])
    assert stranger.evaluate(REASONS, [asset("rules/"), asked]) == expected
