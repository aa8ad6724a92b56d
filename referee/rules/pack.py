"""The 36 cards, their points, and their notation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

PACK_POINTS = 120


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    CLUBS = "C"
    DIAMONDS = "D"

    @property
    def sign(self) -> str:
        return _SIGNS[self]

    @classmethod
    def parse(cls, text: str) -> Suit:
        """Read `H`, `h` or `♥`."""
        try:
            return _SUITS[_plain(text)]
        except KeyError:
            raise UnknownCard(text) from None


class Rank(StrEnum):
    """From high to low."""

    ACE = "A"
    TEN = "10"
    KING = "K"
    QUEEN = "Q"
    JACK = "J"
    NINE = "9"
    EIGHT = "8"
    SEVEN = "7"
    SIX = "6"

    @property
    def points(self) -> int:
        return _POINTS.get(self, 0)

    @property
    def height(self) -> int:
        """0 for the six, up to 8 for the ace."""
        return _HEIGHTS[self]


class UnknownCard(ValueError):
    def __init__(self, text: str) -> None:
        super().__init__(f"not a card or suit: {text!r}")
        self.text = text


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def points(self) -> int:
        return self.rank.points

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read `10H`, `as`, `Q♦` or `Т♠`. Latin `T` could be a ten or a туз, so it is refused."""
        try:
            return _CARDS[_plain(text)]
        except KeyError:
            raise UnknownCard(text) from None


def cards(text: str) -> tuple[Card, ...]:
    """Read cards that are set apart by spaces: `cards("9D JS")`."""
    return tuple(Card.parse(word) for word in text.split())


def card_points(pile: Iterable[Card]) -> int:
    return sum(card.points for card in pile)


def first_repeat(played: Iterable[Card], seen: Iterable[Card] = ()) -> Card | None:
    met = set(seen)
    for card in played:
        if card in met:
            return card
        met.add(card)
    return None


def _plain(text: str) -> str:
    # Phone keyboards put a variation selector after a suit sign.
    return text.strip().rstrip("\ufe0e\ufe0f").upper()


SPADES, HEARTS, CLUBS, DIAMONDS = Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS
PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
SIX_OF_SPADES = Card(Rank.SIX, SPADES)
CYRILLIC_RANKS = {Rank.ACE: "Т", Rank.KING: "К", Rank.QUEEN: "Д", Rank.JACK: "В"}

_SIGNS = {SPADES: "♠", HEARTS: "♥", CLUBS: "♣", DIAMONDS: "♦"}
_POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
_HEIGHTS = {rank: height for height, rank in enumerate(reversed(Rank))}
_SUITS = {text: suit for suit in Suit for text in (suit.value, suit.sign)}
_CARDS = {
    rank + suit: card
    for card in PACK
    for rank in (card.rank.value, CYRILLIC_RANKS.get(card.rank, card.rank.value))
    for suit in (card.suit.value, card.suit.sign)
}
