"""Taking one match of a hand-over into the league: whole, or not at all."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from referee.league.club import clock, players
from referee.league.club.history import record, setup_facts
from referee.league.club.names import name_key
from referee.league.play import matches
from referee.league.play.handover import finding
from referee.league.play.handover.merging import Held, merge
from referee.league.play.handover.naming import Naming
from referee.league.play.handover.sent import Clash, Facts, Received, SentMatch
from referee.league.play.lines import find_line, line_facts
from referee.league.play.matches import Setup
from referee.league.play.setups import record_setup, reseat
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
from referee.store.columns import now
from referee.store.database import db, writing
from referee.store.models import League, Match, Receipt
from referee.text.languages import _
from referee.text.refusals import Invalid, NotFound, Refusal, Unconfirmed


@dataclass
class Taken:
    """What became of one match. With neither a `clash` nor a `refusal`, it is stored.

    `changes` counts the lines that were added, corrected, removed or put back.
    """

    match: Match | None = None
    clash: Clash | None = None
    refusal: Refusal | None = None
    new: bool = False
    changes: int = 0


class _DryRun(Exception):
    """Rolls a transaction back."""


def take_match(
    league_id: str, sent: SentMatch, who: str, naming: Naming, dry_run: bool = False
) -> Taken:
    """Merges a match into the league."""
    taken = Taken()
    try:
        with suppress(_DryRun), writing(league_id) as league:
            naming.teach(league, sent.facts.players or ())
            _take(league, sent, who, taken)
            if dry_run:
                raise _DryRun
    except Clash as clash:
        return Taken(taken.match, clash=clash)
    except (Invalid, NotFound, Unconfirmed) as refusal:
        return Taken(refusal=refusal)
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
            if timed and not finding.may_overlap(match, *_span(league, sent)):
                raise Clash("rematch")
            # The phone that came second did not choose the dealer, or hide the trump.
            sent = replace(sent, seen_facts=replace(sent.facts, trump=None, abandoned=False))
        else:
            match = _start(league, sent, names, before, who, taken)
            facts = replace(sent.facts, players=_seated(match))
            sent = replace(sent, facts=facts, seen_facts=Facts(dealer=match.dealer))
    unlinked = not (rematch or match.rematch_of)
    # A new match closes no circle, so a long chain need not be walked for it.
    if before and unlinked and (taken.new or match.id not in finding.chain_of(before)):
        match.rematch_of = before.id
        record(before, "rematch", who)
    finding.add_aliases(match, sent.id, *sent.other_ids)
    taken.changes = _merge_into(match, sent, names, who, taken.new)


def _start(
    league: League,
    sent: SentMatch,
    names: Sequence[str],
    before: Match | None,
    who: str,
    taken: Taken,
) -> Match:
    started_at, ended_at = _span(league, sent)
    if sent.phone and not sent.separate:
        taken.match = finding.double_of(league, sent, started_at, ended_at, before)
        if taken.match:
            raise Clash("double")
    setup = Setup(names, bool(sent.facts.teams), sent.facts.rules, sent.first_dealer)
    hidden = bool(sent.facts.hide_trump)
    taken.match = matches.add_match(league, replace(setup, hide_trump=hidden), who, started_at)
    taken.new = True
    return taken.match


def _merge_into(
    match: Match, sent: SentMatch, names: Sequence[str] | None, who: str, new: bool
) -> int:
    """Stores the merge, with its history. Returns how many lines changed."""
    # Seats and teams can each be sent without the other.
    teams = match.teams if sent.facts.teams is None else sent.facts.teams
    Setup(names or match.names, teams).table()
    received = Received(started_by=sent.phone) if new else finding.received_of(match)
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
    entered = {line.id: line.at for line in sent.lines}
    for line in match.all_lines:
        if line.id not in rows:
            line.created_at = _past(match.league, entered.get(line.id))
    changes = sum(_record(match, each, facts_before, trump_before, who) for each in actions)
    if new or merged.received != received:
        db.session.merge(Receipt(match_id=match.id, content=merged.received.as_dict()))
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


def _span(league: League, sent: SentMatch) -> tuple[datetime, datetime | None]:
    """When the match began, and when it ended if that is known."""
    last = sent.lines[-1].at if sent.lines and sent.finished else None
    return _past(league, sent.started_at), last and _past(league, last)


def _past(league: League, moment: datetime | None) -> datetime:
    """The moment, or now if there is none or it is yet to come: a phone's clock can be wrong."""
    if moment is None or moment.year > now().year + 1:
        return now()
    return min(clock.in_utc(moment, league.zone), now())
