"""The three ways to enter a deal, and correcting one."""

from playwright.sync_api import expect

from tests.browser.taps import (
    button,
    cut_off,
    do,
    double_tap,
    expect_goat,
    expect_sent,
    expect_text,
    expect_totals,
    open_line,
    pay,
    save,
    starting,
    tap,
    tap_cards,
    took,
    type_deal,
)
from tests.cast import NINE

MORE = "More ways to count"


def stored(page, club, match, field="points"):
    expect_sent(page)
    return [line[field] for line in club.get(match)["lines"]]


def test_a_deal_takes_two_taps_by_penalty_four_by_points_and_two_more_than_its_cards(
    sit, club, match
):
    page = sit(match)
    page.evaluate("self.taps = 0; addEventListener('pointerdown', () => self.taps++)")
    pay(page, 1, 2)
    assert page.evaluate("taps") == 2
    type_deal(page, 47)
    assert page.evaluate("taps") == 2 + 4
    tap(page, "By cards")
    tap_cards(page, "AS 10H KD")
    took(page, "Anna + Vika")
    assert page.evaluate("taps") == 6 + 3 + 2
    tap(page, "By points", "120")
    took(page, "Anna + Vika")
    assert page.evaluate("taps") == 11 + 3
    assert stored(page, club, match) == [[0, 0], [47, 73], [25, 95], [120, 0]]


def test_a_tap_shows_its_effect_while_the_network_hangs(sit, match):
    page = sit(match)
    held = []
    page.route("**/api/**", lambda route: held.append(route))
    tap(page, "Clubs")
    pay(page, 0, 4)
    assert page.locator(".side b").all_inner_texts() == ["4", "0"]
    expect(page.locator("[data-unsent]")).to_be_visible()
    for route in held:
        route.abort()


def test_penalties_alone_are_doubled_after_a_tie_and_can_be_any_number(sit, club):
    match = club.start(rules={"tie": "double"})
    page = sit(match)
    tap(page, "By penalty", starting("Eggs"), "By penalty")
    expect(page.locator(".payer.s0 button b")).to_have_text(["+4", "+8", "+12"])
    do(page, "pay", "0 2")
    tap(page, "By penalty", "Another number")
    page.get_by_label("Another number").last.fill("x")
    expect(button(page, starting("Save"))).to_be_disabled()
    page.get_by_label("Another number").last.fill("3")
    save(page)
    assert stored(page, club, match, "penalties") == [[0, 0], [4, 0], [0, 3]]
    assert stored(page, club, match, "kind") == ["deal", "penalty", "penalty"]


def test_more_sides_have_a_row_each_and_the_deal_can_be_corrected(sit, club):
    match = club.start(NINE[:3])
    page = sit(match)
    tap(page, "By penalty")
    expect(button(page, starting("Save"))).to_be_disabled()
    do(page, "due", "1 2")
    do(page, "due", "2 6")
    save(page)
    expect_totals(page, 0, 2, 6)
    open_line(page)
    tap(page, "Correct")
    do(page, "due", "2 4")
    save(page)
    assert stored(page, club, match, "penalties") == [[0, 2, 4]]


def test_an_empty_pile_is_saved_only_on_purpose(sit, match):
    page = sit(match)
    tap(page, "By cards")
    expect(button(page, starting("Anna"))).to_be_disabled()
    tap(page, "This pile has no points")
    took(page, "Anna + Vika")
    expect_totals(page, 6, 0)


def test_switching_to_points_and_back_keeps_the_cards(sit, club, match):
    page = sit(match)
    tap(page, "By cards")
    tap_cards(page, "AS 10H")
    tap(page, "By points")
    expect(page.locator(".sum > b")).to_have_text("21")
    tap(page, "9", "Penalty", "Cards")
    took(page, "Anna + Vika")
    assert stored(page, club, match, "piles")[0][0] == {"cards": ["AS", "10H"]}


def test_counting_the_other_pile_catches_a_missed_card(sit, match):
    page = sit(match)
    tap(page, "By cards")
    tap_cards(page, "AS AH AC AD 10S 10H 10C 10D")
    tap(page, MORE, "Count the other pile too")
    tap_cards(page, "KS KH KC QS QH QC JS JH JC JD")
    expect_text(page, "These make 113: 7 points are missing.")
    expect(button(page, starting("Anna"))).to_be_disabled()
    tap_cards(page, "KD QD")
    took(page, "Anna + Vika")
    expect_totals(page, 2, 0)


def test_a_card_moves_between_piles_and_left_over_points_are_nobodys(sit, club):
    match = club.start(NINE[:5])
    page = sit(match)
    tap(page, "By cards")
    tap_cards(page, "AS 10S")
    tap(page, starting("Next: Anna"))
    tap_cards(page, "10S AH")
    tap(page, starting("Next: Boris"), "Boris: no points", "Points", "3", "1")
    tap(page, starting("Next: Gena"), "2", "0")
    save(page)
    assert stored(page, club, match, "left_over") == [{"cards": ["AS"]}]
    assert stored(page, club, match) == [[21, 0, 31, 20, 37]]


def test_one_left_over_card_cannot_be_worth_seven(sit, club):
    page = sit(club.start(NINE[:5]))
    tap(page, "By points", "7")
    for _pile in range(4):
        tap(page, starting("Next"), "2", "0")
    expect_text(page, "Only 1 card is left over, and it cannot make that.")
    expect(button(page, starting("Save"))).to_be_disabled()


def test_teams_can_enter_a_pile_a_player(sit, club, match):
    page = sit(match)
    tap(page, "By points", MORE, "A pile a player", "1", "0", starting("Next"), "2", "0")
    tap(page, starting("Next"), "1", "5")
    save(page)
    expect_totals(page, 4, 0)
    assert len(stored(page, club, match, "piles")[0]) == 4


def test_an_empty_pile_that_took_a_trick_pays_four_where_agreed(sit, club):
    page = sit(club.start(rules={"six_for": "no_tricks"}))
    tap(page, "By points", "120")
    do(page, "trick")
    took(page, "Anna + Vika")
    expect_totals(page, 0, 4)


def test_a_deal_opens_as_it_was_entered_and_is_corrected(sit, club, match):
    club.send_deal(match, [{"cards": ["AS", "AH", "KS"]}, {"rest": True}])
    page = sit(match)
    open_line(page)
    expect(page.get_by_role("img", name="Ace of hearts")).to_be_visible()
    tap(page, "Correct")
    expect(button(page, "King of spades")).to_have_attribute("aria-pressed", "true")
    tap_cards(page, "10D")
    tap(page, "Clubs")
    save(page)
    expect_totals(page, 2, 0)
    assert stored(page, club, match, "trump") == ["C"]


def test_typing_over_a_stored_figure_replaces_it(sit, club, match):
    club.deal(match, 15, None)
    page = sit(match)
    open_line(page)
    tap(page, "Correct", "4", "5")
    save(page)
    assert stored(page, club, match) == [[45, 75]]


def test_a_correction_says_what_it_makes_and_one_tap_swaps_the_piles(sit, club, match):
    club.deal(club.deal(club.deal(match, 120, 0), 0, 120), 70, 50)
    page = sit(match)
    cut_off(page)
    open_line(page, 2)
    tap(page, "Correct", "9", "0")
    expect(button(page, starting("Save the deal"))).to_contain_text("Makes 6 : 6")
    page.go_back()
    swap = button(page, starting("Swap the piles"))
    expect(swap).to_contain_text("Makes 12 : 0, and ends the match")
    swap.tap()
    expect_goat(page, "Anna + Vika")
    expect_text(page, "not counted")


def test_a_half_entered_deal_survives_a_reload_and_a_rotation(sit, match):
    page = sit(match)
    tap(page, "By cards")
    tap_cards(page, "AS 10H")
    page.reload()
    page.set_viewport_size({"width": 664, "height": 390})
    tap_cards(page, "AD")
    took(page, "Anna + Vika")
    expect(page.locator(".sheet td").first).to_have_text("32 +2")


def test_a_deal_can_be_entered_from_a_keyboard(sit, match):
    page = sit(match)
    button(page, "By points").press("Enter")
    page.keyboard.type("289")
    expect(button(page, starting("Anna"))).to_be_disabled()
    page.keyboard.press("Backspace")
    button(page, starting("Anna")).press("Enter")
    expect_totals(page, 4, 0)


def test_a_double_tap_acts_once(sit, club):
    match = club.start(NINE[:4])
    page = sit(match, real_holds=True)
    # With the clock stopped, however slow the machine, the second tap comes at once.
    page.clock.install()
    tap(page, "By points", "4", "0")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 30"))
    double_tap(page, "Next: Boris ›")
    expect(button(page, "Boris: no points")).to_be_visible()
    page.clock.run_for(1000)
    tap(page, "4", "0", "Next: Vika ›", "4", "0")
    page.clock.run_for(1000)
    double_tap(page, starting("Save"))
    expect_totals(page, 2, 2, 2, 6)


def test_the_phones_back_closes_a_count_and_keeps_it_but_drops_a_correction(sit, club, match):
    club.deal(match, 70, None)
    page = sit(match)
    tap(page, "By points", "4")
    page.go_back()
    expect(button(page, "Go on counting")).to_be_visible()
    open_line(page)
    tap(page, "Correct", "9")
    page.go_back()
    tap(page, "Correct")
    expect(page.locator(".sum > b")).to_have_text("70")
