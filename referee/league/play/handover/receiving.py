"""Taking one match of a hand-over into the league: whole, or not at all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from referee.league.club import players
from referee.league.club.history import record, setup_facts
from referee.league.club.keys import Gate
from referee.league.club.names import name_key
from referee.league.play import damage, matches
from referee.league.play.facts import line_facts
from referee.league.play.handover import finding, receipts
from referee.league.play.handover.bodies import HandedMatch
from referee.league.play.handover.extending import extend
from referee.league.play.handover.merging import Held, merge
from referee.league.play.handover.naming import Naming
from referee.league.play.handover.sent import Clash, Facts, Received, SentMatch
from referee.league.play.handover.times import entered_at, span_of
from referee.league.play.lines import find_line
from referee.league.play.matches import Setup
from referee.league.play.setups import record_setup, reseat
from referee.league.play.snapshots import Snapshot
from referee.league.play.state import refusing, state_of, store_state
from referee.rules.actions import (
    Action,
    ChangeSetup,
    CorrectLine,
    InsertLine,
    NoteTrump,
    PutBack,
    RemoveLine,
    SetAbandoned,
)
from referee.store.database import writing, written
from referee.store.models import League, Match
from referee.text.languages import _
from referee.text.refusals import Invalid, NotFound, Refusal, Unconfirmed, ask_first


@dataclass
class Taken:
    """What became of one match. With neither a `clash` nor a `refusal`, it is stored.

    `changes` counts the lines that were added, corrected, removed or put back.
    """

    match: Match | Snapshot | None = None
    clash: Clash | None = None
    refusal: Refusal | None = None
    new: bool = False
    changes: int = 0


class _DryRun(Exception):
    """Rolls a transaction back."""


def receive_matches(
    league: League | Gate,
    matches: Iterable[HandedMatch],
    who: str,
    same_as: Mapping[str, str],
    dry_run: bool,
) -> Iterator[Taken]:
    """Receives each match in turn. One that fails does not stop the others.

    The matches are gone through twice.
    """
    naming = Naming(same_as, (name for match in matches for name in match.players or ()))
    for match in matches:
        try:
            sent = match.sent()
        except Invalid as refusal:
            yield Taken(refusal=refusal)
        else:
            yield take_match(league, sent, who, naming, dry_run)


def take_match(
    club: League | Gate, sent: SentMatch, who: str, naming: Naming, dry_run: bool = False
) -> Taken:
    """Merges a match into the league."""
    taken = Taken()
    try:
        if not dry_run and (extended := extend(club, sent, who)):
            return Taken(extended[0], changes=extended[1])
        with suppress(_DryRun), writing(club.id) as league:
            written().warn = ask_first if sent.ask else None
            naming.teach(league, sent.facts.players or ())
            _take(league, sent, who, taken)
            if dry_run:
                raise _DryRun
    except Clash as clash:
        return Taken(taken.match, clash=clash)
    except (Invalid, NotFound, Unconfirmed) as refusal:
        return Taken(refusal=refusal)
    except damage.WRONG_SHAPE:
        # A damaged match must not hold up the phone's others.
        if damaged := damage.behind_fault(club.id, sent.id):
            return Taken(refusal=damaged)
        raise
    return replace(taken, match=None) if dry_run else taken


def _take(league: League, sent: SentMatch, who: str, taken: Taken) -> None:
    names = sent.facts.players
    if names is not None:
        Setup(names, bool(sent.facts.teams)).table()
    sent = replace(
        sent,
        facts=_with_player_ids(league, sent.facts),
        seen_facts=sent.seen_facts and _with_player_ids(league, sent.seen_facts),
    )
    before = finding.match_called(league, sent.rematch_of) if sent.rematch_of else None
    rematch = before and matches.rematch_of(before)
    match = taken.match = finding.match_called(league, sent.id)
    unknown = [] if match else [sent.id]
    if match is None:
        if names is None or not sent.create:
            raise NotFound(_("The league does not have this match."), "unknown_match")
        # Whatever the phone once saw of it, the server has none of that.
        sent = replace(sent, seen=None, seen_facts=None, epoch=None, setup_version=None)
        if rematch and not sent.separate:
            match = taken.match = rematch
            if (sent.facts.players, bool(sent.facts.teams)) != (_seated(match), match.teams):
                raise Clash("rematch")
            # A phone that missed a whole match takes the one before it for the last.
            timed = sent.phone and sent.started_at
            if timed and not finding.may_overlap(match, *span_of(league, sent)):
                raise Clash("rematch")
            # The phone that came second did not choose the dealer, or hide the trump.
            sent = replace(sent, seen_facts=replace(sent.facts, trump=None, abandoned=False))
        else:
            match = _start(league, sent, names, before, who, taken)
            facts = replace(sent.facts, players=_seated(match))
            sent = replace(sent, facts=facts, seen_facts=Facts(dealer=match.dealer))
    unlinked = before and not (rematch or match.rematch_of)
    if before and unlinked and (taken.new or not finding.follows(before, match.id)):
        match.rematch_of = before.id
        record(before, "rematch", who)
    finding.add_aliases(match, unknown, sent.other_ids)
    taken.changes = _merge_into(match, sent, names, who, taken.new)


def _start(
    league: League,
    sent: SentMatch,
    names: Sequence[str],
    before: Match | None,
    who: str,
    taken: Taken,
) -> Match:
    started_at, ended_at = span_of(league, sent)
    if sent.phone and not sent.separate:
        taken.match = finding.double_of(league, sent, started_at, ended_at, before)
        if taken.match:
            raise Clash("double")
    setup = Setup(names, bool(sent.facts.teams), sent.facts.rules, sent.first_dealer)
    hidden = bool(sent.facts.hide_trump)
    match = matches.add_match(league, replace(setup, hide_trump=hidden), who, started_at)
    taken.match, taken.new = match, True
    return match


def _merge_into(
    match: Match, sent: SentMatch, names: Sequence[str] | None, who: str, new: bool
) -> int:
    """Stores the merge, with its history. Returns how many lines changed."""
    # Seats and teams can each be sent without the other.
    teams = match.teams if sent.facts.teams is None else sent.facts.teams
    Setup(names or match.names, teams).table()
    stored = None if new else receipts.stored_for(match.id)
    received = stored or Received(started_by=sent.phone if new else None)
    held = Held(
        state_of(match),
        _seated(match),
        match.hide_trump,
        match.league.epoch,
        match.setup_version,
        received,
    )
    with refusing(match, held.state):
        merged, actions = merge(held, sent)
    if match.paper and merged.seating != held.seating:
        raise Clash("closed")
    setup_before, trump_before = setup_facts(match), match.trump
    touched = [each for each in actions if isinstance(each, CorrectLine | RemoveLine)]
    rows = {line.id: line for line in match.all_lines}
    facts_before = {each.id: line_facts(match, rows[each.id]) for each in touched}

    store_state(match, held.state, merged.state)
    if names and merged.players != held.players:
        reseat(match, names)
    match.hide_trump = merged.hide_trump
    if not any(isinstance(each, ChangeSetup) for each in actions):
        # A dealer who has merely moved on with the deals is no change of setup.
        setup_before["dealer"] = match.dealer
    record_setup(match, setup_before, held.hide_trump, who)
    entered = entered_at(match.league, sent)
    for line in match.all_lines:
        if line.id not in rows:
            line.created_at = entered(line.id)
    changes = sum(_record(match, each, facts_before, trump_before, who) for each in actions)
    if new or merged.received != received:
        receipts.store(match.id, merged.received, first=stored is None)
    return changes


def _record(
    match: Match,
    action: Action,
    before: Mapping[str, dict[str, object]],
    trump: str | None,
    who: str,
) -> bool:
    """Puts an action in the history. Returns whether it changed a line."""
    match action:
        case InsertLine(id=line_id) | PutBack(id=line_id) | CorrectLine(id=line_id):
            name = _LINE_CHANGES[type(action)]
            was = before[line_id] if isinstance(action, CorrectLine) else None
            record(match, name, who, was, line_facts(match, find_line(match, line_id)))
        case RemoveLine(id=line_id):
            record(match, "line_removed", who, before[line_id])
        case NoteTrump():
            record(match, "trump_noted", who, {"trump": trump}, {"trump": match.trump})
        case SetAbandoned(abandoned=abandoned):
            record(match, "abandoned" if abandoned else "resumed", who)
    return isinstance(action, InsertLine | PutBack | CorrectLine | RemoveLine)


_LINE_CHANGES = {InsertLine: "line_added", PutBack: "line_put_back", CorrectLine: "line_corrected"}


def _with_player_ids(league: League, facts: Facts) -> Facts:
    """The facts with each known player's id for their name, so that old names still agree."""
    if facts.players is None:
        return facts
    known = players.ids_of(league, facts.players)
    return replace(
        facts, players=tuple(known.get(name_key(name), f"+{name}") for name in facts.players)
    )


def _seated(match: Match) -> tuple[str, ...]:
    return tuple(seat.player.id for seat in match.seats)
