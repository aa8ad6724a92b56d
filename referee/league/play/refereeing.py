"""Following the deal in play, one play at a time."""

from dataclasses import replace
from functools import reduce

from referee.league.play.changing import change_match
from referee.league.play.lines import Seen, check_seen, last_seen
from referee.league.play.matches import locked_match
from referee.league.play.refusals import refusing
from referee.league.play.state import state_of
from referee.rules import Play, Suit
from referee.rules.actions import (
    Action,
    AddPlay,
    DealAgain,
    NoteTrump,
    SetRefereeing,
    UndoPlay,
    apply,
    tricks_in_play,
)
from referee.rules.refereeing import dropped_plays
from referee.store.models import Match
from referee.text import verdicts
from referee.text.languages import _
from referee.text.refusals import Conflict, Stale


def set_refereeing(
    match: Match,
    on: bool,
    seen: Seen,
    who: str = "",
    trump: Suit | None = None,
    *,
    ask: bool = False,
    agreed: int | None = None,
) -> Match:
    """Starts or stops following the deal in play, under a corrected `trump` if one is given.

    With `ask` it drops no play, unless the table has `agreed` at the match's present version.
    """
    with locked_match(match) as match:
        _check_same_deal(match, seen)
        actions: list[Action] = [NoteTrump(trump)] if trump else []
        actions.append(SetRefereeing(on))
        if ask and agreed != match.version:
            _check_nothing_dropped(match, actions)
        change_match(match, actions, who)
        return match


def deal_again(match: Match, on: bool, seen: Seen, who: str = "") -> Match:
    with locked_match(match) as match:
        _check_same_deal(match, seen)
        change_match(match, [DealAgain(on)], who)
        return match


def add_play(match: Match, number: int, seat: int, play: Play, seen: Seen, who: str = "") -> Match:
    """Stores a play once. `number` is how many plays came before it."""
    with locked_match(match) as match:
        plays = _plays_so_far(match, seen)
        if plays[number : number + 1] == ((seat, play),):
            return match
        if number != len(plays):
            raise _moved_on()
        change_match(match, [AddPlay(seat, play)], who)
        return match


def undo_play(match: Match, number: int, seen: Seen, who: str = "") -> Match:
    """Takes back play `number` if it is the last, so that a phone undoes only what it has seen."""
    with locked_match(match) as match:
        plays = _plays_so_far(match, seen)
        if number < len(plays) - 1:
            raise _moved_on()
        if number < len(plays):
            change_match(match, [UndoPlay()], who)
        return match


def _check_nothing_dropped(match: Match, actions: list[Action]) -> None:
    state = state_of(match)
    with refusing(match, state):
        before, after = state.in_play.tricks, reduce(apply, actions, state).in_play.tricks
    if before and not before.thrown_in and (dropped := dropped_plays(before, after)):
        names = state.playing(match.names)
        if before.start.table.players != len(names):
            names = verdicts.numbered_players(before.start.table.players)
        raise Conflict(verdicts.would_drop(dropped, names), "would_drop")


def _check_same_deal(match: Match, seen: Seen) -> None:
    """Like `check_seen`, but a fine that the sender has missed changes nothing in the tricks."""
    named = next((line for line in match.all_lines if line.id == seen.after), None)
    position = named.position if named else -1
    deals = [line for line in match.all_lines if line.is_deal]
    before = [deal for deal in deals if deal.position <= position]
    added = any(deal.position > position and not deal.removed_at for deal in deals)
    undone = named and named.removed_at and before and before[-1].removed_at
    if (named or not seen.after) and not (added or undone):
        seen = replace(seen, after=last_seen(match).after)
    check_seen(match, seen)


def _plays_so_far(match: Match, seen: Seen) -> tuple[tuple[int, Play], ...]:
    _check_same_deal(match, seen)
    state = state_of(match)
    with refusing(match, state):
        return tricks_in_play(state).plays


def _moved_on() -> Stale:
    return Stale(_("Another phone has changed the trick meanwhile."))
