"""An organiser's slips: each is questioned or can be undone, and a table has one result."""

import re

import pytest

from tests.cast import Cup, hidden_fields
from tests.events.organising import TablePage, draw_at, figures, match_at, matches_each, six_nil


@pytest.mark.parametrize(
    ("format", "question"), [("swiss", "12 : 14 is a draw"), ("knockout", "must play again")]
)
def test_totals_with_no_winner_are_questioned(club, admin, format, question):
    cup = Cup(club, 2, format, minutes=30)
    cup.start()
    page = TablePage(admin, cup)
    assert (question in page.type(12, 14).text, club.standings()) == (True, [])
    assert (page.insist(12, 14).status_code, matches_each(club)) == (303, {1})


@pytest.mark.parametrize("level", ["typed", "scored"])
@pytest.mark.parametrize(("tick", "matches"), [({}, 1), ({"replayed": "y"}, 2)])
def test_a_level_match_stays_only_if_it_was_replayed(club, admin, level, tick, matches):
    cup = Cup(club, 2, "knockout")
    (table,) = cup.start()
    if level == "typed":
        TablePage(admin, cup).insist(12, 12)
    else:
        draw_at(club, table)
    page = TablePage(admin, cup)
    assert [page.type(12, 2, **tick).status_code for _tap in range(2)] == [303, 303]
    assert (cup.now["champions"], matches_each(club)) == ([1], {matches})


def test_a_match_that_is_brought_back_takes_the_place_of_the_other(club, admin):
    cup = Cup(club, 2, "knockout")
    (table,) = cup.start()
    begun = six_nil(club, table)
    TablePage(admin, cup).type(2, 12)
    typed = cup.now["rounds"][0]["tables"][0]["match"]
    asked = admin.post(f"{begun['url']}/unvoid")
    assert ("another match, at 2:12" in asked.text, cup.now["champions"]) == (True, [0])
    admin.submit(f"{begun['url']}/unvoid?anyway=1")
    last = {"id": "q", "after": "p", "penalties": [6, 0]}
    club.ok("POST", f"/matches/{begun['id']}/penalties", last)
    assert (cup.now["champions"], matches_each(club)) == ([1], {1})
    page = TablePage(admin, cup)
    assert club.phone().post(f"{page.address}?anyway=1", {"back": typed}).status_code == 403
    admin.submit(f"{page.address}?anyway=1", {"back": typed, "seen": page.form["seen"]})
    assert (cup.now["champions"], matches_each(club)) == ([0], {1})


def test_bringing_back_a_replay_keeps_the_match_before_it(club, admin):
    cup = Cup(club, 2, "knockout")
    draw_at(club, cup.start()[0])
    TablePage(admin, cup).press(again=1)
    replay = cup.finish(cup.now["rounds"][0]["tables"][0])
    admin.submit(f"{replay['url']}/void")
    admin.submit(f"{replay['url']}/unvoid")
    assert (cup.now["champions"], matches_each(club)) == ([0], {2})


def test_a_no_show_at_a_table_with_a_score_is_questioned_and_can_be_undone(club, admin):
    cup = Cup(club, 4)
    table, _other = cup.start()
    six_nil(club, table)
    before, page = cup.now, TablePage(admin, cup)
    asked = page.press(absent="0 2")
    assert (asked.status_code, "stands at 6:0" in asked.text, cup.now) == (409, True, before)
    done = admin.submit(f"{page.address}?anyway=1", hidden_fields(asked.text))
    assert (match_at(club, table)["status"], ">Undo<" in done) == ("voided", True)
    admin.submit(page.address, hidden_fields(done))
    assert (match_at(club, table)["status"], cup.now) == ("playing", before)


def test_a_correction_lands_on_its_own_round_and_says_so(club, admin):
    cup = Cup(club, 4, "round_robin")
    cup.start()
    page = TablePage(admin, cup)
    page.type(12, 4)
    TablePage(admin, cup, 2).type(12, 4)
    cup.start()
    page.form = hidden_fields(admin.read(page.address))
    address = page.type(4, 12).location
    assert (address, "Saved." in admin.read(address)) == (f"{cup.url}?round=1", True)


def test_a_semi_final_that_is_reversed_after_the_end_is_questioned_and_has_a_way_back(club, admin):
    cup = Cup(club, 4, "knockout")
    cup.start()
    page = TablePage(admin, cup)
    page.type(4, 12)
    TablePage(admin, cup, 2).type(4, 12)
    cup.play_round()
    assert "stays" in admin.submit(f"{cup.url}/rounds/2/take-back")
    before, page.form = cup.now, hidden_fields(admin.read(page.address))
    asked = page.type(12, 4)
    assert ("table 1 would lose the winner" in asked.text, cup.now) == (True, before)
    shown = admin.submit(f"{page.address}?anyway=1", hidden_fields(asked.text))
    assert "Semi-final · table 1 is no longer won by A0 + B0" in shown
    assert "take-back" in admin.read(f"{cup.url}/manage")
    assert "Round 2 has scores" in admin.post(f"{cup.url}/rounds/2/take-back").text
    assert cup.call("DELETE", "/rounds/2").status_code == 409
    admin.submit(f"{cup.url}/rounds/2/take-back?anyway=1")
    cup.play_round()
    assert (figures(cup, "place"), matches_each(club)) == ([3, 1, 4, 2], {2})


def test_a_page_asks_before_a_semi_final_is_reopened_and_a_route_does_not(club, admin):
    cup = Cup(club, 4, "knockout")
    semi, _other = cup.play_round()
    cup.start()
    assert "who went on from it" in admin.post(f"{semi['url']}/void").text
    line = semi["lines"][-1]["id"]
    removed = club.ok("DELETE", f"/matches/{semi['id']}/deals/{line}?revision=1")
    assert removed["status"] == "playing"


def test_the_last_rounds_of_a_knock_out_go_by_their_names(club, admin):
    cup, titles, stages = Cup(club, 4, rounds=1, playoff=4), [], []
    for _round in range(3):
        tables = cup.start()
        titles += re.findall(r"<p>(.* · table \d)</p>", admin.read(f"{cup.url}/slips"))
        stages += [cup.finish(table)["event"].get("stage") for table in tables]
    assert stages == [None, None, "semi_final", "semi_final", "final", "third_place"]
    names = ["Round 1", "Round 1", "Semi-final", "Semi-final", "Final", "Third place"]
    assert titles == [f"{name} · table {at % 2 + 1}" for at, name in enumerate(names)]


def test_names_pasted_one_to_a_line_are_a_player_each(club, admin):
    address = f"/l/{club.id}/round"
    assert re.search(r'<textarea[^>]*name="newcomers"', admin.read(address))
    pasted = {"newcomers": "1. Lev\r\n2. Anna Maria\r\n3. Nina, Oleg", "table": "teams"}
    admin.submit(address, pasted | {"smallest": 3})
    (event,) = club.ok("GET", f"/leagues/{club.id}/events")["events"]
    entrants = club.ok("GET", f"/events/{event['id']}")["entrants"]
    assert [own["players"] for own in entrants] == [["Lev"], ["Anna Maria"], ["Nina"], ["Oleg"]]


def test_a_page_tells_a_phone_that_its_owner_has_a_bye_while_the_round_lasts(club):
    cup, phone = Cup(club, 3), club.phone()
    (table,) = cup.start()
    assert "You have a bye." in phone.submit(f"{cup.url}/me", {"who": "B2"})
    cup.finish(table)
    assert "You have a bye." not in phone.read(cup.url)
