"""What a learner can do with a hand."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from referee.rules.beating import beats, is_highest, strength
from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import Card, Rank, Suit, card_points
from referee.rules.table import HAND
from referee.rules.trick import may_lead

DiscardReason = Literal["fewest", "costly", "gives", "only_trumps_score", "nothing_to_give"]
LeadReason = Literal["long", "cheap", "keeps_trumps"]


def ways_to_beat(
    hand: Sequence[Card], play: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL
) -> tuple[tuple[Card, ...], ...]:
    """Every reply that beats the play, cheapest first.

    The cheapest spares the six of spades, then trumps, then points, then high cards.
    """

    def cost(reply: tuple[Card, ...]) -> tuple[int, int, int, int]:
        tiers, heights = zip(*(strength(card, trump, rules) for card in reply), strict=True)
        return tiers.count(2), tiers.count(1), card_points(reply), sum(heights)

    replies = combinations(sorted(hand, key=str), len(play))
    return tuple(sorted((way for way in replies if beats(way, play, trump, rules)), key=cost))


def suggest_discard(
    hand: Sequence[Card],
    count: int,
    trump: Suit,
    rules: HouseRules = KOZEL,
    *,
    to_partner: bool = False,
) -> tuple[Card, ...]:
    """The cards to discard: trumps last, and the fewest points, or the most `to_partner`.

    Give to a partner only when the trick is sure to stay theirs.
    """

    def reluctance(card: Card) -> tuple[int, int, int, Suit]:
        tier, height = strength(card, trump, rules)
        return tier, -card.points if to_partner else card.points, height, card.suit

    return tuple(sorted(hand, key=reluctance)[:count])


def why_discard(
    hand: Sequence[Card],
    count: int,
    trump: Suit,
    rules: HouseRules = KOZEL,
    *,
    to_partner: bool = False,
) -> tuple[DiscardReason, tuple[Card, ...]]:
    """The reason for `suggest_discard`, and the discard that spends trumps for better points."""

    def by_points(card: Card) -> tuple[int, int, int, Suit]:
        return -card.points if to_partner else card.points, *strength(card, trump, rules), card.suit

    points = card_points(suggest_discard(hand, count, trump, rules, to_partner=to_partner))
    other = tuple(sorted(hand, key=by_points)[:count])
    if card_points(other) == points:
        other = ()
    if not to_partner:
        return "costly" if other else "fewest", other
    return "gives" if points else "only_trumps_score" if other else "nothing_to_give", other


def suggest_lead(hand: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL) -> tuple[Card, ...]:
    """The cards to lead: four if they may be, or else the longest suit that spares the trumps."""
    whole = tuple(sorted(hand, key=str))
    suits = [
        tuple(card for card in whole if card.suit == suit and not is_highest(card, rules))
        for suit in sorted(Suit)
    ]
    if not any(suits) or (len(whole) == HAND and may_lead(whole, trump, rules)):
        return whole
    return min(
        filter(None, suits), key=lambda lead: (lead[0].suit == trump, -len(lead), card_points(lead))
    )


def why_lead(hand: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL) -> list[LeadReason]:
    """What is true of the cards that `suggest_lead` gives."""
    lead = suggest_lead(hand, trump, rules)
    trumps = {card for card in hand if strength(card, trump, rules)[0]}
    reasons: list[LeadReason] = []
    if len(lead) > 1:
        reasons.append("long")
    elif len(hand) > 1 and all(lead[0].points <= card.points for card in hand):
        reasons.append("cheap")
    if trumps and trumps.isdisjoint(lead):
        reasons.append("keeps_trumps")
    return reasons


def cannot_be_beaten(play: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL) -> bool:
    """Whether the play holds the highest card of the pack."""
    if rules.six_of_spades:
        return any(is_highest(card, rules) for card in play)
    return any((card.rank, card.suit) == (Rank.ACE, trump) for card in play)
