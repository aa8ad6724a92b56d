"""The three-way merge of a match's lines. docs/handover.md numbers its rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from referee.league.play.handover.pairing import join, merge_versions, same_count
from referee.league.play.handover.sent import Clash, Received, SentMatch, SheetLine
from referee.rules import HouseRules, Table, score_sheet
from referee.rules.match import MatchState
from referee.rules.sheet import is_deal

Lines = dict[str, SheetLine]


class Sheets:
    """The server's sheet (`theirs`), the phone's (`mine`), and what both began from (`seen`).

    All three are in order, and by the ids on the server. `ids` leads there from the phone's own.
    """

    def __init__(self, state: MatchState, sent: SentMatch, received: Received) -> None:
        stored = {
            line.id: SheetLine(line.id, line.entry, line.dealt.trump if line.dealt else None)
            for line in state.all_lines
        }
        self.theirs = {line.id: stored[line.id] for line in state.lines}
        # Only a deal that was last when it was removed has another set aside.
        self._undone_there = {line.id for line in state.all_lines if line.set_aside}
        self._stored = stored

        def line_id(own: str) -> str:
            return (
                own if own in self.theirs or own not in received.lines else received.lines[own].id
            )

        self.ids = {line.id: line_id(line.id) for line in sent.lines}
        self.mine = _by_id(replace(line, id=self.ids[line.id]) for line in sent.lines)
        if len(self.mine) < len(sent.lines):
            raise Clash("line")
        self.removed_here = set(map(line_id, sent.removed))

        seen = {line_id(line.id): line for line in sent.seen or ()}
        seen_ids = {line.id for line in sent.seen or ()}
        # Rule 6: what the server took from this phone before counts as seen, as it was sent.
        for own in sent.undone:
            if (there := line_id(own)) in self.theirs and own not in seen_ids:
                seen[there] = received.lines.get(own) or seen.get(there) or stored[there]
        for line in sent.lines:
            there = self.ids[line.id]
            last_sent = received.lines.get(line.id, line)
            if there not in self.theirs:
                chosen = line.id in sent.put_back
            else:
                # A table that settles a clash has seen the line as it is now, under its other id.
                changed = replace(last_sent, id=line.id) != line
                chosen = there in seen_ids and (
                    line.id in sent.put_back or (changed and seen[there] == self.theirs[there])
                )
            if line.id not in seen_ids and not chosen:
                seen[there] = last_sent
        # So does what it removed. A sender without an id may be anyone.
        for there, phone in received.removed_by.items() if sent.phone else ():
            if phone == sent.phone and there not in self.theirs and there not in self.mine:
                seen.pop(there, None)
        # Rule 7: a line that the server has never heard of is new.
        self.seen = _by_id(replace(seen[own], id=own) for own in stored if own in seen)

    def has_new_lines(self) -> bool:
        return not self.mine.keys() <= self.seen.keys()

    def has_corrections(self) -> bool:
        return any(own.entry != self.seen.get(own.id, own).entry for own in self.mine.values())

    def server_differs(self, table: Table, rules: HouseRules) -> bool:
        """Whether the server's sheet is neither the one that the phone saw nor the phone's own."""
        return not any(
            list(sheet) == list(self.theirs)
            and all(
                same_count(line.entry, self.theirs[line.id].entry, table, rules)
                for line in sheet.values()
            )
            for sheet in (self.seen, self.mine)
        )

    def server_has_other_trumps(self) -> bool:
        """Whether a line's trump on the server is neither the seen one nor the phone's own."""
        return any(
            self.theirs[own].trump not in (line.trump, self.mine.get(own, line).trump)
            for own, line in self.seen.items()
            if own in self.theirs
        )

    def merge(self, table: Table, rules: HouseRules, same_table: bool) -> list[SheetLine]:
        """The merged sheet. Raises `Clash`."""
        self._take_replacements(same_table)
        merged = self._merge_seen_lines(table, rules)
        self._pair_new_lines(merged, table, rules)
        theirs = [own for own in self.theirs if own in merged]
        mine = [own for own in self.mine if own in merged]

        def weave(
            base: list[str], other: list[str], waits: Callable[[str, str], bool]
        ) -> list[SheetLine]:
            return [merged[own] for own in _weave(base, other, waits)]

        def deal(own: str) -> bool:
            return is_deal(merged[own].entry)

        # Rule 5: a fine stays right after the line that it followed.
        sheet = weave(theirs, mine, lambda own, other: deal(own) or not deal(other))
        if fines := [own for own in merged if own not in self.seen and not deal(own)]:
            orders = [
                weave(base, other, waits)
                for base, other in ((theirs, mine), (mine, theirs))
                for waits in (lambda *_ids: True, lambda *_ids: False)
            ]
            entries = ([line.entry for line in order] for order in orders)
            if len({score_sheet(each, table, rules).outcome for each in entries}) > 1:
                raise Clash("order", *fines)
        return sheet

    def _take_replacements(self, same_table: bool) -> None:
        """Rules 2 and 3: follows each deal that was undone from the end to the one in its place."""
        undone_here = [own for own in self._undone(self.mine) if own not in self.removed_here]
        undone_there = [own for own in self._undone(self.theirs) if own in self._undone_there]
        # A line that is put back keeps its own place.
        new_here = [own for own in self._new_deals(self.mine) if own not in self._stored]
        new_there = self._new_deals(self.theirs)
        for old, new in zip(undone_here, new_here if same_table else (), strict=False):
            if not self._in_place_of(old, new):
                break
            line = self.mine[new]
            self.mine[new] = replace(line, trump=line.trump or self.seen[old].trump)
            self._rename(new, old)
        for old, new in zip(undone_there, new_there, strict=False):
            self._rename(old, new)
        for undone, own, other in (
            (undone_here, self.mine, self.theirs),
            (undone_there, self.theirs, self.mine),
        ):
            left = [line for line in undone if line not in own and line in other]
            if left and self._new_deals(other):
                raise Clash("undone", *left)

    def _in_place_of(self, old: str, new: str) -> bool:
        """Whether the phone's new line is on the same side of its other lines as the old one."""
        stored, mine = list(self._stored), list(self.mine)
        above_old, above_new = set(stored[: stored.index(old)]), set(mine[: mine.index(new)])
        return above_old & self.mine.keys() == above_new & self._stored.keys()

    def _merge_seen_lines(self, table: Table, rules: HouseRules) -> Lines:
        """Rule 1. Returns every line that either side has and neither has removed."""
        merged = self.mine | self.theirs
        for own, seen in self.seen.items():
            theirs, mine = self.theirs.get(own), self.mine.get(own)
            if theirs and mine:
                merged[own] = merge_versions(seen, theirs, mine, table, rules)
            elif (kept := theirs or mine) and not same_count(kept.entry, seen.entry, table, rules):
                raise Clash("line", own)
            else:
                merged.pop(own, None)
        return merged

    def _pair_new_lines(self, merged: Lines, table: Table, rules: HouseRules) -> None:
        """Rules 4 and 5: makes one line of each deal or fine that both sides entered."""
        pairs = list(zip(self._new_deals(self.theirs), self._new_deals(self.mine), strict=False))
        their_fines = self._new_fines(self.theirs)
        for fine in self._new_fines(self.mine):
            for other in their_fines:
                if same_count(merged[other].entry, merged[fine].entry, table, rules):
                    pairs.append((other, fine))
                    their_fines.remove(other)
                    break
        for theirs, mine in pairs:
            merged[theirs] = join(merged[theirs], merged.pop(mine), table, rules)
            self._rename(mine, theirs)

    def _undone(self, sheet: Lines) -> list[str]:
        """The seen deals after the last of them that the sheet still has."""
        return _deals_after(self.seen, sheet)

    def _new_deals(self, sheet: Lines) -> list[str]:
        """The sheet's deals after the last of them that was seen."""
        return _deals_after(sheet, self.seen)

    def _new_fines(self, sheet: Lines) -> list[str]:
        return [
            own for own, line in sheet.items() if own not in self.seen and not is_deal(line.entry)
        ]

    def _rename(self, old: str, new: str) -> None:
        """Gives a line of the phone's the id of the server's line that it turns out to be."""
        self.ids = {own: new if there == old else there for own, there in self.ids.items()}
        self.mine, self.seen = (
            {
                (new if own == old else own): replace(line, id=new) if own == old else line
                for own, line in sheet.items()
            }
            for sheet in (self.mine, self.seen)
        )


def _by_id(lines: Iterable[SheetLine]) -> Lines:
    return {line.id: line for line in lines}


def _deals_after(sheet: Lines, known: Lines) -> list[str]:
    found: list[str] = []
    for own, line in sheet.items():
        if is_deal(line.entry):
            if own in known:
                found.clear()
            else:
                found.append(own)
    return found


def _weave(base: list[str], other: list[str], waits: Callable[[str, str], bool]) -> list[str]:
    """`base`, with each line that only `other` has put after the line that it follows there.

    `waits` says whether such a line also goes after a line that only `base` has.
    """
    woven, shared, at = list(base), set(base) & set(other), 0
    for own in other:
        if own in shared:
            at = max(at, woven.index(own) + 1)
            continue
        while at < len(woven) and woven[at] not in shared and waits(own, woven[at]):
            at += 1
        woven.insert(at, own)
        at += 1
    return woven
