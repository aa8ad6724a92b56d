"""The scale, the next dealer, combinations, and the lead for the last trick."""

import random

import pytest

from referee.rules import (
    HEARTS,
    Deal,
    FollowedDeal,
    Foul,
    HouseRules,
    PenaltyDeal,
    Pile,
    Play,
    Table,
    card_points,
    cards,
    judge,
    score_sheet,
    suggest_lead,
)
from referee.rules.actions import (
    AddLine,
    AddPlay,
    ChangeSetup,
    CorrectLine,
    NoteTrump,
    SetRefereeing,
    apply,
)
from referee.rules.match import MatchState
from tests.rules.dealer import Dealer

TEAMS = Table(4, teams=True)


def deal(*points):
    return Deal(tuple(Pile(points=own) for own in points))


@pytest.mark.parametrize(
    ("points", "paid"),
    [((70, 50), (0, 1)), ((90, 30), (0, 3)), ((120, 0), (0, 7)), ((60, 60), (1, 1))],
)
def test_the_scale_replaces_two_four_and_six(points, paid):
    rules = HouseRules(scale=[1, 3, 7], tie="both_pay")
    assert score_sheet([deal(*points)], Table(2), rules).lines[0].penalties == paid


@pytest.mark.parametrize(
    ("table", "entry", "dealer"),
    [
        (TEAMS, deal(70, 50), 2),
        (TEAMS, deal(50, 70), 1),
        (TEAMS, deal(60, 60), 1),
        (Table(3), deal(70, 30, 20), 0),
        (Table(3), deal(45, 25, 50), 2),
        (Table(3), PenaltyDeal((2, 4, 0)), 2),
    ],
)
def test_the_winner_deals_next(table, entry, dealer):
    state = MatchState(table, HouseRules(next_dealer="winner"))
    assert apply(state, AddLine("d", entry)).in_play.dealer == dealer


def test_correcting_the_last_deal_changes_the_dealer_unless_the_table_named_one():
    rules = HouseRules(next_dealer="winner")
    state = apply(MatchState(TEAMS, rules), AddLine("d", deal(70, 50)))
    swap = CorrectLine("d", deal(50, 70))
    assert apply(state, swap).in_play.dealer == 1
    assert apply(apply(state, ChangeSetup(TEAMS, rules, 3)), swap).in_play.dealer == 3


@pytest.mark.parametrize(
    ("lead", "allowed"),
    [
        ("AH AS AC 7D", True),
        ("AH AS AC AD", True),
        ("AS 10S 10D AC", True),
        ("AD AS AC 7H", False),
        ("AH AS 6S 7D", False),
        ("AS 10D 10C 6S", False),
        ("AH AS AC", False),
    ],
)
def test_moscow_and_four_ends_may_be_led_where_agreed_and_out_of_turn(lead, allowed):
    play, rules = Play(cards(lead)), HouseRules(combinations=True, six_of_spades=True)
    assert judge([play], HEARTS, rules).legal == allowed
    assert judge([play], HEARTS).reason == "mixed_suits"
    if allowed:
        assert FollowedDeal(TEAMS, HEARTS, 0, rules).play(2, play).turn == 3
    never = rules.changed({"out_of_turn": "never"} if allowed else {})
    with pytest.raises(Foul, match="out_of_turn"):
        FollowedDeal(TEAMS, HEARTS, 0, never).play(2, play)


def test_the_last_trick_of_a_refereed_deal_gives_the_next_lead():
    rules = HouseRules(first_lead="last_taker")
    state = MatchState(TEAMS, rules)
    assert state.first_leader(0) == 0
    assert apply(state, AddLine("d", deal(70, 50))).first_leader(1) is None
    dealt = Dealer(random.Random(3), TEAMS, rules, HEARTS, leader=0)
    plays = [AddPlay(move.seat, move.play) for move in dealt.moves]
    counted = AddLine("d", deal(*map(card_points, dealt.piles)))
    for action in (NoteTrump(HEARTS), SetRefereeing(True), *plays, counted):
        state = apply(state, action)
    last = next(move.seat for move in reversed(dealt.moves) if move.play.cards)
    assert state.first_leader(1) == last


@pytest.mark.parametrize(
    ("hand", "lead"),
    [
        ("7S 9S KH AC", "7S 9S"),
        ("7H 9H KH AC", "AC"),
        ("7H 9H KH AH", "7H 9H AH KH"),
        ("AS 10S 7C 8C", "7C 8C"),
        ("7H", "7H"),
    ],
)
def test_the_lead_advised_is_long_and_spares_trumps(hand, lead):
    assert suggest_lead(cards(hand), HEARTS) == cards(lead)
