"""Leagues created by strangers, at a limited rate."""

from datetime import timedelta
from ipaddress import IPv6Network, ip_address

from sqlalchemy import delete, select

from referee.league.club import limits
from referee.league.club.leagues import add_league
from referee.store.columns import now
from referee.store.database import db, writing_server
from referee.store.models import League, Signup
from referee.text.languages import _
from referee.text.refusals import TooOften


def sign_up(name: str, timezone: str | None, address: str) -> League:
    source = _source(address)
    with writing_server():
        db.session.execute(delete(Signup).where(Signup.at < now() - timedelta(hours=1)))
        recent = db.session.scalars(select(Signup.source)).all()
        if recent.count(source) >= limits.SIGNUPS_AN_HOUR:
            message = _(
                "One address can create %(limit)s leagues an hour. Try again later.",
                limit=limits.SIGNUPS_AN_HOUR,
            )
            raise TooOften(message)
        if len(recent) >= limits.ALL_SIGNUPS_AN_HOUR:
            message = _(
                "This server creates %(limit)s leagues an hour. Try again later.",
                limit=limits.ALL_SIGNUPS_AN_HOUR,
            )
            raise TooOften(message)
        db.session.add(Signup(source=source))
        return add_league(name, timezone)


def _source(address: str) -> str:
    try:
        parsed = ip_address(address)
    except ValueError:
        return ""
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    # One household has a whole /64 of IPv6 addresses.
    return str(parsed if parsed.version == 4 else IPv6Network((int(parsed), 64), strict=False))
