"""Founding a league, and finding one."""

from sqlalchemy import select

from referee.league.club import clock, limits
from referee.league.club.names import clean_name, printable
from referee.rules import KOZEL
from referee.store.database import db, transaction, written
from referee.store.models import League
from referee.text.languages import _
from referee.text.refusals import NotFound


def add_league(name: str, timezone: str | None) -> League:
    """Adds a league to the transaction in hand."""
    league = League(
        name=clean_name(name, limits.TITLE),
        timezone=clock.check_zone(timezone) if timezone else clock.machine_zone(),
        rules=KOZEL.as_dict(),
    )
    db.session.add(league)
    db.session.flush()
    written().league = league
    return league


def create_league(name: str, timezone: str | None = None) -> League:
    with transaction():
        return add_league(name, timezone)


def all_leagues() -> list[League]:
    return list(db.session.scalars(select(League).order_by(League.created_at, League.id)))


def last_played_league() -> League | None:
    return db.session.scalar(
        select(League).order_by(League.played_at.desc(), League.created_at.desc()).limit(1)
    )


def find_league(league_id: str) -> League:
    league = db.session.get(League, printable(league_id))
    if league is None:
        raise NotFound(_("There is no such league. “kozel league list” shows their ids."))
    return league
