"""The three-way merge of a match's lines. docs/handover.md numbers its rules.

In the examples a letter is a deal, and a' is deal a with another count.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from itertools import takewhile

from referee.league.play.handover.pairing import join, merge_versions, same_count
from referee.league.play.handover.sent import Clash, ClashReason, SentBefore, SentMatch, SheetLine
from referee.rules import HouseRules, Table, score_sheet
from referee.rules.match import MatchState
from referee.rules.sheet import is_deal

# A sheet: its lines in order, by their ids.
Lines = dict[str, SheetLine]


class LineMerge:
    """Merges the `phone`'s sheet with the `server`'s, given the `base` from which both began.

    All three use the server's ids. A line that the phone knows by another id, because it was once
    paired with the same deal from another phone, is translated by `server_ids`.
    """

    def __init__(self, state: MatchState, sent: SentMatch, sent_before: SentBefore) -> None:
        # Every line that the server has ever had, the removed ones too.
        self._stored = {
            line.id: SheetLine(line.id, line.entry, line.dealt.trump if line.dealt else None)
            for line in state.all_lines
        }
        self.server = {line.id: self._stored[line.id] for line in state.lines}
        # A deal has `set_aside` only if it was the last one when it was removed.
        self._undone_on_server = {line.id for line in state.all_lines if line.set_aside}
        self._sent_before = sent_before

        self.server_ids = {line.id: self._server_id(line.id) for line in sent.lines}
        self.phone = _by_id(replace(line, id=self.server_ids[line.id]) for line in sent.lines)
        if len(self.phone) < len(sent.lines):
            raise Clash("line")
        # The lines that the phone removed from above later deals, rather than undid from the end.
        self.removed_from_middle = set(map(self._server_id, sent.removed))
        self.base = self._find_base(sent)
        self._seen_order = [self._server_id(line.id) for line in sent.seen or ()]
        # The deal after which the phone's unsent changes began.
        self.last_base_deal = last_deal(self.base)

        # These are filled in by `merge`. `renewed` has the phone's new id for each deal that it
        # undid and entered again, and `confirmed` the server's lines that the phone entered too.
        self.renewed: dict[str, str] = {}
        self.confirmed: list[str] = []
        self._renewed_on_server: set[str] = set()

    def _server_id(self, phone_id: str) -> str:
        earlier = self._sent_before.lines.get(phone_id)
        return phone_id if phone_id in self.server or not earlier else earlier.id

    def _find_base(self, sent: SentMatch) -> Lines:
        """Returns the sheet against which the phone's changes are measured.

        That is the sheet that the phone last saw, brought up to date with what the server took
        from it in requests whose answers were lost.
        """
        base = {self._server_id(line.id): line for line in sent.seen or ()}
        seen_ids = {line.id for line in sent.seen or ()}
        last_sent = self._sent_before.lines

        # Rule 6. The phone saw [a], sent [a, b] and got no answer, and now undoes b.
        # So b joins the base, and its absence from the phone's sheet removes it.
        for phone_id in sent.undone:
            line_id = self._server_id(phone_id)
            if line_id in self.server and phone_id not in seen_ids:
                base[line_id] = (
                    last_sent.get(phone_id) or base.get(line_id) or self._stored[line_id]
                )

        # Rule 6. The phone sends b again, after another phone has corrected it to b'.
        # So b joins the base as it was last sent, and the repeat changes nothing.
        for line in sent.lines:
            line_id, as_last_sent = self.server_ids[line.id], last_sent.get(line.id, line)
            if line_id not in self.server:
                overrules_server = line.id in sent.put_back
            else:
                # A table that settles a clash has seen the server's line, under the server's id.
                changed = replace(as_last_sent, id=line.id) != line
                overrules_server = line_id in seen_ids and (
                    line.id in sent.put_back or (changed and base[line_id] == self.server[line_id])
                )
            if line.id not in seen_ids and not overrules_server:
                base[line_id] = as_last_sent

        # Rule 7. The phone saw [a, b], and a restore has left the server with [a].
        # The server has never heard of b, so b stays out of the base, and counts as new.
        return _by_id(replace(base[each], id=each) for each in self._stored if each in base)

    def phone_has_new_lines(self) -> bool:
        return not self.phone.keys() <= self.base.keys()

    def phone_has_corrections(self) -> bool:
        return any(line.entry != self.base.get(line.id, line).entry for line in self.phone.values())

    def server_differs(self, table: Table, rules: HouseRules) -> bool:
        """True if the server's sheet is neither the base nor the phone's sheet."""
        return not any(
            list(sheet) == list(self.server)
            and all(
                same_count(line.entry, self.server[line.id].entry, table, rules)
                for line in sheet.values()
            )
            for sheet in (self.base, self.phone)
        )

    def server_has_other_trumps(self) -> bool:
        """True if some deal's trump on the server is neither the base's nor the phone's."""
        return any(
            self.server[line_id].trump not in (line.trump, self.phone.get(line_id, line).trump)
            for line_id, line in self.base.items()
            if line_id in self.server
        )

    def merge(self, table: Table, rules: HouseRules, same_table: bool) -> list[SheetLine]:
        """Returns the merged sheet, or raises `Clash`."""
        # Rule 3. The base is [a], both sides undo a, and the server goes on to [x, y].
        # Nobody wants a, so it leaves the base, and x and y are simply new, whatever their counts.
        gone = [each for each in self.base if each not in self.server and each not in self.phone]
        both_undid_a_deal = any(is_deal(self.base[each].entry) for each in gone)
        self.base = {each: line for each, line in self.base.items() if each not in gone}
        self._match_replaced_deals(same_table)
        merged = self._merge_base_lines(table, rules)
        self._pair_new_lines(merged, table, rules, "line" if both_undid_a_deal else "count")
        return self._put_in_order(merged, table, rules)

    def _match_replaced_deals(self, same_table: bool) -> None:
        """Gives an undone deal and the one entered in its place the same id, for the merge.

        Rule 2. The base is [a, b], and one side undoes b and enters c.
        Then c is taken as a correction of b, even if its count is the same.

        Rule 3. The base is [a, b]. One side undoes b and stops, and the other has [a, b, c].
        That is a clash, since c may be the deal that was meant to replace b.
        """
        undone_on_phone = self.base.keys() - self.phone.keys() - self.removed_from_middle
        undone_on_server = self.base.keys() & self._undone_on_server
        # A line that is put back keeps its own place, and replaces nothing.
        on_phone = self._replacements(self.phone, undone_on_phone, put_back=self._stored)
        on_server = self._replacements(self.server, undone_on_server)
        for old, new in on_phone if same_table else ():
            line = self.phone[new]
            self.phone[new] = replace(line, trump=line.trump or self.base[old].trump)
            self._change_id(new, old)
            self.renewed[old] = new
        for old, new in on_server:
            self._change_id(old, new)
            self._renewed_on_server.add(new)
        for undone, sheet, other_sheet in (
            (undone_on_phone, self.phone, self.server),
            (undone_on_server, self.server, self.phone),
        ):
            not_replaced = [each for each in _last_deals_not_in(self.base, sheet) if each in undone]
            if not_replaced and _last_deals_not_in(other_sheet, self.base):
                raise Clash("undone", *not_replaced)

    def _replacements(
        self, sheet: Lines, undone: Container[str], put_back: Container[str] = ()
    ) -> list[tuple[str, str]]:
        """Returns each undone deal of the base with the new deal that stands in its place."""
        shared = self.base.keys() & sheet.keys()
        new_deals = _deals_between(sheet, shared)
        return [
            pair
            for above, old in _deals_between(self.base, shared).items()
            for pair in zip(
                (each for each in old if each in undone),
                takewhile(lambda each: each not in put_back, new_deals[above]),
                strict=False,
            )
        ]

    def _merge_base_lines(self, table: Table, rules: HouseRules) -> Lines:
        """Returns every line that either side has, and neither has removed.

        Rule 1. The base is [a, b], the server has [a', b], and the phone has [a].
        Each change is taken, which gives [a'].
        """
        merged = self.phone | self.server
        for line_id, base in self.base.items():
            server, phone = self.server.get(line_id), self.phone.get(line_id)
            if server and phone:
                merged[line_id] = line = merge_versions(base, server, phone, table, rules)
                # A deal that was entered again is no less its side's word for being unchanged.
                for entered, own in ((self.renewed, phone), (self._renewed_on_server, server)):
                    if line_id in entered and not same_count(own.entry, line.entry, table, rules):
                        raise Clash("line", line_id)
            elif not same_count(merged.pop(line_id).entry, base.entry, table, rules):
                # One side corrected the line, and the other removed it.
                raise Clash("line", line_id)
        return merged

    def _pair_new_lines(
        self, merged: Lines, table: Table, rules: HouseRules, reason: ClashReason
    ) -> None:
        """Makes one line of each deal or fine that both sides entered.

        Rule 4. The base is [a], the server has [a, b], and the phone has [a, x, y].
        Then b and x must be the same deal, which gives [a, b, y]. If not, it is a `reason`.
        """
        shared = self.server.keys() & self.phone.keys()
        shared_deals = {each for each in shared if is_deal(merged[each].entry)}
        on_server, on_phone = (
            _deals_between({each: merged[each] for each in sheet if each in merged}, shared_deals)
            for sheet in (self.server, self.phone)
        )
        pairs = [
            pair
            for above, deals in on_server.items()
            for pair in zip(deals, on_phone[above], strict=False)
        ]
        unpaired = [each for each in self._new_other_lines(self.server) if each not in shared]
        for ours in (each for each in self._new_other_lines(self.phone) if each not in shared):
            for theirs in unpaired:
                if same_count(merged[theirs].entry, merged[ours].entry, table, rules):
                    pairs.append((theirs, ours))
                    unpaired.remove(theirs)
                    break
        for theirs, ours in pairs:
            if not same_count(merged[theirs].entry, merged[ours].entry, table, rules):
                raise Clash(reason, theirs, ours)
            merged[theirs] = join(merged[theirs], merged.pop(ours))
            self._change_id(ours, theirs)
            self.confirmed.append(theirs)

    def _put_in_order(self, merged: Lines, table: Table, rules: HouseRules) -> list[SheetLine]:
        """Returns the merged lines in order. Raises `Clash` if another order would score otherwise.

        Rule 5. The base is [a], the server has [a, b], and the phone has [a, fine].
        The fine stays right below the line that it followed, which gives [a, fine, b].
        """
        server = [line_id for line_id in self.server if line_id in merged]
        phone = [line_id for line_id in self.phone if line_id in merged]
        shared = set(server) & set(phone)
        on_server, on_phone, seen = (
            [each for each in ids if each in shared] for ids in (server, phone, self._seen_order)
        )
        if on_phone != on_server == seen:
            # The phone alone has another order, as it may once the table has chosen its sheet.
            server = _interleave(phone, server, lambda *_ids: False)
        deals = {line_id for line_id, line in merged.items() if is_deal(line.entry)}
        if new_other_lines := self._new_other_lines(merged):
            orders = [
                _interleave(first, second, goes_after)
                for first, second in ((server, phone), (phone, server))
                for goes_after in (lambda *_ids: True, lambda *_ids: False)
            ]
            entries = ([merged[line_id].entry for line_id in order] for order in orders)
            if len({score_sheet(each, table, rules).outcome for each in entries}) > 1:
                raise Clash("order", *new_other_lines)
        order = _interleave(server, phone, lambda line, other: line in deals or other not in deals)
        return [merged[line_id] for line_id in order]

    def _new_other_lines(self, sheet: Lines) -> list[str]:
        """Returns this sheet's fines, ends and substitutes that the base does not have."""
        return [
            line_id
            for line_id, line in sheet.items()
            if line_id not in self.base and not is_deal(line.entry)
        ]

    def _change_id(self, old: str, new: str) -> None:
        """Gives a line, on the phone's sheet and in the base, the id of the server's same line."""
        self.server_ids = {
            phone_id: new if server_id == old else server_id
            for phone_id, server_id in self.server_ids.items()
        }
        if self.last_base_deal == old:
            self.last_base_deal = new
        self.phone, self.base = (
            {
                (new if line_id == old else line_id): replace(line, id=new)
                if line_id == old
                else line
                for line_id, line in sheet.items()
            }
            for sheet in (self.phone, self.base)
        )


def _by_id(lines: Iterable[SheetLine]) -> Lines:
    return {line.id: line for line in lines}


def last_deal(sheet: Lines) -> str | None:
    return next((each for each, line in reversed(sheet.items()) if is_deal(line.entry)), None)


def _deals_between(sheet: Lines, shared: Container[str]) -> dict[str | None, list[str]]:
    """Returns the sheet's deals that are not shared, grouped by the shared line above them."""
    groups: dict[str | None, list[str]] = defaultdict(list)
    above = None
    for line_id, line in sheet.items():
        if line_id in shared:
            above = line_id
        elif is_deal(line.entry):
            groups[above].append(line_id)
    return groups


def _last_deals_not_in(sheet: Lines, other: Lines) -> list[str]:
    """Returns the sheet's deals that follow the last deal that both sheets have."""
    found: list[str] = []
    for line_id, line in sheet.items():
        if is_deal(line.entry):
            if line_id in other:
                found.clear()
            else:
                found.append(line_id)
    return found


def _interleave(
    first: list[str], second: list[str], goes_after: Callable[[str, str], bool]
) -> list[str]:
    """Returns `first`, with each line that only `second` has put below the one it follows there.

    Where both have lines of their own in the same gap, `goes_after(line, other)` says whether the
    line from `second` goes after the other from `first`.
    """
    order, shared, at = list(first), set(first) & set(second), 0
    for line_id in second:
        if line_id in shared:
            at = max(at, order.index(line_id) + 1)
            continue
        while at < len(order) and order[at] not in shared and goes_after(line_id, order[at]):
            at += 1
        order.insert(at, line_id)
        at += 1
    return order
