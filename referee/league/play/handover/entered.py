"""The last check of a merge: every deal that either side has entered is there, in its place.

The rules of the merge should see to that. If one of them fails, the table is asked.
"""

from referee.league.play.handover.merging_lines import LineMerge, Lines
from referee.league.play.handover.pairing import same_count
from referee.league.play.handover.sent import Clash
from referee.rules.match import MatchState
from referee.rules.sheet import is_deal


class Entered:
    """Notes, before the merge, which deals each side has entered since the base."""

    def __init__(self, lines: LineMerge) -> None:
        self._on_server = _deals(lines.server)
        self._on_phone = _deals({own: lines.phone[each] for own, each in lines.server_ids.items()})
        self._new_on_server = self._on_server.keys() - lines.base.keys()
        self._corrected = {
            each
            for each, line in self._on_server.items()
            if line.entry != lines.base.get(each, line).entry
        }
        ids = lines.server_ids
        self._new_on_phone = {own for own in self._on_phone if ids[own] not in lines.base}

    def check_all_on(self, merged: MatchState, lines: LineMerge) -> None:
        """Raises `Clash` if one of those deals is lost, changed, out of order or there twice."""
        sheet = {line.id: line.entry for line in merged.lines if line.dealt}
        places = {line_id: at for at, line_id in enumerate(sheet)}
        new_places = []
        for deals, new, ids in (
            (self._on_server, self._new_on_server, {each: each for each in self._on_server}),
            (self._on_phone, self._new_on_phone, lines.server_ids),
        ):
            order = [places[ids[each]] for each in deals if ids[each] in places]
            for each in new:
                entry, stored = deals[each].entry, sheet.get(ids[each])
                if not stored or not same_count(entry, stored, merged.table, merged.rules):
                    raise Clash("line", ids[each])
                at = order.index(places[ids[each]])
                if order[at] != max(order[: at + 1]) or order[at] != min(order[at:]):
                    raise Clash("order", ids[each])
            new_places.append({places[ids[each]] for each in new})
        # Two new deals in a row, one from each side alone, may well be one deal.
        replacing = {places.get(each) for each in lines.base}
        theirs, ours = (own - replacing for own in new_places)
        # So may a deal that the phone has put in the middle, and one that the server has corrected.
        theirs |= {
            places[each] for each in self._corrected & places.keys() if places[each] - 1 in ours
        }
        for at in ours - theirs:
            if {at - 1, at + 1} & (theirs - ours):
                raise Clash("count", list(sheet)[at])


def _deals(sheet: Lines) -> Lines:
    return {line_id: line for line_id, line in sheet.items() if is_deal(line.entry)}
