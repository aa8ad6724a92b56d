"""Which of the league's matches a phone means, and whether a new one is the double of another."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, func, select

from referee.league.play.handover.sent import SentMatch
from referee.league.play.state import state_of
from referee.store.database import db, execute
from referee.store.models import League, Match, MatchAlias, Receipt, Seat

_SAME_START = timedelta(minutes=30)
_own_id = select(Match.id).where(
    Match.league_id == bindparam("league"), Match.id == bindparam("id")
)
_alias = select(MatchAlias.match_id).where(
    MatchAlias.league_id == bindparam("league"), MatchAlias.id == bindparam("id")
)
_CALLED = select(Match).where(
    Match.id == func.coalesce(_own_id.correlate(None).scalar_subquery(), _alias.scalar_subquery())
)
_first_player = (
    select(Seat.player_id).where(Seat.match_id == Match.id, Seat.seat == 0).scalar_subquery()
)
_NEAR = (
    select(Match.id, Receipt.content)
    .outerjoin(Receipt)
    .where(Match.league_id == bindparam("league"), Match.status.in_(("playing", "finished")))
    .where(Match.started_at.between(bindparam("from"), bindparam("to")))
    .where(_first_player.in_(bindparam("players", expanding=True)))
    .order_by(Match.started_at.desc(), Match.number.desc())
)
_last = select(Match.id, Match.rematch_of).where(Match.id == bindparam("last")).cte(recursive=True)
# UNION drops a row that comes again, so even a circle ends.
_chain = _last.union(select(Match.id, Match.rematch_of).where(Match.id == _last.c.rematch_of))
_IN_CHAIN = select(_chain.c.id).where(_chain.c.id == bindparam("earlier"))


def match_called(league: League, any_id: str) -> Match | None:
    """The league's match with this id, whether the server or a phone chose it."""
    return db.session.scalar(_CALLED, {"league": league.id, "id": any_id})


def add_aliases(match: Match, unknown: Iterable[str], others: Iterable[str]) -> None:
    """Makes more ids find the match. Those among `others` that find a match already are left."""
    free = (own for own in {*others} - {match.id} if not match_called(match.league, own))
    for own in {*unknown, *free}:
        db.session.add(MatchAlias(league_id=match.league_id, id=own, match_id=match.id))


def follows(match: Match | None, earlier_id: str) -> bool:
    """Whether the match is that one, or comes after it in a row of rematches."""
    return bool(match and execute(_IN_CHAIN, {"last": match.id, "earlier": earlier_id}).first())


def double_of(
    league: League,
    sent: SentMatch,
    started_at: datetime,
    ended_at: datetime | None,
    before: Match | None,
) -> Match | None:
    """A match of the same players, begun elsewhere at about that time, that overlaps this one."""
    seated = set(sent.facts.players or ())
    window = {"from": started_at - _SAME_START, "to": started_at + _SAME_START}
    near: Any = execute(_NEAR, {"league": league.id, "players": [*seated], **window}).all()
    others = (
        db.session.get_one(Match, own)
        for own, receipt in near
        if (not isinstance(receipt, dict) or receipt.get("started_by") != sent.phone)
        and not follows(before, own)
    )
    doubles = [
        other
        for other in others
        if {seat.player_id for seat in other.seats} == seated
        and may_overlap(other, started_at, ended_at)
    ]
    return min(doubles, key=lambda other: abs(other.started_at - started_at), default=None)


def may_overlap(match: Match, started_at: datetime, ended_at: datetime | None) -> bool:
    """Whether the match may have been in play at some time between the two moments."""
    return not _ended_by(match, started_at) and not (ended_at and ended_at <= match.started_at)


def _ended_by(match: Match, moment: datetime) -> bool:
    """Whether the match is known to have been over by then. Paper does not say."""
    if match.status != "finished" or match.paper:
        return False
    lines = zip(match.lines, state_of(match).sheet.lines, strict=True)
    ended = max(line.created_at for line, scored in lines if scored.counted)
    # A phone may give its time in whole seconds.
    return ended.replace(microsecond=0) <= moment
