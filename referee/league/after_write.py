"""All that follows a write. It runs in the write's own transaction, so no caller can forget it.

Open pages and caches go by the versions raised here. Ratings are only marked as out of date:
`ranking/caching.py` brings them up to date for whoever reads them next, outside the lock.
"""

from datetime import datetime

from sqlalchemy import select, update

from referee.league.play.state import state_of
from referee.league.ranking.results import rewrite_results
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Match, Player, Seat
from referee.store.written import Written


def after_write(written: Written) -> None:
    with db.session.no_autoflush:
        for league_id in written.league_ids:
            db.session.get_one(League, league_id).version += 1
    for match in written.matches:
        _after_match(match, was_finished=match in written.finished)
    for player in written.renamed:
        _after_renaming(player)
    for league, since in written.bulk.items():
        _after_results(league, (since, 0))


def _after_match(match: Match, was_finished: bool) -> None:
    with db.session.no_autoflush:
        state = state_of(match)
        if (match.status == "playing") != (state.status == "playing"):
            # A rematch shows whether the match before it is in play again.
            rematch = update(Match).where(Match.rematch_of == match.id)
            db.session.execute(rematch.values(version=Match.version + 1))
        match.totals, match.status = list(state.sheet.outcome.totals), state.status
        match.version += 1
        match.league.played_at = now()
    if (was_finished or state.status == "finished") and (since := rewrite_results(match, state)):
        _after_results(match.league, since)


def _after_renaming(player: Player) -> None:
    db.session.get_one(League, player.league_id).results_version += 1
    seated = Match.id.in_(select(Seat.match_id).where(Seat.player_id == player.id))
    db.session.execute(update(Match).where(seated).values(version=Match.version + 1))


def _after_results(league: League, since: tuple[datetime, int]) -> None:
    """Marks the standings as changed, and the ratings as out of date from that match on."""
    league.results_version += 1
    if league.unrated_at is None or since < (league.unrated_at, league.unrated_number):
        league.unrated_at, league.unrated_number = since
