"""Correcting a match as a whole: its seats, dealer and house rules, and whether it counts."""

from referee.league.club.history import record
from referee.league.club.names import clean_note, name_key
from referee.league.play.changing import change_match
from referee.league.play.matches import Setup, changed_rules, locked_match
from referee.rules.actions import (
    ChangeSetup,
    SetAbandoned,
    SetVoided,
)
from referee.store.models import Match
from referee.text.languages import _
from referee.text.refusals import Invalid, Stale


def change_setup(
    match: Match, setup: Setup, seen: int, who: str = "", keep_dealer: bool = False
) -> Match:
    """Changes the seats, dealer and rules. Whoever is put in a seat gets its whole result."""
    table = setup.table()
    with locked_match(match) as match:
        if match.paper:
            raise Invalid(_("This match was played on paper. Correct it from its own page."))
        if seen != match.setup_version:
            raise Stale(_("Another phone has changed the seats or rules. Check, and save again."))
        rules = changed_rules(match.house_rules, setup.rules)
        action = ChangeSetup(table, rules, None if keep_dealer else setup.dealer)
        change_match(match, [action], who, setup.players, setup.hide_trump)
        return match


def set_abandoned(match: Match, abandoned: bool, who: str = "") -> Match:
    with locked_match(match) as match:
        change_match(match, [SetAbandoned(abandoned)], who)
        return match


def set_voided(match: Match, voided: bool, who: str = "") -> Match:
    """Voids a match, or brings it back. A void match keeps its sheet and counts for nothing."""
    with locked_match(match) as match:
        change_match(match, [SetVoided(voided)], who)
        return match


def merged_note(match: Match, text: str, seen: str | None) -> str:
    """The note to store, given the one that the form began with. Another phone's is not lost."""
    note = clean_note(text)
    if seen is None or match.note in (note, clean_note(seen)):
        return note
    if note == clean_note(seen):
        return match.note
    raise Stale(
        _(
            "Another phone has saved this note: “%(note)s”. Save again to replace it.",
            note=match.note,
        )
    )


def set_note(match: Match, text: str, seen: str | None = None, who: str = "") -> Match:
    with locked_match(match) as match:
        note = merged_note(match, text, seen)
        if note != match.note:
            record(match, "note_changed", who, {"note": match.note}, {"note": note})
            match.note, match.note_key = note, name_key(note)
        return match
