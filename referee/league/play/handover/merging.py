"""The merge of a whole match: its setup, its lines and the deal in play. It stores nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from referee.league.play.handover.entered import Entered
from referee.league.play.handover.merging_lines import LineMerge, last_deal
from referee.league.play.handover.rewriting import line_actions
from referee.league.play.handover.sent import (
    Clash,
    ClashReason,
    Facts,
    SentBefore,
    SentMatch,
)
from referee.rules import HouseRules, Table
from referee.rules.actions import (
    Action,
    ChangeSetup,
    NoteTrump,
    RenewDeal,
    SetAbandoned,
    SetVoided,
    apply,
    check_entry,
)
from referee.rules.match import MatchState

Value = TypeVar("Value")


class Setup(NamedTuple):
    players: tuple[str, ...]
    teams: bool
    rules: HouseRules


@dataclass(frozen=True)
class StoredMatch:
    """A match as the server has it. Its `players` are ids, and so are those of a `SentMatch`."""

    state: MatchState
    players: tuple[str, ...]
    hide_trump: bool = False
    epoch: str = ""
    setup_version: int = 1
    version: int = 1
    sent_before: SentBefore = SentBefore()  # noqa: RUF009 - it is frozen

    @property
    def setup(self) -> Setup:
        return Setup(self.players, self.state.table.teams, self.state.rules)


def merge(stored: StoredMatch, sent: SentMatch) -> tuple[StoredMatch, list[Action]]:
    """Returns the match with the phone's changes, and the actions that lead to its new state.

    Raises `Clash`, or whatever `apply` raises for a line that cannot be written.
    """
    state, sent_before = stored.state, stored.sent_before
    if sent.phone and sent.serial and sent.serial <= sent_before.serials.get(sent.phone, 0):
        # This request, or a later one from the same phone, has been stored already.
        return stored, []
    lines = LineMerge(state, sent, sent_before)
    entered = Entered(lines)
    restored = sent.epoch not in (None, stored.epoch)
    # Rule 7. A restore loses the match, phone A gives it back as it last saw it, and plays on.
    # Phone B had seen no more than A, so to B the match has simply gone on.
    in_doubt = restored and (sent.version or 0) > sent_before.given_back.get(sent.epoch or "", -1)
    setup = _merge_setup(stored, sent, lines, restored, in_doubt)
    table, rules = Table(len(setup.players), setup.teams), setup.rules
    for line in lines.phone.values():
        if line.id not in lines.base or line.entry != lines.base[line.id].entry:
            check_entry(line.entry, table)
    was_abandoned = bool(sent.seen_facts and sent.seen_facts.abandoned)
    abandoned = (
        state.abandoned if sent.facts.abandoned in (None, was_abandoned) else not was_abandoned
    )
    # Rule 11. The organiser voids the match while the phone is offline.
    # The deals that the phone enters meanwhile are not added without asking.
    closed_since = (state.abandoned and abandoned and not was_abandoned) or (
        state.voided and not sent.voided
    )
    closed = closed_since or state.paper_totals is not None
    if closed and lines.phone_has_new_lines():
        raise Clash("closed")
    # Rule 7. After a restore the server may have gone back in time. Where its sheet differs from
    # the base, we cannot tell which of the two is the newer.
    if in_doubt and (lines.server_differs(table, rules) or lines.server_has_other_trumps()):
        raise Clash("epoch")
    reseated = (setup.players, setup.teams) != (stored.setup.players, stored.setup.teams)
    if reseated and lines.server_differs(table, rules):
        # The server's new lines were entered for the seats as they were.
        raise Clash("setup")

    sheet = lines.merge(table, rules, same_table=table == state.table)
    if not restored:
        _check_undone_unawares(stored, sent, lines)
    # Players who change seats take their turns as dealer with them.
    from_phone = lines.phone if setup.players != stored.players else lines.renewed
    sheet = [
        replace(line, dealer=own.dealer, seating=own.seating)
        if line.id in from_phone and (own := lines.phone[line.id])
        else line
        for line in sheet
    ]
    actions: list[Action] = []

    def take(more: Iterable[Action]) -> None:
        nonlocal state
        for action in more:
            state = apply(state, action)
            actions.append(action)

    take(line_actions(stored.state, sheet, ChangeSetup(table, rules), lines.removed_from_middle))
    if state.status == "abandoned" and not abandoned:
        take([SetAbandoned(False)])
    # The phone's dealer and trump count only if it has the same deal in play as the merged sheet.
    if _last_deal(state) == last_deal(lines.phone):
        take(_in_play_actions(stored.state, state, sent, lines))
    if state.status == "playing" and abandoned:
        take([SetAbandoned(True)])
    # Only an admin voids a match, so a phone may do no more than repeat it after a restore.
    if sent.voided and in_doubt and state.paper_totals is None:
        take([SetVoided(True)])
    entered.check_all_on(state, lines)
    take(RenewDeal(old, new) for old, new in lines.renewed.items())

    hidden = sent.facts.hide_trump
    if hidden is None or (sent.seen_facts and hidden == sent.seen_facts.hide_trump):
        hidden = stored.hide_trump
    merged = replace(stored, state=state, players=setup.players, hide_trump=hidden)
    return replace(merged, sent_before=_remember(stored, sent, lines)), actions


def _check_undone_unawares(stored: StoredMatch, sent: SentMatch, lines: LineMerge) -> None:
    """Raises `Clash` if the phone removes a line that another has entered too, unknown to it.

    Rule 3. Phone A undoes a mistaken +2 offline. Phone B enters the real deal, which is +2 as well,
    and rule 4 makes the two one line. A's undo would take B's deal with it.
    """
    confirmed, version = stored.sent_before.confirmed, sent.version
    for line_id in lines.base.keys() - lines.phone.keys():
        if version is not None and version <= confirmed.get(line_id, -1):
            raise Clash("undone", line_id)


def _merge_setup(
    stored: StoredMatch, sent: SentMatch, lines: LineMerge, restored: bool, in_doubt: bool
) -> Setup:
    """Returns the seats and house rules of whichever side changed them.

    Rule 11. The server's seats have changed, and the phone has a deal for the old ones.
    That is a clash, since the deal's penalty might fall on the wrong players.
    """
    server = stored.setup

    def setup_of(facts: Facts) -> Setup:
        teams = server.teams if facts.teams is None else facts.teams
        return Setup(facts.players or server.players, teams, server.rules.changed(facts.rules))

    phone = setup_of(sent.facts)
    if phone == server and sent.facts.players and sent.facts.rules == server.rules.as_dict():
        return server
    if sent.seen_facts:
        base = setup_of(sent.seen_facts)
        server_changed, phone_changed = server != base, phone != base or in_doubt
    elif sent.setup_version is not None and not restored:
        server_changed, phone_changed = sent.setup_version != stored.setup_version, False
    else:
        # Without a base we cannot tell who made a difference. A request with no serial may be an
        # old one sent again, so it gives way. One with a serial is new, so the table is asked.
        server_changed, phone_changed = phone != server, sent.serial is not None
    if not server_changed:
        return phone
    if phone_changed or lines.phone_has_new_lines() or lines.phone_has_corrections():
        raise Clash("setup")
    return server


def _in_play_actions(
    before: MatchState, state: MatchState, sent: SentMatch, lines: LineMerge
) -> Iterator[Action]:
    """Yields the actions that merge the dealer and the trump of the deal in play.

    `before` is the server's match as it was, and `state` has the merged lines.
    """
    # If this merge has brought the match to the deal in play, the server knows nothing of that
    # deal yet, so the phone's values are taken as they are.
    moved_on = _last_deal(before) != _last_deal(state)
    known = sent.seen_facts if lines.last_base_deal == _last_deal(state) else None
    base_facts = known or Facts(dealer=sent.facts.dealer)

    def merged(reason: ClashReason, base: Value | None, server: Value, phone: Value) -> Value:
        if phone == base and not moved_on:
            return server
        if moved_on or server in (None, base, phone):
            return phone
        raise Clash(reason)

    in_play = state.in_play
    if (dealer := sent.facts.dealer) is not None:
        # New seats or a corrected deal can move the dealer by themselves. That is no word from
        # another phone, and a phone that sends a serial has allowed for it.
        if not (known and sent.serial and known.dealer == before.in_play.dealer):
            dealer = merged("dealer", base_facts.dealer, in_play.dealer, dealer)
        if dealer != in_play.dealer:
            yield ChangeSetup(state.table, state.rules, dealer)
    # Undoing a deal and entering it again clears the next trump on the phone. Nobody meant that,
    # so it does not clear the server's.
    cleared = sent.facts.trump_cleared and (moved_on or not sent.undone)
    if state.status == "playing" and (sent.facts.trump or cleared):
        trump = merged("trump", base_facts.trump, in_play.trump, sent.facts.trump)
        if trump != in_play.trump:
            yield NoteTrump(trump)


def _last_deal(state: MatchState) -> str | None:
    return next((line.id for line in reversed(state.lines) if line.dealt), None)


def _remember(stored: StoredMatch, sent: SentMatch, lines: LineMerge) -> SentBefore:
    """Returns what phones have sent of the match, with this hand-over added."""
    before, seen = stored.sent_before, {line.id for line in sent.seen or ()}
    server_ids = {own: lines.renewed.get(each, each) for own, each in lines.server_ids.items()}
    # Only new lines are remembered. If a correction of a seen line were, the line's first request
    # could arrive again late, differ from it, and pass for a further correction.
    new_lines = {
        line.id: replace(line, id=server_ids[line.id]) for line in sent.lines if line.id not in seen
    }
    serials = {sent.phone: sent.serial} if sent.phone and sent.serial else {}
    given_back = dict(before.given_back)
    for epoch, version in {sent.epoch or "": sent.version or 0, **sent.gives_back}.items():
        if epoch and epoch != stored.epoch:
            given_back[epoch] = max(version, given_back.get(epoch, 0))
    return replace(
        before,
        lines={**before.lines, **new_lines},
        serials={**before.serials, **serials},
        confirmed={**before.confirmed, **dict.fromkeys(lines.confirmed, stored.version)},
        given_back=given_back,
    )
