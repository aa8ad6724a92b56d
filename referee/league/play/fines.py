"""Fines, and conceding."""

from referee.league.club.names import clean_note
from referee.league.play.lines import (
    Seen,
    correct_line,
    find_line,
    record_line,
)
from referee.league.play.matches import fingerprint, locked_match
from referee.league.play.state import state_of
from referee.rules import Concession, Fine
from referee.rules.actions import AddLine, CorrectLine
from referee.rules.sheet import own_note
from referee.store.models import Line, Match


def record_fine(
    match: Match,
    line_id: str,
    side: int,
    penalty: int | None,
    note: str,
    seen: Seen,
    who: str = "",
) -> tuple[Match, bool]:
    """Stores a fine once, or without a `penalty` a concession. Returns as `record_deal` does."""
    note = clean_note(note)
    asked = fingerprint(["fine", side, penalty, note])
    fine = Fine(side, penalty, note) if penalty else Concession(side, note)
    return record_line(match, AddLine(line_id, fine), seen, who, asked)


def correct_fine(
    match: Match, line_id: str, revision: int, side: int, penalty: int, note: str, who: str = ""
) -> Match:
    """Corrects a fine. A concession stays one unless its side or its amount is changed."""
    note = clean_note(note)
    with locked_match(match) as match:
        line = find_line(match, line_id, "fine")
        stored = line.entry
        if isinstance(stored, Concession) and note == stored.note:
            note = own_note(stored)
        concedes = isinstance(stored, Concession) and stored.side == side
        if concedes and penalty == amount_of(match, line):
            action = CorrectLine(line_id, Concession(side, note))
        else:
            action = CorrectLine(line_id, Fine(side, penalty, note))
        correct_line(match, action, revision, who)
        return match


def amount_of(match: Match, fine: Line) -> int:
    """What a fine costs its side on the sheet as it now stands."""
    scored = zip(match.lines, state_of(match).sheet.lines, strict=True)
    return sum(sum(own.penalties) for line, own in scored if line is fine)
