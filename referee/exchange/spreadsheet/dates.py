"""Dates as people and spreadsheets write them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from babel.dates import get_day_names, get_month_names
from dateutil.parser import parser, parserinfo
from more_itertools import duplicates_everseen, flatten

from referee.league.club.names import name_key, printable
from referee.text.languages import LANGUAGES, _
from referee.text.refusals import Invalid

DateOrder = Literal["day_first", "month_first"]

# Words that stand around a date, and endings of its numbers. Babel has no list of these.
_FILLER = r"\b(?:at|of|в)\b\.?|(?<=\d)(?:st|nd|rd|th|-?го)\b|(?<=\d) ?(?:года?|г)\b\.?|[,()']"
# Narrower than what dateutil takes: it reads "UTC+3" as three hours behind UTC.
_TIME = re.compile(
    r"(?:^|[ t])(\d\d?)(:\d\d(?::\d\d)?)(?:(?<=:\d\d:\d\d)\.\d+)?"
    r" ?([ap]\.?m\.?)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?$"
)
_NUMBERS_YEAR_LAST = re.compile(r"(\d\d?) ?([-./]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)")
# dateutil is slow, and a sheet repeats its days and its times even when no two cells are equal.
_REMEMBERED = 2048
# A spreadsheet's count of days, when a cell has lost its date format: 1968 to 2091.
_SERIAL, _SERIAL_ZERO = re.compile(r"(?:2[5-9]|[3-6]\d)\d{3}(?:[.,]\d+)?"), datetime(1899, 12, 30)


class AskDateOrder(Invalid):
    """A refusal that asks whether the day or the month comes first."""

    code = "date_order"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """A date as a cell gives it. If `either_way`, its day and month may need swapping."""

    text: str
    year: int
    month: int
    day: int
    at: time | None = None
    either_way: bool = False

    def resolved(self, order: DateOrder | None) -> date:
        """Return the date, given the order of day and month in its column."""
        swap = self.either_way and order == "month_first"
        try:
            return date(self.year, *((self.day, self.month) if swap else (self.month, self.day)))
        except ValueError:
            raise _no_date(self.text) from None


def read_date(cell: object) -> WrittenDate:
    """Return the date in a cell, with its time if it has one. Refuse anything else."""
    text = printable(str(cell))
    if isinstance(cell, str | int | float) and _SERIAL.fullmatch(text):
        cell = _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if isinstance(cell, datetime):
        # A spreadsheet stores a date alone as its midnight.
        return WrittenDate(
            text, cell.year, cell.month, cell.day, cell.time() if cell.time() != time(0) else None
        )
    if isinstance(cell, date):
        return WrittenDate(text, cell.year, cell.month, cell.day)
    rest, at = _split_time(" ".join(_ignored_words().sub(" ", name_key(text)).split()), text)
    rest = rest.strip(" .")
    if found := _NUMBERS_YEAR_LAST.fullmatch(rest):
        first, sign, second, year = found.groups()
        return WrittenDate(text, _full_year(year), int(second), int(first), at, sign != ".")
    try:
        day = _parse_day(rest)
    except (ValueError, OverflowError):
        raise _no_date(text) from None
    return WrittenDate(text, day.year, day.month, day.day, at)


def read_time(cell: object) -> time | None:
    """Return a cell's time of day, or None: a column called Time may hold durations instead."""
    if isinstance(cell, datetime | time):
        return cell.time() if isinstance(cell, datetime) else cell
    try:
        rest, at = _split_time(name_key(str(cell)), "")
    except Invalid:
        return None
    return None if rest else at


def order_of(dates: Iterable[WrittenDate]) -> DateOrder | None:
    """Return whether a column puts the day or the month first, or None if it does not matter.

    Refuse a column that shows both orders, or neither.
    """
    unsure = [each for each in dates if each.either_way and each.day != each.month]
    day_first = next((each for each in unsure if each.day > 12), None)
    month_first = next((each for each in unsure if each.month > 12), None)
    if day_first and month_first and day_first is not month_first:
        raise Invalid(
            _(
                "The dates “%(one)s” and “%(other)s” put the day in different places. "
                "Write them alike.",
                one=day_first.text,
                other=month_first.text,
            )
        )
    if unsure and not (day_first or month_first):
        raise AskDateOrder(
            _("In “%(date)s”, does the day or the month come first?", date=unsure[0].text)
        )
    return "day_first" if day_first else "month_first" if month_first else None


@lru_cache(_REMEMBERED)
def _parse_day(text: str) -> date:
    """Return the date that begins with its year or names its month, or raise ValueError.

    All three parts must be there, because dateutil would fill in a missing one.
    """
    parts = re.findall(r"\d+|[^-./ \d]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text))
    first, second, last = parts
    words = [part for part in parts if not part.isdecimal()]
    if len(words) > 1 or not all(map(_parser().info.month, words)):
        raise ValueError
    if not re.fullmatch(r"[1-9]\d{3}", first):
        if not words or not re.fullmatch(r"(?:[1-9]\d)?\d\d", last):
            raise ValueError
        last = str(_full_year(last))
    return _parser().parse(f"{first} {second} {last}").date()


def _split_time(key: str, text: str) -> tuple[str, time | None]:
    """Return what comes before the time at the end of `key`, and that time if there is one."""
    found = _TIME.search(key)
    if not found:
        return key, None
    try:
        return key[: found.start()], _parse_time(*found.groups(""))
    except ValueError:
        raise _no_date(text) from None


@lru_cache(_REMEMBERED)
def _parse_time(hour: str, rest: str, am_pm: str, zone: str) -> time:
    # People write 21:30 PM, which dateutil refuses.
    moment = _parser().parse(f"{int(hour) % 12 if am_pm else hour}{rest} {am_pm} {zone}")
    moment.utcoffset()  # Raises ValueError if the offset is a day or more.
    return moment.timetz()


def _full_year(digits: str) -> int:
    """Return the year, with two digits read as 1970 to 2069. dateutil's span moves each year."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 70 else 2000)


@cache
def _parser() -> parser:
    """Return a dateutil parser that knows the months in all our languages."""
    months = [tuple(names) for names in _spellings(get_month_names)]
    vocabulary = type("Vocabulary", (parserinfo,), {"MONTHS": months, "UTCZONE": ["z", "utc"]})
    return parser(vocabulary())


@cache
def _ignored_words() -> re.Pattern[str]:
    """Return a pattern for filler and weekdays. A weekday spelled like a month is left in."""
    weekdays = set(flatten(_spellings(get_day_names))) - set(flatten(_spellings(get_month_names)))
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(weekdays)))})\b\.?|{_FILLER}")


def _spellings(get_names: Callable[..., Mapping[int, str]]) -> list[set[str]]:
    """Return the names of each month or weekday, whole and cut to three letters or more.

    A spelling that could mean two of them is left out.
    """
    found: dict[int, set[str]] = defaultdict(set)
    for form in product(("wide", "abbreviated"), ("format", "stand-alone"), {"en", *LANGUAGES}):
        for number, name in get_names(*form).items():
            key = name_key(name).rstrip(".")
            found[number] |= {key, *(key[:end] for end in range(3, len(key)))}
    ambiguous = set(duplicates_everseen(flatten(found.values())))
    return [found[number] - ambiguous for number in sorted(found)]


def _no_date(text: str) -> Invalid:
    return Invalid(_("“%(text)s” is not a date. Write it as 2026-03-07 or 07.03.2026.", text=text))
