"""Deleting a league. It stops at once, can be brought back for a while, and is then erased."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select, update

from referee.league.club import limits
from referee.league.club.history import record
from referee.store.columns import NEVER, now
from referee.store.database import db, transaction, writing
from referee.store.models import (
    Change,
    Entrant,
    Event,
    EventTable,
    Import,
    League,
    Line,
    Match,
    MatchAlias,
    Member,
    Player,
    Receipt,
    Result,
    Round,
    Season,
    Seat,
    Spelling,
)
from referee.text.languages import _
from referee.text.refusals import Conflict

# Matches erased in one transaction: few enough that other leagues' saves do not notice.
_BATCH = 200


def delete_league(league_id: str, who: str = "") -> None:
    with writing(league_id, even_deleted=True) as league:
        _mark_deleted(league, who)


def bring_back(league_id: str, who: str = "") -> None:
    with writing(league_id, even_deleted=True) as league:
        if league.deleted_at is None:
            return
        if erased_at(league) <= now():
            raise Conflict(_("It is too late to bring this league back."))
        league.deleted_at, league.opened_at = None, now()
        record(league, "league_back", who)


def erased_at(league: League) -> datetime:
    """Returns the moment from which a deleted league can no longer be brought back."""
    assert league.deleted_at
    return league.deleted_at + timedelta(limits.DELETED_DAYS)


def erase(league_id: str) -> None:
    """Removes every row of the league, for good."""
    with writing(league_id, even_deleted=True) as league:
        # If this is interrupted, the league cannot come back in part, and the next sweep goes on.
        league.deleted_at = NEVER
    while _erase_some_matches(league_id):
        pass
    events = select(Event.id).where(Event.league_id == league_id)
    rounds = select(Round.id).where(Round.event_id.in_(events))
    entrants = select(Entrant.id).where(Entrant.event_id.in_(events))
    with transaction():
        for statement in (
            delete(EventTable).where(EventTable.round_id.in_(rounds)),
            delete(Member).where(Member.entrant_id.in_(entrants)),
            *(delete(part).where(part.event_id.in_(events)) for part in (Round, Entrant)),
            *(
                delete(part).where(part.league_id == league_id)
                for part in (Event, Change, Season, Spelling, Player, Import)
            ),
            delete(League).where(League.id == league_id),
        ):
            db.session.execute(statement, execution_options={"synchronize_session": False})
    db.session.expunge_all()


def sweep() -> None:
    """Deletes the strangers' leagues that were never used, and erases those deleted long enough."""
    unused = select(League.id).where(
        League.stranger,
        League.deleted_at.is_(None),
        League.opened_at < now() - timedelta(limits.UNUSED_DAYS),
        ~select(Match.id).where(Match.league_id == League.id).exists(),
    )
    for league_id in db.session.scalars(unused).all():
        with writing(league_id, even_deleted=True) as league:
            # Someone may have opened it since the list was read.
            if db.session.scalar(unused.where(League.id == league_id)):
                _mark_deleted(league, "")
    due = select(League.id).where(League.deleted_at <= now() - timedelta(limits.DELETED_DAYS))
    for league_id in db.session.scalars(due).all():
        erase(league_id)


def _mark_deleted(league: League, who: str) -> None:
    if league.deleted_at is None:
        league.deleted_at = now()
        record(league, "league_deleted", who)


def _erase_some_matches(league_id: str) -> bool:
    """Returns False once the league has no match left."""
    with transaction():
        ids = db.session.scalars(
            select(Match.id).where(Match.league_id == league_id).limit(_BATCH)
        ).all()
        for statement in (
            update(Match).where(Match.rematch_of.in_(ids)).values(rematch_of=None),
            *(
                delete(part).where(part.match_id.in_(ids))
                for part in (Change, Result, Line, Seat, MatchAlias, Receipt)
            ),
            delete(Match).where(Match.id.in_(ids)),
        ):
            db.session.execute(statement, execution_options={"synchronize_session": False})
        return bool(ids)
