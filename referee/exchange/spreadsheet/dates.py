"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Literal

from referee.league.club.names import name_key, printable
from referee.text.languages import _
from referee.text.refusals import Invalid

DateOrder = Literal["day_first", "month_first"]

_MONTHS = (
    "january января январь", "february февраля февраль", "march марта март",
    "april апреля апрель", "may мая май", "june июня июнь", "july июля июль",
    "august августа август", "september сентября сентябрь", "october октября октябрь",
    "november ноября ноябрь", "december декабря декабрь",
)  # fmt: skip
_NOISE = re.compile(
    r"\b(?:(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница|суббота"
    r"|воскресенье|at|of|в)\b\.?"
    r"|(?<=\d)(?:st|nd|rd|th|-?го)\b|(?<=\d) ?(?:года?|г)\b\.?|[,()']"
)
_TIME = re.compile(
    r"(?:^|[ t])(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?"
    r" ?(?:([ap])\.?m\.?)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})([-./]?)(\d{1,2})\2(\d{1,2})")
_NUMBERS = re.compile(r"(\d{1,2}) ?([-./]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)")
_DAY_THEN_NAME = re.compile(
    r"(?P<day>\d{1,2})[-./ ]*(?P<month>[^\W\d]{3,})[-./ ]*(?P<year>\d{4}|\d\d)"
)
_NAME_THEN_DAY = re.compile(
    r"(?P<month>[^\W\d]{3,})[-./ ]*(?P<day>\d{1,2})[-./ ]+(?P<year>\d{4}|\d\d)"
)
# A spreadsheet's count of days, when a cell has lost its date format: 1968 to 2091.
_SERIAL, _SERIAL_ZERO = re.compile(r"(?:2[5-9]|[3-6]\d)\d{3}(?:[.,]\d+)?"), datetime(1899, 12, 30)


class AskDateOrder(Invalid):
    code = "date_order"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """If `either_way`, the day and the month may have been meant the other way round."""

    text: str
    year: int
    month: int
    day: int
    at: time | None = None
    either_way: bool = False

    def resolved(self, order: DateOrder | None) -> date:
        swap = self.either_way and order == "month_first"
        try:
            return date(self.year, *((self.day, self.month) if swap else (self.month, self.day)))
        except ValueError:
            raise _no_date(self.text) from None


def read_date(cell: object) -> WrittenDate:
    text = printable(str(cell))
    if isinstance(cell, str | int | float) and _SERIAL.fullmatch(text):
        cell = _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if isinstance(cell, datetime):
        return WrittenDate(text, cell.year, cell.month, cell.day, cell.time())
    if isinstance(cell, date):
        return WrittenDate(text, cell.year, cell.month, cell.day)
    rest, at = _split_time(" ".join(_NOISE.sub(" ", name_key(text)).split()), text)
    rest = rest.strip(" .")
    if (found := _YEAR_FIRST.fullmatch(rest)) and (found[2] or len(rest) == 8):
        return WrittenDate(text, int(found[1]), int(found[3]), int(found[4]), at)
    if found := _NUMBERS.fullmatch(rest):
        return WrittenDate(text, _year(found[4]), int(found[3]), int(found[1]), at, found[2] != ".")
    if found := _DAY_THEN_NAME.fullmatch(rest) or _NAME_THEN_DAY.fullmatch(rest):
        for month, names in enumerate(_MONTHS, 1):
            if any(name.startswith(found["month"]) for name in names.split()):
                return WrittenDate(text, _year(found["year"]), month, int(found["day"]), at)
    raise _no_date(text)


def read_time(cell: object) -> time | None:
    """None for what is no time of day: a column called Time may as well hold how long it took."""
    if isinstance(cell, datetime | time):
        return cell.time() if isinstance(cell, datetime) else cell
    try:
        rest, at = _split_time(name_key(str(cell)), "")
    except Invalid:
        return None
    return None if rest else at


def order_of(dates: Iterable[WrittenDate]) -> DateOrder | None:
    """The whole column decides. None if it makes no difference."""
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


def _split_time(key: str, text: str) -> tuple[str, time | None]:
    found = _TIME.search(key)
    if not found:
        return key, None
    hour, minute, second, half, offset = found.groups()
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    zone = "Z" if offset in ("z", "utc") else offset or ""
    try:
        return key[: found.start()], time.fromisoformat(
            f"{hours:02}:{minute}:{second or '00'}{zone}"
        )
    except ValueError:
        raise _no_date(text) from None


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 70 else 2000)


def _no_date(text: str) -> Invalid:
    return Invalid(_("“%(text)s” is not a date. Write it as 2026-03-07 or 07.03.2026.", text=text))
