"""The rules of Kozel: frozen values in, frozen values out, on the standard library alone."""

from referee.rules.counting import Count, Deal, Miscount, Pile, count
from referee.rules.house import BURKOZEL, KOZEL, BadHouseRule, HouseRules
from referee.rules.pack import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    PACK,
    SPADES,
    Card,
    Rank,
    Suit,
    UnknownCard,
    card_points,
    cards,
)
from referee.rules.scoring import penalties
from referee.rules.sheet import Fine, Outcome, ScoredLine, Sheet, outcome, score_sheet
from referee.rules.table import Table

__all__ = [
    "BURKOZEL",
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "KOZEL",
    "PACK",
    "SPADES",
    "BadHouseRule",
    "Card",
    "Count",
    "Deal",
    "Fine",
    "HouseRules",
    "Miscount",
    "Outcome",
    "Pile",
    "Rank",
    "ScoredLine",
    "Sheet",
    "Suit",
    "Table",
    "UnknownCard",
    "card_points",
    "cards",
    "count",
    "outcome",
    "penalties",
    "score_sheet",
]
