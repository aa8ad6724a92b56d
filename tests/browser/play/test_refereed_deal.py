import random
import re

import pytest
from playwright.sync_api import expect

from referee.rules import HEARTS, KOZEL, Table, card_points
from tests.browser.taps import (
    button,
    catch_up,
    cut_off,
    do,
    expect_sent,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    open_line,
    reconnect,
    save,
    tap,
    tap_cards,
)
from tests.cast import NINE
from tests.rules.dealer import Dealer

PLAYED = """([id, plays]) => !document.querySelector("[data-do=undo]").disabled
  && JSON.parse(localStorage[`kozel.match.${id}`]).heard.refereed.plays === plays"""


@pytest.mark.parametrize(
    "table", [Table(4, teams=True), pytest.param(Table(5), marks=pytest.mark.long)], ids=str
)
def test_a_whole_deal_is_refereed_through_to_its_saved_score(sit, club, table):
    dealt = Dealer(random.Random(3), table, KOZEL, HEARTS, leader=0)
    match = club.start(NINE[: table.players], table.teams)
    page, watcher = sit(match), sit(match, "view")
    follow(page, "Referee")
    tap(page, "Every play", "Hearts", "Follow this deal")
    tap_cards(page, "AS AH")
    tap(page, "Lead")
    expect_text(page, "A lead is all of one suit.")
    tap_cards(page, "AH")
    tap(page, "Lead")
    expect(watcher.locator("nav [href$='screen=follow']")).to_be_visible()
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
        page.wait_for_function(PLAYED, arg=[match["id"], number + 1])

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
    catch_up(watcher)
    expect_totals(watcher, *club.get(match)["totals"])
    expect(watcher.locator(".sheet td span").first).to_have_text(str(card_points(dealt.piles[0])))
    open_line(page)
    follow(page, "Read it trick by trick")
    expect(page.locator(".panel.row")).to_have_count(len(dealt.moves))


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


@pytest.fixture
def play(club, match):
    """Makes the next play of a deal with hearts as trump, as another phone would."""
    address = f"/matches/{match['id']}"
    club.ok("PUT", f"{address}/trump", {"trump": "H"})
    club.ok("PUT", f"{address}/refereeing", {"on": True})

    def make(cards):
        deal = club.get(match)["refereed"]
        what = {"cards": cards.split()} if cards else {"down": 1}
        club.ok("PUT", f"{address}/plays/{deal['plays']}", {"seat": deal["turn"], **what})

    return make


def test_the_quick_check_starts_from_the_play_that_holds_the_trick(sit, match, play):
    play("7C")
    play("10C")
    page = sit(match)
    follow(page, "Referee")
    tap(page, "Does it beat?")
    tap_cards(page, "KC")
    expect_text(page, "Does not beat 10♣")


def test_advice_follows_the_trick_and_knows_a_partner_from_the_seats(sit, match, play):
    page = sit(match)
    follow(page, "Referee")
    tap(page, "What can I do?")
    tap_cards(page, "AD 7D 9S 8H")
    advised = page.locator("#verdict > b")
    expect(advised).to_have_text(re.compile("^Lead7♦.A♦.$"))
    for cards, advice, why in [
        ("7C", "^Beat8♥", "It gives away the fewest points."),
        ("", "^Discard7♦", "Your partner holds the trick, but it can still be beaten."),
        ("8C", "^Beat8♥", "It gives away the fewest points."),
    ]:
        play(cards)
        catch_up(page)
        expect(advised).to_have_text(re.compile(advice))
        expect_text(page, why)


def test_the_last_player_is_told_to_give_a_partner_points(sit, match, play):
    for cards in ("7C", "KC", ""):
        play(cards)
    page = sit(match)
    follow(page, "Referee")
    tap(page, "What can I do?")
    tap_cards(page, "AD 7D 8H")
    expect(page.locator("#verdict > b")).to_have_text(re.compile("^DiscardA♦"))


@pytest.mark.parametrize("heard", [True, False])
def test_a_phone_is_told_that_another_entered_a_different_play(sit, club, match, play, heard):
    page = sit(match)
    follow(page, "Referee")
    tap_cards(page, "AS")
    if heard:
        play("7C")
        catch_up(page)
    else:
        page.route("**/plays/0", lambda route: (play("7C"), route.continue_()))
        tap(page, "Lead")
    expect_text(page, "Another phone has changed the trick meanwhile.")
    expect(page.locator(".plays").get_by_role("img", name="7 of clubs")).to_be_visible()


def test_dealing_again_takes_one_step_and_can_be_undone(sit, club, match, play):
    play("7C")
    play("10C")
    page = sit(match)
    tap(page, "Deal again", "Spades", "Put back")
    expect(page.locator(".deal h2")).to_have_text("Hearts")
    follow(page, "Referee")
    expect_text(page, "Vika is to play.")
    do(page, "menu")
    tap(page, "Deal again", "Spades", "Follow this deal")
    expect_text(page, "Anna is to play.")
    assert [club.get(match)["trump"], club.get(match)["refereed"]["plays"]] == ["S", 0]


def test_advice_keeps_to_the_trick_through_clear_and_a_redeal(sit, club, match, play):
    play("7C")
    page = sit(match)
    follow(page, "Referee")
    tap(page, "What can I do?", "Clear")
    expect(page.locator(".play")).to_have_text([re.compile("7♣"), "My hand · Boris"])
    club.ok("PUT", f"/matches/{match['id']}/redeal", {"on": True})
    catch_up(page)
    expect(page.locator(".play .card")).to_have_count(0)
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "S"})
    club.ok("PUT", f"/matches/{match['id']}/refereeing", {"on": True})
    play("9D")
    catch_up(page)
    expect(page.locator(".play")).to_have_text([re.compile("9♦"), "My hand · Boris"])


def test_players_cannot_change_seats_in_the_middle_of_a_refereed_deal(sit, match, play):
    play("7C")
    page = sit(match)
    follow(page, "This match", "Seats and rules")
    fill_names(page, ["Boris", "Anna"])
    save(page)
    expect_text(page, "The plays refereed so far would not fit.")


def test_the_trump_is_corrected_after_a_question_and_can_be_changed_back(sit, club, match, play):
    play("7C")
    play("6H")
    page = sit(match)
    tap(page, "Change", "Spades")
    expect_text(page, "These plays would be dropped. Boris: 6♥.")
    tap(page, "Keep the plays")
    expect(page.locator(".deal h2")).to_have_text("Hearts")
    tap(page, "Change", "Spades", "Drop them and play on")
    expect_text(page, "Boris is to play.")
    tap(page, "More", "Change the trump", "Hearts")
    expect_text(page, "Vika is to play.")
    assert club.get(match)["trump"] == "H"


def test_a_trump_corrected_offline_is_not_refused_and_drops_nothing(sit, club, match, play):
    play("7C")
    play("6H")
    page, other = sit(match), sit(match)
    follow(other, "Referee")
    cut_off(page)
    expect_text(page, "No connection")
    tap(page, "Change", "Spades")
    reconnect(page)
    expect_sent(page)
    expect_text(other, "Refereeing has stopped. The plays so far are kept.")
    tap(other, "Follow this deal")
    expect_text(other, "Boris: 6♥")
    assert club.get(match)["trump"] == "S"


def test_the_quick_check_knows_the_played_cards_and_lets_go_offline(sit, match, play):
    for cards in ("7C", "AC", "", "", "8C", "9C"):
        play(cards)
    page = sit(match)
    follow(page, "Referee")
    for mode in ("Does it beat?", "Whole trick", "What can I do?"):
        tap(page, mode)
        tap_cards(page, "AC")
        expect_text(page, "A♣ has been played before.")
        tap(page, "Clear")
    cut_off(page)
    expect(page.locator(".play .card")).to_have_count(0)
    tap(page, "Clear")
    expect(page.locator(".play .card")).to_have_count(0)


def test_another_phones_fine_leaves_the_picked_cards(sit, club, match, play):
    page = sit(match)
    follow(page, "Referee")
    tap_cards(page, "AS")
    club.ok("POST", f"/matches/{match['id']}/fines", {"id": "f", "side": 0, "penalty": 2})
    catch_up(page)
    page.wait_for_function(
        "id => JSON.parse(localStorage[`kozel.match.${id}`]).state.all_lines.length",
        arg=match["id"],
    )
    tap(page, "Lead")
    expect_text(page, "Boris is to play.")
