import random
import subprocess
import sys

import pytest

from referee.rules import (
    KOZEL,
    PACK,
    BadHouseRule,
    Card,
    Deal,
    Fine,
    HouseRules,
    Miscount,
    Pile,
    Table,
    UnknownCard,
    card_points,
    cards,
    count,
    outcome,
    score_sheet,
)
from tests.cast import cases
from tests.rules.chance import random_deal, random_rules, tables

REST = Pile(rest=True)


def deal(*points):
    return Deal(tuple(Pile(points=each) for each in points))


@pytest.mark.parametrize("case", cases("scoring.json"), ids=lambda case: case["why"])
def test_the_right_answers(case):
    deals = [deal(*points) for points in case["deals"]]
    sheet = score_sheet(deals, Table(len(case["deals"][0])), HouseRules(**case["rules"]))
    assert {
        "penalties": [list(line.penalties) for line in sheet.lines],
        "goats": list(sheet.outcome.goats),
        "winners": list(sheet.outcome.winners),
    } == case["expect"]


def test_twenty_of_the_36_cards_score_120():
    assert (len(PACK), sum(card.points > 0 for card in PACK), card_points(PACK)) == (36, 20, 120)


@pytest.mark.parametrize("text", ["AH", "ah", "A♥", "A♥\ufe0f", "Т♥", "тh"])
def test_a_card_has_several_spellings(text):
    assert str(Card.parse(text)) == "AH"


@pytest.mark.parametrize("text", ["TH", "5H", "A", "", "AHH", "1H"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(UnknownCard):
        Card.parse(text)


@pytest.mark.parametrize(
    "changes", [{"target": 61}, {"target": 12.0}, {"six_of_spades": 1}, {"tie": "x"}, {"jokers": 2}]
)
def test_a_bad_house_rule_is_refused(changes):
    with pytest.raises(BadHouseRule):
        KOZEL.changed(changes)


@pytest.mark.parametrize(
    ("entered", "players", "reason"),
    [
        (Deal((Pile(cards=cards("AS")), Pile(cards=cards("AS")), REST)), 3, "card_repeated"),
        (Deal((REST, REST)), 2, "two_rests"),
        (Deal((Pile(points=119), REST)), 2, "pile_of_one"),
        (Deal((Pile(points=121), REST)), 2, "wrong_sum"),
        (deal(60, 53), 2, "wrong_sum"),
        (deal(60, 60), 3, "wrong_piles"),
        (Deal(deal(60, 50).piles, REST), 2, "nothing_left_over"),
        (Deal(deal(60, 48, 0, 0, 0).piles, REST), 5, "too_much_left_over"),
    ],
)
def test_a_miscount_carries_its_reason(entered, players, reason):
    with pytest.raises(Miscount, match=reason):
        count(entered, Table(players))


def test_partners_add_their_points():
    assert count(deal(10, 20, 30, 60), Table(4, teams=True)).points == (40, 80)


@pytest.mark.parametrize(
    ("pile", "penalty"),
    [(Pile(points=0), 6), (Pile(points=0, took_trick=True), 4), (Pile(cards=cards("6S")), 4)],
)
def test_where_six_is_for_no_tricks_an_empty_trick_saves_two(pile, penalty):
    sheet = score_sheet([Deal((pile, REST))], Table(2), HouseRules(six_for="no_tricks"))
    assert sheet.outcome.totals == (penalty, 0)


def test_a_fine_is_not_doubled_and_does_not_use_up_the_doubling():
    sheet = score_sheet(
        [deal(60, 60), Fine(0, 3), deal(70, 50)], Table(2), HouseRules(tie="double")
    )
    assert sheet.outcome.totals == (3, 4)


def test_lines_after_the_end_show_their_cost_but_are_not_counted():
    sheet = score_sheet([deal(120, 0), deal(120, 0), deal(20, 100)], Table(2))
    assert sheet.outcome.totals == (0, 12)
    assert (sheet.lines[2].counted, sheet.lines[2].penalties) == (False, (4, 0))


def test_equal_totals_share_a_place():
    assert outcome([4, 12, 4], 12).places == (1, 3, 1)


def test_totals_are_the_counted_penalties_at_every_table():
    chance = random.Random(0)
    for table in tables() * 30:
        rules = random_rules(chance)
        sheet = score_sheet([random_deal(chance, table) for _ in range(8)], table, rules)
        counted = [line.penalties for line in sheet.lines if line.counted]
        assert sheet.outcome.totals == tuple(map(sum, zip(*counted, strict=True)))
        assert max(map(sum, zip(*counted[:-1], strict=True)), default=0) < rules.target


def test_the_rules_load_nothing_beyond_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import referee.rules;"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(loaded - sys.stdlib_module_names)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{'referee'}"
    )
