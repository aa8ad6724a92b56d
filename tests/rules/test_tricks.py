import doctest
from itertools import permutations
from pathlib import Path

import pytest

from referee.rules import (
    DIAMONDS,
    HEARTS,
    HouseRules,
    Play,
    Suit,
    beats,
    cards,
    judge,
    pair_up,
    suggest_discard,
    ways_to_beat,
)
from tests.cast import cases


@pytest.mark.parametrize("case", cases("tricks.json"), ids=lambda case: case["why"])
def test_the_right_answers(case):
    plays = [Play.from_dict(play) for play in case["plays"]]
    verdict = judge(plays, Suit(case["trump"]), HouseRules(**case.get("rules", {})))
    assert {name: getattr(verdict, name) for name in case["expect"]} == case["expect"]


def test_a_trump_and_a_higher_card_beat_a_pair():
    assert beats(cards("9D JS"), cards("QS 7S"), trump=DIAMONDS)


def test_the_order_of_entry_does_not_change_which_card_is_left():
    found = {
        pair_up(reply, play, HEARTS)
        for reply in permutations(cards("AS 6H 7C"))
        for play in permutations(cards("KS QS JS"))
    }
    assert [pairing.unbeaten for pairing in found] == [cards("JS")]


def test_the_cheapest_way_to_beat_spares_the_six_then_trumps_then_points():
    ways = ways_to_beat(cards("6S 7H AC KC"), cards("QC"), HEARTS, HouseRules(six_of_spades=True))
    assert [str(card) for (card,) in ways] == ["KC", "AC", "7H", "6S"]


def test_a_discard_keeps_trumps_and_gives_points_only_to_a_partner():
    hand = cards("6H AS JC 8D")
    assert suggest_discard(hand, 2, HEARTS) == cards("8D JC")
    assert suggest_discard(hand, 2, HEARTS, to_partner=True) == cards("AS JC")


def test_the_examples_in_the_manual_run():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried > 10
    assert not failed
