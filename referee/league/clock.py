"""A league's time: its zone, and evenings that run to 06:00."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone_name

from referee.language import _
from referee.league.names import printable
from referee.refusals import Invalid

EVENING_ENDS = time(6)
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
    """A time without an offset is the league's."""
    check_year(moment)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def evening_of(moment: datetime, zone: ZoneInfo) -> date:
    local = moment.astimezone(zone)
    return local.date() - timedelta(days=local.time() < EVENING_ENDS)
