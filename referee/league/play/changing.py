"""The one way in which a match's sheet or setup changes: load, apply, store, and record."""

from collections.abc import Mapping, Sequence

from referee.league.club.history import Facts, record, setup_facts
from referee.league.club.names import name_key
from referee.league.club.players import players_named
from referee.league.play.refusals import refusing
from referee.league.play.state import state_of, store_state
from referee.rules import Substitute
from referee.rules.actions import (
    Action,
    AddLine,
    AddPlay,
    ChangeSetup,
    CorrectLine,
    DealAgain,
    ForgetPlays,
    InsertLine,
    NoteTrump,
    PutBack,
    RemoveLine,
    SetAbandoned,
    SetRefereeing,
    SetVoided,
    UndoPlay,
    apply,
    check_ending,
    tricks_in_play,
)
from referee.rules.match import MatchState
from referee.store.models import Line, Match, Seat


def change_match(
    match: Match,
    actions: Sequence[Action],
    who: str,
    players: Sequence[str] | None = None,
    hide_trump: bool | None = None,
) -> None:
    """Applies the actions to a match whose league is locked, and puts them in its history.

    `players` and `hide_trump` are no part of the rules' state, so they come beside the actions.
    """
    before = after = state_of(match)
    tricks = before.in_play.tricks
    if players and tricks and tricks.plays and _people_move(match.names, players):
        # Plays are noted by seat, and would go to the wrong people. The history still has them.
        actions = [*actions, ForgetPlays()]
    effective = []
    with refusing(match, before):
        for action in actions:
            previous, after = after, apply(after, action)
            if after != previous:
                effective.append(action)
        check_ending(before, after)

    old_setup, was_hidden = setup_facts(match), match.hide_trump
    old_lines = {
        action.id: line_facts(match, action.id)
        for action in effective
        if isinstance(action, CorrectLine | RemoveLine)
    }
    store_state(match, before, after)
    if players is not None:
        reseat(match, players)
    if hide_trump is not None:
        match.hide_trump = hide_trump

    if not any(isinstance(action, ChangeSetup) for action in actions):
        # A dealer who has only moved on with the deals is no change of setup.
        old_setup["dealer"] = match.dealer
    _record_setup(match, old_setup, was_hidden, who)
    reseated = players is not None and old_setup["players"] != match.names
    for action in effective:
        if not (reseated and _only_follows_players(action, before, after)):
            _record_action(match, action, before, old_lines, who)


def _people_move(old: Sequence[str], new: Sequence[str]) -> bool:
    seats = {name_key(name): seat for seat, name in enumerate(old)}
    return any(seats.get(name_key(name), seat) != seat for seat, name in enumerate(new))


def reseat(match: Match, names: Sequence[str]) -> None:
    """Seats these players. Correcting a match that is over brings nobody out of the archive."""
    players = players_named(match.league, names, wake=match.status == "playing")
    del match.seats[len(players) :]
    for number, player in enumerate(players):
        if number < len(match.seats):
            match.seats[number].player = player
        else:
            match.seats.append(Seat(seat=number, player=player))


def deal_number(match: Match, line: Line) -> int:
    return 1 + sum(other.is_deal and other.position < line.position for other in match.lines)


def line_facts(match: Match, line_id: str) -> Facts:
    """Returns a line as the history keeps it: with its number, and the names as they are now."""
    line = next(line for line in match.all_lines if line.id == line_id)
    facts = {"id": line.id, "kind": line.kind, "trump": line.trump, **line.content}
    facts |= {"seats": match.names, "sides": match.side_names}
    return facts | {"number": deal_number(match, line)} if line.is_deal else facts


def _only_follows_players(action: Action, before: MatchState, after: MatchState) -> bool:
    """True for a correction that leaves a line's figures as they were, but for their order."""
    if not isinstance(action, CorrectLine):
        return False
    old, new = (
        [
            (
                sorted(zip(scored.points, scored.penalties, strict=True)),
                line.dealt and line.dealt.trump,
                isinstance(line.entry, Substitute) and line.entry.name,
            )
            for line, scored in zip(state.lines, state.sheet.lines, strict=True)
            if line.id == action.id
        ]
        for state in (before, after)
    )
    return old == new


def _record_setup(match: Match, before: Facts, was_hidden: bool, who: str) -> None:
    """Records how the setup differs from `before`. New seats or rules make a new setup version."""
    after = setup_facts(match)
    if any(before[fact] != after[fact] for fact in ("players", "teams", "rules")):
        match.setup_version += 1
    if before != after:
        record(match, "setup_changed", who, before, after)
    if was_hidden != match.hide_trump:
        record(match, "trump_hidden" if match.hide_trump else "trump_shown", who)


def _record_action(
    match: Match, action: Action, before: MatchState, old_lines: Mapping[str, Facts], who: str
) -> None:
    in_play = before.in_play.as_dict()
    match action:
        case AddLine(id=line_id) | InsertLine(id=line_id):
            record(match, "line_added", who, after=line_facts(match, line_id))
        case CorrectLine(id=line_id):
            record(match, "line_corrected", who, old_lines[line_id], line_facts(match, line_id))
        case RemoveLine(id=line_id):
            record(match, "line_removed", who, before=old_lines[line_id])
        case PutBack(id=line_id):
            record(match, "line_put_back", who, after=line_facts(match, line_id))
        case NoteTrump():
            record(match, "trump_noted", who, {"trump": in_play["trump"]}, {"trump": match.trump})
        case SetAbandoned(abandoned=abandoned):
            record(match, "abandoned" if abandoned else "resumed", who)
        case SetVoided(voided=voided):
            record(match, "voided" if voided else "unvoided", who)
        case SetRefereeing(on=True):
            # Starting again drops the plays that are no longer legal, so the history keeps them.
            plays = in_play["tricks"] and {"plays": in_play["tricks"]["plays"]}
            record(match, "refereeing_started", who, before=plays)
        case SetRefereeing():
            record(match, "refereeing_stopped", who)
        case DealAgain(on=on):
            record(match, "dealt_again" if on else "redeal_undone", who)
        case AddPlay(seat=seat, play=play):
            record(match, "played", who, after={"play": {"seat": seat, **play.as_dict()}})
        case UndoPlay():
            seat, play = tricks_in_play(before).plays[-1]
            record(match, "play_undone", who, before={"play": {"seat": seat, **play.as_dict()}})
