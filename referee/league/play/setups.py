"""Correcting a match as a whole: its seats, dealer and house rules, and whether it counts."""

from referee.league.club.history import record
from referee.league.club.names import clean_note, name_key
from referee.league.play.changing import change_match
from referee.league.play.matches import Setup, changed_rules, locked_match
from referee.league.play.state import state_of
from referee.rules.actions import (
    ChangeSetup,
    SetAbandoned,
    SetVoided,
)
from referee.rules.match import MatchState
from referee.store.database import written
from referee.store.models import Match
from referee.text.languages import _
from referee.text.refusals import Invalid, Stale

# The house rules that turn a deal's points into penalties.
_SCORING = ("scale", "safe_points", "six_for", "free")


def change_setup(
    match: Match,
    setup: Setup,
    seen: int,
    who: str = "",
    keep_dealer: bool = False,
    ask: bool = False,
) -> Match:
    """Changes the seats, dealer and rules. Whoever is put in a seat gets its whole result.

    With `ask`, a change to anyone's score, or to whether the match is over, must be confirmed.
    """
    table = setup.table()
    with locked_match(match) as match:
        if match.paper:
            raise Invalid(_("This match was played on paper. Correct it from its own page."))
        if seen != match.setup_version:
            raise Stale(_("Another phone has changed the seats or rules. Check, and save again."))
        rules = changed_rules(match.house_rules, setup.rules)
        action = ChangeSetup(table, rules, None if keep_dealer else setup.dealer)
        before = _standing(match)
        change_match(match, [action], who, setup.players, setup.hide_trump)
        if ask and (warn := written().warn) and (said := _effect_on_scores(match, *before)):
            warn(said)
        return match


def _standing(match: Match) -> tuple[dict[str, tuple[int, bool]], MatchState]:
    """Returns each player's total and whether they are the goat, with the state."""
    state = state_of(match)
    outcome, sides = state.sheet.outcome, map(state.table.side_of, range(len(match.seats)))
    own = ((outcome.totals[side], side in outcome.goats) for side in sides)
    return dict(zip(match.names, own, strict=True)), state


def _effect_on_scores(match: Match, old: dict[str, tuple[int, bool]], before: MatchState) -> str:
    """Says who now has what total, if that or the end of the match differs from before."""
    new, after = _standing(match)
    said = []
    rescored = any(getattr(before.rules, name) != getattr(after.rules, name) for name in _SCORING)
    if rescored and any(line.entry.kind == "penalty" for line in after.lines):
        said.append(_("Deals entered as penalties alone stay as they are."))
    if before.sheet.outcome.over != after.sheet.outcome.over:
        said.append(
            _("The match is then over.") if after.sheet.outcome.over else _("The match goes on.")
        )
    if not said and all(old.get(name, (0, False)) == own for name, own in new.items()):
        return ""
    totals = zip(match.side_names, after.sheet.outcome.totals, strict=True)
    listed = ", ".join(f"{names} {total}" for names, total in totals)
    return " ".join([_("The score will be: %(totals)s.", totals=listed), *said])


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
