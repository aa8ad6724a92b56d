"""From the first names to the end of a match, and on to the next."""

import pytest
from playwright.sync_api import expect

from referee.league.club import keys
from tests.browser.taps import (
    button,
    catch_up,
    do,
    expect_goat,
    expect_sent,
    expect_text,
    expect_totals,
    fill_names,
    follow,
    pay,
    save,
    starting,
    tap,
    tap_cards,
    took,
    type_deal,
)
from tests.cast import FOUR, LONG_NAMES, NINE


def standings(page):
    follow(page, "League")
    follow(page, "All columns")
    expect(page.locator(".standings")).to_be_visible()
    return [row.split()[:4] for row in page.locator(".standings tr").all_inner_texts()[1:]]


def newest(club):
    return club.get(club.ok("GET", f"/leagues/{club.id}")["playing"][0])


def test_from_an_empty_database_to_two_goats_and_the_standings(app, new_phone):
    with app.app_context():
        link = f"/host/{keys.host_key()}"
    page = new_phone()
    page.goto(link)
    fill_names(page, FOUR)
    assert not page.evaluate("isSecureContext")
    expect_text(page, "Anna and Vika — Boris and Gena")
    tap(page, "Start the match", "Hearts")
    expect(page.locator(".deal h2")).to_have_text("Hearts")

    tap(page, "By cards")
    tap_cards(page, "AS KS 10H QC JC AD")
    expect(page.locator(".scale .reached b")).to_have_text("+2")
    expect(button(page, starting("Boris"))).to_contain_text("ours: +2 to us")
    took(page, "Boris + Gena")
    expect_totals(page, 0, 2)
    expect_text(page, "Boris deals and leads")
    type_deal(page, 95)
    pay(page, 1, 6)
    expect_goat(page, "Boris + Gena")
    expect_text(page, "Anna and Vika win · 3 deals")
    expect(page.get_by_text("from goat")).to_have_count(0)

    follow(page, "New match")
    tap(page, "Anna")
    page.get_by_text("Rules: as usual").tap()
    expect(page.get_by_label("Whoever has the most points")).to_be_visible()
    tap(page, "Start the match", "Clubs")
    for totals in ("0 : 2 : 6", "0 : 4 : 12"):
        tap(page, "By cards")
        tap_cards(page, "AS AH AC AD 10S 10H 10C")
        tap(page, starting("Next: Vika"), "Points", "4", "6")
        expect_text(page, f"Makes {totals}")
        save(page)
    expect_goat(page, "Gena")
    assert standings(page) == [
        ["1", "Anna", "1", "1"],
        ["2", "Vika", "1", "2"],
        ["3", "Boris", "1", "2"],
        ["4", "Gena", "0", "2"],
    ]


def test_rematch_and_swap_partners_take_one_tap_and_the_evenings_wins_add_up(sit, club):
    page = sit(club.play(["Anna", "Vika"], ["Boris", "Gena"]))
    partners = []
    for choice in ("Rematch", "Swap partners", "Swap partners"):
        tap(page, choice)
        partners.append(page.locator(".side h2").first.inner_text().split())
        pay(page, 1, 6)
        pay(page, 1, 6)
    assert partners == [["Anna", "Vika"], ["Anna", "Boris"], ["Anna", "Gena"]]
    expect_text(page, "Match 4 today")
    expect(page.locator(".wins p").first).to_have_text("4Anna")
    expect_sent(page)
    wins = {row["player"]: row["wins"] for row in club.standings()}
    assert wins == {"Anna": 4, "Vika": 2, "Boris": 1, "Gena": 1}


def test_undo_takes_back_the_deal_that_ended_the_match(sit, club, match):
    match = club.deal(club.deal(match, 120, 0), 120, 0, trump="S")
    page = sit(match)
    tap(page, "Undo")
    expect_totals(page, 0, 6)
    expect(page.locator(".deal h2")).to_have_text("Spades")
    expect_sent(page)
    assert club.standings() == []
    tap(page, "Put back")
    expect_goat(page, "Boris + Gena")
    expect_sent(page)
    assert club.get(match)["status"] == "finished"


def test_two_quick_taps_on_undo_can_both_be_taken_back(sit, club, match):
    match = club.deal(club.deal(club.deal(match, 70, 50), 20, 100), 80, 40)
    page = sit(match)
    tap(page, "Undo", "Undo")
    expect_totals(page, 0, 2)
    expect_sent(page)
    tap(page, "Put back", "Put back")
    expect_totals(page, 4, 4)
    expect_sent(page)
    assert [line["id"] for line in club.get(match)["lines"]] == [
        line["id"] for line in match["lines"]
    ]


def test_undoing_the_end_after_a_rematch_has_begun_is_explained_at_both_tables(sit, club):
    match = club.play("Anna", "Boris")
    first, second = sit(match), sit(match)
    tap(first, "Rematch")
    expect_sent(first)
    tap(second, "Undo")
    expect_text(second, "The next match has already begun.")
    catch_up(first)
    expect_text(first, "The match before this one is still in play.")
    follow(first, "Go to it")
    expect_totals(first, 0, 6)


def test_a_new_match_of_the_same_people_is_offered_to_the_other_phones(sit, club):
    match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    first, others = sit(match), [sit(match), sit(match, "view")]
    follow(first, "New match")
    fill_names(first, ["Anna", "Vika", "Boris", "Gena"])
    tap(first, "Start the match")
    expect_sent(first)
    for page in others:
        catch_up(page)
        follow(page, "Go to the next match")
        expect(page.locator(".side h2").first).to_have_text("Anna Boris")


def test_a_new_match_starts_from_the_last_one_and_offers_a_close_name(sit, club):
    club.play("Katya", "Dima")
    page = sit(club.play("Anna", "Boris", rules={"six_of_spades": True}))
    follow(page, "New match")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Anna")
    page.get_by_label("Player 2", exact=True).fill("Katia")
    tap(page, "Do you mean Katya?", "Start the match")
    expect_text(page, "Kozel · six of spades · to 12")
    expect_sent(page)
    assert newest(club)["sides"] == [["Anna"], ["Katya"]]


def test_safe_points_suggested_for_five_go_when_there_are_fewer_sides(app, new_phone):
    with app.app_context():
        link = f"/host/{keys.host_key()}"
    page = new_phone()
    page.goto(link)
    fill_names(page, NINE[:4])
    page.get_by_text("Rules: ").tap()
    expect(page.get_by_label("Fewest card points")).to_be_hidden()
    fill_names(page, NINE[:5])
    tap(page, "Burkozel", "Use 21", "Start the match")
    expect_text(page, "Anna deals, Boris leads")
    expect(page.locator(".titles small")).to_contain_text("21")
    follow(page, "This match", "New match")
    tap(page, "Dima", "Start the match")
    expect(page.locator(".titles small")).to_have_text("Burkozel · to 12")
    type_deal(page, 25)
    expect_totals(page, 4, 0)


def test_a_hidden_trump_shows_only_when_touched(sit, match):
    page = sit(match)
    follow(page, "This match", "Seats and rules")
    page.get_by_text("Rules: ").tap()
    page.get_by_label("Hide the trump").check()
    tap(page, "Save", "Diamonds")
    expect(page.locator(".deal h2")).to_have_text("Hidden")
    tap(page, "Touch to see the trump")
    expect(page.locator(".deal h2")).to_have_text("Diamonds")


@pytest.mark.parametrize("teams", [True, False])
def test_long_names_that_begin_alike_can_all_be_told_apart(sit, club, teams):
    match = club.start(LONG_NAMES, teams)
    page = sit(match, width=320, height=568, locale="ru")
    short = ["Александра К.", "Александр П.", "Александра М.", "Александр В."]
    clipped = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1
        || each.scrollHeight > each.clientHeight + 3).length"""
    for name in short:
        expect(page.locator(".board")).to_contain_text(name)
    assert page.locator(".side h2").evaluate_all(clipped) == 0
    for _deal in range(2):
        match = club.deal(match, *([120, 0] if teams else [120, 0, 0, 0]))
    catch_up(page)
    goats = short[1::2] if teams else short[1:]
    expect_goat(page, f"{', '.join(goats[:-1])} и {goats[-1]}")
    assert page.locator(".ending h2, .wins span").evaluate_all(clipped) == 0
    expect(page.locator(".dock .main")).to_be_in_viewport(ratio=1)
    do(page, "rematch")
    expect_totals(page, *[0] * len(match["sides"]))


def test_starting_typing_points_and_undo_work_without_scripts(new_phone, club):
    page = new_phone(java_script_enabled=False)
    page.goto(f"/join/{club.keys['score']}")
    fill_names(page, FOUR)
    tap(page, "Start the match", "Spades")
    expect_text(page, "Spades are trump")
    page.get_by_label("Anna + Vika").fill("0")
    tap(page, "Save the deal")
    expect_totals(page, 6, 0)
    tap(page, "Undo")
    expect_totals(page, 0, 0)
