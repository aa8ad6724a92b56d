"""Rules 9 to 11 of docs/handover.md, and what a match has apart from its lines."""

import pytest

from referee.store.database import db, writing
from referee.store.models import Player, Spelling
from tests.cast import FOUR
from tests.play.handing import TWO, Shared, hand, new, send, sheet, stored, verdict

WHOLE = "d1 120:0, d2 120:0"


def at(minutes):
    return f"2026-03-07T21:{minutes:02}:00+03:00"


def timed(own, started, ended, **fields):
    """A whole match between those minutes."""
    match = new(own, WHOLE, started_at=at(started), finished=True, **fields)
    return match | {"lines": [each | {"at": at(ended)} for each in match["lines"]]}


def test_9_two_taps_on_rematch_make_one_match_by_either_id(club):
    first = stored(club, new("m", WHOLE, phone="A"))
    one = stored(club, new("a", "a1 70:50", rematch_of="m", phone="A"))
    again = new("b", "b1 70:50, b2 0:120", rematch_of=first["id"], phone="B", dealer=1)
    other = stored(club, again)
    assert (other["id"], sheet(other)) == (one["id"], "70:50, 0:120")
    assert (other["rematch_of"], club.get(first)["rematch"]) == (first["id"], one["id"])
    assert stored(club, again) == other


def test_9_a_rematch_with_other_seats_clashes_until_it_is_separate(club):
    stored(club, new("m", WHOLE))
    one = stored(club, new("a", rematch_of="m"))
    swapped = new("b", rematch_of="m", players=TWO[::-1])
    taken = hand(club, swapped)
    assert (verdict(taken), taken["match"]) == ("rematch", one)
    assert stored(club, swapped | {"separate": True})["id"] != one["id"]


@pytest.mark.parametrize(
    ("started", "ended", "expected"), [(25, 40, "rematch"), (1, 9, "rematch"), (11, 21, "stored")]
)
def test_9_two_rematches_played_one_after_the_other_are_a_question(club, started, ended, expected):
    stored(club, new("m", WHOLE, started_at=at(0)))
    stored(club, timed("a", 10, 20, rematch_of="m", phone="A"))
    assert verdict(hand(club, timed("b", started, ended, rematch_of="m", phone="B"))) == expected


def test_9_a_match_cannot_come_to_follow_itself(club):
    stored(club, new("m", WHOLE, rematch_of="m"))
    stored(club, new("n", rematch_of="m"))
    for before in "mn":
        assert stored(club, new("m", WHOLE, rematch_of=before))["rematch_of"] is None


def test_a_rematch_says_when_the_match_before_it_is_in_play_again(club):
    table = Shared(club, WHOLE, "m")
    rematch = stored(club, new("n", rematch_of="m"))
    table.send("d1 120:0")
    assert [own["rematch_of_playing"] for own in (rematch, club.get(rematch))] == [False, True]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "double"),
        ({"players": ["boris", "ANNA"]}, "double"),
        ({"started_at": at(30)}, "double"),
        ({"started_at": at(31)}, "stored"),
        ({"players": ["Anna", "Vika"]}, "stored"),
        ({"phone": "A"}, "stored"),
        ({"phone": None}, "stored"),
        ({"separate": True}, "stored"),
        ({"rematch_of": "a"}, "stored"),
    ],
)
def test_10_a_match_begun_on_two_phones_is_a_question(club, changes, expected):
    first = stored(club, new("a", phone="A", started_at=at(0)))
    taken = hand(club, new("b", phone="B", started_at=at(10)) | changes)
    assert verdict(taken) == expected
    assert (taken["match"]["id"] == first["id"]) == (expected == "double")


def test_10_the_phone_can_answer_that_it_is_the_same_match(club):
    first = stored(club, new("a", phone="A"))
    mine = new("b", "b1 70:50, b2 0:120", phone="B")
    assert verdict(hand(club, mine)) == "double"
    joined = stored(club, mine | {"id": first["id"], "other_ids": ["b"]})
    assert (joined["id"], sheet(joined)) == (first["id"], "70:50, 0:120")
    assert stored(club, mine) == joined


@pytest.mark.parametrize(("started", "ended", "matches"), [(0, 9, 2), (15, 25, 1), (21, 30, 2)])
def test_10_equal_sheets_are_one_match_if_they_overlap(club, started, ended, matches):
    both = [timed("a", 10, 20, phone="A"), timed("b", started, ended, phone="B")]
    assert len({stored(club, each)["id"] for each in both}) == matches


@pytest.mark.parametrize(
    ("written", "expected"),
    [("b1 50:70", "stored"), ("b1 +2 +0, b2 120:0", "stored"), ("b1 70:50", "double")],
)
def test_9_and_10_a_circle_typed_from_another_seat_is_the_same_table(club, written, expected):
    ours, theirs = ({"players": FOUR[at:] + FOUR[:at], "teams": True} for at in (0, 1))
    first = stored(club, new("a", "a1 70:50, a2 0:120", phone="A", **ours))
    assert verdict(hand(club, new("b", written, phone="B", **theirs))) == expected
    if expected == "stored":
        second = stored(club, new("a2", "a3 +0 +2", phone="A", rematch_of="a", **ours))
        stored(club, new("b2", "b3 +2 +0, b4 +4 +0", phone="B", rematch_of="b", **theirs))
        assert [sheet(club.get(each)) for each in (first, second)] == [
            "70:50, 0:120",
            "+0 +2, +0 +4",
        ]


def test_9_the_rematch_of_a_match_in_question_is_in_question_too(club):
    stored(club, new("m", WHOLE, started_at=at(0)))
    stored(club, timed("a2", 10, 15, rematch_of="m", phone="A"))
    stored(club, timed("a3", 16, 20, rematch_of="a2", phone="A"))
    late = [
        timed("b2", 50, 54, rematch_of="m", phone="B"),
        timed("b3", 55, 59, rematch_of="b2", phone="B"),
    ]
    assert list(map(verdict, send(club, *late).json["matches"])) == ["rematch", "rematch"]


def test_9_an_abandoned_rematch_makes_way_for_another(club):
    first = stored(club, new("m", WHOLE))
    given_up = stored(club, new("a", rematch_of="m"))
    before = club.get(first)
    stored(club, new("a", abandoned=True))
    after = club.get(first)
    assert (before["rematch"], after["rematch"]) == (given_up["id"], None)
    assert after["version"] > before["version"]
    again = stored(club, new("b", "b1 70:50", rematch_of="m"))
    assert club.get(first)["rematch"] == again["id"] != given_up["id"]


def test_10_a_match_is_not_the_double_of_any_that_it_follows(club):
    stored(club, new("a", phone="A"))
    stored(club, new("b", phone="A", rematch_of="a", players=FOUR))
    assert verdict(hand(club, new("c", phone="B", rematch_of="b"))) == "stored"


def test_10_and_11_a_paper_result_is_a_double_and_takes_no_lines(club):
    sides = {"sides-0": "Anna", "totals-0": 4, "sides-1": "Boris", "totals-1": 12}
    form = {"request_id": "p", "day": "2026-03-07", "target": 12, **sides}
    club.phone().submit(f"/l/{club.id}/paper", form)
    mine = new("a", WHOLE, phone="A", started_at="2026-03-07T12:10")
    taken = hand(club, mine)
    assert (verdict(taken), taken["match"]["paper"]) == ("double", True)
    assert verdict(hand(club, mine | {"id": taken["match"]["id"]})) == "closed"


@pytest.mark.parametrize("action", ["abandon", "void"])
def test_11_a_closed_match_takes_no_new_lines(club, action):
    table = Shared(club, "d1 70:50")
    club.phone("admin").submit(f"{table.match['url']}/{action}")
    assert [table.change(), table.change("d1 70:50, a2 0:120")] == ["stored", "closed"]
    assert table.now["status"] in ("abandoned", "voided")


@pytest.mark.parametrize("changes", [{"players": TWO[::-1]}, {"rules": {"target": 20}}])
def test_11_new_lines_clash_with_a_setup_changed_elsewhere(club, changes):
    table = Shared(club)
    assert table.change(**changes) == "stored"
    changed = table.now
    assert changed["setup"] == 2
    assert table.change("a1 70:50") == "setup"
    assert table.send("a1 70:50", setup=1) == "setup"
    assert table.change(players=["Anna", "Vika"]) == "setup"
    assert (table.change(), table.now) == ("stored", changed)


def test_seats_changed_on_a_phone_clash_with_lines_entered_for_the_old_ones(club):
    table = Shared(club)
    table.change("b1 70:50")
    assert table.change(players=TWO[::-1]) == "setup"


def test_a_phone_alone_can_change_the_table_with_its_sheet(club):
    table = Shared(club, "d1 70:50, f fine 0 2")
    assert table.change("a1 70:50:0", players=FOUR[:3], undone=["d1", "f"]) == "stored"
    assert (table.now["sides"], table.sheet) == ([[name] for name in FOUR[:3]], "70:50:0")
    table.match, table.start = table.now, "a1 70:50:0"
    assert table.change(players=FOUR) == "invalid"


def test_a_renamed_player_is_no_change_of_seats(club):
    table = Shared(club)
    edit = f"/l/{club.id}/players/{table.match['seats'][0]['id']}/edit"
    club.phone("admin").submit(edit, {"do": "rename", "name": "Anya"})
    assert table.change("a1 70:50") == "stored"
    assert table.now["sides"] == [["Anya"], ["Boris"]]


def test_a_phone_abandons_resumes_and_hides_the_trump(club):
    table = Shared(club)
    assert table.change("a1 70:50", abandoned=True, hide_trump=True) == "stored"
    assert table.change() == "stored"
    assert (table.now["status"], table.now["hide_trump"]) == ("abandoned", True)
    table.match, table.start = table.now, "a1 70:50"
    assert table.change("a1 70:50, a2 70:50", abandoned=False) == "stored"
    assert (table.now["status"], table.now["totals"]) == ("playing", [0, 4])


def test_the_trump_and_dealer_in_play_merge_as_a_line_does(club):
    table = Shared(club, players=FOUR)

    def note(dealer, trump):
        verdict = table.change(in_play={"dealer": dealer, "trump": trump})
        return verdict, table.now["dealer"], table.now["trump"]

    assert note(0, "H") == ("stored", 0, "H")
    assert note(2, None) == ("stored", 2, "H")
    assert note(0, "S") == ("trump", 2, "H")
    assert note(3, None) == ("dealer", 2, "H")
    table.match = table.now
    assert note(2, None) == ("stored", 2, None)


def test_a_trump_noted_for_an_earlier_deal_is_not_put_in_play(club):
    table = Shared(club)
    table.change("b1 70:50", in_play={"dealer": 1, "trump": None})
    assert table.change(in_play={"dealer": 0, "trump": "H"}) == "stored"
    assert (table.now["dealer"], table.now["trump"]) == (1, None)


def test_the_deal_in_play_is_taken_as_sent_with_a_new_match(club):
    match = stored(club, new(in_play={"dealer": 1, "trump": "C"}))
    assert (match["dealer"], match["trump"]) == (1, "C")


def test_a_phone_follows_a_renamed_player_whose_old_name_is_another_s(club):
    table = Shared(club)
    ids = [seat["id"] for seat in table.match["seats"]]
    with club.app.app_context(), writing(club.id):
        db.session.get(Player, ids[0]).name = "Anna K"
        db.session.get(Spelling, (club.id, "anna")).key = "anna k"
    club.start(["Anna", "Vika"], teams=False)
    assert table.change("a1 70:50", player_ids=ids, ask_names=True) == "stored"
    assert [seat["id"] for seat in table.now["seats"]] == ids
