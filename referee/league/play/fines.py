"""Fines, and conceding."""

from dataclasses import asdict

from referee.league.club.names import clean_note
from referee.league.play.lines import (
    Seen,
    add_line,
    already_added,
    check_seen,
    find_line,
    rewrite_line,
)
from referee.league.play.matches import changing, fingerprint
from referee.rules import Fine
from referee.store.models import Line, Match
from referee.text.languages import _
from referee.text.refusals import Invalid


def record_fine(
    match: Match, line_id: str, side: int, penalty: int | None, note: str, seen: Seen, who: str = ""
) -> tuple[Match, bool]:
    """Without a `penalty` the side concedes: it is fined what it lacks to the target."""
    note = clean_note(note)
    asked = fingerprint(["fine", side, penalty, note])
    with changing(match) as match:
        if already_added(match, line_id, asked):
            return match, False
        check_seen(match, seen)
        _check_side(match, side)
        fine = Fine(side, penalty or match.house_rules.target - match.totals[side], note)
        add_line(
            match, Line(id=line_id, request_hash=asked, kind="fine", content=asdict(fine)), who
        )
        return match, True


def correct_fine(
    match: Match, line_id: str, revision: int, side: int, penalty: int, note: str, who: str = ""
) -> Match:
    fine = Fine(side, penalty, clean_note(note))
    with changing(match) as match:
        _check_side(match, side)
        rewrite_line(match, find_line(match, line_id, "fine"), revision, asdict(fine), None, who)
        return match


def _check_side(match: Match, side: int) -> None:
    if side not in range(match.table.sides):
        raise Invalid(_("Choose the side that is fined."))
