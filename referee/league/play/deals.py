"""Noting the trump, and recording and correcting deals."""

from dataclasses import replace
from enum import Enum
from typing import Literal

from referee.league.club.history import record
from referee.league.play.lines import (
    Seen,
    add_line,
    already_added,
    check_seen,
    find_line,
    rewrite_line,
)
from referee.league.play.matches import changing, fingerprint
from referee.league.play.trick_records import agreed_with_tricks, keep_up
from referee.rules import Deal, Pile, ScoredLine, Suit, count, score_sheet
from referee.rules.counting import pile_points
from referee.rules.pack import PACK_POINTS
from referee.store.models import Line, Match
from referee.text import miscounts
from referee.text.languages import _
from referee.text.refusals import Conflict


class Absent(Enum):
    """Not given, as against given as None."""

    ABSENT = 0


ABSENT: Literal[Absent.ABSENT] = Absent.ABSENT


def note_trump(
    match: Match, trump: Suit | None, seen: Seen, who: str = "", was: Suit | Absent | None = ABSENT
) -> Match:
    """`was` is the trump that the sender saw: a phone that lags cannot change it by accident."""
    with changing(match) as match:
        check_seen(match, seen)
        if trump != match.trump:
            if was is not ABSENT and was != match.trump:
                raise Conflict(_("Another phone has already noted the trump."), "trump_noted")
            before = {"trump": match.trump}
            match.trump = trump and trump.value
            keep_up(match)
            record(match, "trump_noted", who, before, {"trump": match.trump})
        return match


def record_deal(
    match: Match, line_id: str, deal: Deal, trump: Suit | None, seen: Seen, who: str = ""
) -> tuple[Match, bool]:
    """The match, and whether this call stored the deal."""
    with miscounts.explained():
        pile_points(deal)
    asked = fingerprint([_in_one_order(deal).as_dict(), trump])
    with changing(match) as match:
        if already_added(match, line_id, asked):
            return match, False
        # Piles meant for other seats are stale rather than wrong.
        if seen.setup_version in (None, match.setup_version):
            with miscounts.explained():
                count(deal, match.table)
        check_seen(match, seen)
        line = Line(
            id=line_id,
            request_hash=asked,
            kind="deal",
            content=agreed_with_tricks(match, deal).as_dict(),
            dealer=match.dealer,
            trump=trump.value if trump else match.trump,
            tricks=match.tricks,
        )
        match.dealer = match.table.left_of(match.dealer)
        match.trump = match.tricks = None
        add_line(match, line, who)
        return match, True


def preview_deal(match: Match, deal: Deal) -> ScoredLine:
    with miscounts.explained():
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
    with changing(match) as match:
        line = find_line(match, line_id, "deal")
        stored = Deal.from_dict(line.content)
        deal = Deal(piles, _kept_left_over(stored, piles) if left_over is ABSENT else left_over)
        with miscounts.explained():
            count(deal, match.table)
        content = (stored if _in_one_order(deal) == _in_one_order(stored) else deal).as_dict()
        suit = line.trump if trump is ABSENT else trump and trump.value
        rewrite_line(match, line, revision, content, suit, who)
        return match


def _kept_left_over(stored: Deal, piles: tuple[Pile, ...]) -> Pile | None:
    """The stored one, unless the new piles make the whole 120 by themselves."""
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
