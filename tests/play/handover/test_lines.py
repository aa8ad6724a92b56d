"""Rules 1 to 8 of docs/handover.md, through the route."""

from itertools import product

import pytest

from referee.league.play.handover.merging_lines import LineMerge
from tests.cast import REST, cases
from tests.play.handing import Shared, line, sheet

ONE, BOTH = "d1 70:50", "d1 70:50, d2 100:20"


def test_the_cases(club):
    for case in cases("handover.json")["cases"]:
        table = Shared(club, case["start"])
        for sent in case["sends"]:
            more = {name: sent[name] for name in ("seen", "undone", "put_back") if name in sent}
            table.send(sent["lines"], **more)
            assert table.outcome == sent["outcome"], case["name"]
        assert table.sheet == ", ".join(case["sheet"]), case["name"]


# The rule, the sheet that both phones saw, what each made of it, and the merged sheet.
MERGES = [
    (1, BOTH, "d1 50:70, d2 100:20", "d1 70:50, d2 20:100", "50:70, 20:100"),
    (1, ONE, "d1 50:70", "d1 50:70", "50:70"),
    (1, ONE, "d1 50:70", "d1 70:50 H", "50:70 H"),
    (1, ONE, "d1 +4 +0", ONE, "+4 +0"),
    (1, BOTH, "d2 100:20", f"{BOTH}, b3 +2 +0", "100:20, +2 +0"),
    (1, BOTH, ONE, ONE, "70:50"),
    (1, "f fine 0 3", "f fine 1 2", "f fine 0 3, b 70:50", "fine 1 2, 70:50"),
    (2, ONE, "a1 +2 +0", f"{ONE}, b2 100:20", "+2 +0, 100:20"),
    (2, ONE, "a1 50:70", "b1 50:70, b2 100:20", "50:70, 100:20"),
    (2, BOTH, "a1 50:70, a2 20:100", f"{BOTH}, b3 0:120", "50:70, 20:100, 0:120"),
    (2, "d1 70:50 H", "a1 50:70", "d1 70:50 H", "50:70 H"),
    (2, ONE, "a1 50:70", "", "50:70"),
    (2, "d1 +0 +2", "a1 +0 +2", "", "+0 +2"),
    (2, "d1 +0 +2", "a1 +0 +2, a2 +4 +0", "", "+0 +2, +4 +0"),
    (2, "d1 +0 +2", "a1 +0 +2", "d1 +0 +2, b2 +4 +0", "+0 +2, +4 +0"),
    (3, BOTH, ONE, f"{BOTH}, f fine 0 1", "70:50, fine 0 1"),
    (4, "", "a1 70:50 H, a2 +0 +4", "b1 +0 +2, b2 100:20 S, b3 0:120", "70:50 H, 100:20 S, 0:120"),
    (4, "", "a1 70:50, a2 70:50", "b1 70:50", "70:50, 70:50"),
    (5, ONE, f"{ONE}, a fine 0 3", f"{ONE}, b fine 0 3", "70:50, fine 0 3"),
    (5, "", "a fine 0 1, a2 fine 0 1", "b fine 0 1", "fine 0 1, fine 0 1"),
    (5, "", "a1 70:50, a fine 0 3", "b1 70:50, b2 +4 +0", "70:50, fine 0 3, +4 +0"),
    (5, "", "a1 70:50", "b fine 1 1, b1 70:50", "fine 1 1, 70:50"),
    (5, "", "a concede 1", "b concede 1", "concede 1"),
]  # fmt: skip
CLASHES = [
    (1, ONE, "d1 50:70", "d1 +0 +6", "line"),
    (1, BOTH, "d2 100:20", "d1 50:70, d2 100:20", "line"),
    (1, ONE, "d1 70:50 H", "d1 70:50 S", "trump"),
    (2, ONE, "a1 50:70", "b1 20:100", "line"),
    (2, ONE, "a1 70:50", "d1 50:70", "line"),
    (2, "d1 +0 +2", "a1 70:50", "b1 +0 +4", "line"),
    (3, ONE, "", f"{ONE}, b2 100:20", "undone"),
    (3, ONE, "f fine 0 2", f"{ONE}, b2 +0 +4", "undone"),
    (4, "", "a1 70:50", "b1 80:40", "count"),
    (4, "", "a1 70:50", "b1 +0 +4", "count"),
    (4, "", "a1 70:50 H", "b1 70:50 S", "trump"),
    (5, "d1 +10 +10", "d1 +10 +10, a fine 0 2", "d1 +10 +10, b 70:50", "order"),
    (5, "", "a concede 0", "b concede 1", "order"),
]


def test_two_sheets_merge_alike_whichever_comes_first_and_however_often(club):
    for (rule, start, one, other, merged), order in product(MERGES, (1, -1)):
        table, (first, second) = Shared(club, start), [one, other][::order]
        assert [table.send(first), table.send(second)] == ["stored"] * 2, (rule, first, second)
        settled = table.now
        assert sheet(settled) == merged, (rule, first, second)
        assert (table.send(second), table.now) == ("stored", settled), (rule, first, second)


def test_two_sheets_clash_whichever_comes_first(club):
    for (rule, start, one, other, reason), order in product(CLASHES, (1, -1)):
        table, (first, second) = Shared(club, start), [one, other][::order]
        assert table.send(first) == "stored"
        before = table.now
        assert (table.send(second), table.now) == (reason, before), (rule, first, second)


def test_an_evening_apart_with_an_undo_gives_four_deals_and_no_question(club):
    table = Shared(club, "a0 70:50", phone="A")
    assert table.change("a0 70:50, b2 100:20", phone="B", serial=1) == "stored"
    evening = "a1 50:70, a2 100:20, a3 120:0, a4 80:40"
    assert table.change(evening, undone=["a0"], phone="A", serial=2) == "stored"
    assert (table.sheet, table.now["totals"]) == ("50:70, 100:20, 120:0, 80:40", [2, 12])


def test_2_a_deal_undone_and_replaced_through_the_other_routes_is_a_correction(club):
    table = Shared(club, ONE)
    club.deal(
        club.ok("DELETE", f"/matches/{table.match['id']}/lines/d1?revision=1"), 50, 70, id="n"
    )
    assert table.send(BOTH) == "stored"
    assert table.sheet == "50:70, 100:20"


def test_2_a_deal_entered_below_a_fine_is_not_in_the_place_of_one_above_it(club):
    table = Shared(club, "d1 70:50, f fine 0 1")
    assert (table.send("f fine 0 1, a 50:70"), table.sheet) == ("stored", "fine 0 1, 50:70")


def test_2_a_deal_entered_after_one_that_is_put_back_stays_after_it(club):
    table = Shared(club, BOTH)
    table.send(ONE)
    assert table.send("d2 100:20, a 0:120", seen=ONE, put_back=["d2", "a"]) == "stored"
    assert table.sheet == "100:20, 0:120"


def test_2_a_deal_removed_from_above_a_new_one_is_not_corrected_by_it(club):
    table = Shared(club, ONE)
    assert table.send("a2 100:20", removed=["d1"]) == "stored"
    assert table.send(f"{ONE}, b2 100:20, b3 0:120") == "stored"
    assert table.sheet == "100:20, 0:120"


@pytest.mark.parametrize("order", [1, -1])
def test_4_one_deal_keeps_the_cards(club, order):
    table = Shared(club)
    by_cards = {"id": "a", "kind": "deal", "piles": [{"cards": ["AH", "10H"]}, REST]}
    assert [table.send([own]) for own in [by_cards, line("b 21:99")][::order]] == ["stored"] * 2
    assert [own["piles"] for own in table.now["lines"]] == [by_cards["piles"]]


def test_6_a_removed_line_returns_only_when_it_is_put_back(club):
    table = Shared(club)
    table.send("b1 70:50")
    table.send("a1 70:50")
    table.send("", seen="b1 70:50")
    assert (table.send("a1 70:50"), table.sheet) == ("stored", "")
    assert (table.send("a1 70:50", put_back=["a1"]), table.sheet) == ("stored", "70:50")
    assert table.now["lines"][0]["id"] == "b1"


def test_6_a_line_changed_after_its_answer_was_lost_is_a_correction_of_what_was_sent(club):
    table = Shared(club)
    table.send("b1 70:50")
    table.send("a1 70:50")
    assert (table.send("a1 50:70"), table.sheet) == ("stored", "50:70")
    table.send("b1 0:120", seen="b1 50:70")
    assert table.send("a1 20:100") == "line"


def test_2_a_deal_entered_again_above_later_ones_is_not_new_to_a_third_phone(club):
    table = Shared(club, ONE)
    table.send(BOTH)
    table.send("a1 50:70")
    assert table.send(f"{ONE}, c2 100:20, c3 0:120") == "stored"
    assert table.sheet == "50:70, 100:20, 0:120"


def test_3_both_undo_a_deal_and_its_like_is_then_played(club):
    table = Shared(club, "x +0 +2")
    table.send("", phone="A")
    table.send("a1 +0 +2, a2 +4 +0", seen="", phone="A")
    assert (table.send("", undone=["x"], phone="B"), table.sheet) == ("stored", "+0 +2, +4 +0")


@pytest.mark.parametrize(
    ("heard", "verdict", "merged"), [(0, "undone", "+0 +2"), (1, "stored", "")]
)
def test_3_an_undo_takes_another_phones_deal_only_if_it_knows_of_it(club, heard, verdict, merged):
    table = Shared(club, "x +0 +2")
    versions = [table.match["version"]]
    assert table.send("b1 +0 +2", seen="", phone="B") == "stored"
    versions.append(table.now["version"])
    assert table.send("", undone=["x"], phone="A", version=versions[heard]) == verdict
    assert table.sheet == merged


def test_6_a_deal_that_is_put_back_late_goes_below_the_one_entered_meanwhile(club):
    first = "d1 53:67"
    table = Shared(club, f"{first}, d2 46:74")
    table.send(first)
    table.send("b1 67:53", seen=first)
    assert table.send(f"{first}, d2 46:74", seen=first, put_back=["d2"]) == "stored"
    assert table.sheet == "67:53, 46:74"


def test_a_deal_that_a_rule_would_lose_is_a_clash(club, monkeypatch):
    table = Shared(club, ONE)
    merge = LineMerge.merge
    monkeypatch.setattr(LineMerge, "merge", lambda *given, **more: merge(*given, **more)[:-1])
    assert (table.send(BOTH), table.sheet) == ("line", "70:50")


def test_6_a_late_repeat_undoes_nothing_that_its_phone_did_since(club):
    table = Shared(club, ONE)
    table.send("d1 50:70", phone="A", serial=1)
    table.send(ONE, seen="d1 50:70", phone="A", serial=2)
    assert (table.send("d1 50:70", phone="A", serial=1), table.sheet) == ("stored", "70:50")


@pytest.mark.parametrize(
    ("seen", "verdict", "merged"),
    [
        ("d1 70:50 H, d2 100:20", "stored", "70:50 H, 100:20, 0:120"),
        ("d1 50:70 H", "epoch", "70:50 H"),
        ("d1 70:50 S", "epoch", "70:50 H"),
        ("", "epoch", "70:50 H"),
    ],
)
def test_7_across_epochs_only_lost_lines_are_no_question(club, seen, verdict, merged):
    table = Shared(club, "d1 70:50 H")
    assert table.send(f"{seen}, a 0:120", seen=seen, epoch="earlier") == verdict
    assert table.sheet == merged


def test_8_lines_past_the_end_are_stored_and_count_once_a_correction_reopens_the_match(club):
    table = Shared(club, "d1 120:0")
    late = "d1 120:0, a2 120:0, a3 50:70"
    assert table.send(late) == "stored"
    assert [own["counted"] for own in table.now["lines"]] == [True, True, False]
    assert table.send("d1 70:50, a2 120:0, a3 50:70", seen=late) == "stored"
    assert (table.now["status"], table.now["totals"]) == ("playing", [2, 8])


@pytest.mark.parametrize("put_back", [[], ["a1"]])
def test_a_clash_over_a_line_with_two_ids_can_be_settled(club, put_back):
    table = Shared(club)
    table.send("b1 70:50")
    table.send("a1 70:50")
    table.send("b1 0:120", seen="b1 70:50")
    assert table.send("a1 20:100", seen="a1 70:50") == "line"
    assert table.send("a1 20:100", seen="b1 0:120", put_back=put_back) == "stored"
    assert table.sheet == "20:100"


def test_a_clash_is_settled_by_the_chosen_sheet_with_the_servers_as_seen(club):
    table = Shared(club, ONE)
    theirs, ours = f"{ONE}, b2 100:20, b3 0:120", f"{ONE}, a2 20:100"
    assert [table.send(theirs), table.send(ours)] == ["stored", "count"]
    assert table.send(ours, seen=theirs, put_back=["a2"]) == "stored"
    assert table.sheet == "70:50, 20:100"
