"""What a learner can do with a hand."""

from collections.abc import Sequence
from itertools import combinations

from referee.rules.beating import beats, strength
from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import Card, Suit, card_points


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
