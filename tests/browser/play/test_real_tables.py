"""What an evening brings besides deals: fines, an early end, substitutes, and house rules."""

import pytest
from playwright.sync_api import expect

from tests.browser.taps import (
    cut_off,
    do,
    double_tap,
    expect_goat,
    expect_sent,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    let_pass,
    open_line,
    pay,
    reconnect,
    save,
    starting,
    tap,
)

FINE = "Penalty for a foul"
FINISH = "Finish the match…"


def reseat(page, names, *answers):
    follow(page, "This match", "Seats and rules")
    fill_names(page, names)
    tap(page, "Save", *map(starting, answers))


def sent(page, club, match):
    reconnect(page)
    expect_sent(page)
    return club.get(match)


@pytest.fixture
def page(sit, club, match):
    """A table at 0 : 4, with the server out of reach."""
    page = sit(club.deal(match, 100, 20))
    let_pass(page, 120)
    cut_off(page)
    return page


def test_a_fine_that_back_returns_to_is_changed_and_not_repeated(page, club, match):
    follow(page, "This match", FINE)
    page.get_by_label("Anna + Vika").check()
    page.get_by_label("Penalty points").fill("5")
    page.get_by_label("What for").fill("Misdeal")
    save(page)
    expect_totals(page, 5, 4)
    page.go_back()
    page.get_by_label("Penalty points").fill("3")
    save(page)
    expect_totals(page, 3, 4)
    expect_text(page, "Misdeal")
    assert len(sent(page, club, match)["lines"]) == 2
    tap(page, "Undo")
    expect_totals(page, 0, 4)


def test_conceding_holds_after_a_correction_and_leaves_no_fine_to_offer(page):
    follow(page, "This match", FINISH)
    tap(page, "We concede Boris + Gena")
    open_line(page, 1)
    tap(page, starting("Swap the piles"))
    expect_goat(page, "Boris + Gena")
    expect_totals(page, 4, 12)
    follow(page, "This match")
    expect(page.get_by_role("link", name=FINE)).to_have_count(0)


def test_a_match_ends_as_it_stands_and_that_can_be_undone(page, club, match):
    follow(page, "This match", FINISH)
    tap(page, starting("End the match as it stands"))
    expect_text(page, "★ Anna + Vika")
    expect(page.locator(".wins p").first).to_have_text("1Anna")
    assert sent(page, club, match)["ended_by"] == "agreement"
    tap(page, "Undo")
    pay(page, 0, 4)
    follow(page, "This match", FINISH)
    tap(page, starting("End the match as it stands"))
    expect_text(page, "A draw")
    assert [sent(page, club, match)[name] for name in ("totals", "winners")] == [[4, 4], []]


def test_a_substitute_is_shown_and_the_result_stays_with_whoever_began(page, club, match):
    reseat(page, ["Anna", "Zoia"], "A substitute")
    reseat(page, ["Anna", "Zoya"], "The name was wrong")
    expect(page.locator(".side.s1 h2")).to_have_text("Zoya ⇄ Boris Gena")
    expect_text(page, "Boris → Zoya")
    expect_text(page, "Zoya deals and leads")
    reseat(page, ["Anna", "Boris"])
    expect_text(page, "Zoya → Boris")
    tap(page, "Undo")
    pay(page, 1, 4)
    pay(page, 1, 4)
    expect_goat(page, "Boris + Gena")
    tap(page, "Rematch")
    expect(page.locator(".side.s1 h2")).to_have_text("Zoya Gena")
    assert sent(page, club, match)["sides"][1] == ["Boris", "Gena"]


def test_a_wrong_name_gives_the_result_to_the_right_player(page, club, match):
    reseat(page, ["Anna", "Zoya"], "The name was wrong")
    now = sent(page, club, match)
    assert (now["sides"][1], len(now["lines"])) == (["Zoya", "Gena"], 1)


@pytest.mark.parametrize(
    ("answer", "totals", "dealer"),
    [("Players keep their own scores", [4, 0], 1), ("Scores stay with the seats", [0, 4], 0)],
)
def test_players_who_change_seats_can_keep_their_scores(page, club, match, answer, totals, dealer):
    reseat(page, ["Boris", "Anna", "Gena", "Vika"], answer)
    expect_totals(page, *totals)
    now = sent(page, club, match)
    assert (now["totals"], now["lines"][0]["dealer"]) == (totals, dealer)


def test_new_house_rules_reach_the_buttons_the_dealer_and_the_rules_page(page, club, match):
    follow(page, "This match", "Seats and rules")
    expect(page.get_by_label("Whoever won the deal")).to_be_hidden()
    page.get_by_text("Rules: ").tap()
    page.get_by_label("Whoever won the deal").check()
    page.get_by_label("Whoever took the last trick").check()
    page.get_by_label("to the highest: 1").fill("5")
    tap(page, "Save")
    expect(page.get_by_role("alert").locator("visible=true")).to_contain_text("from the lowest")
    page.get_by_label("to the highest: 1").fill("1")
    tap(page, "Save", "By penalty")
    expect(page.locator(".payer.s0 button b")).to_have_text(["+1", "+4", "+6"])
    do(page, "pay", "0 1")
    expect_text(page, "Gena deals, whoever took the last trick leads")
    expect_text(page, "penalties 1/4/6")
    follow(page, "This match", "Rules")
    expect(page.get_by_role("row", name="31 or more")).to_contain_text("1")
    assert [sent(page, club, match)[name] for name in ("totals", "dealer")] == [[1, 4], 3]


def test_what_was_undone_before_a_change_of_seats_is_not_offered_back(page, club, match):
    pay(page, 1, 6)
    sent(page, club, match)
    tap(page, "Undo")
    reseat(page, ["Boris", "Anna", "Gena", "Vika"], "Players keep their own scores")
    expect_text(page, "Boris deals and leads")
    expect(page.get_by_text("Put back")).to_have_count(0)
    expect_sent(page)
    assert "put-back" not in club.phone().read(f"{match['url']}/history")


def test_a_concession_can_be_given_to_the_other_side(page):
    follow(page, "This match", FINISH)
    tap(page, "We concede Boris + Gena")
    open_line(page)
    tap(page, "Correct")
    page.get_by_label("Anna + Vika").check()
    save(page)
    expect_totals(page, 12, 4)


def test_a_deal_that_arrives_after_an_early_end_can_go_before_it(page, club, match):
    pay(page, 0, 6)
    after = club.get(match)["lines"][0]["id"]
    club.ok("POST", f"/matches/{match['id']}/end", {"id": "e", "after": after})
    reconnect(page)
    tap(page, starting("Both deals were played"))
    now = sent(page, club, match)
    assert (now["totals"], now["ended_by"]) == ([6, 4], "agreement")


def test_a_double_tap_on_undo_takes_back_one_deal(sit, club, match):
    page = sit(club.deal(club.deal(match, 100, 20), 70, 50), real_holds=True)
    double_tap(page, "Undo")
    assert len(sent(page, club, match)["lines"]) == 1


def test_back_on_the_plain_page_does_not_offer_the_saved_deal_again(sit, club, match):
    page = sit(match, java_script_enabled=False)
    page.get_by_label("Anna + Vika").fill("70")
    tap(page, "Save the deal")
    expect_text(page, "Deal 1 saved")
    page.go_back()
    tap(page, "Save the deal")
    assert len(club.get(match)["lines"]) == 1
