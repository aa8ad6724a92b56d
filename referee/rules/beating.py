"""Which card beats which, and whether one play beats another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import SIX_OF_SPADES, Card, Suit
from referee.rules.table import HAND


@dataclass(frozen=True, slots=True)
class Pairing:
    """How a reply meets a play. `pairs` are (the reply's card, the card it beats)."""

    pairs: tuple[tuple[Card, Card], ...]
    unbeaten: tuple[Card, ...]


def is_highest(card: Card, rules: HouseRules) -> bool:
    return rules.six_of_spades and card == SIX_OF_SPADES


def strength(card: Card, trump: Suit, rules: HouseRules) -> tuple[int, int]:
    """A card's tier (plain, trump, or the six of spades), and its height within that."""
    return 2 if is_highest(card, rules) else int(card.suit == trump), card.rank.height


def card_beats(card: Card, other: Card, trump: Suit, rules: HouseRules = KOZEL) -> bool:
    mine, theirs = strength(card, trump, rules), strength(other, trump, rules)
    return mine[0] > theirs[0] or (card.suit == other.suit and mine > theirs)


def pair_up(
    reply: Sequence[Card], play: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL
) -> Pairing:
    """The pairing that beats the most cards, and among those the strongest ones."""
    if not len(reply) == len(play) <= HAND:
        raise ValueError("a reply has as many cards as the play, and four at most")

    def power(card: Card) -> tuple[tuple[int, int], Suit]:
        return strength(card, trump, rules), card.suit

    # Sorted, so that the order of entry cannot change the answer.
    targets = sorted(play, key=power, reverse=True)

    def hits(order: tuple[Card, ...]) -> list[bool]:
        return [card_beats(*pair, trump, rules) for pair in zip(order, targets, strict=True)]

    def merit(order: tuple[Card, ...]) -> tuple[int, list[bool], int]:
        beaten = hits(order)
        in_suit = sum(a.suit == b.suit for a, b in zip(order, targets, strict=True))
        return sum(beaten), beaten, in_suit

    best = max(permutations(sorted(reply, key=power, reverse=True)), key=merit)
    tried = list(zip(best, targets, hits(best), strict=True))
    return Pairing(
        pairs=tuple((card, target) for card, target, hit in tried if hit),
        unbeaten=tuple(target for _card, target, hit in tried if not hit),
    )


def beats(
    reply: Sequence[Card], play: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL
) -> bool:
    """Whether every card of the play falls to a different card of the reply."""
    return len(reply) == len(play) and not pair_up(reply, play, trump, rules).unbeaten
