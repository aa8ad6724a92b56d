"""Text and scores in cells, going out and coming back."""

import re
from datetime import date, time, timedelta
from decimal import Decimal

from referee.league.club.names import name_key, printable
from referee.text.languages import _
from referee.text.refusals import Invalid

_FORMULA_STARTS = tuple("=+-@'")
_NUMBER = r"\+?([0-9]{1,9})(?:[.,]00?)?"
# A spreadsheet takes 6:12 for a time, and saves it with seconds.
_PAIR = re.compile(rf"{_NUMBER} ?[-:–—−/] ?{_NUMBER}(?::00(?: ?AM)?)?", re.IGNORECASE)
_BLANK_MARKS = ("", "-", "–", "—", "n/a", "#n/a", "null", "none", "nan", "\\n")
TOTALS = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|итого?|итоги|всего|сумма|среднее)\b:?")


def defused(text: str) -> str:
    """Return text for a CSV cell, with an apostrophe first if a spreadsheet would run it."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def without_apostrophe(text: str) -> str:
    """Return a CSV cell's text without the apostrophe that keeps it from being a formula."""
    return text[1:] if text[:1] == "'" and text.startswith(_FORMULA_STARTS, 1) else text


def text_of(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).replace("\t", " ").strip()


def shown_text(cell: object) -> str:
    """Return a cell as a preview shows it: short, and a day without its midnight."""
    return printable(text_of(cell)).removesuffix(" 00:00:00")


def is_blank(cell: object) -> bool:
    """Return whether a cell is empty, or holds a mark that stands for nothing."""
    return text_of(cell).lower() in _BLANK_MARKS


def read_number(cell: object) -> int:
    text = _figure_text(cell)
    if found := re.fullmatch(_NUMBER, text):
        return int(found[1])
    # A column left in scientific format saves 12 as 1.20E+01.
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?e\+?0?[0-2]", text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return int(number)
    raise _no_score(text)


def read_pair(cell: object) -> tuple[int, int]:
    """Return the two scores in one cell, such as 6:12, even if it was saved as a time."""
    if isinstance(cell, time) and not cell.second:
        return cell.hour, cell.minute
    if isinstance(cell, timedelta) and not cell.total_seconds() % 60:
        return divmod(int(cell.total_seconds()) // 60, 60)
    if isinstance(cell, date):
        raise Invalid(
            _("The spreadsheet has turned this score into a date. Type it again as 6:12.")
        )
    found = _PAIR.fullmatch(_figure_text(cell))
    if not found:
        raise _no_pair(_figure_text(cell))
    first, second = int(found[1]), int(found[2])
    # In a twelve-hour clock, 0:14 is saved as 12:14:00 AM.
    return (first % 12 if found[0].upper().endswith("AM") else first), second


def _figure_text(cell: object) -> str:
    """Return a cell's text without the marks that keep a figure as text: '12 and ="12"."""
    return name_key(printable(text_of(cell))).lstrip("'=").strip('"')


def several_games() -> str:
    return _("A row seems to hold several games. Give each game a row of its own.")


def _no_pair(text: str) -> Invalid:
    if re.fullmatch(_NUMBER, text):
        return Invalid(only_one_total())
    return Invalid(several_games()) if len(_PAIR.findall(text)) > 1 else _no_score(text)


def only_one_total() -> str:
    return _("Only one side's total is given. A result needs each side's final penalties.")


def _no_score(text: str) -> Invalid:
    if not text:
        return Invalid(_("A score is missing."))
    return Invalid(_("The score “%(text)s” is not a whole number.", text=text))
