import re

from playwright.sync_api import expect

from referee.league.club import keys
from tests.browser.taps import (
    button,
    expect_sent,
    expect_text,
    expect_totals,
    follow,
    save,
    tap,
    tap_cards,
    took,
    type_deal,
)
from tests.cast import FOUR, NINE


def standings(page):
    follow(page, "Standings")
    expect(page.locator(".standings")).to_be_visible()
    return [row.split()[:4] for row in page.locator(".standings tr").all_inner_texts()[1:]]


def test_from_an_empty_database_to_two_goats_and_the_standings(app, new_phone):
    with app.app_context():
        link = f"/host/{keys.host_key()}"
    page = new_phone()
    page.goto(link)
    assert not page.evaluate("isSecureContext")
    for seat, name in enumerate(FOUR, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    expect_text(page, "Anna + Vika against Boris + Gena")
    tap(page, "Start the match", "Hearts")
    expect_text(page, "Hearts are trump")

    tap(page, "Count cards")
    tap_cards(page, "AS KS 10H QC JC AD")
    expect(button(page, re.compile("^Boris"))).to_contain_text("pay 2, making 2")
    took(page, "Boris + Gena")
    expect_totals(page, 0, 2)
    expect_text(page, "Deal 2 · Boris deals and leads")
    type_deal(page, 95)
    type_deal(page, 0, "Boris + Gena")
    expect_text(page, "Goat: Boris + Gena")
    expect_text(page, "Victory: Anna + Vika")
    expect_sent(page)

    follow(page, "New match")
    tap(page, "Vika", "Boris", "Gena")
    expect(page.get_by_label("Whoever has the most points")).to_be_visible()
    tap(page, "Start the match", "Clubs")
    for _deal in range(2):
        tap(page, "Count cards")
        tap_cards(page, "AS AH AC AD 10S 10H 10C")
        tap(page, re.compile("^Next: Boris"), "Points", "4", "6")
        expect_text(page, "Boris +2, Gena +6")
        save(page)
    expect_totals(page, 0, 4, 12)
    expect_text(page, "Goat: Gena")
    expect_sent(page)
    assert standings(page) == [
        ["1", "Vika", "2", "2"],
        ["2", "Anna", "1", "1"],
        ["3", "Boris", "0", "2"],
        ["4", "Gena", "0", "2"],
    ]


def test_two_sides_take_four_taps_by_points_and_two_more_than_the_cards(sit, club, match):
    page = sit(match)
    page.evaluate("self.taps = 0; addEventListener('pointerdown', () => self.taps++)")
    type_deal(page, 47)
    assert page.evaluate("taps") == 4
    tap(page, "Count cards")
    tap_cards(page, "AS 10H KD")
    took(page, "Anna + Vika")
    assert page.evaluate("taps") == 4 + 3 + 2
    tap(page, "Type points", "120")
    took(page, "Anna + Vika")
    assert page.evaluate("taps") == 9 + 3
    expect_sent(page)
    assert [line["points"] for line in club.get(match)["lines"]] == [[47, 73], [25, 95], [120, 0]]


def test_counting_the_other_pile_catches_a_missed_card(sit, match):
    page = sit(match)
    tap(page, "Count cards")
    tap_cards(page, "AS AH AC AD 10S 10H 10C 10D")
    tap(page, "Count the other pile too")
    tap_cards(page, "KS KH KC QS QH QC JS JH JC JD")
    expect_text(page, "These make 113: 7 points are missing.")
    expect(button(page, re.compile("^Anna"))).to_be_disabled()
    tap_cards(page, "KD QD")
    took(page, "Anna + Vika")
    expect_totals(page, 2, 0)


def test_a_card_moves_between_piles_and_left_over_points_are_nobodys(sit, club):
    match = club.start(NINE[:5])
    page = sit(match)
    tap(page, "Count cards")
    tap_cards(page, "AS 10S")
    tap(page, re.compile("^Next: Anna"))
    tap_cards(page, "10S AH")
    tap(page, re.compile("^Next: Boris"), "Boris: no points", "Points", "3", "1")
    tap(page, re.compile("^Next: Gena"), "2", "0")
    save(page)
    expect_sent(page)
    (line,) = club.get(match)["lines"]
    assert line["left_over"] == {"cards": ["AS"]}
    assert line["points"] == [21, 0, 31, 20, 37]


def test_teams_can_enter_a_pile_a_player(sit, club, match):
    page = sit(match)
    tap(page, "Type points", "A pile a player", "1", "0", re.compile("^Next"), "2", "0")
    tap(page, re.compile("^Next"), "1", "5")
    save(page)
    expect_totals(page, 4, 0)
    expect_sent(page)
    assert len(club.get(match)["lines"][0]["piles"]) == 4


def test_an_empty_pile_that_took_a_trick_pays_four_where_agreed(sit, club):
    page = sit(club.start(rules={"six_for": "no_tricks"}))
    tap(page, "Type points", "120", re.compile("took a trick"))
    took(page, "Anna + Vika")
    expect_totals(page, 0, 4)


def test_undo_takes_back_the_deal_that_ended_the_match(sit, club, match):
    match = club.deal(club.deal(match, 120, 0), 120, 0, trump="S")
    page = sit(match)
    tap(page, "Undo")
    expect_totals(page, 0, 6)
    expect_text(page, "Spades are trump")
    expect_sent(page)
    assert club.standings() == []
    tap(page, "Put back")
    expect_text(page, "Goat: Boris + Gena")
    expect_sent(page)
    assert club.get(match)["status"] == "finished"


def test_a_deal_opens_as_it_was_entered_and_is_corrected(sit, club, match):
    club.send_deal(match, [{"cards": ["AS", "AH", "KS"]}, {"rest": True}])
    page = sit(match)
    page.locator(".sheet a").tap()
    expect(page.get_by_role("img", name="Ace of hearts")).to_be_visible()
    tap(page, "Correct")
    expect(button(page, "King of spades")).to_have_attribute("aria-pressed", "true")
    tap_cards(page, "10D")
    tap(page, "Clubs")
    save(page)
    expect_totals(page, 2, 0)
    assert club.get(match)["lines"][0]["trump"] == "C"


def test_a_half_entered_deal_survives_a_reload_and_a_rotation(sit, match):
    page = sit(match)
    tap(page, "Count cards")
    tap_cards(page, "AS 10H")
    page.reload()
    page.set_viewport_size({"width": 664, "height": 390})
    tap_cards(page, "AD")
    took(page, "Anna + Vika")
    expect(page.locator(".sheet td").first).to_have_text("32 +2")


def test_a_hidden_trump_shows_only_when_touched(sit, club, match):
    page = sit(match)
    page.goto(f"{match['url']}/setup")
    page.get_by_text("Other house rules").tap()
    page.get_by_label("Hide the trump").check()
    tap(page, "Save", "Diamonds")
    expect(page.get_by_text("Diamonds are trump")).to_have_count(0)
    tap(page, "Touch to see the trump")
    expect_text(page, "Diamonds are trump")


def test_five_sides_bring_the_safe_points_forward(sit, club, match):
    page = sit(match)
    page.goto(f"/l/{club.id}/new")
    expect(page.get_by_label("Fewest card points")).to_be_hidden()
    for seat, name in enumerate(NINE[:5], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_label("Burkozel").check()
    tap(page, "Use 21", "Start the match")
    expect_text(page, "Anna deals, Boris leads")
    rules = club.get({"id": page.url.rpartition("/")[2]})["rules"]
    assert (rules["safe_points"], rules["free"]) == (21, "top")


def test_starting_typing_points_and_undo_work_without_scripts(new_phone, club):
    page = new_phone(java_script_enabled=False)
    page.goto(f"/join/{club.keys['score']}")
    for seat, name in enumerate(FOUR, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    tap(page, "Start the match", "Spades")
    follow(page, "Type points")
    page.get_by_label("Anna + Vika").fill("0")
    tap(page, "Show the penalties first")
    expect_text(page, "Anna + Vika: 0 +6")
    tap(page, "Save the deal")
    expect_totals(page, 6, 0)
    tap(page, "Undo")
    expect_totals(page, 0, 0)


def test_a_deal_can_be_entered_from_a_keyboard(sit, match):
    page = sit(match)
    button(page, "Type points").press("Enter")
    page.keyboard.type("289")
    expect(page.locator(".sum > b")).to_have_text("9")
    page.keyboard.press("Backspace")
    page.keyboard.type("28")
    button(page, re.compile("^Anna")).press("Enter")
    expect_totals(page, 4, 0)


def double_tap(page, name):
    button(page, name).hover()
    box = button(page, name).bounding_box()
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 10)


def test_a_double_tap_acts_once(sit, club):
    match = club.start(NINE[:4])
    page = sit(match, real_holds=True)
    # With the clock stopped, however slow the machine, the second tap comes at once.
    page.clock.install()
    tap(page, "Type points", "4", "0")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    double_tap(page, "Next: Boris ›")
    expect(button(page, "Boris: no points")).to_be_visible()
    page.clock.run_for(1000)
    tap(page, "4", "0", "Next: Vika ›", "4", "0")
    page.clock.run_for(1000)
    double_tap(page, re.compile("^Save"))
    expect_totals(page, 2, 2, 2, 6)


def test_the_phones_back_closes_a_count_and_keeps_it_but_drops_a_correction(sit, club, match):
    club.deal(match, 70, None)
    page = sit(match)
    tap(page, "Type points", "4")
    page.go_back()
    expect(button(page, "Go on counting")).to_be_visible()
    page.locator(".sheet a").tap()
    tap(page, "Correct", "9")
    page.go_back()
    tap(page, "Correct")
    expect(page.locator(".sum > b")).to_have_text("70")
