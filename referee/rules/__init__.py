"""The rules of Kozel: frozen values in, frozen values out, on the standard library alone."""

from referee.rules.advice import suggest_discard, suggest_lead, ways_to_beat
from referee.rules.beating import Pairing, beats, card_beats, pair_up
from referee.rules.counting import Count, Deal, Miscount, Pile, count
from referee.rules.following import FollowedDeal, Foul, Trick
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
from referee.rules.reconciling import Mismatch, reconcile
from referee.rules.scoring import penalties
from referee.rules.sheet import (
    Concession,
    End,
    Fine,
    Outcome,
    PenaltyDeal,
    ScoredLine,
    Sheet,
    Substitute,
    outcome,
    score_sheet,
)
from referee.rules.table import Table
from referee.rules.trick import Play, Verdict, judge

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
    "Concession",
    "Count",
    "Deal",
    "End",
    "Fine",
    "FollowedDeal",
    "Foul",
    "HouseRules",
    "Miscount",
    "Mismatch",
    "Outcome",
    "Pairing",
    "PenaltyDeal",
    "Pile",
    "Play",
    "Rank",
    "ScoredLine",
    "Sheet",
    "Substitute",
    "Suit",
    "Table",
    "Trick",
    "UnknownCard",
    "Verdict",
    "beats",
    "card_beats",
    "card_points",
    "cards",
    "count",
    "judge",
    "outcome",
    "pair_up",
    "penalties",
    "reconcile",
    "score_sheet",
    "suggest_discard",
    "suggest_lead",
    "ways_to_beat",
]
