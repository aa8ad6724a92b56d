"""Typed results, no-shows and playing again, and the phones that did not hear of them."""

import pytest

from tests.cast import Cup, hidden_fields, match_form
from tests.events.organising import TablePage, draw_at, figures, match_at, read_every_page
from tests.play.handing import hand, lines, sheet


def test_a_typed_result_is_saved_once_and_can_be_corrected(club):
    cup, phone = Cup(club, 2), club.phone()
    cup.start()
    page = TablePage(phone, cup)
    assert [page.type(4, 12).status_code for _tap in range(2)] == [303, 303]
    assert (cup.now["champions"], page.type(12, 6).status_code) == ([0], 409)
    assert TablePage(phone, cup).type(12, 6).status_code == 303
    assert (cup.now["champions"], figures(cup, "difference")) == ([1], [-6, 6])
    assert [row["matches"] for row in club.standings()] == [1] * 4


def test_odd_totals_are_questioned_and_impossible_ones_refused(club, admin):
    cup = Cup(club, 2)
    cup.start()
    page = TablePage(admin, cup)
    assert [page.type(*own).status_code for own in ((12, ""), (-1, 12), (70, 50))] == [422] * 3
    asked = page.type(4, 6)
    assert ("Nobody reached 12" in asked.text, cup.now["status"]) == (True, "playing")
    page.type(4, 6, as_written=hidden_fields(asked.text)["as_written"])
    assert figures(cup, "points") == [2, 0]


def test_typing_over_a_sheet_needs_a_fresh_look_and_keeps_the_sheet(club, admin):
    cup = Cup(club, 2)
    (table,) = cup.start()
    page = TablePage(admin, cup)
    club.deal(match_at(club, table), 70, 50)
    assert page.type(12, 4).status_code == 409
    TablePage(admin, cup).type(12, 4)
    begun = match_at(club, table)
    assert (begun["status"], sheet(begun), cup.now["champions"]) == ("voided", "70:50", [1])


def test_a_no_show_loses_unplayed_and_if_neither_comes_neither_scores(club, admin):
    cup = Cup(club, 4)
    cup.start()
    assert TablePage(club.phone(), cup).press(absent="0").status_code == 403
    assert TablePage(admin, cup).press(absent="1").status_code == 422
    TablePage(admin, cup, 1).press(absent="0")
    TablePage(admin, cup, 2).press(absent="1 3")
    assert (figures(cup, "points"), figures(cup, "difference")) == ([0, 0, 2, 0], [0] * 4)
    assert (club.standings(), cup.call("DELETE", "/rounds/1").status_code) == ([], 409)
    TablePage(admin, cup, 1).type(0, 12)
    assert figures(cup, "points") == [2, 0, 0, 0]


@pytest.mark.parametrize("ending", ["void", "abandon", "draw"])
def test_a_knock_out_table_without_a_winner_waits_and_plays_again(club, admin, ending):
    cup = Cup(club, 3, "knockout")
    (table,) = cup.start()
    if ending == "draw":
        draw_at(club, table)
    else:
        admin.submit(f"/m/{table['match']}/{ending}")
    assert cup.call("POST", "/rounds", {"number": 2}).json["error"]["code"] == "waiting"
    page = TablePage(admin, cup)
    (address,) = {page.press(again=1).location for _tap in range(2)}
    (again,) = cup.now["rounds"][0]["tables"]
    assert address == f"/m/{again['match']}" != f"/m/{table['match']}"
    cup.finish(again)
    cup.play_round()
    assert figures(cup, "place") == [1, 2, 3]


def test_a_round_with_a_drawn_match_is_not_taken_back_while_its_table_plays_again(club, admin):
    cup = Cup(club, 2, "knockout")
    draw_at(club, cup.start()[0])
    assert TablePage(admin, cup).press(again=1).status_code == 303
    assert cup.call("DELETE", "/rounds/1").status_code == 409


def test_a_table_that_broke_up_its_pairs_waits_and_breaks_no_page(club, admin):
    cup = Cup(club, 2, "round_robin")
    (table,) = cup.start()
    admin.submit(f"/m/{table['match']}/setup", match_form(["A0", "A1", "B0", "B1"], sides="alone"))
    cup.finish(table, 0, 2, 4, 12)
    assert "Still waiting" in read_every_page(admin, cup.url)[0]
    TablePage(admin, cup).press(again=1)
    cup.finish(cup.now["rounds"][0]["tables"][0])
    assert cup.now["champions"] == [0]


@pytest.mark.parametrize("meanwhile", ["typed", "absent", "taken back"])
def test_deals_for_a_table_that_was_closed_meanwhile_are_a_clash_for_the_phone_to_keep(
    club, admin, meanwhile
):
    cup = Cup(club, 2)
    (table,) = cup.start()
    page = TablePage(admin, cup)
    {
        "typed": lambda: page.type(12, 4),
        "absent": lambda: page.press(absent="0"),
        "taken back": lambda: cup.call("DELETE", "/rounds/1"),
    }[meanwhile]()
    before = cup.now
    sent = {"id": table["match"], "seen": [], "lines": lines("d1 120:0, d2 120:0")}
    assert (hand(club, sent)["outcome"], cup.now) == ("clash", before)
    if meanwhile != "typed":
        admin.submit(f"/m/{table['match']}/unvoid?anyway=1")
        assert sheet(hand(club, sent)["match"]) == "120:0, 120:0"
        assert cup.now["champions"] == ([0] if meanwhile == "absent" else [])
