"""When each of a sheet's matches was played. league/ranking/dating.py has the rule."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from referee.exchange.imports.reports import written_day
from referee.exchange.spreadsheet import dates
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.joining import WrittenResult, naming_row
from referee.league.club import clock
from referee.league.ranking.dating import Calendar
from referee.store.columns import is_our_id
from referee.text.languages import _
from referee.text.refusals import Invalid

# Whether 00:20 under 2 October is that evening's last match, or was played the night before.
DateKind = Literal["evening", "calendar"]


class When(NamedTuple):
    """A row's date and time as written. Our own exports have the calendar's dates."""

    number: int
    day: date
    at: time | None
    ours: bool

    @property
    def is_late(self) -> bool:
        return self.at is not None and not clock.is_small_hours(self.at)

    @property
    def is_after_midnight(self) -> bool:
        return self.at is not None and not self.is_late

    @property
    def is_doubtful(self) -> bool:
        """True if its evening depends on the kind of dates. An offset implies the calendar."""
        return self.at is not None and not (self.is_late or self.ours or self.at.tzinfo)


class Played(NamedTuple):
    """`evening` is as the sheet has it, whatever the league's zone. `turn` is the order of play."""

    evening: date
    started_at: datetime
    untimed: bool
    turn: int


def has_durations(results: Sequence[WrittenResult]) -> bool:
    """A Time column with nothing after 06:00 says how long matches took, not when they began."""
    times = [row.time_column for row in results if row.time_column]
    return bool(times) and all(map(clock.is_small_hours, times))


def when_played(
    calendar: Calendar,
    results: Sequence[WrittenResult],
    order: DateOrder | None,
    kind: DateKind | None,
) -> dict[int, Played]:
    """Returns when each row's match was played, by the row's number."""
    order = order or dates.order_of(row.written for row in results)
    durations = has_durations(results)
    rows = _in_order_of_play([_when(row, order, durations) for row in results])
    kind = kind or _kind_shown(rows)
    played: dict[int, Played] = {}
    previous = None
    for turn, row in enumerate(rows):
        by_calendar = row.is_after_midnight and not (row.is_doubtful and kind == "evening")
        evening = row.day - timedelta(by_calendar)
        meant = evening if by_calendar or row.ours else calendar.evening_meant(evening, row.at)
        above = previous.started_at if previous and previous.evening == evening else None
        with naming_row(row.number):
            moment = _moment(calendar, meant, row.at, above)
        played[row.number] = previous = Played(evening, moment, row.at is None, turn)
    # A match with no time must not come after a timed one that stands below it either.
    for later, row in pairwise(reversed(rows)):
        own, limit = played[row.number], played[later.number]
        if own.untimed and own.evening == limit.evening and limit.started_at < own.started_at:
            played[row.number] = own._replace(started_at=limit.started_at)
    return played


def _when(row: WrittenResult, order: DateOrder | None, durations: bool) -> When:
    ours, at = is_our_id(row.source_id), row.written.at
    # Midnight is how spreadsheets write "no time". Only our own exports mean it, in this form.
    if at == time(0) and not (ours and row.written.text.endswith(" 00:00:00")):
        at = None
    with naming_row(row.number):
        day = row.written.resolved(order)
        clock.check_year(day)
    return When(row.number, day, at if durations else row.time_column or at, ours)


def _in_order_of_play(rows: list[When]) -> list[When]:
    """The file's order is the order of play, upside down if it mostly goes back in time."""
    days = [row.day - timedelta(row.ours and row.is_after_midnight) for row in rows]
    late = [row.at.replace(tzinfo=None) for row in rows if row.at and row.is_late]
    steps = [(before < after) - (before > after) for before, after in pairwise(days)]
    newest_first = sum(steps) < 0 if any(steps) else late[:1] > late[-1:]
    return rows[::-1] if newest_first else rows


def _kind_shown(rows: Sequence[When]) -> DateKind | None:
    """Returns the kind of dates that the rows show, or None if it does not matter. Otherwise asks.

    2 October 23:15, and then 2 October 00:20, shows evenings. 3 October 00:20 shows the calendar.
    """
    kinds: dict[int, DateKind] = {0: "evening", 1: "calendar"}
    steps = {
        (row.day - before.day).days
        for before, row in pairwise(rows)
        if before.is_late and row.is_doubtful
    }
    shown = [kinds[step] for step in steps & kinds.keys()]
    if len(shown) == 1:
        return shown[0]
    if row := next((row for row in rows if row.is_doubtful), None):
        question = _(
            "Was the match at %(time)s under %(day)s the last of that evening, "
            "or of the evening before?",
            time=str(row.at)[:5],
            day=written_day(row.day),
        )
        with naming_row(row.number):
            raise Invalid(question, "date_kind")
    return None


def _moment(calendar: Calendar, evening: date, at: time | None, above: datetime | None) -> datetime:
    """Returns a match's moment, which is no earlier than the match above if that can be helped."""
    if at is None:
        midday = clock.moment_on(evening, None, calendar.zone)
        return max(midday, above or midday)
    moment = clock.moment_in(evening, at, calendar.zone)
    # When the clocks go back, an hour comes twice.
    again = moment.astimezone(calendar.zone).replace(fold=1).astimezone(UTC)
    return again if above and moment < above <= again else moment
