"""What every line on the sheet goes through: being added once, corrected, removed, put back."""

from dataclasses import dataclass

from referee.league.club.names import name_key
from referee.league.play.changing import change_match
from referee.league.play.matches import fingerprint, locked_match
from referee.league.play.refusals import refusal_for
from referee.league.play.state import state_of
from referee.rules import Deal, Substitute, count
from referee.rules.actions import (
    AddLine,
    CorrectLine,
    PutBack,
    RemoveLine,
)
from referee.store.models import Line, Match
from referee.text import miscounts
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Stale


@dataclass(frozen=True)
class Seen:
    """The match as the sender last saw it: its last line, and which seats and rules."""

    after: str | None = None
    setup_version: int | None = None


def last_seen(match: Match) -> Seen:
    lines = match.lines
    return Seen(lines[-1].id if lines else None, match.setup_version)


def check_seen(match: Match, seen: Seen) -> None:
    """Refuses what was entered for a moment in the match that has passed."""
    if seen.setup_version not in (None, match.setup_version):
        raise Stale(_("The seats or house rules have changed meanwhile."))
    if seen.after != last_seen(match).after:
        raise Stale(_("Another phone has changed the sheet meanwhile."))
    if match.status != "playing":
        raise refusal_for("match_over")


def already_added(match: Match, line_id: str, request_hash: str) -> bool:
    line = next((line for line in match.all_lines if line.id == line_id), None)
    if line and line.request_hash != request_hash:
        raise Conflict(_("A different line was already saved under this id."))
    return line is not None


def record_line(
    match: Match, action: AddLine, seen: Seen, who: str = "", asked: str | None = None
) -> tuple[Match, bool]:
    """Stores a line once. Returns the match, and whether this call stored it.

    `asked` is the fingerprint by which a repeat of the request is known.
    """
    asked = asked or fingerprint([action.entry.kind, action.entry.as_dict(), action.trump])
    with locked_match(match) as match:
        if already_added(match, action.id, asked):
            return match, False
        # Piles meant for other seats are stale rather than wrong.
        if isinstance(action.entry, Deal) and seen.setup_version in (None, match.setup_version):
            with miscounts.refusing_miscounts():
                count(action.entry, match.table)
        check_seen(match, seen)
        if isinstance(action.entry, Substitute):
            _check_substitute(match, action.entry)
        change_match(match, [action], who)
        find_line(match, action.id).request_hash = asked
        return match, True


def _check_substitute(match: Match, substitute: Substitute) -> None:
    others = state_of(match).playing(match.names)
    if substitute.seat not in range(len(others)):
        raise Invalid(_("There is no such seat."))
    del others[substitute.seat]
    if name_key(substitute.name) in map(name_key, others):
        raise Invalid(_("%(name)s is seated twice.", name=substitute.name))


def find_line(match: Match, line_id: str, kind: str | None = None) -> Line:
    for line in match.all_lines:
        if line.id == line_id and kind in (None, line.kind):
            return line
    raise refusal_for("no_such_line")


def deal_after(match: Match, seen: Seen) -> Line | None:
    """The deal that someone else saved where the sender meant theirs to go."""
    ids = [None, *(line.id for line in match.lines)]
    if seen.after not in ids or seen.setup_version not in (None, match.setup_version):
        return None
    return next((line for line in match.lines[ids.index(seen.after) :] if line.is_deal), None)


def correct_line(match: Match, action: CorrectLine, revision: int, who: str) -> None:
    """Corrects a line that is still at `revision`. One that is already as asked needs nothing."""
    line = find_line(match, action.id)
    if line.removed_at is None and (action.entry, action.trump) == (line.entry, line.trump):
        return
    _check_revision(line, revision)
    change_match(match, [action], who)


def remove_line(
    match: Match, line_id: str, revision: int, who: str = "", undo: bool = False
) -> Match:
    """Takes a line off the sheet. An `undo` is refused for any line but the last."""
    with locked_match(match) as match:
        line = find_line(match, line_id)
        if line.removed_at:
            return match
        _check_revision(line, revision)
        if undo and line is not match.lines[-1]:
            raise Stale(_("Another phone has changed the sheet meanwhile."))
        change_match(match, [RemoveLine(line_id, undo)], who)
        return match


def put_back_line(match: Match, line_id: str, who: str = "") -> Match:
    with locked_match(match) as match:
        change_match(match, [PutBack(line_id)], who)
        return match


def _check_revision(line: Line, revision: int) -> None:
    if line.removed_at or revision != line.revision:
        raise Stale(_("Another phone has changed this line meanwhile."))
