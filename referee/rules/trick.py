"""Judging one trick."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from referee.rules.beating import Pairing, is_highest, pair_up
from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import Card, Rank, Suit, card_points, first_repeat
from referee.rules.table import HAND

Reason = Literal[
    "card_repeated",
    "lead_face_down",
    "too_many_cards",
    "mixed_suits",
    "wrong_count",
    "does_not_beat",
    "out_of_turn",
    "deal_over",
]


@dataclass(frozen=True, slots=True)
class Play:
    """Cards face up, or a number of them face down."""

    cards: tuple[Card, ...] = ()
    down: int = 0

    def __post_init__(self) -> None:
        if self.down < 0 or bool(self.cards) == bool(self.down):
            raise ValueError("a play is either cards or a number face down")

    def __len__(self) -> int:
        return len(self.cards) or self.down

    def as_dict(self) -> dict[str, Any]:
        return {"down": self.down} if self.down else {"cards": [str(card) for card in self.cards]}

    @classmethod
    def from_dict(cls, entry: Mapping[str, Any]) -> Play:
        return cls(tuple(map(Card.parse, entry.get("cards", ()))), entry.get("down", 0))


@dataclass(frozen=True, slots=True)
class Verdict:
    """A legal trick has a `taker`; an illegal one a `reason`, and the play it is `at`.

    `pairing` is of the last beat that was tried. `card` is the repeated one. `count` is how many
    cards were due, or allowed. `points` are those showing in a legal trick.
    """

    reason: Reason | None = None
    at: int | None = None
    taker: int | None = None
    pairing: Pairing | None = None
    card: Card | None = None
    count: int = 0
    points: int = 0

    @property
    def legal(self) -> bool:
        return self.reason is None


def suits_of(lead: Sequence[Card], rules: HouseRules) -> set[Suit]:
    """The suits in a lead. The six of spades has none where it is the highest card."""
    return {card.suit for card in lead if not is_highest(card, rules)}


def is_combination(lead: Sequence[Card], trump: Suit, rules: HouseRules) -> bool:
    """Whether the cards are Moscow or four ends, at a table that plays those."""
    aces = [card.suit for card in lead if card.rank == Rank.ACE]
    four_ends = all(card.rank in (Rank.ACE, Rank.TEN) for card in lead)
    moscow = len(aces) >= 3 and trump in aces
    return rules.combinations and len(lead) == HAND and (four_ends or moscow)


def may_lead(lead: Sequence[Card], trump: Suit, rules: HouseRules) -> bool:
    return len(suits_of(lead, rules)) <= 1 or is_combination(lead, trump, rules)


def may_lead_out_of_turn(lead: Sequence[Card], trump: Suit, rules: HouseRules = KOZEL) -> bool:
    if len(lead) != HAND or rules.out_of_turn == "never":
        return False
    if rules.out_of_turn == "any_hammer":
        return may_lead(lead, trump, rules)
    return suits_of(lead, rules) == {trump} or is_combination(lead, trump, rules)


def judge(
    plays: Sequence[Play],
    trump: Suit,
    rules: HouseRules = KOZEL,
    *,
    hand: int = HAND,
    seen: Collection[Card] = (),
    from_lead: bool = True,
) -> Verdict:
    """The verdict on a trick so far: its first illegal play, or who holds it.

    `seen` are the cards of earlier tricks, and `hand` is how many each player holds.
    Without `from_lead`, the first play may be an earlier reply, and so of mixed suits.
    """
    if not plays:
        raise ValueError("a trick begins with a lead")
    lead = plays[0]
    shown: list[Card] = []
    taker, pairing = 0, None
    for at, play in enumerate(plays):
        if repeated := first_repeat(play.cards, (*seen, *shown)):
            return Verdict("card_repeated", at, card=repeated)
        shown += play.cards
        if at == 0:
            if lead.down:
                return Verdict("lead_face_down", at)
            if len(lead) > hand:
                return Verdict("too_many_cards", at, count=hand)
            if from_lead and not may_lead(lead.cards, trump, rules):
                return Verdict("mixed_suits", at)
        elif len(play) != len(lead):
            return Verdict("wrong_count", at, count=len(lead))
        elif play.cards:
            pairing = pair_up(play.cards, plays[taker].cards, trump, rules)
            if pairing.unbeaten:
                return Verdict("does_not_beat", at, pairing=pairing, count=len(lead))
            taker = at
    return Verdict(taker=taker, pairing=pairing, count=len(lead), points=card_points(shown))
