"""Storing the matches of a hand-over. Each goes in whole, or not at all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from referee.league.club import players
from referee.league.club.names import name_key
from referee.league.play import damage, matches
from referee.league.play.changing import change_match
from referee.league.play.handover import finding
from referee.league.play.handover.bodies import HandedMatch
from referee.league.play.handover.merging import StoredMatch, merge
from referee.league.play.handover.naming import SameNames, with_present_names
from referee.league.play.handover.sent import Clash, Facts, SentBefore, SentMatch
from referee.league.play.handover.times import no_later_than_now, start_and_end
from referee.league.play.handover.turning import in_seats
from referee.league.play.matches import Setup
from referee.league.play.paper import PaperResult, make_paper
from referee.league.play.refusals import refusing
from referee.league.play.state import state_of
from referee.rules.actions import CorrectLine, InsertLine, PutBack, RemoveLine, RenewDeal
from referee.store.columns import is_our_id
from referee.store.database import db, writing, written
from referee.store.models import League, Match, Receipt
from referee.text.languages import _
from referee.text.refusals import Invalid, NotFound, Refusal, Unconfirmed, ask_first


@dataclass
class MergeResult:
    """What became of one match. With neither a `clash` nor a `refusal`, it was stored.

    `match` is the league's match, also after a clash. `new` is True if the league lacked it.
    `changes` counts the lines that were added, corrected, removed or put back.
    """

    match: Match | None = None
    clash: Clash | None = None
    refusal: Refusal | None = None
    new: bool = False
    changes: int = 0


class _DryRun(Exception):
    """Rolls a transaction back."""


def receive_matches(
    league: League,
    handed: Iterable[HandedMatch],
    who: str,
    same_as: Mapping[str, str],
    dry_run: bool,
) -> Iterator[MergeResult]:
    """Merges each match into the league, in a transaction of its own, and yields its result.

    A match that fails does not stop the others. `handed` is gone through several times.
    """
    league_id = league.id
    same_names = SameNames(same_as, (name for match in handed for name in match.players or ()))
    same_names.check_apart(league, (match.players or () for match in handed))
    # For each match that may be one of the league's, the id of that one.
    suspected: dict[str, str] = {}
    for match in handed:
        result = MergeResult()
        try:
            sent = match.sent()
            with suppress(_DryRun), writing(league_id) as league:
                written().warn = ask_first if match.ask else None
                same_names.add_spellings(league, sent.facts.players or ())
                _receive(league, sent, who, result, same_names, suspected)
                if dry_run:
                    result.match = None
                    raise _DryRun
        except Clash as clash:
            result = MergeResult(result.match, clash=clash)
            if result.match and clash.reason in ("double", "rematch"):
                suspected[match.id] = result.match.id
        except (Invalid, NotFound, Unconfirmed, damage.Damaged) as refusal:
            result = MergeResult(refusal=refusal)
        yield result


def _receive(
    league: League,
    sent: SentMatch,
    who: str,
    result: MergeResult,
    same_names: SameNames,
    suspected: Mapping[str, str],
) -> None:
    """Finds or starts the league's match, and merges into it. Fills in `result` on the way."""
    match = result.match = finding.match_meant(league, sent)
    if match and sent.epoch == league.epoch:
        sent = with_present_names(sent, {seat.player.id: seat.player.name for seat in match.seats})
    names, seen = sent.facts.players, sent.seen_facts
    if names is not None:
        Setup(names, bool(sent.facts.teams)).table()
    if match is None and (names is None or not sent.create):
        raise NotFound(_("The league does not have this match."), "unknown_match")
    if sent.ask_names and seen and seen.players:
        ids = dict(zip(seen.players, sent.player_ids, strict=False))
        had = (name for name in names or () if name in seen.players)
        same_names.check_known(league, {name: ids.get(name) for name in had})
    sent = replace(
        sent,
        facts=_with_player_ids(league, sent.facts),
        seen_facts=seen and _with_player_ids(league, seen),
    )
    previous = finding.match_with_id(league, sent.rematch_of) if sent.rematch_of else None
    new_ids = [] if finding.match_with_id(league, sent.id) else [sent.id]
    if match is None:
        # The server has none of what the phone once saw of this match, so there is no base.
        sent = replace(sent, seen=None, seen_facts=None, setup_version=None)
        if not sent.separate:
            sent = _as_known_match(league, sent, previous, suspected, result)
        match = result.match
    elif sent.phone and sent.setup_version is None and match.setup_version == 1:
        # The phone has never had this match's seats from the server, so its own may be turned.
        sent = in_seats(sent, finding.player_ids(match), match.table) or sent
    if match is None:
        match = result.match = _start(league, sent, names or (), who)
        result.new, new_ids = True, [] if match.id == sent.id else new_ids
        facts = replace(sent.facts, players=finding.player_ids(match))
        sent = replace(sent, facts=facts, seen_facts=Facts(dealer=match.dealer))
    # The link to the match before is left out if it would close a circle of rematches.
    may_link = previous and not (matches.rematch_of(previous) or match.rematch_of)
    if previous and may_link and (result.new or not finding.follows(previous, match.id)):
        matches.link_rematch(previous, match, who)
    finding.add_aliases(match, new_ids, sent.other_ids)
    result.changes = _merge_into(match, sent, names, who, result.new)
    if sent.totals is not None:
        _take_totals(match, sent.totals, sent.untimed, who, result.new)


def _as_known_match(
    league: League,
    sent: SentMatch,
    previous: Match | None,
    suspected: Mapping[str, str],
    result: MergeResult,
) -> SentMatch:
    """Looks for the phone's new match among the league's, and puts what it finds in `result`.

    Returns the phone's match, ready to be merged into that one. Raises `Clash` if it is not sure.
    """
    # Match 2 of this request may be the league's match 2, and the table has yet to say.
    # Then its rematch may be the league's match 3.
    maybe_previous = db.session.get(Match, suspected.get(sent.rematch_of or "", ""))
    if maybe_previous and (rematch := matches.rematch_of(maybe_previous)):
        result.match = rematch
        raise Clash("rematch")
    rematch = previous and matches.rematch_of(previous)
    # A phone knows its own matches apart.
    if rematch and not (sent.phone and finding.started_by(rematch) == sent.phone):
        result.match = rematch
        return _as_same_rematch(sent, rematch)
    if sent.phone:
        result.match = finding.double_of(league, sent, *start_and_end(league, sent), previous)
    if not result.match:
        return sent
    # A match that the league once had was told apart from the others then.
    if sent.epoch or not (same := finding.with_same_deals(sent, result.match)):
        raise Clash("double")
    return same


def _as_same_rematch(sent: SentMatch, rematch: Match) -> SentMatch:
    """Returns the phone's new match, ready to be merged into the league's rematch.

    Rule 9. Two phones each tap Rematch after the same match, and each makes up an id.
    The two are one match, unless their seats differ or they were played one after the other.
    """
    sent = finding.with_same_deals(sent, rematch) or sent
    if (sent.facts.players, bool(sent.facts.teams)) != (finding.player_ids(rematch), rematch.teams):
        raise Clash("rematch")
    # A phone that was offline for a whole match names the one before that as the previous.
    timed = sent.phone and sent.started_at
    if timed and not finding.may_overlap(rematch, *start_and_end(rematch.league, sent)):
        raise Clash("rematch")
    # The phone's own setup becomes its base, so that the first phone's dealer and rules stand.
    return replace(sent, epoch=None, seen_facts=replace(sent.facts, trump=None, abandoned=False))


def _start(league: League, sent: SentMatch, names: Sequence[str], who: str) -> Match:
    """Adds the phone's match to the league, as yet without its lines."""
    facts = sent.facts
    setup = Setup(names, bool(facts.teams), facts.rules, sent.first_dealer, bool(facts.hide_trump))
    # One that a restore lost gets its old id back, so that other phones and its address find it.
    had_id = sent.epoch and is_our_id(sent.id) and not db.session.get(Match, sent.id)
    started_at = no_later_than_now(league, sent.started_at)
    return matches.add_match(league, setup, who, started_at, sent.id if had_id else None)


def _merge_into(
    match: Match, sent: SentMatch, names: Sequence[str] | None, who: str, new: bool
) -> int:
    """Merges the phone's sheet into the match, and returns how many lines changed."""
    # The players and `teams` can each be sent without the other, so they are checked together.
    teams = match.teams if sent.facts.teams is None else sent.facts.teams
    Setup(names or match.names, teams).table()
    receipt = db.session.get(Receipt, match.id)
    if receipt:
        damage.check_columns(match.id, {"received": receipt.content})
        sent_before = SentBefore.from_dict(receipt.content)
    else:
        sent_before = SentBefore(started_by=sent.phone if new else None)
    stored = StoredMatch(
        state_of(match),
        finding.player_ids(match),
        match.hide_trump,
        match.league.epoch,
        match.setup_version,
        match.version,
        sent_before,
    )
    with refusing(match, stored.state):
        merged, actions = merge(stored, sent)
    if match.paper and merged.setup != stored.setup:
        raise Clash("closed")

    reseated = names if merged.players != stored.players else None
    change_match(match, actions, who, reseated, merged.hide_trump)
    entered = {line.id: line.at for line in sent.lines}
    inserted = {action.id for action in actions if isinstance(action, InsertLine)}
    inserted |= {action.new_id for action in actions if isinstance(action, RenewDeal)}
    for line in match.all_lines:
        if line.id in inserted:
            line.created_at = no_later_than_now(match.league, entered.get(line.id))
    if merged.sent_before.confirmed != sent_before.confirmed:
        # The new version tells the phones that have heard of it from those that have not.
        written().matches.add(match)
    if new or merged.sent_before != sent_before:
        receipt = receipt or Receipt(match_id=match.id)
        receipt.content = merged.sent_before.as_dict()
        db.session.add(receipt)
    return sum(
        isinstance(each, InsertLine | PutBack | CorrectLine | RemoveLine) for each in actions
    )


def _take_totals(match: Match, totals: Sequence[int], untimed: bool, who: str, new: bool) -> None:
    """Makes a new match a result from paper. A match that the league has must agree with it."""
    if len(totals) != len(match.sides):
        raise Invalid(_("There is no such side or seat."))
    if new:
        target = match.house_rules.target
        result = PaperResult(match.started_at, match.sides, totals, target, "", True, untimed)
        result.check()
        make_paper(match, result, who)
    elif not match.paper or list(totals) != match.totals:
        raise Clash("closed")


def _with_player_ids(league: League, facts: Facts) -> Facts:
    """Returns the facts with ids for names, so that a renamed player is still the same one.

    A name that the league does not know gets a mark, which keeps it from equalling any id.
    """
    if facts.players is None:
        return facts
    known = players.ids_of(league, facts.players)
    return replace(
        facts, players=tuple(known.get(name_key(name), f"+{name}") for name in facts.players)
    )
