"""The usual hand-over, which only adds to the end of a sheet. It needs no match loaded."""

from dataclasses import replace

from referee.league.club.keys import Gate
from referee.league.play.appending import OpenSheet, appends, open_sheet
from referee.league.play.handover import receipts
from referee.league.play.handover.merging import Held, merge
from referee.league.play.handover.sent import Clash, Facts, Received, SentMatch
from referee.league.play.handover.times import entered_at
from referee.league.play.snapshots import Snapshot
from referee.league.play.state import refusing
from referee.store.models import League
from referee.text.refusals import NotFound


def extend(league: League | Gate, sent: SentMatch, who: str) -> tuple[Snapshot, int] | None:
    """Stores the hand-over, and gives the match and how many lines it gained.

    If it does anything more than add, or clashes, nothing is stored and the answer is None.
    """
    if sent.seen is None or sent.other_ids or sent.undone or sent.removed or sent.put_back:
        return None
    try:
        with open_sheet(league.id, sent.id) as sheet:
            before = sheet.match
            seated = _seated(before, sent)
            unlinked = sent.rematch_of and not before.rematch_of
            if not seated or unlinked or before.status != "playing":
                return None
            if not append_merge(league, sheet, seated, receipts.stored_for(before.id), who):
                return None
            return sheet.match, len(sheet.match.all_lines) - len(before.all_lines)
    except (Clash, NotFound):
        return None


def append_merge(
    league: League | Gate, sheet: OpenSheet, sent: SentMatch, stored: Received | None, who: str
) -> bool:
    """Stores the merge and says so, if it only adds. `sent` names its players by their ids."""
    match, received = sheet.match, stored or Received()
    held = Held(
        match.state, match.player_ids, match.hide_trump, match.epoch, match.setup_version, received
    )
    with refusing(match, match.state):
        merged, actions = merge(held, sent)
    same = (merged.seating, merged.hide_trump) == (held.seating, held.hide_trump)
    if not same or not all(map(appends, actions)):
        return False
    if actions:
        sheet.store(merged.state, actions, who, entered=entered_at(league, sent))
    if merged.received != received:
        receipts.store(match.id, merged.received, first=stored is None)
    return True


def _seated(match: Snapshot, sent: SentMatch) -> SentMatch | None:
    """The hand-over with ids for names, if it seats the players just as the match does."""
    table = (None, tuple(match.names)), (None, match.state.table.teams)
    for facts in filter(None, (sent.facts, sent.seen_facts)):
        if facts.players not in table[0] or facts.teams not in table[1]:
            return None

    def by_id(facts: Facts) -> Facts:
        return replace(facts, players=facts.players and match.player_ids)

    seen = sent.seen_facts and by_id(sent.seen_facts)
    return replace(sent, facts=by_id(sent.facts), seen_facts=seen)
