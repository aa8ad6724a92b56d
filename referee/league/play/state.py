"""Between a stored match and `rules`: loads its state, and stores a new one."""

from collections.abc import Mapping
from typing import Any

from referee.league.club import limits
from referee.league.play.damage import check_match
from referee.rules import match as rules
from referee.rules.match import Dealt, MatchState, Seating
from referee.rules.sheet import entry_of, is_deal
from referee.store.columns import now
from referee.store.models import Line, Match
from referee.text.languages import _
from referee.text.refusals import Invalid


def state_of(match: Match) -> MatchState:
    """Reads the stored match. Raises `Damaged` if that cannot be done."""
    # Only a paper match's totals are read. The others' are derived again after each write.
    check_match(match, totals=match.paper)
    return MatchState(
        table=match.table,
        rules=match.house_rules,
        in_play=Dealt.from_dict(_columns(match, "dealer", "trump", "tricks")),
        all_lines=tuple(line_of(_columns(line, *_LINE_COLUMNS)) for line in match.all_lines),
        abandoned=match.abandoned,
        voided=match.voided,
        paper_totals=tuple(match.totals) if match.paper else None,
    )


def check_line_count(count: int) -> None:
    if count > limits.LINES:
        raise Invalid(_("A match can have at most %(limit)s lines.", limit=limits.LINES), "limit")


def store_state(match: Match, before: MatchState, after: MatchState) -> None:
    """Writes what differs between the two states. Who sits in the seats is not part of either."""
    if len(after.lines) > len(before.lines):
        check_line_count(len(after.lines))
    match.teams, match.abandoned, match.voided = after.table.teams, after.abandoned, after.voided
    if after.rules != before.rules:
        match.rules = after.rules.as_dict()
    if after.in_play != before.in_play:
        _set_columns(match, after.in_play.as_dict())
    was = {line.id: line for line in before.all_lines}
    rows = {row.id: row for row in match.all_lines}
    for position, line in enumerate(after.all_lines):
        row = rows.get(line.id)
        if row is None:
            row = Line(request_hash="", revision=0)
            match.all_lines.insert(position, row)
        row.position = position
        if line != was.get(line.id):
            _set_columns(row, columns_of(line))
            row.revision += 1
    match.all_lines.sort(key=lambda row: row.position)


_LINE_COLUMNS = ("id", "kind", "content", "dealer", "trump", "tricks", "removed_at", "set_aside")


def line_of(columns: Mapping[str, Any]) -> rules.Line:
    """A line of the match state, from the columns of a stored one."""
    entry, set_aside = entry_of(columns["kind"], columns["content"]), columns["set_aside"]
    seating = columns["content"].get("seating")
    return rules.Line(
        id=columns["id"],
        entry=entry,
        dealt=Dealt.from_dict(columns) if is_deal(entry) else None,
        removed=columns["removed_at"] is not None,
        set_aside=Dealt.from_dict(set_aside) if set_aside else None,
        seating=Seating.from_dict(seating) if seating else None,
    )


def columns_of(line: rules.Line) -> dict[str, Any]:
    """The columns in which a line of the match state is stored."""
    seating = {"seating": line.seating.as_dict()} if line.seating else {}
    return {
        "id": line.id,
        "kind": line.entry.kind,
        "content": line.entry.as_dict() | seating,
        **(line.dealt.as_dict() if line.dealt else dict.fromkeys(Dealt().as_dict())),
        "removed_at": now() if line.removed else None,
        "set_aside": line.set_aside and line.set_aside.as_dict(),
    }


def _columns(row: Match | Line, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _set_columns(row: Match | Line, columns: Mapping[str, Any]) -> None:
    for name, value in columns.items():
        setattr(row, name, value)
