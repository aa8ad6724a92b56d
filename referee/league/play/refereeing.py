"""Following the deal in play, one play at a time."""

from referee.league.play.changing import change_match
from referee.league.play.lines import Seen, check_seen
from referee.league.play.matches import locked_match
from referee.league.play.refusals import refusing
from referee.league.play.state import state_of
from referee.rules import Play
from referee.rules.actions import (
    AddPlay,
    DealAgain,
    SetRefereeing,
    UndoPlay,
    tricks_in_play,
)
from referee.store.models import Match
from referee.text.languages import _
from referee.text.refusals import Stale


def set_refereeing(match: Match, on: bool, seen: Seen, who: str = "") -> Match:
    with locked_match(match) as match:
        check_seen(match, seen)
        change_match(match, [SetRefereeing(on)], who)
        return match


def deal_again(match: Match, on: bool, seen: Seen, who: str = "") -> Match:
    with locked_match(match) as match:
        check_seen(match, seen)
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


def _plays_so_far(match: Match, seen: Seen) -> tuple[tuple[int, Play], ...]:
    check_seen(match, seen)
    state = state_of(match)
    with refusing(match, state):
        return tricks_in_play(state).plays


def _moved_on() -> Stale:
    return Stale(_("Another phone has changed the trick meanwhile."))
