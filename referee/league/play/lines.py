"""What every line on the sheet goes through: being added once, corrected, removed, put back."""

from dataclasses import dataclass
from typing import Any

from referee.league.club import limits
from referee.league.club.history import line_facts, record
from referee.league.play.matches import changing
from referee.league.play.setups import fits
from referee.league.play.trick_records import keep_up
from referee.league.ranking.results import settle
from referee.rules import Deal
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import Line, Match
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Stale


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
    check_playing(match)


def check_playing(match: Match) -> None:
    if match.status != "playing":
        raise Conflict(_("This match is over."), "match_over")


def already_added(match: Match, line_id: str, request_hash: str) -> bool:
    line = next((line for line in match.all_lines if line.id == line_id), None)
    if line and line.request_hash != request_hash:
        raise Conflict(_("A different line was already saved under this id."))
    return line is not None


def add_line(match: Match, line: Line, who: str) -> None:
    _check_room(match)
    line.position = len(match.all_lines)
    match.all_lines.append(line)
    db.session.add(line)
    settle(match)
    record(match, "line_added", who, after=line_facts(line))


def find_line(match: Match, line_id: str, kind: str | None = None) -> Line:
    for line in match.all_lines:
        if line.id == line_id and kind in (None, line.kind):
            return line
    raise NotFound(_("There is no such line on this sheet."))


def deal_number(match: Match, line: Line) -> int:
    return 1 + sum(other.kind == "deal" and other.position < line.position for other in match.lines)


def deal_after(match: Match, seen: Seen) -> Deal | None:
    """The deal that someone else saved where the sender meant theirs to go."""
    ids = [None, *(line.id for line in match.lines)]
    if seen.after not in ids or seen.setup_version not in (None, match.setup_version):
        return None
    entries = (line.entry for line in match.lines[ids.index(seen.after) :])
    return next((entry for entry in entries if isinstance(entry, Deal)), None)


def rewrite_line(
    match: Match, line: Line, revision: int, content: dict[str, Any], trump: str | None, who: str
) -> None:
    if line.removed_at is None and (content, trump) == (line.content, line.trump):
        return
    if line.removed_at or revision != line.revision:
        raise _line_changed()
    before = line_facts(line)
    line.content, line.trump = content, trump
    line.revision += 1
    settle(match)
    record(match, "line_corrected", who, before, line_facts(line))


def remove_line(
    match: Match, line_id: str, revision: int, who: str = "", undo: bool = False
) -> Match:
    """Without its last deal, the match is back at that deal, with its dealer and trump.

    An `undo` takes back the last line only. Otherwise a trump noted for the next deal is kept.
    """
    with changing(match) as match:
        line = find_line(match, line_id)
        if line.removed_at:
            return match
        if revision != line.revision:
            raise _line_changed()
        if undo and line is not match.lines[-1]:
            raise Stale(_("Another phone has changed the sheet meanwhile."))
        if _is_last_deal(match, line) and not (match.tricks and match.tricks["plays"]):
            match.dealer = (line.dealer or 0) % len(match.seats)
            if undo or match.trump is None:
                match.trump, match.tricks = line.trump, line.tricks
            else:
                keep_up(match)
        line.removed_at = now()
        line.revision += 1
        settle(match)
        record(match, "line_removed", who, before=line_facts(line))
        return match


def put_back_line(match: Match, line_id: str, who: str = "") -> Match:
    with changing(match) as match:
        line = find_line(match, line_id)
        if line.removed_at is None:
            return match
        _check_room(match)
        if not fits(line.entry, match.table):
            raise Invalid(_("That line does not fit the seats as they are now."))
        line.removed_at = None
        line.revision += 1
        if _is_last_deal(match, line) and match.dealer == line.dealer:
            match.dealer = match.table.left_of(match.dealer)
            if (match.trump, match.tricks) == (line.trump, line.tricks):
                match.trump = match.tricks = None
        settle(match)
        record(match, "line_put_back", who, after=line_facts(line))
        return match


def _is_last_deal(match: Match, line: Line) -> bool:
    return line is next((other for other in reversed(match.lines) if other.kind == "deal"), None)


def _check_room(match: Match) -> None:
    if len(match.lines) >= limits.LINES:
        raise Invalid(_("A match can have at most %(limit)s lines.", limit=limits.LINES), "limit")


def _line_changed() -> Stale:
    return Stale(_("Another phone has changed this line meanwhile."))
