"""When a result was played, from the date and time that someone wrote down.

A written date is an evening's, so it covers the hours after midnight. A result with no time is
given a moment within its evening, which decides its season and its place in the order of play. The
paper form, corrections and the importer all go by this.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import seasons
from referee.store.columns import now
from referee.store.database import db, written
from referee.store.models import Base, League, Match, Result, Season
from referee.text.languages import _
from referee.text.refusals import Invalid

# Somebody's watch may be this far ahead of the server's clock.
CLOCKS_DIFFER = timedelta(minutes=5)


class Part(NamedTuple):
    """The hours of an evening that are in one season, or in none."""

    season: Season | None
    hours: Period

    @property
    def id(self) -> str:
        return self.season.id if self.season else "none"

    @property
    def name(self) -> str:
        return self.season.name if self.season else _("in no season")


class Calendar:
    """A league's evenings and seasons, read once."""

    def __init__(self, league: League) -> None:
        self.zone, self.now = league.zone, now()
        self.tonight = clock.evening_of(self.now, self.zone)
        self._seasons = [
            (own, seasons.period_of(league, own)) for own in seasons.seasons_of(league)
        ]

    def evening_of(self, moment: datetime) -> date:
        return clock.evening_of(moment, self.zone)

    def season_at(self, moment: datetime) -> Season | None:
        return next((own for own, at in self._seasons if at.start <= moment < at.end), None)

    def evening_meant(self, day: date, at: time | None) -> date:
        """The evening of a written date. Where that is still to come, the date is the calendar's.

        At 01:00 on 8 March, both 7 March and 8 March can only mean the evening of the 7th.
        """
        clock.check_year(day)
        if day != self.now.astimezone(self.zone).date():
            return day
        if at is None:
            return self.tonight
        return day - timedelta(clock.is_small_hours(at))

    def parts_of(self, evening: date) -> list[Part]:
        """Returns the evening in one part, or in more if a season was closed during it."""
        whole = clock.evening_period(evening, self.zone)
        bounds = {bound for _own, at in self._seasons for bound in (at.start, at.end)}
        starts = sorted({whole.start, *(at for at in bounds if whole.start < at < whole.end)})
        ends = [*starts[1:], whole.end]
        return [
            Part(self.season_at(at), Period(at, end)) for at, end in zip(starts, ends, strict=True)
        ]

    def part_at(self, moment: datetime) -> Part:
        return next(
            part for part in self.parts_of(self.evening_of(moment)) if moment < part.hours.end
        )

    def untimed_moment(self, part: Part, near: datetime | None = None) -> datetime:
        """Returns the moment of this part that is closest to `near`, or else to midday."""
        start, end = part.hours.start, part.hours.end
        near = near or clock.moment_on(self.evening_of(start), None, self.zone)
        return max(start, min(near, end - timedelta(seconds=1)))

    def typed_moment(self, day: date, at: time | None, season: str | None) -> datetime:
        """Returns the moment of a result that is typed in. `season` is the id of a `Part`.

        With no time, one of tonight's is taken to have just been played. Of an earlier evening that
        has two seasons, the user is asked.
        """
        evening = self.evening_meant(day, at)
        if at is not None:
            return clock.moment_in(evening, at, self.zone)
        parts, tonight = self.parts_of(evening), evening == self.tonight
        chosen = next((part for part in parts if part.id == season), None)
        if not chosen and len(parts) > 1 and not tonight:
            raise which_season(parts)
        return self.untimed_moment(chosen or parts[-1], self.now if tonight else None)


def which_season(parts: list[Part]) -> Invalid:
    question = _(
        "A season was closed on that date. Does the result count in “%(one)s” or in “%(other)s”?",
        one=parts[0].name,
        other=parts[-1].name,
    )
    return Invalid(question, "season")


@contextmanager
def keeping_dates(league: League) -> Iterator[None]:
    """Keeps each result with no time in its evening and season, if the league's zone changes."""
    before = Calendar(league)
    yield
    if league.zone == before.zone:
        return
    after = Calendar(league)
    untimed = select(Match.id, Match.started_at).where(Match.league_id == league.id, Match.untimed)
    moved = [
        {"own": own, "at": at}
        for own, old in db.session.execute(untimed)
        if (at := _carried_over(old, before, after)) != old
    ]
    # The seasons' bounds move with the zone too.
    written().note_results(ALL_TIME.start)
    for model, key in ((Match, "id"), (Result, "match_id")) if moved else ():
        table = Base.metadata.tables[model.__tablename__]
        change = table.update().where(table.c[key] == bindparam("own"))
        db.session.execute(change.values(started_at=bindparam("at")), moved)


def _carried_over(moment: datetime, before: Calendar, after: Calendar) -> datetime:
    """The moment of a closing stays, and may leave its evening. The season then counts for more."""
    evening, season = before.evening_of(moment), before.season_at(moment)
    nearby = (part for days in (0, 1, -1) for part in after.parts_of(evening + timedelta(days)))
    part = next((part for part in nearby if part.season is season), None)
    return after.untimed_moment(part, moment) if part else moment
