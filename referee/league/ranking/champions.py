"""Who wins a season, and noticing a write that would change that once it is closed."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from flask import current_app

from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import seasons, standings
from referee.league.ranking.standings import Row
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Season
from referee.text.languages import _


def champions_of(league: League, season: Season) -> list[Row]:
    """Whoever has won the season, or leads it."""
    return _champions(league, season, seasons.season_standings(league, season))


def if_closed_now(league: League, season: Season) -> list[Row]:
    """The same, without any match that is dated later today."""
    so_far = Period(seasons.period_of(league, season).start, now())
    rows = standings.places_now(league, so_far, seasons.ranking_rule_in(league, season))
    return _champions(league, season, rows)


def why_nobody(league: League, season: Season) -> str:
    rows = seasons.season_standings(league, season)
    if not any(row.tally.wins for row in rows):
        return _("Nobody has won a match in it.")
    return _("Nobody with a win has played enough matches for a place.")


def changes_since(league: League, since: datetime) -> str:
    """Says how the write in hand changes the champions of seasons that ended after `since`."""
    known = seasons.seasons_of(league)
    moved = since == ALL_TIME.start
    if not any(moved or since < seasons.period_of(league, own).end <= now() for own in known):
        return ""
    # Another session still sees the league as it was.
    with current_app.app_context():
        before = _closed_since(db.session.get_one(League, league.id), since)
    after = _closed_since(league, since) if before else {}
    return " ".join(
        _(
            "This changes the champion of “%(season)s”. Now: %(old)s. After it: %(new)s.",
            season=season.name,
            old=_names(old),
            new=_names(new),
        )
        for season in known
        if (old := before.get(season.id)) is not None
        and _ids(old) != _ids(new := after.get(season.id, []))
    )


def _closed_since(league: League, since: datetime) -> dict[str, list[Row]]:
    found = {}
    for season in seasons.seasons_of(league):
        period = seasons.period_of(league, season)
        if seasons.has_ended(league, season) and since < period.end:
            rows = standings.places_now(league, period, seasons.ranking_rule_in(league, season))
            found[season.id] = _champions(league, season, rows)
    return found


def _champions(league: League, season: Season, rows: Sequence[Row]) -> list[Row]:
    as_crowned = season.all_time_ratings and (season.ranking or league.ranking) == "rating"
    able = [row for row in rows if row.qualified and (row.tally.wins or as_crowned)]
    return [row for row in able if row.place == able[0].place]


def _ids(rows: Iterable[Row]) -> set[str]:
    return {row.player_id for row in rows}


def _names(rows: Iterable[Row]) -> str:
    return ", ".join(row.player for row in rows) or _("nobody")
