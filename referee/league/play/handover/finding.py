"""Which of the league's matches a phone means, and whether a new one is the double of another."""

from datetime import datetime, timedelta

from referee.league.play import matches
from referee.league.play.handover.sent import Received, SentMatch
from referee.league.play.state import state_of
from referee.store.database import db
from referee.store.models import League, Match, MatchAlias, Receipt

_SAME_START = timedelta(minutes=30)


def match_called(league: League, any_id: str) -> Match | None:
    """The league's match with this id, whether the server or a phone chose it."""
    match = matches.find_match(any_id)
    if match and match.league_id == league.id:
        return match
    alias = db.session.get(MatchAlias, (league.id, any_id))
    return matches.find_match(alias.match_id) if alias else None


def add_aliases(match: Match, *ids: str) -> None:
    for own in {*ids} - {match.id}:
        if not match_called(match.league, own):
            db.session.add(MatchAlias(league_id=match.league_id, id=own, match_id=match.id))


def received_of(match: Match) -> Received:
    receipt = db.session.get(Receipt, match.id)
    return Received.from_dict(receipt.content) if receipt else Received()


def chain_of(match: Match | None) -> set[str]:
    """The ids of a match and of all that it follows through rematches."""
    found: set[str] = set()
    while match and match.id not in found:
        found.add(match.id)
        match = db.session.get(Match, match.rematch_of) if match.rematch_of else None
    return found


def double_of(
    league: League,
    sent: SentMatch,
    started_at: datetime,
    ended_at: datetime | None,
    before: Match | None,
) -> Match | None:
    """A match of the same players, begun elsewhere at about that time, that overlaps this one."""
    near = db.session.scalars(
        matches.newest_first(league).where(
            Match.started_at.between(started_at - _SAME_START, started_at + _SAME_START),
            Match.status.in_(("playing", "finished")),
        )
    )
    alike = [
        other
        for other in near
        if {seat.player_id for seat in other.seats} == set(sent.facts.players or ())
        and received_of(other).started_by != sent.phone
        and may_overlap(other, started_at, ended_at)
    ]
    earlier = chain_of(before) if alike else set()
    doubles = [other for other in alike if other.id not in earlier]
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
