"""Founding a league, and finding one."""

from sqlalchemy import func, select

from referee.league.club import clock, limits
from referee.league.club.names import clean_name, name_key, printable
from referee.rules import KOZEL
from referee.store.database import db, transaction, written
from referee.store.models import League, Match
from referee.text.languages import _, grouped
from referee.text.refusals import Deleted, Invalid, NotFound

_NOT_DELETED = select(League).where(League.deleted_at.is_(None))


def add_league(name: str, timezone: str | None) -> League:
    """Adds a league to the transaction in hand."""
    league = League(
        name=clean_name(name, limits.TITLE),
        name_key=name_key(name),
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
    return list(db.session.scalars(_NOT_DELETED.order_by(League.created_at, League.id)))


def last_played_league() -> League | None:
    """The front page's demos do not count."""
    real = _NOT_DELETED.where(League.demo_language.is_(None))
    latest = real.order_by(League.played_at.desc(), League.created_at.desc())
    return db.session.scalar(latest.limit(1))


def find_league(league_id: str, even_deleted: bool = False) -> League:
    league = db.session.get(League, printable(league_id))
    if league is None:
        raise NotFound(_("There is no such league. “kozel league list” shows their ids."))
    if league.deleted_at and not even_deleted:
        raise Deleted(_("This league has been deleted."))
    return league


def check_room(league: League, new_matches: int) -> None:
    """Refuses matches that a stranger's league has no room for."""
    # The last number is never below the count, so most leagues need not be counted.
    if league.stranger and league.last_match_number + new_matches > limits.STRANGERS_MATCHES:
        present = db.session.scalar(select(func.count()).where(Match.league_id == league.id)) or 0
        if present + new_matches > limits.STRANGERS_MATCHES:
            message = _(
                "This league can hold %(limit)s matches. "
                "Whoever runs the server can lift that limit.",
                limit=grouped(limits.STRANGERS_MATCHES),
            )
            raise Invalid(message, "limit")
