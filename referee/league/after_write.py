"""All that follows a write. It runs in the write's own transaction, so no caller can forget it.

Open pages and caches go by the versions raised here. Ratings are only marked as out of date:
`ranking/caching.py` brings them up to date for whoever reads them next, outside the lock.
"""

from datetime import datetime
from operator import itemgetter

from sqlalchemy import select, update

from referee.league.club.clock import ALL_TIME
from referee.league.play.state import state_of
from referee.league.ranking import champions
from referee.league.ranking.results import rewrite_results
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Match, Player, Seat
from referee.store.written import Written


def after_write(written: Written) -> None:
    with db.session.no_autoflush:
        for league_id in written.league_ids:
            league = db.session.get_one(League, league_id)
            league.version += 1
            if written.events or (league.events_version and (written.renamed or written.bulk)):
                league.events_version += 1
    changed = [(league, (since, 0)) for league, since in written.bulk.items()]
    for match in written.matches:
        if since := _after_match(match, was_finished=match in written.finished):
            changed.append((match.league, since))
    for player in written.renamed:
        _after_renaming(player)
    for league, since in changed:
        _after_results(league, since)
    for league_id in written.reshaped:
        changed.append((db.session.get_one(League, league_id), (ALL_TIME.start, 0)))
    for league, (moment, _number) in dict(sorted(changed, key=itemgetter(1), reverse=True)).items():
        champions.tell_of_changes(league, moment)


def _after_match(match: Match, was_finished: bool) -> tuple[datetime, int] | None:
    """Derives what a match shows. If its results changed, returns its place in the order."""
    with db.session.no_autoflush:
        state = state_of(match)
        if (match.status == "playing") != (state.status == "playing"):
            # A rematch shows whether the match before it is in play again.
            rematch = update(Match).where(Match.rematch_of == match.id)
            db.session.execute(rematch.values(version=Match.version + 1))
        if match.table_id and (was_finished or not match.version or match.status != state.status):
            match.league.events_version += 1
        match.totals, match.status = list(state.sheet.outcome.totals), state.status
        match.version += 1
        match.league.played_at = now()
    return rewrite_results(match, state) if was_finished or state.status == "finished" else None


def _after_renaming(player: Player) -> None:
    db.session.get_one(League, player.league_id).results_version += 1
    seated = Match.id.in_(select(Seat.match_id).where(Seat.player_id == player.id))
    db.session.execute(update(Match).where(seated).values(version=Match.version + 1))


def _after_results(league: League, since: tuple[datetime, int]) -> None:
    """Marks the standings as changed, and the ratings as out of date from that match on."""
    league.results_version += 1
    if league.unrated_at is None or since < (league.unrated_at, league.unrated_number):
        league.unrated_at, league.unrated_number = since
