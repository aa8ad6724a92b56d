"""All that follows a write. It runs in the write's own transaction, so no caller can forget it.

Open pages, waiting phones and the cache go by the versions raised here. Ratings that need a replay
are only marked as out of date: `ratings.refresh` replays them for their next reader.
"""

from sqlalchemy import select, update

from referee.league.club.clock import ALL_TIME
from referee.league.events import overturning
from referee.league.play.state import state_of
from referee.league.ranking import champions
from referee.league.ranking.results import Rewritten, rewrite_results
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Match, Seat
from referee.store.written import Written

_EVENT_TABLES = {"events", "entrants", "members", "rounds", "event_tables"}


def after_write(written: Written) -> None:
    league = written.league
    if league is None or not written.tables:
        return
    # Read first, since the steps below write too.
    reseated, seasons_changed = "seats" in written.tables, "seasons" in written.tables
    seating_changed = bool(
        written.tables & _EVENT_TABLES
        or (league.events_version and (written.renamed or written.results_since))
    )

    rewritten = [Rewritten((written.results_since, 0))] if written.results_since else []
    changed_tables = set()
    for match in list(written.matches):
        was = match.status
        if results := _after_match(match):
            rewritten.append(results)
        if match.table_id and (seating_changed or reseated or results or match.status != was):
            changed_tables.add(match.table_id)
    for player in written.renamed:
        seated = select(Seat.match_id).where(Seat.player_id == player.id)
        db.session.execute(
            update(Match).where(Match.id.in_(seated)).values(version=Match.version + 1)
        )
    for results in rewritten:
        _after_results(league, results)

    league.version += 1
    league.events_version += seating_changed or bool(changed_tables)
    if written.matches:
        league.played_at = now()
    if written.warn and changed_tables:
        written.warnings += overturning.warnings_for(changed_tables)
    if written.warn and (rewritten or seasons_changed):
        since = ALL_TIME.start if seasons_changed else min(each.since[0] for each in rewritten)
        if warning := champions.changes_since(league, since):
            written.warnings.append(warning)
    if written.warn and written.warnings:
        written.warn(" ".join(written.warnings))


def _after_match(match: Match) -> Rewritten | None:
    """Derives a match's totals, status and results from its lines, and raises its version."""
    state, was = state_of(match), match.status
    if (was == "playing") != (state.status == "playing"):
        # A rematch shows whether the match before it is in play again.
        rematch = update(Match).where(Match.rematch_of == match.id)
        db.session.execute(rematch.values(version=Match.version + 1))
    if match.rematch_of and {was, state.status} & {"abandoned", "voided"}:
        # The match before shows its rematch only while that counts.
        before = update(Match).where(Match.id == match.rematch_of)
        db.session.execute(before.values(version=Match.version + 1))
    match.totals, match.status = list(state.sheet.outcome.totals), state.status
    match.version += 1
    return rewrite_results(match, state) if "finished" in (was, state.status) else None


def _after_results(league: League, results: Rewritten) -> None:
    """Marks the ratings as out of date from the match that changed, unless it is rated already."""
    league.results_version += 1
    marked = league.unrated_at and (league.unrated_at, league.unrated_number) <= results.since
    if results.unrated and not marked:
        league.unrated_at, league.unrated_number = results.since
