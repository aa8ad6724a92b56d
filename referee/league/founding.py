"""Founding a league from a page: a laptop's first, the host's, or a stranger's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from referee.league.club import limits
from referee.league.club.leagues import add_league, last_played_league
from referee.league.club.names import clean_name, name_key, printable
from referee.league.club.player_edits import drop_unseated, enrol
from referee.league.club.players import names_in
from referee.league.hosting.signups import add_strangers_league
from referee.league.play.changing import change_match
from referee.league.play.matches import Setup, add_match, changed_rules, newest_first
from referee.league.ranking import evenings, seasons
from referee.rules.actions import ChangeSetup
from referee.settings import settings
from referee.store.columns import now
from referee.store.database import db, writing_server, written
from referee.store.models import League, Match, Season
from referee.text.languages import _
from referee.text.refusals import NoKey

# Whoever repeats a request is given the admin key, so a request is honoured only this long.
REPEATABLE_FOR = timedelta(minutes=15)
# A shorter id could be guessed, and is ignored.
_SHORTEST_REQUEST_ID = 16
_NAME_IN_A_TITLE = 20


@dataclass(frozen=True)
class Founder:
    """Who asks. `admin_of` has the ids of the leagues whose admin key their phone holds."""

    address: str = ""
    who: str = ""
    is_host: bool = False
    may_found_first: bool = False
    admin_of: Sequence[str] = ()


@dataclass(frozen=True)
class Plan:
    """What a league begins with."""

    name: str
    timezone: str | None = None
    players: Sequence[str] = ()
    season: str = ""
    match: Setup | None = None


def found_league(plan: Plan, founder: Founder, request_id: str = "") -> tuple[League, Match | None]:
    """Founds a league with all that the plan has, or nothing. Returns it, and the plan's match.

    A request that comes again, after a double tap, a lost answer or Back, founds no second league:
    it brings the first one up to the plan.
    """
    name = clean_name(plan.name, limits.TITLE)
    kept_id = request_id if len(request_id) >= _SHORTEST_REQUEST_ID else None
    with writing_server():
        # A new league has no past champion to warn about.
        written().warn = None
        if kept_id and (league := _just_founded(kept_id, plan, founder)):
            written().league = league
            league.name, league.name_key = name, name_key(name)
        else:
            league = _add_league(name, plan.timezone, founder)
            league.request_id, league.link_unkept = kept_id, True
        enrol(league, plan.players, founder.who)
        match = _seat(league, plan.match, founder.who) if plan.match else None
        # Only the very form that founded a club corrects it. Another of the same name adds to it.
        corrects = league.request_id == kept_id
        if corrects and not match:
            listed = set(map(name_key, plan.players))
            known = names_in(league).values()
            drop_unseated(league, [each for each in known if name_key(each) not in listed])
        if plan.season.strip():
            _name_season(league, clean_name(plan.season, limits.TITLE), corrects)
        return league, match


def name_after(setup: Setup) -> str:
    """A name for a league that tells it from a phone's others, and is short enough for a title."""
    table = setup.table()
    one, other = (printable(name, _NAME_IN_A_TITLE).partition(" ")[0] for name in setup.players[:2])
    if table.players == 2:
        return _("%(one)s and %(other)s", one=one, other=other)
    return _("%(one)s, %(other)s & co", one=one, other=other)


def _add_league(name: str, timezone: str | None, founder: Founder) -> League:
    if settings().open_signup and not founder.is_host:
        return add_strangers_league(name, timezone, founder.address)
    if founder.is_host or (founder.may_found_first and not last_played_league()):
        return add_league(name, timezone)
    raise NoKey(_("There is a league already. Open the host link to enter it."))


def _just_founded(request_id: str, plan: Plan, founder: Founder) -> League | None:
    """Returns the league that this request founded a moment ago, locked."""
    by_id = League.request_id == request_id
    # Without scripts, Back fetches the form with a new id. By then the phone holds the key.
    by_key = League.id.in_(founder.admin_of) & (League.name_key == name_key(plan.name))
    for league in db.session.scalars(select(League).where(by_id | by_key).with_for_update()).all():
        recent = not league.deleted_at and now() - league.created_at < REPEATABLE_FOR
        if recent and not _is_another_group(league, plan.match):
            return league
        league.request_id = None
    db.session.flush()
    return None


def _is_another_group(league: League, setup: Setup | None) -> bool:
    """True if the league has begun to keep score, and for other people than these."""
    latest = db.session.scalar(newest_first(league).limit(1))
    if not latest or not setup or _can_be_corrected(latest):
        return False
    return set(map(name_key, latest.names)) != set(map(name_key, setup.players))


def _can_be_corrected(match: Match) -> bool:
    return match.number == 1 and match.status == "playing" and not match.all_lines


def _seat(league: League, setup: Setup, who: str) -> Match:
    """Starts the match, unless it is in play already."""
    latest = db.session.scalar(newest_first(league).limit(1))
    if not latest or latest.status != "playing":
        return add_match(league, setup, who)
    if _can_be_corrected(latest):
        mistyped = latest.names
        rules = changed_rules(latest.house_rules, setup.rules)
        action = ChangeSetup(setup.table(), rules, setup.dealer)
        change_match(latest, [action], who, setup.players, setup.hide_trump)
        drop_unseated(league, mistyped)
    return latest


def _name_season(league: League, name: str, may_rename: bool) -> None:
    known = seasons.seasons_of(league)
    if not known:
        tonight = evenings.tonight(league)
        db.session.add(Season(league_id=league.id, name=name, first_evening=tonight))
    elif may_rename and len(known) == 1:
        known[0].name = name
