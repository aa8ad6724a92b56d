"""Correcting a match as a whole: its seats, dealer and house rules, and whether it counts."""

from collections.abc import Sequence

from referee.league.club.history import Facts, record, setup_facts
from referee.league.club.names import clean_note, name_key
from referee.league.club.players import players_named
from referee.league.play.matches import Setup, changed_rules, locked_match
from referee.league.play.state import apply_to
from referee.rules.actions import (
    ChangeSetup,
    SetAbandoned,
    SetVoided,
)
from referee.store.models import Match, Seat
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
        before, hidden = setup_facts(match), match.hide_trump
        rules = changed_rules(match.house_rules, setup.rules)
        apply_to(match, ChangeSetup(table, rules, None if keep_dealer else setup.dealer))
        reseat(match, setup.players)
        match.hide_trump = setup.hide_trump
        record_setup(match, before, hidden, who)
        return match


def record_setup(match: Match, before: Facts, was_hidden: bool, who: str) -> None:
    """Notes how the setup differs from `before`. New seats or rules make a new setup version."""
    after = setup_facts(match)
    if any(before[fact] != after[fact] for fact in ("players", "teams", "rules")):
        match.setup_version += 1
    if before != after:
        record(match, "setup_changed", who, before, after)
    if was_hidden != match.hide_trump:
        record(match, "trump_hidden" if match.hide_trump else "trump_shown", who)


def set_abandoned(match: Match, abandoned: bool, who: str = "") -> Match:
    with locked_match(match) as match:
        if apply_to(match, SetAbandoned(abandoned)):
            record(match, "abandoned" if abandoned else "resumed", who)
        return match


def set_voided(match: Match, voided: bool, who: str = "") -> Match:
    """Voids a match, or brings it back. A void match keeps its sheet and counts for nothing."""
    with locked_match(match) as match:
        if apply_to(match, SetVoided(voided)):
            record(match, "voided" if voided else "unvoided", who)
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


def reseat(match: Match, names: Sequence[str]) -> None:
    """Seats these players. Correcting a match that is over brings nobody out of the archive."""
    players = players_named(match.league, names, wake=match.status == "playing")
    del match.seats[len(players) :]
    for number, player in enumerate(players):
        if number < len(match.seats):
            match.seats[number].player = player
        else:
            match.seats.append(Seat(seat=number, player=player))
