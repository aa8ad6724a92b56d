"""All that follows a write. It runs in the write's own transaction, so no caller can forget it.

Open pages and caches go by the versions raised here. Ratings that need a replay are only marked:
`ranking/caching.py` brings them up to date for whoever reads them next, outside the lock.
"""

from operator import itemgetter

from sqlalchemy import bindparam, select, update

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME
from referee.league.play.state import state_of
from referee.league.ranking import champions
from referee.league.ranking.results import Rewritten, rewrite_results
from referee.store.columns import now
from referee.store.database import db, execute, table_of
from referee.store.models import Change, League, Match, Player, Seat
from referee.store.written import Written

_leagues = table_of(League)
_PLAYED = (
    _leagues.update()
    .where(_leagues.c.id == bindparam("league"))
    .values(version=_leagues.c.version + 1)
)
_NEW_HISTORY = table_of(Change).insert()


def after_write(written: Written) -> None:
    for league_id in written.played:
        execute(_PLAYED, {"league": league_id, "played_at": now()})
    _after_models(written)
    if written.history:
        db.session.flush()
        execute(_NEW_HISTORY, written.history)


def _after_models(written: Written) -> None:
    with db.session.no_autoflush:
        # A match shows its rematch.
        for match_id in written.rematched - {match.id for match in written.matches}:
            db.session.get_one(Match, match_id).version += 1
        for league_id in written.league_ids:
            league = db.session.get_one(League, league_id)
            league.version += 1
            if written.events or (league.events_version and (written.renamed or written.bulk)):
                league.events_version += 1
    rewritten = [(league, Rewritten((since, 0))) for league, since in written.bulk.items()]
    for match in written.matches:
        if results := _after_match(match, was_finished=match in written.finished):
            rewritten.append((match.league, results))
    for player in written.renamed:
        _after_renaming(player)
    for league, results in rewritten:
        _after_results(league, results)
    changed = [(league, results.since) for league, results in rewritten]
    for league_id in written.reshaped:
        changed.append((db.session.get_one(League, league_id), (ALL_TIME.start, 0)))
    for league, (moment, _number) in dict(sorted(changed, key=itemgetter(1), reverse=True)).items():
        if written.warn and (warning := champions.changes_since(league, moment)):
            written.warn(warning)


def _after_match(match: Match, was_finished: bool) -> Rewritten | None:
    """Derives what a match shows, and its results."""
    with db.session.no_autoflush:
        state = state_of(match)
        if match.version and (match.status == "playing") != (state.status == "playing"):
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
    league = db.session.get_one(League, player.league_id)
    league.results_version += 1
    league.settled_version += 1
    seated = Match.id.in_(select(Seat.match_id).where(Seat.player_id == player.id))
    db.session.execute(update(Match).where(seated).values(version=Match.version + 1))


def _after_results(league: League, results: Rewritten) -> None:
    """Marks the standings as changed, and the ratings as out of date from that match on."""
    since = results.since
    league.results_version += 1
    evening = clock.evening_begins(clock.evening_of(since[0], league.zone), league.zone)
    league.settled_version += bool(league.settled_at and evening < league.settled_at)
    league.settled_at = evening
    marked = league.unrated_at and (league.unrated_at, league.unrated_number) <= since
    if results.unrated and not marked:
        league.unrated_at, league.unrated_number = since
