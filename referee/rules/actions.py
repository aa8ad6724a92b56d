"""What can happen in a match. Nothing else decides its dealer, trump, tricks or lines."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from referee.rules.counting import Deal, check_left_over, count
from referee.rules.following import FollowedDeal
from referee.rules.house import HouseRules
from referee.rules.match import Dealt, Line, MatchState, Seating
from referee.rules.pack import Suit
from referee.rules.reconciling import reconcile
from referee.rules.refereeing import Tricks, dropped_plays, restart
from referee.rules.sheet import Entry, fits, is_deal, score_sheet
from referee.rules.table import Table
from referee.rules.trick import Play

NotAllowedReason = Literal[
    "match_over",
    "no_such_line",
    "no_such_side",
    "wrong_penalties",
    "line_does_not_fit",
    "sheet_does_not_fit",
    "no_trump",
    "no_deal",
    "not_refereed",
]


class NotAllowed(ValueError):
    """An action that the match, as it stands, cannot take."""

    def __init__(self, reason: NotAllowedReason) -> None:
        super().__init__(reason)
        self.reason = reason


class Action(Protocol):
    def next_state(self, state: MatchState) -> MatchState: ...


def apply(state: MatchState, action: Action) -> MatchState:
    """The state after the action. Raises `NotAllowed`, `Miscount`, `Mismatch` or `Foul`."""
    state = action.next_state(state)
    # A correction can finish a match that had been given up.
    finished = state.abandoned and state.sheet.outcome.over
    return replace(state, abandoned=False) if finished else state


def check_ending(before: MatchState, after: MatchState) -> None:
    """Raises `NotAllowed` if a change leaves a match ended as it stood with nothing scored.

    It is no part of `apply`, since a change of several actions may pass through such a state.
    """

    def ended_unplayed(state: MatchState) -> bool:
        return {line.entry.kind for line in state.lines} - {"substitute"} == {"end"}

    if ended_unplayed(after) and not ended_unplayed(before):
        raise NotAllowed("no_deal")


@dataclass(frozen=True, slots=True)
class NoteTrump:
    trump: Suit | None

    def next_state(self, state: MatchState) -> MatchState:
        _check_playing(state)
        return _change_deal(state, replace(state.in_play, trump=self.trump))


@dataclass(frozen=True, slots=True)
class AddLine:
    """Writes a line. A deal takes the trump in play unless given one, and the dealer moves on."""

    id: str
    entry: Entry
    trump: Suit | None = None

    def next_state(self, state: MatchState) -> MatchState:
        check_entry(self.entry, state.table)
        _check_playing(state)
        return InsertLine(self.id, self.entry, self.trump).next_state(state)


@dataclass(frozen=True, slots=True)
class InsertLine:
    """Writes a line that was entered elsewhere, even past the end of the match.

    It goes `before` the line named, or else last. A deal that no other follows is the one in play.
    A removed line with the same id gives way to it.
    """

    id: str
    entry: Entry
    trump: Suit | None = None
    dealer: int | None = None
    before: str | None = None

    def next_state(self, state: MatchState) -> MatchState:
        entry, in_play = self.entry, state.in_play
        lines = tuple(line for line in state.all_lines if line.id != self.id or not line.removed)
        check_entry(entry, state.table)
        at = lines.index(_find_line(state, self.before)) if self.before else len(lines)
        following = next(
            (line.dealt for line in lines[at:] if line.dealt and not line.removed), None
        )
        dealer = (following or in_play).dealer if self.dealer is None else self.dealer
        dealt = Dealt(dealer % state.table.players, self.trump) if is_deal(entry) else None
        if dealt and not following:
            if isinstance(entry, Deal) and (followed := state.followed) and followed.over:
                entry = reconcile(entry, followed)
            trump, tricks = self.trump or in_play.trump, in_play.tricks
            # Plays that were given up under another trump are of a misdeal.
            if tricks and tricks.stopped and (tricks.thrown_in or tricks.start.trump != trump):
                tricks = None
            dealt = Dealt(dealt.dealer, trump, tricks)
            in_play = Dealt(_next_dealer(state, entry, dealt))
        lines = (*lines[:at], Line(self.id, entry, dealt), *lines[at:])
        return replace(state, all_lines=lines, in_play=in_play)


@dataclass(frozen=True, slots=True)
class CorrectLine:
    """Rewrites a deal as a deal, or a fine as a fine. It is not held to any tricks.

    The deal in play keeps to the last deal's result, unless the table has named its dealer.
    """

    id: str
    entry: Entry
    trump: Suit | None = None
    dealer: int | None = None

    def next_state(self, state: MatchState) -> MatchState:
        line = _find_line(state, self.id)
        if line.removed or is_deal(line.entry) != is_deal(self.entry):
            raise NotAllowed("no_such_line")
        if self.entry != line.entry:
            check_entry(self.entry, state.table)
        if not line.dealt:
            return _with_line(state, replace(line, entry=self.entry))
        dealer = line.dealt.dealer if self.dealer is None else self.dealer % state.table.players
        dealt = replace(line.dealt, trump=self.trump, dealer=dealer)
        state = _with_line(state, replace(line, entry=self.entry, dealt=dealt))
        was, now = (_next_dealer(state, entry, line.dealt) for entry in (line.entry, self.entry))
        begun = state.in_play.tricks and state.in_play.tricks.plays
        if was == now or begun or state.in_play.dealer != was or not _is_last_deal(state, line):
            return state
        return _change_deal(state, replace(state.in_play, dealer=now))


@dataclass(frozen=True, slots=True)
class NoteSeating:
    """Says who played a deal, for when the present seats no longer show that."""

    id: str
    seating: Seating

    def next_state(self, state: MatchState) -> MatchState:
        return _with_line(state, replace(_find_line(state, self.id), seating=self.seating))


@dataclass(frozen=True, slots=True)
class RenewDeal:
    """Gives a deal that was undone and entered again its new id. The old id stays, as undone.

    Unlike a removal and an insertion, it leaves the deal's tricks and the deal in play alone.
    Only the server's merge needs it, so static/rules/ has no twin of it.
    """

    id: str
    new_id: str

    def next_state(self, state: MatchState) -> MatchState:
        line, lines = _find_line(state, self.id), state.all_lines
        assert line.dealt
        after = Dealt(_next_dealer(state, line.entry, line.dealt))
        undone = Line(line.id, line.entry, replace(line.dealt, tricks=None), True, after)
        at, renewed = lines.index(line), replace(line, id=self.new_id)
        return replace(state, all_lines=(*lines[:at], undone, renewed, *lines[at + 1 :]))


@dataclass(frozen=True, slots=True)
class RemoveLine:
    """Takes a line off the sheet. Without its last deal, the match is back at that deal.

    Unless this is an `undo`, a trump noted since stays, as long as no card has been played to it.
    """

    id: str
    undo: bool = False

    def next_state(self, state: MatchState) -> MatchState:
        line, interrupted = _find_line(state, self.id), state.in_play
        if line.removed:
            return state
        if not line.dealt or not _is_last_deal(state, line):
            return _with_line(state, replace(line, removed=True))
        begun = interrupted.tricks and interrupted.tricks.plays
        if interrupted.trump and not (self.undo or begun):
            dealt = replace(interrupted, dealer=line.dealt.dealer)
        else:
            # Plays are noted by seat, so they do not fit once people have moved.
            dealt = replace(line.dealt, tricks=None) if line.seating else line.dealt
        removed = replace(line, removed=True, set_aside=interrupted)
        return _change_deal(_with_line(state, removed), dealt)


@dataclass(frozen=True, slots=True)
class PutBack:
    """Returns a removed line to its place, and the match to the deal that it had reached.

    A different trump noted meanwhile stays.
    """

    id: str

    def next_state(self, state: MatchState) -> MatchState:
        removed = _find_line(state, self.id)
        if not removed.removed:
            return state
        if not fits(removed.entry, state.table):
            raise NotAllowed("line_does_not_fit")
        undone_trumps = {line.dealt.trump for line in _undone_deals(state) if line.dealt}
        line = replace(removed, removed=False, set_aside=None)
        state = _with_line(state, line)
        if not line.dealt or not _is_last_deal(state, line):
            return state
        reached = removed.set_aside or Dealt(_next_dealer(state, line.entry, line.dealt))
        if state.in_play.trump in (None, *undone_trumps):
            return _change_deal(state, reached)
        return _change_deal(state, replace(state.in_play, dealer=reached.dealer))


@dataclass(frozen=True, slots=True)
class ChangeSetup:
    """Changes the table or the house rules, and the dealer if one is named."""

    table: Table
    rules: HouseRules
    dealer: int | None = None

    def next_state(self, state: MatchState) -> MatchState:
        same_sides = self.table.sides == state.table.sides
        for line in state.lines:
            # Among other sides, a fine would fall on somebody else.
            if not fits(line.entry, self.table) or (line.entry.kind == "fine" and not same_sides):
                raise NotAllowed("sheet_does_not_fit")
        dealer = state.in_play.dealer if self.dealer is None else self.dealer
        changed = replace(state, table=self.table, rules=self.rules)
        return _change_deal(changed, replace(state.in_play, dealer=dealer))


@dataclass(frozen=True, slots=True)
class SetAbandoned:
    abandoned: bool

    def next_state(self, state: MatchState) -> MatchState:
        if self.abandoned != state.abandoned and state.status not in ("playing", "abandoned"):
            raise NotAllowed("match_over")
        return replace(state, abandoned=self.abandoned)


@dataclass(frozen=True, slots=True)
class SetVoided:
    voided: bool

    def next_state(self, state: MatchState) -> MatchState:
        return replace(state, voided=self.voided)


@dataclass(frozen=True, slots=True)
class SetRefereeing:
    """Starts or stops following the deal in play. It starts again from the last legal play."""

    on: bool

    def next_state(self, state: MatchState) -> MatchState:
        _check_playing(state)
        tricks = state.in_play.tricks
        if self.on:
            tricks = _judge_again(state, state.in_play)
            if tricks is None:
                raise NotAllowed("no_trump")
        elif tricks:
            tricks = _stopped(tricks)
        return _with_tricks(state, tricks)


@dataclass(frozen=True, slots=True)
class ForgetPlays:
    """Drops the plays of the deal in play. Only the server has any, so this has no twin either."""

    def next_state(self, state: MatchState) -> MatchState:
        return _with_tricks(state, None)


@dataclass(frozen=True, slots=True)
class AddPlay:
    seat: int
    play: Play

    def next_state(self, state: MatchState) -> MatchState:
        tricks = tricks_in_play(state)
        tricks = replace(tricks, plays=(*tricks.plays, (self.seat, self.play)))
        tricks.replay()
        return _with_tricks(state, tricks)


@dataclass(frozen=True, slots=True)
class UndoPlay:
    def next_state(self, state: MatchState) -> MatchState:
        tricks = tricks_in_play(state)
        return _with_tricks(state, replace(tricks, plays=tricks.plays[:-1]))


@dataclass(frozen=True, slots=True)
class DealAgain:
    """Throws in a refereed deal with its trump, or without `on` takes that back."""

    on: bool = True

    def next_state(self, state: MatchState) -> MatchState:
        _check_playing(state)
        tricks = state.in_play.tricks
        if self.on == bool(tricks and tricks.thrown_in):
            return state
        if tricks is None:
            raise NotAllowed("not_refereed")
        tricks = replace(tricks, stopped=self.on, thrown_in=self.on)
        trump = None if self.on else tricks.start.trump
        return _change_deal(state, Dealt(state.in_play.dealer, trump, tricks))


def tricks_in_play(state: MatchState) -> Tricks:
    """The plays of the deal being refereed. Raises `NotAllowed` if none is."""
    _check_playing(state)
    if not state.in_play.tricks or not state.followed:
        raise NotAllowed("not_refereed")
    return state.in_play.tricks


def _check_playing(state: MatchState) -> None:
    if state.status != "playing":
        raise NotAllowed("match_over")


def check_entry(entry: Entry, table: Table) -> None:
    """Raises `Miscount` or `NotAllowed` unless the entry can be written at this table."""
    if isinstance(entry, Deal):
        count(entry, table)
        check_left_over(entry, table)
    elif not fits(entry, table):
        raise NotAllowed("wrong_penalties" if is_deal(entry) else "no_such_side")


def _find_line(state: MatchState, line_id: str) -> Line:
    for line in state.all_lines:
        if line.id == line_id:
            return line
    raise NotAllowed("no_such_line")


def _is_last_deal(state: MatchState, line: Line) -> bool:
    return line.id == [other.id for other in state.lines if other.dealt][-1]


def _undone_deals(state: MatchState) -> list[Line]:
    """The removed deals that no deal on the sheet follows."""
    undone: list[Line] = []
    for line in state.all_lines:
        if line.dealt:
            undone = [*undone, line] if line.removed else []
    return undone


def _next_dealer(state: MatchState, entry: Entry, dealt: Dealt) -> int:
    table = state.table
    seats = [table.left_of(dealt.dealer, step + 1) for step in range(table.players)]
    if state.rules.next_dealer == "clockwise":
        return seats[0]
    paid = score_sheet([entry], table, state.rules).lines[0].penalties
    return min(seats, key=lambda seat: paid[table.side_of(seat)])


def _with_line(state: MatchState, line: Line) -> MatchState:
    lines = tuple(line if other.id == line.id else other for other in state.all_lines)
    return replace(state, all_lines=lines)


def _with_tricks(state: MatchState, tricks: Tricks | None) -> MatchState:
    return replace(state, in_play=replace(state.in_play, tricks=tricks))


def _judge_again(state: MatchState, dealt: Dealt) -> Tricks | None:
    """The deal's plays that are legal under the match's table and rules. None without a trump."""
    if dealt.trump is None:
        return None
    start = FollowedDeal(state.table, dealt.trump, state.first_leader(dealt.dealer), state.rules)
    tricks = dealt.tricks
    return restart(tricks, start) if tricks and not tricks.thrown_in else Tricks(start)


def _stopped(tricks: Tricks) -> Tricks | None:
    return replace(tricks, stopped=True) if tricks.plays or tricks.earlier else None


def _change_deal(state: MatchState, dealt: Dealt) -> MatchState:
    """Puts a deal in play. If that would drop plays, refereeing stops and keeps them all.

    It never refuses, because the phone that made the change does not have the plays to check.
    """
    dealt = replace(dealt, dealer=dealt.dealer % state.table.players)
    if (tricks := dealt.tricks) and not tricks.stopped:
        judged = _judge_again(state, dealt)
        goes_on = judged and not dropped_plays(tricks, judged)
        dealt = replace(dealt, tricks=judged if goes_on else _stopped(tricks))
    return replace(state, in_play=dealt)
