"""Deals for which the table gives only the penalties."""

from collections.abc import Sequence

from referee.league.play.deals import ABSENT, Absent
from referee.league.play.lines import (
    correct_line,
    find_line,
)
from referee.league.play.matches import locked_match
from referee.league.play.refusals import refusal_for
from referee.rules import PenaltyDeal, Suit
from referee.rules.actions import CorrectLine
from referee.store.models import Match


def penalty_deal(penalties: Sequence[int]) -> PenaltyDeal:
    try:
        return PenaltyDeal(tuple(penalties))
    except ValueError:
        raise refusal_for("wrong_penalties") from None


def correct_penalties(
    match: Match,
    line_id: str,
    revision: int,
    penalties: Sequence[int],
    trump: Suit | Absent | None = ABSENT,
    who: str = "",
) -> Match:
    deal = penalty_deal(penalties)
    with locked_match(match) as match:
        line = find_line(match, line_id, deal.kind)
        if trump is ABSENT:
            trump = Suit(line.trump) if line.trump else None
        correct_line(match, CorrectLine(line_id, deal, trump), revision, who)
        return match
