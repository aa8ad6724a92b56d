"""Whether two versions of a line say the same, and the one line that they make."""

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
    """Whether two deals have the same points, or the same penalties where one has only those.

    Two fines are the same if they differ in nothing but the note.
    """
    if isinstance(one, Deal | PenaltyDeal) or isinstance(other, Deal | PenaltyDeal):
        if not all(is_deal(each) and fits(each, table) for each in (one, other)):
            return one == other
        mine, theirs = (score_sheet([each], table, rules).lines[0] for each in (one, other))
        by_points = isinstance(one, Deal) and isinstance(other, Deal)
        return mine.penalties == theirs.penalties and (
            not by_points or mine.points == theirs.points
        )
    if isinstance(one, End | Substitute) or isinstance(other, End | Substitute):
        return one == other
    amounts = {each.penalty if isinstance(each, Fine) else None for each in (one, other)}
    return one.side == other.side and len(amounts) == 1


def join(theirs: SheetLine, mine: SheetLine, table: Table, rules: HouseRules) -> SheetLine:
    """The one line that two entries of it make. Raises `Clash` if they differ."""
    if not same_count(theirs.entry, mine.entry, table, rules):
        raise Clash("count", theirs.id, mine.id)
    if theirs.trump and mine.trump and theirs.trump != mine.trump:
        raise Clash("trump", theirs.id, mine.id)
    entry = max(theirs.entry, mine.entry, key=_detail)
    return replace(theirs, entry=entry, trump=theirs.trump or mine.trump)


def merge_versions(
    seen: SheetLine, theirs: SheetLine, mine: SheetLine, table: Table, rules: HouseRules
) -> SheetLine:
    """The line with each side's changes. Raises `Clash` if both changed a thing, differently."""

    def same(one: SheetLine, other: SheetLine) -> bool:
        return same_count(one.entry, other.entry, table, rules)

    if mine.entry == seen.entry:
        entry = theirs.entry
    elif same(theirs, seen):
        entry = mine.entry
    elif same(mine, seen):
        entry = theirs.entry
    elif same(theirs, mine):
        entry = max(theirs.entry, mine.entry, key=_detail)
    else:
        raise Clash("line", theirs.id)
    if len({seen.trump, theirs.trump, mine.trump}) == 3:
        raise Clash("trump", theirs.id)
    trump = theirs.trump if mine.trump == seen.trump else mine.trump
    return replace(theirs, entry=entry, trump=trump)


def _detail(entry: Entry) -> int:
    """How much an entry tells: cards more than points, and points more than penalties."""
    if isinstance(entry, Deal):
        return 1 + sum(len(pile.cards or ()) for pile in entry.entries)
    return isinstance(entry, Fine | Concession) and bool(entry.note)
