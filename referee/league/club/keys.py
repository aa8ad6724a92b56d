"""Who may do what, and the links that carry it."""

import re
from enum import IntEnum
from secrets import compare_digest

from sqlalchemy import or_, select

from referee import network
from referee.league.club.history import record
from referee.settings import settings
from referee.store.columns import new_key
from referee.store.database import db, writing, writing_server
from referee.store.models import League, ServerFact
from referee.text.languages import _
from referee.text.refusals import Stale

KEY_PATTERN = "[a-z2-7]{26}"
_KEY = re.compile(KEY_PATTERN)


class Role(IntEnum):
    VIEW = 1
    SCORE = 2
    ADMIN = 3

    @property
    def word(self) -> str:
        return self.name.lower()


def key_of(league: League, role: Role) -> str:
    return (league.view_key, league.score_key, league.admin_key)[role - 1]


def role_of(league: League, key: str) -> Role | None:
    if not _KEY.fullmatch(key):
        return None
    return next((role for role in Role if compare_digest(key, key_of(league, role))), None)


def league_with(key: str) -> League | None:
    if not _KEY.fullmatch(key):
        return None
    holds = or_(League.view_key == key, League.score_key == key, League.admin_key == key)
    return db.session.scalar(select(League).where(holds))


def host_key(replace: bool = False) -> str:
    if not replace and (key := _fact("host_key")):
        return key
    with writing_server():
        # Another process may have made it meanwhile.
        key = new_key() if replace else _fact("host_key") or new_key()
        db.session.merge(ServerFact(name="host_key", value=key))
    return key


def is_host_key(key: str) -> bool:
    return bool(_KEY.fullmatch(key)) and compare_digest(key, _fact("host_key") or "")


def last_address() -> str | None:
    return _fact("address")


def remember_address(address: str) -> None:
    with writing_server():
        db.session.merge(ServerFact(name="address", value=address))


def base_url() -> str:
    return (
        settings().public_url
        or last_address()
        or network.address_for_phones("0.0.0.0", network.DEFAULT_PORT)
    )


def join_link(league: League, role: Role, base: str | None = None) -> str:
    return f"{base or base_url()}/join/{key_of(league, role)}"


def host_link(base: str | None = None) -> str:
    return f"{base or base_url()}/host/{host_key()}"


def _fact(name: str) -> str | None:
    return db.session.scalar(select(ServerFact.value).where(ServerFact.name == name))


def replace_key(league: League, role: Role, who: str = "") -> League:
    with writing(league.id) as league:
        setattr(league, f"{role.word}_key", new_key())
        record(league, f"{role.word}_key_replaced", who)
        if role is Role.ADMIN:
            league.link_unkept = True
        return league


def note_link_kept(league: League, key: str) -> None:
    """Ends the reminder to keep the organiser's link, if `key` is still the admin key."""
    with writing(league.id) as league:
        if role_of(league, key) is not Role.ADMIN:
            raise Stale(_("The link has been replaced meanwhile. Keep this new one."))
        league.link_unkept = False
