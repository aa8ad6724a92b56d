"""The merge of a whole match: its setup, its lines and the deal in play. It stores nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from referee.league.play.handover.merging_lines import LineMerge, Lines
from referee.league.play.handover.sent import (
    Clash,
    ClashReason,
    Facts,
    SentBefore,
    SentMatch,
    SheetLine,
)
from referee.rules import HouseRules, Table
from referee.rules.actions import (
    Action,
    ChangeSetup,
    CorrectLine,
    InsertLine,
    NoteTrump,
    PutBack,
    RemoveLine,
    SetAbandoned,
    apply,
    check_entry,
)
from referee.rules.match import MatchState
from referee.rules.sheet import fits, is_deal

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
    setup = _merge_setup(stored, sent, lines)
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
    closed = (state.abandoned and abandoned) or state.voided or state.paper_totals is not None
    if closed and lines.phone_has_new_lines():
        raise Clash("closed")
    # Rule 7. After a restore the server may have gone back in time. Where its sheet differs from
    # the base, we cannot tell which of the two is the newer.
    if sent.epoch not in (None, stored.epoch) and (
        lines.server_differs(table, rules) or lines.server_has_other_trumps()
    ):
        raise Clash("epoch")
    reseated = (setup.players, setup.teams) != (stored.setup.players, stored.setup.teams)
    if reseated and lines.server_differs(table, rules):
        # The server's new lines were entered for the seats as they were.
        raise Clash("setup")

    sheet = lines.merge(table, rules, same_table=table == state.table)
    if setup.players != stored.players:
        # Players who change seats take their turns as dealer with them.
        sheet = [replace(line, dealer=lines.phone.get(line.id, line).dealer) for line in sheet]
    actions = list(
        _line_actions(state, sheet, ChangeSetup(table, rules), lines.removed_from_middle)
    )
    for action in actions:
        state = apply(state, action)
    # The phone's dealer and trump count only if it has the same deal in play as the merged sheet.
    if _last_deal(state) == _last_deal_among(lines.phone):
        moved_on = _last_deal(stored.state) != _last_deal(state)
        for action in _in_play_actions(state, sent, lines, moved_on):
            state = apply(state, action)
            actions.append(action)
    if abandoned != state.abandoned and state.status in ("playing", "abandoned"):
        actions.append(SetAbandoned(abandoned))
        state = apply(state, actions[-1])

    hidden = sent.facts.hide_trump
    if hidden is None or (sent.seen_facts and hidden == sent.seen_facts.hide_trump):
        hidden = stored.hide_trump
    merged = replace(stored, state=state, players=setup.players, hide_trump=hidden)
    return replace(merged, sent_before=_remember(sent_before, sent, lines, actions)), actions


def _merge_setup(stored: StoredMatch, sent: SentMatch, lines: LineMerge) -> Setup:
    """Returns the seats and house rules of whichever side changed them.

    Rule 11. The server's seats have changed, and the phone has a deal for the old ones.
    That is a clash, since the deal's penalty might fall on the wrong players.
    """
    server = stored.setup

    def setup_of(facts: Facts) -> Setup:
        teams = server.teams if facts.teams is None else facts.teams
        return Setup(facts.players or server.players, teams, server.rules.changed(facts.rules))

    phone, same_epoch = setup_of(sent.facts), sent.epoch in (None, stored.epoch)
    if phone == server and sent.facts.players and sent.facts.rules == server.rules.as_dict():
        return server
    if sent.seen_facts:
        base = setup_of(sent.seen_facts)
        server_changed, phone_changed = server != base, phone != base or not same_epoch
    elif sent.setup_version is not None and same_epoch:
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


def _line_actions(
    state: MatchState, sheet: list[SheetLine], setup: ChangeSetup, removed_from_middle: set[str]
) -> Iterator[Action]:
    """Yields the actions that turn the server's sheet into the merged one.

    Each line must fit the table at the moment when it is written, which decides their order.
    """
    stored = {line.id: line for line in state.all_lines}
    wanted = {line.id for line in sheet}
    gone = [line for line in reversed(state.lines) if line.id not in wanted]
    # A deal from the middle is removed after the new deals are in. Removed earlier, it would be
    # the last deal, and the match would go back to its dealer and trump.
    removed_last = [
        line for line in gone if line.id in removed_from_middle and fits(line.entry, setup.table)
    ]
    for line in gone:
        if line not in removed_last:
            yield RemoveLine(line.id, undo=line.id not in removed_from_middle)

    corrections = [
        CorrectLine(line.id, line.entry, line.trump, line.dealer)
        for line in sheet
        if (old := stored.get(line.id))
        and (
            (line.entry, line.trump) != (old.entry, old.dealt and old.dealt.trump)
            or (old.dealt and line.dealer not in (None, old.dealt.dealer))
        )
    ]
    fit_old_table = [
        each
        for each in corrections
        if not stored[each.id].removed and fits(each.entry, state.table)
    ]
    yield from fit_old_table
    if (setup.table, setup.rules) != (state.table, state.rules):
        yield setup
    yield from (PutBack(line.id) for line in sheet if line.id in stored and stored[line.id].removed)
    yield from (each for each in corrections if each not in fit_old_table)

    # Rule 8. A correction has ended the match at deal a, and the phone brings deal b.
    # `InsertLine` writes b all the same, and the sheet shows it as not counted.
    for at, new in enumerate(sheet):
        if new.id not in stored:
            before = next((other.id for other in sheet[at:] if other.id in stored), None)
            yield InsertLine(new.id, new.entry, new.trump, new.dealer, before)
    yield from (RemoveLine(line.id) for line in removed_last)


def _in_play_actions(
    state: MatchState, sent: SentMatch, lines: LineMerge, moved_on: bool
) -> Iterator[Action]:
    """Yields the actions that merge the dealer and the trump of the deal in play.

    `moved_on` is True if this merge has brought the match to that deal. The server then knows
    nothing of it yet, so the phone's values are taken as they are.
    """
    base_had_this_deal = _last_deal_among(lines.base) == _last_deal(state)
    known = sent.seen_facts if base_had_this_deal else None
    base_facts = known or Facts(dealer=sent.facts.dealer)

    def merged(reason: ClashReason, base: Value, server: Value, phone: Value) -> Value:
        if phone == base and not moved_on:
            return server
        if moved_on or server in (None, base, phone):
            return phone
        raise Clash(reason)

    in_play = state.in_play
    if sent.facts.dealer is not None:
        dealer = merged("dealer", base_facts.dealer, in_play.dealer, sent.facts.dealer)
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


def _last_deal_among(sheet: Lines) -> str | None:
    return next((each for each, line in reversed(sheet.items()) if is_deal(line.entry)), None)


def _remember(
    sent_before: SentBefore, sent: SentMatch, lines: LineMerge, actions: list[Action]
) -> SentBefore:
    """Returns what phones have sent of the match, with this hand-over added."""
    seen = {line.id for line in sent.seen or ()}
    # Only new lines are remembered. If a correction of a seen line were, the line's first request
    # could arrive again late, differ from it, and pass for a further correction.
    new_lines = {
        line.id: replace(line, id=lines.server_ids[line.id])
        for line in sent.lines
        if line.id not in seen
    }
    removed = {action.id: sent.phone for action in actions if isinstance(action, RemoveLine)}
    serials = {sent.phone: sent.serial} if sent.phone and sent.serial else {}
    return replace(
        sent_before,
        lines={**sent_before.lines, **new_lines},
        removed_by={**sent_before.removed_by, **removed},
        serials={**sent_before.serials, **serials},
    )
