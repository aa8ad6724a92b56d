import random
from collections import Counter
from itertools import product

import pytest

from referee.rules import (
    HEARTS,
    PACK,
    Deal,
    FollowedDeal,
    Foul,
    HouseRules,
    Mismatch,
    Pile,
    Play,
    Suit,
    Table,
    card_points,
    cards,
    count,
    reconcile,
)
from referee.rules.house import ALLOWED
from tests.lengths import short_and_long
from tests.rules.chance import tables
from tests.rules.dealer import Dealer

IN_PLAY = ("six_of_spades", "first_lead", "out_of_turn")
SETTINGS = [
    dict(zip(IN_PLAY, values, strict=True)) for values in product(*map(ALLOWED.get, IN_PLAY))
]


def spoil(chance, dealer, deal, move):
    """Each way of spoiling this move, as (reason, seat, play)."""
    shown = [*deal.seen, *(deal.trick.shown if deal.trick else ())]
    fresh = [card for card in PACK if card not in shown]
    size = len(move.play)
    if move.due is not None and (move.to_beat or not dealer.is_hammer(move.play.cards)):
        other = chance.choice([seat for seat in range(deal.table.players) if seat != move.due])
        yield "out_of_turn", other, move.play
    seat = move.seat if move.due is None else move.due
    if shown:
        yield "card_repeated", seat, Play((chance.choice(shown), *move.play.cards[1:]))
    if move.to_beat:
        yield "wrong_count", seat, Play(down=chance.choice([n for n in range(1, 6) if n != size]))
        reply = tuple(chance.sample(fresh, size))
        if not dealer.beats(reply, move.to_beat):
            yield "does_not_beat", seat, Play(reply)
    else:
        yield "lead_face_down", seat, Play(down=size)
        if len(fresh) > move.hand:
            yield "too_many_cards", seat, Play(tuple(chance.sample(fresh, move.hand + 1)))
        if move.hand > 1 and not dealer.one_suit(pair := tuple(chance.sample(fresh, 2))):
            yield "mixed_suits", seat, Play(pair)


@short_and_long("deals", 3, 30)
@pytest.mark.parametrize("table", tables(), ids=str)
def test_legal_deals_are_accepted_and_a_spoilt_play_is_refused_for_its_reason(table, deals):
    chance = random.Random(str(table))
    refused = Counter()
    for setting in SETTINGS * deals:
        rules, trump = HouseRules(**setting), chance.choice(list(Suit))
        leader = table.first_leader(chance.randrange(table.players), rules)
        dealer = Dealer(chance, table, rules, trump, leader)
        deal = FollowedDeal(table, trump, leader, rules)
        spoilt = chance.choice(dealer.moves)
        for move in dealer.moves:
            assert (deal.turn, deal.hand, deal.stock) == (move.due, move.hand, move.stock)
            for reason, seat, play in spoil(chance, dealer, deal, move) if move is spoilt else ():
                with pytest.raises(Foul, match=reason):
                    deal.play(seat, play)
                refused[reason] += 1
            deal = deal.play(move.seat, move.play)
            if not deal.trick:
                assert list(deal.drawing_order * deal.draws) == dealer.drawn[len(deal.taken) - 1]
        with pytest.raises(Foul, match="deal_over"):
            deal.play(0, Play(down=1))
        check_the_count(deal, dealer)
    assert len(refused) == 7


def check_the_count(deal, dealer):
    for side, pile in enumerate(dealer.piles):
        assert set(deal.seen_by(side)) <= set(pile)
        assert len(deal.seen_by(side)) + deal.face_down_of(side) == len(pile)
    for entered in (
        lambda held: Pile(cards=tuple(held)),
        lambda held: Pile(points=card_points(held)),
    ):
        piles = Deal(
            tuple(map(entered, dealer.piles)), entered(dealer.stock) if dealer.stock else None
        )
        counted = count(reconcile(piles, deal), deal.table)
        assert sum(counted.points) + card_points(dealer.stock) == 120
        assert counted.took_trick == tuple(map(bool, dealer.piles))


@pytest.mark.parametrize(
    ("lead", "setting", "allowed"),
    [
        ("6H 7H 8H 9H", {}, True),
        ("6C 7C 8C 9C", {}, False),
        ("6H 7H 8H", {"out_of_turn": "any_hammer"}, False),
        ("6C 7C 8C 9C", {"out_of_turn": "any_hammer"}, True),
        ("6H 7H 8H 9H", {"out_of_turn": "never"}, False),
        ("6S 7H 8H 9H", {"six_of_spades": True}, True),
        ("6S 7C 8C 9C", {"six_of_spades": True}, False),
        ("6S 7C 8C 9C", {"six_of_spades": True, "out_of_turn": "any_hammer"}, True),
    ],
)
def test_which_hammers_may_be_led_out_of_turn(lead, setting, allowed):
    deal = FollowedDeal(Table(3), HEARTS, 0, HouseRules(**setting))
    if allowed:
        assert deal.play(2, Play(cards(lead))).turn == 0
    else:
        with pytest.raises(Foul, match="out_of_turn"):
            deal.play(2, Play(cards(lead)))


@pytest.fixture
def nine_handed():
    """Seat 0 takes the first three cards of everyone, and seat 1 beats it for the last."""
    deal = FollowedDeal(Table(9), HEARTS).play(0, Play(cards("AS 10S KS")))
    for seat in range(1, 9):
        deal = deal.play(seat, Play(down=3))
    deal = deal.play(0, Play(cards("6C"))).play(1, Play(cards("JC")))
    for seat in range(2, 9):
        deal = deal.play(seat, Play(down=1))
    return deal


@pytest.mark.parametrize(
    ("second", "third", "reason"),
    [
        (Pile(points=2), Pile(points=11), "no_trick"),
        (Pile(cards=cards("JC AS")), Pile(points=0), "points_out_of_reach|seen_elsewhere"),
        (Pile(cards=cards("JC JS JH JD QS QH QC QD KH")), Pile(points=0), "too_many_unseen"),
        (Pile(points=0), Pile(points=0), "points_out_of_reach"),
        (Pile(points=3), Pile(points=0), "points_out_of_reach"),
        (Pile(points=75), Pile(points=0), "points_out_of_reach"),
    ],
)
def test_a_count_that_the_tricks_rule_out_is_refused(nine_handed, second, third, reason):
    with pytest.raises(Mismatch, match=reason):
        reconcile(Deal((Pile(rest=True), second, third, *[Pile(points=0)] * 6)), nine_handed)
