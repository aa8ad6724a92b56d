"""Seasons in the past."""

from datetime import date
from unittest.mock import patch

from referee.league.club.leagues import find_league
from referee.league.ranking import seasons


def close_season_at(club, moment):
    """Closes a season called Old at that moment, and starts New. Returns their ids by name."""
    with club.app.app_context(), patch.object(seasons, "now", lambda: moment):
        seasons.save_season(find_league(club.id), None, "Old", date(2020, 1, 1), None)
        seasons.close_and_start(find_league(club.id), "Old", "New")
        return {own.name: own.id for own in seasons.seasons_of(find_league(club.id))}
