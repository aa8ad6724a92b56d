"""Which of the league's matches a phone means, and whether a new one is the double of another."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import select

from referee.league.play.handover.pairing import same_count
from referee.league.play.handover.sent import SentMatch
from referee.league.play.handover.turning import in_seats
from referee.league.play.matches import changed_rules
from referee.league.play.state import state_of
from referee.rules.sheet import is_deal
from referee.store.database import db
from referee.store.models import League, Match, MatchAlias, Receipt, Seat

_SAME_START = timedelta(minutes=30)


def match_with_id(league: League, any_id: str) -> Match | None:
    """Returns the league's match with this id, whether the server or a phone chose it."""
    match = db.session.get(Match, any_id)
    if match and match.league_id == league.id:
        return match
    alias = db.session.get(MatchAlias, (league.id, any_id))
    return db.session.get(Match, alias.match_id) if alias else None


def match_meant(league: League, sent: SentMatch) -> Match | None:
    """Returns the league's match with the phone's id or, after a restore, one of its other ids.

    A restore loses a match, and a delayed request starts it again under the phone's own id.
    The phone then sends it under the id that the server had given it, and means that match.
    """
    restored = sent.epoch not in (None, league.epoch)
    ids = (sent.id, *sent.other_ids) if restored else (sent.id,)
    return next(filter(None, (match_with_id(league, each) for each in ids)), None)


def add_aliases(match: Match, new_ids: Iterable[str], other_ids: Iterable[str]) -> None:
    """Makes more ids find the match. Any of `other_ids` that already finds a match is skipped."""
    free = (each for each in {*other_ids} - {match.id} if not match_with_id(match.league, each))
    for alias in {*new_ids, *free}:
        db.session.add(MatchAlias(league_id=match.league_id, id=alias, match_id=match.id))


def follows(match: Match | None, earlier_id: str) -> bool:
    """True if the match is the earlier one, or its rematch, or a rematch of that, and so on."""
    if match is None:
        return False
    link = select(Match.id, Match.rematch_of)
    last = link.where(Match.id == match.id).cte(recursive=True)
    # UNION drops a row that comes again, so the query ends even on a circle of rematches.
    chain = last.union(link.where(Match.id == last.c.rematch_of))
    return db.session.scalar(select(chain.c.id).where(chain.c.id == earlier_id)) is not None


def double_of(
    league: League,
    sent: SentMatch,
    started_at: datetime,
    ended_at: datetime | None,
    previous: Match | None,
) -> Match | None:
    """Returns the league's match that may be this new one, scored on another phone or on paper.

    Rule 10. Anna and Boris each start the same match on their own phone, both offline.
    The second to arrive has the same players and overlaps the first, so the table is asked.
    """
    players = set(sent.facts.players or ())
    first_seat = select(Seat.player_id).where(Seat.match_id == Match.id, Seat.seat == 0)
    near = db.session.scalars(
        select(Match)
        .where(Match.league_id == league.id, Match.status.in_(("playing", "finished")))
        .where(Match.started_at.between(started_at - _SAME_START, started_at + _SAME_START))
        .where(first_seat.scalar_subquery().in_(players))
        .order_by(Match.started_at.desc(), Match.number.desc())
    ).all()
    doubles = [
        match
        for match in near
        # A phone knows its own matches apart, and those that this one follows by rematch.
        if started_by(match) != sent.phone
        and not follows(previous, match.id)
        and {seat.player_id for seat in match.seats} == players
        and may_overlap(match, started_at, ended_at)
    ]
    return min(doubles, key=lambda match: abs(match.started_at - started_at), default=None)


def started_by(match: Match) -> str | None:
    """Returns the id of the phone that began the match, if one did."""
    receipt = db.session.get(Receipt, match.id)
    return receipt.content.get("started_by") if receipt and type(receipt.content) is dict else None


def player_ids(match: Match) -> tuple[str, ...]:
    return tuple(seat.player.id for seat in match.seats)


def with_same_deals(sent: SentMatch, match: Match) -> SentMatch | None:
    """Returns the phone's match in the seats of this one, if the two can only be the same match.

    That takes the same sides and rules, and at least one deal. One sheet may have gone further.
    """
    state = state_of(match)
    turned = in_seats(sent, player_ids(match), state.table)
    if not turned or state.rules != changed_rules(state.rules, sent.facts.rules):
        return None
    ours, theirs = (
        [line.entry for line in own.lines if is_deal(line.entry)] for own in (turned, state)
    )
    same = [same_count(*pair, state.table, state.rules) for pair in zip(ours, theirs, strict=False)]
    return turned if same and all(same) else None


def may_overlap(match: Match, started_at: datetime, ended_at: datetime | None) -> bool:
    """True if the match may have been in play at some time between the two moments."""
    return not _ended_by(match, started_at) and not (ended_at and ended_at <= match.started_at)


def _ended_by(match: Match, moment: datetime) -> bool:
    """True if the match is known to have been over by then. A paper match has no time of ending."""
    if match.status != "finished" or match.paper:
        return False
    lines = zip(match.lines, state_of(match).sheet.lines, strict=True)
    ended = max(line.created_at for line, scored in lines if scored.counted)
    # A phone may give its time in whole seconds.
    return ended.replace(microsecond=0) <= moment
