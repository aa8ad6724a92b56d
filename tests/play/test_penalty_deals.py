"""Deals given as penalties alone."""

import re

import pytest

from tests.cast import FOUR, last_line
from tests.play.handing import Shared, new, stored


def post(club, match, penalties, key="score", **body):
    body = {"id": "p", "after": last_line(match), "penalties": penalties, **body}
    return club.call("POST", f"/matches/{match['id']}/penalties", body, key)


def put(club, match, penalties, line="p", **body):
    body = {"revision": 1, "penalties": penalties, **body}
    return club.call("PUT", f"/matches/{match['id']}/penalties/{line}", body)


def refusal(reply):
    return reply.status_code, reply.json["error"]["code"]


def test_it_takes_the_trump_in_play_and_moves_the_dealer(club, match):
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "H", "after": None})
    after = post(club, match, [0, 4]).json
    said = [after["lines"][0][name] for name in ("kind", "points", "penalties", "trump", "dealer")]
    assert said == ["penalty", [0, 0], [0, 4], "H", 0]
    assert (after["totals"], after["dealer"], after["trump"]) == ([0, 4], 1, None)


def test_it_repeats_and_goes_stale_as_a_deal_does(club, match):
    assert post(club, match, [0, 4], key="view").status_code == 403
    assert refusal(post(club, match, [0, 4], setup=2)) == (409, "stale")
    assert post(club, match, [0, 4]).status_code == 201
    put(club, match, [0, 12])
    again = post(club, match, [0, 4])
    assert (again.status_code, again.json["totals"]) == (200, [0, 12])
    assert refusal(post(club, match, [4, 0])) == (409, "conflict")
    assert refusal(post(club, match, [0, 4], id="q")) == (409, "stale")
    assert refusal(post(club, again.json, [0, 4], id="q")) == (409, "match_over")


def test_each_side_pays_0_to_60_and_not_all_nothing(club, match):
    wrong = [[0, 0], [], [2], [0, 2, 2], [0, 61], [-1, 2], [0, 2.0], [0, True], None]
    assert {post(club, match, each).status_code for each in wrong} == {422}
    assert post(club, match, [60, 1]).json["totals"] == [60, 1]
    assert {put(club, match, each).status_code for each in wrong} == {422}


def test_a_correction_keeps_the_trump_unless_told_and_needs_the_revision(club, match):
    match = club.deal(post(club, match, [0, 4], trump="S").json, 70, 50, id="d")
    corrected = put(club, match, [2, 0]).json
    assert (corrected["totals"], corrected["lines"][0]["trump"]) == ([2, 2], "S")
    assert put(club, match, [2, 0]).json == corrected
    assert refusal(put(club, match, [4, 0])) == (409, "stale")
    assert put(club, match, [2, 0], revision=2, trump=None).json["lines"][0]["trump"] is None
    assert put(club, match, [2, 0], line="d").status_code == 404


def test_removing_it_returns_to_its_dealer_and_trump(club, match):
    post(club, match, [0, 4], trump="S")
    undone = club.ok("DELETE", f"/matches/{match['id']}/lines/p?revision=1")
    assert (undone["lines"], undone["dealer"], undone["trump"]) == ([], 0, "S")
    back = club.ok("POST", f"/matches/{match['id']}/lines/p/put-back")
    assert (back["totals"], back["dealer"]) == ([0, 4], 1)


def test_it_is_doubled_after_a_tie_and_is_never_one(club):
    match = club.deal(club.start(FOUR[:3], rules={"tie": "double", "target": 30}), 60, 60, 0)
    match = post(club, match, [0, 0, 2]).json
    assert (match["lines"][1]["penalties"], match["lines"][1]["doubled"]) == ([0, 0, 4], True)
    assert not match["doubled"]
    assert put(club, match, [0, 1, 2]).json["totals"] == [0, 2, 10]


@pytest.mark.parametrize(
    ("written", "ended_by"),
    [
        ("p +0 +11", None),
        ("p +0 +12, c concede 0", "target"),
        ("p +0 +2, c concede 0", "concession"),
    ],
)
def test_a_match_says_what_ended_it(club, written, ended_by):
    match = stored(club, new("m", written))
    assert match["ended_by"] == ended_by
    club.phone("admin").submit(f"{match['url']}/void")
    assert club.get(match)["ended_by"] is None


def test_the_history_gives_each_deals_number_and_the_names(club):
    table = Shared(club, "f fine 0 1, d 70:50, p +0 +4")
    table.send("f fine 0 1, d +0 +6, p +2 +0")
    page = " ".join(
        re.sub("<[^>]*>", "", club.phone().read(f"{table.match['url']}/history")).split()
    )
    assert re.search(r"Deal 2 · Corrected[^·]*Boris \+4[^·]*Anna \+2", page)
    assert re.search(r"Deal 1 · Corrected[^·]*Anna 70, Boris 50[^·]*Boris \+6", page)


@pytest.mark.parametrize(
    ("written", "points", "penalty"),
    [("d 20:100, p +0 +6, q +2 +6, late +6 +0", "20.0", "2.00"), ("p +0 +6, q +2 +6", "–", "1.00")],
)
def test_it_counts_as_a_deal_but_not_towards_card_points(club, written, points, penalty):
    anna = stored(club, new("m", written))["seats"][0]["id"]
    page = club.phone().read(f"/l/{club.id}/players/{anna}")
    text = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert f"Points a deal {points} Penalty a deal {penalty} Deals of 120:0 0" in text
