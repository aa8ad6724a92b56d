"""The times in a hand-over. A phone's clock can be wrong, so a time in the future becomes now."""

from datetime import datetime

from referee.league.club import clock
from referee.league.play.handover.sent import SentMatch
from referee.store.columns import now
from referee.store.models import League


def start_and_end(league: League, sent: SentMatch) -> tuple[datetime, datetime | None]:
    """Returns when the match began, and when it ended if the phone says that it has."""
    start = no_later_than_now(league, sent.started_at)
    at = sent.lines[-1].at if sent.lines and sent.finished else None
    end = at and no_later_than_now(league, at)
    # An end before the start means that the clock was put back meanwhile.
    return start, end if end and end >= start else None


def no_later_than_now(league: League, moment: datetime | None) -> datetime:
    # The year is compared first, since `in_utc` refuses one that is absurdly far off.
    if moment is None or moment.year > now().year + 1:
        return now()
    return min(clock.in_utc(moment, league.zone), now())
