"""One table as two phones have it, when each typed the players beginning from another seat."""

from collections.abc import Sequence
from dataclasses import replace

from referee.league.play.handover.sent import Facts, SentMatch, SheetLine
from referee.rules import Deal, End, PenaltyDeal, Substitute, Table
from referee.rules.sheet import Entry, fits


def in_seats(sent: SentMatch, players: Sequence[str], table: Table) -> SentMatch | None:
    """Returns the phone's match as it reads in these seats, with every score still its player's.

    Returns None unless it has the same people on the same sides, and has had them since its base.
    """
    typed = sent.facts.players or ()
    if sorted(typed) != sorted(players) or bool(sent.facts.teams) != table.teams:
        return None
    was = [typed.index(player) for player in players]
    side_moves = {(table.side_of(old), table.side_of(new)) for new, old in enumerate(was)}
    sides_hold = len(side_moves) == table.sides
    lines = (*sent.lines, *(sent.seen or ()))
    unchanged = not sent.seen_facts or sent.seen_facts.players == typed
    if not (sides_hold and unchanged and all(fits(line.entry, table) for line in lines)):
        return None

    def seat(old: int | None) -> int | None:
        return None if old is None else was.index(old % table.players)

    def line(own: SheetLine) -> SheetLine:
        seating = own.seating
        if seating and len(seating.sides) == table.sides:
            sides = tuple(seating.sides[table.side_of(old)] for old in was[: table.sides])
            seating = replace(seating, sides=sides)
        entry = move_entry(own.entry, was, table.sides)
        return replace(own, entry=entry, dealer=seat(own.dealer), seating=seating)

    def facts(own: Facts) -> Facts:
        return replace(own, players=tuple(players), dealer=seat(own.dealer))

    return replace(
        sent,
        lines=tuple(map(line, sent.lines)),
        seen=sent.seen and tuple(map(line, sent.seen)),
        facts=facts(sent.facts),
        seen_facts=sent.seen_facts and facts(sent.seen_facts),
    )


def move_entry(entry: Entry, was: Sequence[int], sides: int) -> Entry:
    """Returns the entry for new seats. `was` has, for each of them, its player's old seat."""
    old_sides = [seat % sides for seat in was[:sides]]
    match entry:
        case Deal(piles=piles):
            order = old_sides if len(piles) == sides else was
            return replace(entry, piles=tuple(piles[old] for old in order))
        case PenaltyDeal(penalties=penalties):
            return PenaltyDeal(tuple(penalties[old] for old in old_sides))
        case Substitute(seat=seat):
            return replace(entry, seat=was.index(seat))
        case End():
            return entry
    return replace(entry, side=old_sides.index(entry.side))
