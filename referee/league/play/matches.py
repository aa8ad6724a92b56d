"""Starting a match, and finding one."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.orm import joinedload, selectinload

from referee.league.club import clock
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.history import record, setup_facts
from referee.league.club.leagues import check_room
from referee.league.club.names import name_key, printable
from referee.league.club.players import ids_matching, players_named
from referee.league.play.state import state_of
from referee.rules import BadHouseRule, HouseRules, Table
from referee.rules.match import Status
from referee.rules.table import MAX_PLAYERS, MIN_PLAYERS, TEAM_TABLES
from referee.store.columns import new_id, now
from referee.store.database import db, writing
from referee.store.models import League, Match, Seat
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound

# Most requests begin with this query, so it is built once.
_WITH_LEAGUE = (
    select(Match)
    .options(joinedload(Match.league, innerjoin=True))
    .where(Match.id == bindparam("id"))
)


@dataclass(frozen=True)
class Setup:
    """Who sits where, and the house rules that differ from those already in force."""

    players: Sequence[str]
    teams: bool = False
    rules: Mapping[str, Any] = field(default_factory=dict)
    dealer: int = 0
    hide_trump: bool = False

    def table(self) -> Table:
        if not MIN_PLAYERS <= len(self.players) <= MAX_PLAYERS:
            raise Invalid(_("A match needs 2 to 9 players."))
        if self.teams and len(self.players) not in TEAM_TABLES:
            raise Invalid(_("Teams need 4, 6 or 8 players. Add a player, or choose “Each alone”."))
        if self.dealer not in range(len(self.players)):
            raise Invalid(_("The dealer must be one of the players."))
        return Table(len(self.players), self.teams)


def changed_rules(rules: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    try:
        return rules.changed(changes)
    except BadHouseRule as error:
        message = _(
            "“%(name)s” is not a house rule, or cannot have that value.",
            name=printable(error.name),
        )
        raise Invalid(message) from None


def fingerprint(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:32]


def start_match(
    league: League,
    setup: Setup,
    who: str = "",
    request_id: str | None = None,
    started_at: datetime | None = None,
) -> tuple[Match, bool]:
    """Starts a match once for a `request_id`. Returns it, and whether this call made it."""
    setup.table()
    changed_rules(league.house_rules, setup.rules)
    started_at = started_at and clock.in_utc(started_at, league.zone)
    seated = [name_key(name) for name in setup.players]
    asked = fingerprint([seated, setup.teams, dict(setup.rules), setup.dealer, str(started_at)])
    with writing(league.id) as league:
        if earlier := request_id and requested_match(league, request_id):
            if earlier.request_hash != asked:
                raise Conflict(_("A different match was already started by this request."))
            return earlier, False
        match = add_match(league, setup, who, started_at)
        match.request_id, match.request_hash = request_id, asked
        return match, True


def add_match(
    league: League,
    setup: Setup,
    who: str,
    started_at: datetime | None = None,
    match_id: str | None = None,
) -> Match:
    """Adds a match to a league that is locked."""
    table = setup.table()
    check_room(league, 1)
    players = players_named(league, setup.players)
    league.last_match_number += 1
    match = Match(
        id=match_id or new_id(),
        league=league,
        number=league.last_match_number,
        started_at=started_at or now(),
        teams=setup.teams,
        rules=changed_rules(league.house_rules, setup.rules).as_dict(),
        dealer=setup.dealer,
        hide_trump=setup.hide_trump,
        totals=[0] * table.sides,
        seats=[Seat(seat=seat, player=player) for seat, player in enumerate(players)],
        all_lines=[],
    )
    db.session.add(match)
    db.session.flush()
    record(match, "started", who, after=setup_facts(match))
    return match


def start_rematch(match: Match, who: str = "") -> Match:
    """Starts the match's rematch, or returns the one that another phone has started."""
    with locked_match(match) as match:
        if existing := rematch_of(match):
            return existing
        if match.status == "playing":
            raise Conflict(_("This match is still in play."))
        names = state_of(match).playing(match.names)
        setup = Setup(names, match.teams, match.rules, match.dealer, match.hide_trump)
        rematch = add_match(match.league, setup, who)
        link_rematch(match, rematch, who)
        return rematch


def link_rematch(match: Match, rematch: Match, who: str) -> None:
    """Makes one match the rematch of another, in the place of any that was given up."""
    if given_up := db.session.scalar(select(Match).where(Match.rematch_of == match.id)):
        given_up.rematch_of = None
        # The column is unique, so the old link must go first.
        db.session.flush()
    rematch.rematch_of = match.id
    record(match, "rematch", who)


def rematch_of(match: Match) -> Match | None:
    """The match that followed this one, unless it was abandoned or voided."""
    counts = Match.status.in_(("playing", "finished"))
    return db.session.scalar(select(Match).where(Match.rematch_of == match.id, counts))


def requested_match(league: League, request_id: str) -> Match | None:
    return db.session.scalar(
        select(Match).where(Match.league_id == league.id, Match.request_id == request_id)
    )


def find_match(match_id: str) -> Match | None:
    return db.session.scalar(_WITH_LEAGUE, {"id": match_id})


@contextmanager
def locked_match(match: Match) -> Iterator[Match]:
    """Locks the match's league for a write, and gives the match as it then stands."""
    match_id = match.id
    with writing(match.league_id):
        present = db.session.get(Match, match_id)
        if present is None:
            raise NotFound(_("There is no such match."))
        yield present


def newest_first(league: League) -> Select[Match]:
    return (
        select(Match)
        .where(Match.league_id == league.id)
        .options(selectinload(Match.seats))
        .order_by(Match.started_at.desc(), Match.number.desc())
    )


def with_status(league: League, status: Status) -> Select[Match]:
    """The league's matches of that status, newest first."""
    # With the plain number, SQLite would go through all matches in order, and not use the index
    # of their status.
    order = Match.started_at.desc(), (Match.number + 0).desc()
    return newest_first(league).where(Match.status == status).order_by(None).order_by(*order)


def in_play(league: League) -> list[Match]:
    return list(db.session.scalars(with_status(league, "playing")))


def count_in_play(league: League) -> int:
    playing = select(func.count()).where(Match.league_id == league.id, Match.status == "playing")
    return db.session.scalar(playing) or 0


def past_matches(league: League, period: Period = ALL_TIME) -> Select[Match]:
    return newest_first(league).where(Match.status != "playing", period.holds(Match.started_at))


def search_matches(league: League, text: str = "", player_id: str | None = None) -> Select[Match]:
    """The matches in whose note or players' names each word of the text is found."""
    query = newest_first(league)
    if player_id:
        query = query.where(Match.id.in_(select(Seat.match_id).where(Seat.player_id == player_id)))
    for word in name_key(text).split()[:MAX_PLAYERS]:
        seated = select(Seat.match_id).where(Seat.player_id.in_(ids_matching(league, word)))
        query = query.where(Match.note_key.contains(word, autoescape=True) | Match.id.in_(seated))
    return query
