"""Comparing the server's and the phone's versions of a line, and making one line of them."""

from dataclasses import replace

from referee.league.play.handover.sent import Clash, SheetLine
from referee.rules import (
    Concession,
    Deal,
    End,
    Fine,
    HouseRules,
    PenaltyDeal,
    Substitute,
    Table,
    score_sheet,
)
from referee.rules.sheet import Entry, fits, is_deal


def same_count(one: Entry, other: Entry, table: Table, rules: HouseRules) -> bool:
    """True if two deals have the same points, or the same penalties where one has only those.

    Two fines are the same if they differ in nothing but the note.
    """
    if isinstance(one, Deal | PenaltyDeal) or isinstance(other, Deal | PenaltyDeal):
        if not all(is_deal(each) and fits(each, table) for each in (one, other)):
            return one == other
        first, second = (score_sheet([each], table, rules).lines[0] for each in (one, other))
        by_points = isinstance(one, Deal) and isinstance(other, Deal)
        return first.penalties == second.penalties and (
            not by_points or first.points == second.points
        )
    if isinstance(one, End | Substitute) or isinstance(other, End | Substitute):
        return one == other
    amounts = {each.penalty if isinstance(each, Fine) else None for each in (one, other)}
    return one.side == other.side and len(amounts) == 1


def join(server: SheetLine, phone: SheetLine) -> SheetLine:
    """Returns one line for a deal or fine that both entered. Raises `Clash` over two trumps."""
    if server.trump and phone.trump and server.trump != phone.trump:
        raise Clash("trump", server.id, phone.id)
    entry = max(server.entry, phone.entry, key=_detail)
    return replace(server, entry=entry, trump=server.trump or phone.trump)


def merge_versions(
    base: SheetLine, server: SheetLine, phone: SheetLine, table: Table, rules: HouseRules
) -> SheetLine:
    """Returns the base line with each side's changes.

    Raises `Clash` if both changed its count, or both its trump, to different values.
    """

    def same(one: SheetLine, other: SheetLine) -> bool:
        return same_count(one.entry, other.entry, table, rules)

    if phone.entry == base.entry:
        entry = server.entry
    elif same(server, base):
        entry = phone.entry
    elif same(phone, base):
        entry = server.entry
    elif same(server, phone):
        entry = max(server.entry, phone.entry, key=_detail)
    else:
        raise Clash("line", server.id)
    if len({base.trump, server.trump, phone.trump}) == 3:
        raise Clash("trump", server.id)
    trump = server.trump if phone.trump == base.trump else phone.trump
    return replace(server, entry=entry, trump=trump)


def _detail(entry: Entry) -> int:
    """Ranks entries by their detail: cards above points, and points above penalties alone."""
    if isinstance(entry, Deal):
        return 1 + sum(len(pile.cards or ()) for pile in entry.entries)
    return isinstance(entry, Fine | Concession) and bool(entry.note)
