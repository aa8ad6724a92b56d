"""Noting the trump, and recording and correcting deals."""

from dataclasses import replace
from enum import Enum
from typing import Literal

from referee.league.play.changing import change_match
from referee.league.play.lines import (
    Seen,
    check_seen,
    correct_line,
    find_line,
    record_line,
)
from referee.league.play.matches import fingerprint, locked_match
from referee.league.play.state import state_of
from referee.rules import Deal, Pile, ScoredLine, Suit, count, score_sheet
from referee.rules.actions import (
    AddLine,
    CorrectLine,
    NoteTrump,
    apply,
)
from referee.rules.counting import pile_points
from referee.rules.pack import PACK_POINTS
from referee.store.models import Match
from referee.text import miscounts
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid


class Absent(Enum):
    """Marks an argument that was not given, as against one given as None."""

    ABSENT = 0


ABSENT: Literal[Absent.ABSENT] = Absent.ABSENT


def note_trump(
    match: Match,
    trump: Suit | None,
    seen: Seen,
    who: str = "",
    was: Suit | Absent | None = ABSENT,
) -> Match:
    """Notes the trump in play. If given, `was` must be the present one: a phone may lag."""
    with locked_match(match) as match:
        check_seen(match, seen)
        if trump != match.trump and was not in (ABSENT, match.trump):
            raise Conflict(_("Another phone has already noted the trump."), "trump_noted")
        state = state_of(match)
        if state.followed:
            tricks = apply(state, NoteTrump(trump)).in_play.tricks
            if tricks and tricks.stopped:
                message = _(
                    "The plays refereed so far would not fit. Undo them, or stop refereeing, first."
                )
                raise Invalid(message, "refereed")
        change_match(match, [NoteTrump(trump)], who)
        return match


def record_deal(
    match: Match, line_id: str, deal: Deal, trump: Suit | None, seen: Seen, who: str = ""
) -> tuple[Match, bool]:
    """Stores a deal once. Returns the match, and whether this call stored it."""
    with miscounts.refusing_miscounts():
        pile_points(deal)
    asked = fingerprint([_in_one_order(deal).as_dict(), trump])
    return record_line(match, AddLine(line_id, deal, trump), seen, who, asked)


def preview_deal(match: Match, deal: Deal) -> ScoredLine:
    with miscounts.refusing_miscounts():
        entries = [*(line.entry for line in match.lines), deal]
        return score_sheet(entries, match.table, match.house_rules).lines[-1]


def correct_deal(
    match: Match,
    line_id: str,
    revision: int,
    piles: tuple[Pile, ...],
    left_over: Pile | Absent | None = ABSENT,
    trump: Suit | Absent | None = ABSENT,
    who: str = "",
) -> Match:
    with locked_match(match) as match:
        line = find_line(match, line_id, "deal")
        stored = Deal.from_dict(line.content)
        deal = Deal(piles, _kept_left_over(stored, piles) if left_over is ABSENT else left_over)
        with miscounts.refusing_miscounts():
            count(deal, match.table)
        if _in_one_order(deal) == _in_one_order(stored):
            deal = stored
        if trump is ABSENT:
            trump = Suit(line.trump) if line.trump else None
        correct_line(match, CorrectLine(line_id, deal, trump), revision, who)
        return match


def _kept_left_over(stored: Deal, piles: tuple[Pile, ...]) -> Pile | None:
    """The stored left-over pile, unless the new piles make the whole 120 by themselves."""
    has_rest = any(pile.rest for pile in piles)
    if not stored.left_over or (
        not has_rest and sum(pile.entered_points for pile in piles) == PACK_POINTS
    ):
        return None
    return (
        Pile(points=pile_points(stored)[-1])
        if has_rest and stored.left_over.rest
        else stored.left_over
    )


def _in_one_order(deal: Deal) -> Deal:
    def ordered(pile: Pile) -> Pile:
        return replace(pile, cards=tuple(sorted(pile.cards, key=str))) if pile.cards else pile

    return Deal(tuple(map(ordered, deal.piles)), deal.left_over and ordered(deal.left_over))
