"""Cards and suits as a player reads them."""

from referee.rules import CLUBS, DIAMONDS, HEARTS, SPADES, Card, Rank, Suit
from referee.text.languages import _, translatable

_SUITS = {
    SPADES: translatable("Spades"),
    HEARTS: translatable("Hearts"),
    CLUBS: translatable("Clubs"),
    DIAMONDS: translatable("Diamonds"),
}
_SPOKEN_SUITS = {
    SPADES: translatable("%(rank)s of spades"),
    HEARTS: translatable("%(rank)s of hearts"),
    CLUBS: translatable("%(rank)s of clubs"),
    DIAMONDS: translatable("%(rank)s of diamonds"),
}
_SPOKEN_RANKS = {
    Rank.ACE: translatable("Ace"),
    Rank.KING: translatable("King"),
    Rank.QUEEN: translatable("Queen"),
    Rank.JACK: translatable("Jack"),
}


def rank_letter(rank: Rank) -> str:
    return dict(zip("AKQJ", _("A K Q J").split(), strict=False)).get(rank, rank.value)


def card_name(card: Card) -> str:
    return rank_letter(card.rank) + card.suit.sign


def suit_name(suit: Suit) -> str:
    return _(_SUITS[suit])


def spoken_card(card: Card) -> str:
    rank = _(_SPOKEN_RANKS[card.rank]) if card.rank in _SPOKEN_RANKS else card.rank.value
    return _(_SPOKEN_SUITS[card.suit], rank=rank)
