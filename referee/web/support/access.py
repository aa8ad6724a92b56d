"""Which league a request may reach, and as what. The guards leave what they found in `g`."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from babel.dates import format_date
from flask import g, request

from referee import network
from referee.league.club import keys, leagues, players
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.hosting import deleting, strangers
from referee.league.play import damage, matches
from referee.settings import settings
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import Event, League, Match
from referee.text import languages
from referee.text.languages import _
from referee.text.refusals import Deleted, Forbidden, NoKey, NotFound, Refusal
from referee.web.support import cookies, security


class DeletedLeague(Deleted):
    """Says so to someone who holds a key to it."""

    def __init__(self, league: League, role: Role) -> None:
        until = deleting.erased_at(league)
        message = _("This league has been deleted.")
        if until > now():
            message += " " + _(
                "Until %(day)s, the organiser's link can bring it back.",
                day=format_date(until.astimezone(league.zone), "d MMMM", languages.current.get()),
            )
        super().__init__(message)
        self.league = league
        self.may_bring_back = role is Role.ADMIN and until > now()


def league_for(league_id: str, needed: Role, even_deleted: bool = False) -> League:
    return _admit(db.session.get(League, league_id), needed, even_deleted)


def match_for(match_id: str, needed: Role, unread: bool = False) -> Match:
    """The match, refused if it is damaged. With `unread` its sheet is not loaded, nor checked."""
    match = matches.find_match(match_id)
    _admit(match.league if match else None, needed)
    assert match
    if not unread:
        damage.check_match(match)
    g.match, g.match_id = match, match.id
    return match


def event_for(event_id: str, needed: Role | None, even_removed: bool = False) -> Event:
    """With no role named, it takes the organiser's."""
    event = db.session.get(Event, event_id)
    _admit(
        event.league if event else None, needed or organiser_role(event.format if event else None)
    )
    assert event
    if event.removed_at and not even_removed:
        raise NotFound(_("There is no such event."))
    return event


def organiser_role(format: str | None) -> Role:
    return Role.SCORE if format == "mixer" else Role.ADMIN


def current_match() -> Match | None:
    """The match named in the address, or else the last one open, if the phone may see it.

    The address can name a league too, since another tab may have been in a different one since.
    """
    league_id, match_id = last_place()
    if (named := printable(request.args.get("league", league_id))) != league_id:
        league_id, match_id = named, ""
    if match_id := printable(request.args.get("match", match_id)):
        with suppress(Refusal):
            return match_for(match_id, Role.VIEW)
    if league_id:
        with suppress(Refusal):
            league_for(league_id, Role.VIEW)
    return None


def held_role(league: League) -> Role | None:
    return keys.role_of(league, cookies.recall(f"key_{league.id}"))


def held_leagues() -> list[League]:
    """The leagues whose keys this phone holds, with any deleted ones last."""
    found = (keys.league_with(cookies.recall(name)) for name in cookies.names_under("key_"))
    held = [league for league in found if league and held_role(league)]
    return sorted(held, key=lambda league: league.deleted_at is not None)


def own_leagues() -> list[League]:
    """The leagues that this phone is offered to switch to."""
    return [league for league in held_leagues() if not (league.deleted_at or league.demo_language)]


def renew_cookies() -> None:
    """Gives this phone's working keys and its choices their whole lifetime again."""
    working = [f"key_{league.id}" for league in held_leagues()]
    for name in (*working, "host", "language", "who", "at"):
        cookies.renew(name)


def may_start_league() -> bool:
    return settings().open_signup or is_host()


def grant(league: League, role: Role) -> None:
    """Gives this phone a key to the league, unless it holds a stronger one."""
    cookies.keep(f"key_{league.id}", keys.key_of(league, max(role, held_role(league) or role)))


def last_place() -> tuple[str, str]:
    """The league and the table that this phone was last at."""
    league_id, _dot, match_id = printable(cookies.recall("at")).partition(".")
    return league_id, match_id


def remember_place(league_id: str, match_id: str = "") -> None:
    if last_place() != (league_id, match_id):
        cookies.keep("at", f"{league_id}.{match_id}")


def who() -> str:
    return printable(cookies.recall("who"))


def owner_id(league: League) -> str | None:
    """The player whose phone this is, if the league knows them."""
    player = players.player_called(league, name) if (name := who()) else None
    return player.id if player else None


def is_host() -> bool:
    return keys.is_host_key(cookies.recall("host"))


def may_create_first_league() -> bool:
    if leagues.last_played_league():
        return False
    behind_proxy = settings().public_url or settings().trusted_proxies
    # The name too: a foreign page can make a browser here call us under a name of its own.
    here = network.is_loopback(request.remote_addr) and network.is_loopback(asked_host())
    return is_host() or (here and not behind_proxy)


def asked_host() -> str | None:
    try:
        return urlsplit(f"//{request.host}").hostname
    except ValueError:
        return None


def _bearer() -> str | None:
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" and security.in_api() else None


def _admit(league: League | None, needed: Role, even_deleted: bool = False) -> League:
    bearer = _bearer()
    role = None
    if league:
        role = keys.role_of(league, bearer) if bearer is not None else held_role(league)
        role = role or _pasted_role(league, needed)
    if league is None or role is None:
        raise _refusal_for(league, bearer)
    if league.deleted_at and not even_deleted:
        raise DeletedLeague(league, role)
    strangers.note_opened(league)
    g.league, g.role = league, role
    last_league, last_match = last_place()
    g.match_id = last_match if last_league == league.id and last_match else None
    if role < needed:
        if needed is Role.ADMIN:
            raise Forbidden(_("This needs the organiser's link."))
        raise Forbidden(_("This link is for watching only. Ask for the scoring link."))
    if bearer is None and security.in_api():
        security.check_csrf()
    if last_league != league.id and not security.in_api() and "X-Live" not in request.headers:
        # The pages that name no league, such as the rules, are now about this one.
        remember_place(league.id)
    return league


def _pasted_role(league: League, needed: Role) -> Role | None:
    """Takes the invitation that comes with a form sent again after its key was replaced."""
    if request.mimetype != "application/x-www-form-urlencoded" or security.in_api():
        return None
    found = re.search(rf"/join/({keys.KEY_PATTERN})", request.form.get("new_link", "")[:2000])
    role = keys.role_of(league, found[1]) if found else None
    if role is None or role < needed:
        return None
    security.check_csrf()
    grant(league, role)
    return role


def _refusal_for(league: League | None, bearer: str | None) -> Refusal:
    if bearer is not None:
        belongs_elsewhere = keys.league_with(bearer) is not None
    elif league and (cookies.recall(f"key_{league.id}") or not security.in_api()):
        # Its key was replaced, or a person followed a bare address: both need an invitation.
        belongs_elsewhere = False
    else:
        belongs_elsewhere = bool(held_leagues())
    if belongs_elsewhere:
        return NotFound(_("There is nothing at this address."))
    return NoKey(_("This needs a valid key. Ask someone at the table for an invitation."))
