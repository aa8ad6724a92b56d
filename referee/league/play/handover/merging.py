"""The merge of a whole match, as a pure function: what to do to the server's state."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from referee.league.play.handover.sent import (
    Clash,
    ClashReason,
    Facts,
    Received,
    SentMatch,
    SheetLine,
)
from referee.league.play.handover.sheets import Sheets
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


class Seating(NamedTuple):
    players: tuple[str, ...]
    teams: bool
    rules: HouseRules


@dataclass(frozen=True)
class Held:
    """A match as the server holds it. Players are named alike here and in what was sent."""

    state: MatchState
    players: tuple[str, ...]
    hide_trump: bool = False
    epoch: str = ""
    setup_version: int = 1
    received: Received = Received()  # noqa: RUF009 - it is frozen

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.state.table.teams, self.state.rules)


def merge(held: Held, sent: SentMatch) -> tuple[Held, list[Action]]:
    """The match with the phone's changes, and the actions that made its state so.

    Raises `Clash`, or whatever `apply` raises for a line that cannot be written.
    """
    state, received = held.state, held.received
    if sent.phone and sent.serial and sent.serial <= received.serials.get(sent.phone, 0):
        return held, []
    sheets = Sheets(state, sent, received)
    seating = _merge_seating(held, sent, sheets)
    table, rules = Table(len(seating.players), seating.teams), seating.rules
    for line in sheets.mine.values():
        if line.entry != sheets.seen.get(line.id, line).entry or line.id not in sheets.seen:
            check_entry(line.entry, table)
    was_abandoned = bool(sent.seen_facts and sent.seen_facts.abandoned)
    abandoned = (
        state.abandoned if sent.facts.abandoned in (None, was_abandoned) else not was_abandoned
    )
    closed = (state.abandoned and abandoned) or state.voided or state.paper_totals is not None
    if closed and sheets.has_new_lines():
        raise Clash("closed")
    if sent.epoch not in (None, held.epoch) and (
        sheets.server_differs(table, rules) or sheets.server_has_other_trumps()
    ):
        raise Clash("epoch")
    if seating[:2] != held.seating[:2] and sheets.server_differs(table, rules):
        # The other side's lines were entered for the seats as they were.
        raise Clash("setup")

    sheet = sheets.merge(table, rules, same_table=table == state.table)
    if seating.players != held.players:
        # Players who change seats take their turns as dealer with them.
        sheet = [replace(line, dealer=sheets.mine.get(line.id, line).dealer) for line in sheet]
    actions = list(_line_actions(state, sheet, ChangeSetup(table, rules), sheets.removed_here))
    for action in actions:
        state = apply(state, action)
    if _last_deal(state) == next(
        (own for own, line in reversed(sheets.mine.items()) if is_deal(line.entry)), None
    ):
        moved = _last_deal(held.state) != _last_deal(state)
        for action in _in_play_actions(state, sent, sheets, moved):
            state = apply(state, action)
            actions.append(action)
    if abandoned != state.abandoned and state.status in ("playing", "abandoned"):
        actions.append(SetAbandoned(abandoned))
        state = apply(state, actions[-1])

    hidden = sent.facts.hide_trump
    if hidden is None or (sent.seen_facts and hidden == sent.seen_facts.hide_trump):
        hidden = held.hide_trump
    merged = replace(held, state=state, players=seating.players, hide_trump=hidden)
    return replace(merged, received=_receive(received, sent, sheets, actions)), actions


def _merge_seating(held: Held, sent: SentMatch, sheets: Sheets) -> Seating:
    """The seats and house rules, if only one side has changed them."""
    theirs = held.seating

    def seating(facts: Facts) -> Seating:
        teams = theirs.teams if facts.teams is None else facts.teams
        return Seating(facts.players or theirs.players, teams, theirs.rules.changed(facts.rules))

    mine, same_epoch = seating(sent.facts), sent.epoch in (None, held.epoch)
    if mine == theirs and sent.facts.players and sent.facts.rules == theirs.rules.as_dict():
        return theirs
    if sent.seen_facts:
        seen = seating(sent.seen_facts)
        server_changed, phone_changed = theirs != seen, mine != seen or not same_epoch
    elif sent.setup_version is not None and same_epoch:
        server_changed, phone_changed = sent.setup_version != held.setup_version, False
    else:
        # Nothing says who changed them. A phone that numbers its hand-overs is not repeating.
        server_changed, phone_changed = mine != theirs, sent.serial is not None
    if not server_changed:
        return mine
    if phone_changed or sheets.has_new_lines() or sheets.has_corrections():
        raise Clash("setup")
    return theirs


def _line_actions(
    state: MatchState, sheet: list[SheetLine], setup: ChangeSetup, not_undone: set[str]
) -> Iterator[Action]:
    """The actions that turn the server's sheet into the merged one, in an order that works."""
    stored = {line.id: line for line in state.all_lines}
    wanted = {line.id for line in sheet}
    gone = [line for line in reversed(state.lines) if line.id not in wanted]
    # A line that was removed from above newer ones must not pass for one undone from the end.
    later = [line for line in gone if line.id in not_undone and fits(line.entry, setup.table)]
    yield from (
        RemoveLine(line.id, line.id not in not_undone) for line in gone if line not in later
    )

    corrections = [
        CorrectLine(line.id, line.entry, line.trump, line.dealer)
        for line in sheet
        if (old := stored.get(line.id))
        and (
            (line.entry, line.trump) != (old.entry, old.dealt and old.dealt.trump)
            or (old.dealt and line.dealer not in (None, old.dealt.dealer))
        )
    ]
    early = [
        each
        for each in corrections
        if not stored[each.id].removed and fits(each.entry, state.table)
    ]
    yield from early
    if (setup.table, setup.rules) != (state.table, state.rules):
        yield setup
    yield from (PutBack(line.id) for line in sheet if line.id in stored and stored[line.id].removed)
    yield from (each for each in corrections if each not in early)

    for at, line in enumerate(sheet):
        if line.id not in stored:
            before = next((other.id for other in sheet[at:] if other.id in stored), None)
            yield InsertLine(line.id, line.entry, line.trump, line.dealer, before)
    yield from (RemoveLine(line.id) for line in later)


def _in_play_actions(
    state: MatchState, sent: SentMatch, sheets: Sheets, moved: bool
) -> Iterator[Action]:
    """The dealer and trump of the deal that both sides have in play.

    If this merge `moved` the match to that deal, only the phone knows anything of it.
    """
    seen_deals = [own for own, line in sheets.seen.items() if is_deal(line.entry)]
    was_seen = (seen_deals[-1] if seen_deals else None) == _last_deal(state)
    seen = sent.seen_facts if was_seen and sent.seen_facts else Facts(dealer=sent.facts.dealer)

    def chosen(reason: ClashReason, before: Value, theirs: Value, mine: Value) -> Value:
        if mine == before and not moved:
            return theirs
        if moved or theirs in (None, before, mine):
            return mine
        raise Clash(reason)

    in_play = state.in_play
    if sent.facts.dealer is not None:
        dealer = chosen("dealer", seen.dealer, in_play.dealer, sent.facts.dealer)
        if dealer != in_play.dealer:
            yield ChangeSetup(state.table, state.rules, dealer)
    # A phone that undoes a deal and enters it again loses the next trump without meaning to.
    cleared = sent.facts.no_trump and (moved or not sent.undone)
    if state.status == "playing" and (sent.facts.trump or cleared):
        trump = chosen("trump", seen.trump, in_play.trump, sent.facts.trump)
        if trump != in_play.trump:
            yield NoteTrump(trump)


def _last_deal(state: MatchState) -> str | None:
    return next((line.id for line in reversed(state.lines) if line.dealt), None)


def _receive(
    received: Received, sent: SentMatch, sheets: Sheets, actions: list[Action]
) -> Received:
    """What is remembered once this hand-over is stored."""
    seen = {line.id for line in sent.seen or ()}
    # A line that the phone saw is not noted: its late repeat would then pass for a correction.
    lines = {
        line.id: replace(line, id=sheets.ids[line.id]) for line in sent.lines if line.id not in seen
    }
    removed = {action.id: sent.phone for action in actions if isinstance(action, RemoveLine)}
    serials = {sent.phone: sent.serial} if sent.phone and sent.serial else {}
    return replace(
        received,
        lines={**received.lines, **lines},
        removed_by={**received.removed_by, **removed},
        serials={**received.serials, **serials},
    )
