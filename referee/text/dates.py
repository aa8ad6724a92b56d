"""A date in the reader's language."""

from datetime import date
from functools import lru_cache

from babel.dates import format_date

from referee.text.languages import current


def day(value: date) -> str:
    return _in_language(value, current.get())


@lru_cache(maxsize=1024)
def _in_language(value: date, code: str) -> str:
    return format_date(value, "d MMM y", locale=code)
