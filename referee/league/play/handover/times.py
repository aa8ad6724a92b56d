"""The times in a hand-over. A phone's clock can be wrong, so none may be yet to come."""

from collections.abc import Callable
from datetime import datetime

from referee.league.club import clock
from referee.league.club.keys import Gate
from referee.league.play.handover.sent import SentMatch
from referee.store.columns import now
from referee.store.models import League


def span_of(league: League, sent: SentMatch) -> tuple[datetime, datetime | None]:
    """When the match began, and when it ended if that is known."""
    last = sent.lines[-1].at if sent.lines and sent.finished else None
    return _past(league, sent.started_at), last and _past(league, last)


def entered_at(league: League | Gate, sent: SentMatch) -> Callable[[str], datetime]:
    """Gives the time at which the line with an id was entered."""
    said = {line.id: line.at for line in sent.lines}
    return lambda line_id: _past(league, said.get(line_id))


def _past(league: League | Gate, moment: datetime | None) -> datetime:
    if moment is None or moment.year > now().year + 1:
        return now()
    return min(clock.in_utc(moment, league.zone), now())
