"""A league's time: its zone, and evenings that run to 06:00."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import ColumnElement, SQLColumnExpression
from tzlocal import get_localzone_name

from referee.league.club.names import printable
from referee.text.languages import _
from referee.text.refusals import Invalid

EVENING_ENDS = time(6)
MIDDAY = time(12)
YEARS = range(1900, 3000)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def check_zone(name: str) -> str:
    if name not in zone_names():
        raise Invalid(
            _("“%(zone)s” is not a time zone. Try one like Europe/Moscow.", zone=printable(name))
        )
    return name


def machine_zone() -> str:
    try:
        name = get_localzone_name()
    except (LookupError, ValueError, OSError):
        return "UTC"
    return name if name in zone_names() else "UTC"


def check_year(day: date) -> None:
    if day.year not in YEARS:
        raise Invalid(_("The year must be between 1900 and 2999."))


def in_utc(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment in UTC. One without an offset is taken in the league's zone."""
    check_year(moment)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def evening_of(moment: datetime, zone: ZoneInfo) -> date:
    local = moment.astimezone(zone)
    return local.date() - timedelta(days=local.time() < EVENING_ENDS)


def evening_begins(evening: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(evening, EVENING_ENDS, zone).astimezone(UTC)


def moment_on(day: date, at: time | None, zone: ZoneInfo) -> datetime:
    """The moment of a day and a time. Without a time it is midday, safely in that day's evening."""
    return in_utc(datetime.combine(day, MIDDAY if at is None else at), zone)


def moment_in(evening: date, at: time, zone: ZoneInfo) -> datetime:
    """The moment of a time in an evening. 00:20 on the evening of 2 October is on 3 October."""
    return moment_on(evening + timedelta(is_small_hours(at)), at, zone)


def is_small_hours(at: time) -> bool:
    return at.replace(tzinfo=None) < EVENING_ENDS


@dataclass(frozen=True)
class Period:
    """The matches that started from `start` up to, but not at, `end`."""

    start: datetime = datetime(1800, 1, 1, tzinfo=UTC)
    end: datetime = datetime(3100, 1, 1, tzinfo=UTC)

    def holds(self, started_at: SQLColumnExpression[datetime]) -> ColumnElement[bool]:
        return (started_at >= self.start) & (started_at < self.end)


ALL_TIME = Period()


def months_period(year: int, month: int, months: int, zone: ZoneInfo) -> Period:
    """The evenings of so many months. 00:30 on 1 January is in December."""
    years, next_month = divmod(month - 1 + months, 12)
    first, after = date(year, month, 1), date(year + years, next_month + 1, 1)
    return Period(evening_begins(first, zone), evening_begins(after, zone))


def evening_period(evening: date, zone: ZoneInfo) -> Period:
    return Period(evening_begins(evening, zone), evening_begins(evening + timedelta(1), zone))
