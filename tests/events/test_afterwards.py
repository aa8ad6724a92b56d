"""What is done to a table once the event has moved on, or from a page that was left open."""

import re
from datetime import timedelta

import pytest

from referee.store.database import db
from referee.store.models import Match
from tests.cast import Cup, hidden_fields
from tests.events.organising import TablePage, draw_at, matches_each, six_nil


def reversed_semi_final(club, admin):
    """Plays a knock-out of four to its end, and then gives the first semi-final to its loser."""
    cup = Cup(club, 4, "knockout")
    _first, second = cup.start()
    page = TablePage(admin, cup)
    page.type(4, 12)
    cup.finish(second)
    final, _third = cup.play_round()
    page.form = hidden_fields(admin.read(page.address))
    admin.submit(f"{page.address}?anyway=1", hidden_fields(page.type(12, 4).text))
    return cup, final


@pytest.mark.parametrize("sheet", ["blank", "begun", "level"])
def test_a_result_that_is_typed_the_next_day_stays_in_its_evening(app, club, admin, sheet):
    cup = Cup(club, 2, "knockout")
    (table,) = cup.start()
    if sheet != "blank":
        (six_nil if sheet == "begun" else draw_at)(club, table)
    with app.app_context():
        first = db.session.get_one(Match, table["match"])
        first.started_at = began = first.started_at - timedelta(days=1)
        db.session.commit()
    TablePage(admin, cup).type(12, 2, replayed="y")
    typed = cup.now["rounds"][0]["tables"][0]["match"]
    with app.app_context():
        assert db.session.get_one(Match, typed).started_at == began


@pytest.mark.parametrize("deed", ["back", "again"])
@pytest.mark.parametrize(("rounds", "fact"), [(1, "The event is over"), (2, "A later round has")])
def test_putting_a_settled_table_back_in_play_is_questioned(club, admin, deed, rounds, fact):
    cup = Cup(club, 4, rounds=rounds)
    table, other = cup.start()
    page = TablePage(admin, cup)
    page.press(absent=2)
    cup.finish(other)
    if rounds > 1:
        cup.start()
    before, page.form = cup.now, hidden_fields(admin.read(page.address))
    asked = page.press(**{deed: table["match"]})
    assert (fact in asked.text, cup.now) == (True, before)
    admin.post(f"{page.address}?anyway=1", hidden_fields(asked.text))
    assert cup.now != before


@pytest.mark.parametrize("deed", ["back", "again"])
def test_a_page_that_was_left_open_does_not_undo_a_later_no_show(club, admin, deed):
    cup = Cup(club, 4)
    table, _other = cup.start()
    admin.submit(f"/m/{table['match']}/void")
    left_open = TablePage(admin, cup)
    TablePage(admin, cup).press(absent=2)
    before = cup.now
    refused = left_open.press(**{deed: table["match"]})
    assert ("has changed meanwhile" in refused.text, cup.now) == (True, before)


def test_an_answer_to_one_question_does_not_answer_the_next(club, admin):
    cup = Cup(club, 2)
    six_nil(club, cup.start()[0])
    page = TablePage(admin, cup)
    refused = admin.post(f"{page.address}?anyway=1", {"absent": 0, "seen": "earlier"})
    forms = re.findall(r"<form[^>]*>", refused.text)
    assert all(f'action="{page.address}"' in form for form in forms)


def test_a_replay_that_is_brought_back_replaces_a_first_match_that_now_has_a_winner(club, admin):
    cup = Cup(club, 2, "knockout")
    cup.start()
    TablePage(admin, cup).insist(12, 12)
    TablePage(admin, cup).press(again=1)
    replay = cup.finish(cup.now["rounds"][0]["tables"][0])
    admin.submit(f"{replay['url']}/void")
    TablePage(admin, cup).type(12, 2)
    assert "another match, at 12:2" in admin.post(f"{replay['url']}/unvoid").text
    admin.submit(f"{replay['url']}/unvoid?anyway=1")
    assert (cup.now["champions"], matches_each(club)) == ([0], {1})


def test_a_final_that_was_taken_back_crowns_nobody_when_it_is_brought_back(club, admin):
    cup, final = reversed_semi_final(club, admin)
    admin.submit(f"{cup.url}/rounds/2/take-back?anyway=1")
    assert "round was taken back" in admin.post(f"{final['url']}/unvoid").text
    admin.submit(f"{final['url']}/unvoid?anyway=1")
    assert club.get(final)["event"].get("stage") is None


def test_a_champion_who_lost_a_semi_final_is_remarked_on_once_and_on_the_wall_too(club, admin):
    cup, _final = reversed_semi_final(club, admin)
    for address in (cup.url, f"{cup.url}/wall"):
        page = admin.read(address)
        assert ("no longer won by A0 + B0" in page, "drawn otherwise" in page) == (True, False)


def test_a_reopened_semi_final_has_its_name_and_not_the_clock_of_the_final(club, admin):
    cup = Cup(club, 4, "knockout", minutes=30)
    semi, _other = cup.play_round()
    cup.play_round()
    club.ok("DELETE", f"/matches/{semi['id']}/deals/{semi['lines'][-1]['id']}?revision=1")
    page = admin.read(cup.url)
    assert ("<small>Semi-finals</small>" in page, "data-ends" in page) == (True, False)


def test_a_sheet_that_ended_at_nil_can_be_brought_back_once_it_is_typed_over(club, admin):
    cup = Cup(club, 2, "knockout")
    draw_at(club, cup.start()[0])
    page = TablePage(admin, cup)
    page.type(12, 2)
    assert "Bring back the match at 0:0" in admin.read(page.address)
