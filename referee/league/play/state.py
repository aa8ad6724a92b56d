"""Between a stored match and `rules`: loads its state, applies an action, and stores the result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from referee.league.club import limits
from referee.rules import Foul, Mismatch
from referee.rules import match as rules
from referee.rules.actions import Action, NotAllowed, NotAllowedReason, apply
from referee.rules.match import Dealt, MatchState
from referee.rules.sheet import entry_of, is_deal
from referee.store.columns import now
from referee.store.models import Line, Match
from referee.text import miscounts, verdicts
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Refusal

if TYPE_CHECKING:
    from referee.league.play.snapshots import Snapshot


def state_of(match: Match) -> MatchState:
    return MatchState(
        table=match.table,
        rules=match.house_rules,
        in_play=Dealt.from_dict(_columns(match, "dealer", "trump", "tricks")),
        all_lines=tuple(line_of(_columns(line, *_LINE_COLUMNS)) for line in match.all_lines),
        abandoned=match.abandoned,
        voided=match.voided,
        paper_totals=tuple(match.totals) if match.paper else None,
    )


def apply_to(match: Match, action: Action) -> bool:
    """Applies the action to a match whose league is locked. Returns whether anything changed."""
    before = state_of(match)
    with refusing(match, before):
        after = apply(before, action)
    store_state(match, before, after)
    return after != before


def check_line_count(count: int) -> None:
    if count > limits.LINES:
        raise Invalid(_("A match can have at most %(limit)s lines.", limit=limits.LINES), "limit")


def store_state(match: Match, before: MatchState, after: MatchState) -> None:
    """Writes what differs between the two states. Who sits in the seats is not part of either."""
    check_length(before, after)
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


def check_length(before: MatchState, after: MatchState) -> None:
    if len(after.lines) > len(before.lines):
        check_line_count(len(after.lines))


_LINE_COLUMNS = ("id", "kind", "content", "dealer", "trump", "tricks", "removed_at", "set_aside")


def line_of(columns: Mapping[str, Any]) -> rules.Line:
    """A line of the match state, from the columns of a stored one."""
    entry, set_aside = entry_of(columns["kind"], columns["content"]), columns["set_aside"]
    return rules.Line(
        id=columns["id"],
        entry=entry,
        dealt=Dealt.from_dict(columns) if is_deal(entry) else None,
        removed=columns["removed_at"] is not None,
        set_aside=Dealt.from_dict(set_aside) if set_aside else None,
    )


def columns_of(line: rules.Line) -> dict[str, Any]:
    """The columns in which a line of the match state is stored."""
    return {
        "id": line.id,
        "kind": line.entry.kind,
        "content": line.entry.as_dict(),
        **(line.dealt.as_dict() if line.dealt else dict.fromkeys(Dealt().as_dict())),
        "removed_at": now() if line.removed else None,
        "set_aside": line.set_aside and line.set_aside.as_dict(),
    }


@contextmanager
def refusing(match: "Match | Snapshot", state: MatchState) -> Iterator[None]:
    """Turns whatever `rules` raises about the match into a refusal in the user's language."""
    try:
        with miscounts.refusing_miscounts():
            yield
    except NotAllowed as error:
        raise refusal_for(error.reason) from None
    except Mismatch as mismatch:
        message = miscounts.explain_mismatch(mismatch, match.side_names)
        raise Invalid(message, mismatch.reason) from None
    except Foul as foul:
        deal = state.followed
        assert deal
        names = [state.playing(match.names)[deal.turn or 0]] * deal.table.players
        trump = None if match.hide_trump else deal.trump
        ruling = verdicts.explain(foul.verdict, names, trump, deal.rules)
        raise Invalid(str(ruling), foul.verdict.reason) from None


def refusal_for(reason: NotAllowedReason) -> Refusal:
    match reason:
        case "match_over":
            return Conflict(_("This match is over."), reason)
        case "no_such_line":
            return NotFound(_("There is no such line on this sheet."))
        case "no_such_side":
            return Invalid(_("There is no such side or seat."))
        case "wrong_penalties":
            return Invalid(
                _("Give each side a penalty from 0 to 60, and not all of them 0."), reason
            )
        case "line_does_not_fit":
            return Invalid(_("That line does not fit the seats as they are now."))
        case "sheet_does_not_fit":
            return Invalid(
                _(
                    "The scores so far do not fit this number of players or sides. "
                    "Remove them first, or start a new match."
                )
            )
        case "no_trump":
            return Invalid(_("Note the trump first."), reason)
        case "not_refereed":
            return Conflict(_("This deal is not being refereed."), reason)
        case "refereed":
            return Invalid(
                _("The plays refereed so far would not fit. Undo them, or stop refereeing, first."),
                reason,
            )


def _columns(row: Match | Line, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _set_columns(row: Match | Line, columns: Mapping[str, Any]) -> None:
    for name, value in columns.items():
        setattr(row, name, value)
