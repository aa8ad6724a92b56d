"""Deals for which the table gives only the penalties."""

from collections.abc import Sequence

from referee.league.play.deals import ABSENT, Absent
from referee.league.play.lines import (
    Seen,
    add_line,
    already_added,
    check_seen,
    correct_line,
    find_line,
)
from referee.league.play.matches import fingerprint, locked_match
from referee.league.play.state import refusal_for
from referee.rules import PenaltyDeal, Suit
from referee.rules.actions import AddLine, CorrectLine
from referee.store.models import Match


def penalty_deal(penalties: Sequence[int]) -> PenaltyDeal:
    try:
        return PenaltyDeal(tuple(penalties))
    except ValueError:
        raise refusal_for("wrong_penalties") from None


def record_penalties(
    match: Match,
    line_id: str,
    penalties: Sequence[int],
    trump: Suit | None,
    seen: Seen,
    who: str = "",
) -> tuple[Match, bool]:
    """Stores the deal once. Returns the match, and whether this call stored it."""
    deal = penalty_deal(penalties)
    asked = fingerprint([deal.kind, deal.penalties, trump])
    with locked_match(match) as match:
        if already_added(match, line_id, asked):
            return match, False
        check_seen(match, seen)
        add_line(match, AddLine(line_id, deal, trump), asked, who)
        return match, True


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
