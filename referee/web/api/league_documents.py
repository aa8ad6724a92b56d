"""What a phone keeps of a league."""

from threading import Lock
from typing import Any

from cachetools import LRUCache
from sqlalchemy import bindparam, select
from sqlalchemy.orm import selectinload
from typing_extensions import TypedDict

from referee.league.club import clock, players
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.keys import Role
from referee.league.play.damage import can_be_listed
from referee.league.play.matches import NEWEST_OF_A_STATUS
from referee.league.ranking import evenings, seasons, standings
from referee.store.columns import now
from referee.store.database import db, execute
from referee.store.models import League, Match
from referee.web.api.documents import StandingsRow

_MOST_LISTED = 200
_NEWEST = (
    select(Match.id, Match.import_id, Match.version)
    .where(Match.league_id == bindparam("league"), Match.status == bindparam("status"))
    .where(Match.started_at >= bindparam("start"), Match.started_at < bindparam("end"))
    .order_by(*NEWEST_OF_A_STATUS)
    .limit(_MOST_LISTED)
)


class ListedMatch(TypedDict):
    id: str
    started_at: str
    sides: list[list[str]]
    totals: list[int]
    target: int
    untimed: bool


class KeptStandings(TypedDict):
    """The running season's standings, or all time's where `season` is null."""

    season: str | None
    ranking: str
    min_matches: int
    rows: list[StandingsRow]


class LeagueDocument(TypedDict):
    """`players` are those not archived, the most recently seated first."""

    id: str
    name: str
    epoch: str
    role: str
    timezone: str
    rules: dict[str, Any]
    players: list[str]
    playing: list[ListedMatch]
    tonight: list[ListedMatch]
    standings: KeptStandings


_listings: LRUCache[tuple[object, ...], ListedMatch] = LRUCache(5 * _MOST_LISTED)
_guard = Lock()


def league_document(league: League, role: Role) -> LeagueDocument:
    season = seasons.season_at(league, now())
    rule = seasons.ranking_rule_in(league, season) if season else standings.ranking_rule_of(league)
    rows = seasons.season_standings(league, season) if season else standings.standings(league)
    tonight = clock.evening_period(evenings.tonight(league), league.zone)
    return {
        "id": league.id,
        "name": league.name,
        "epoch": league.epoch,
        "role": role.word,
        "timezone": league.timezone,
        "rules": league.house_rules.as_dict(),
        "players": [player.name for player in players.active_players(league)],
        "playing": _newest(league, "playing", ALL_TIME),
        "tonight": _newest(league, "finished", tonight),
        "standings": {
            "season": season.name if season else None,
            "ranking": rule.ranking,
            "min_matches": rule.min_matches,
            "rows": standings.as_json(league, rows)["rows"],
        },
    }


def _newest(league: League, status: str, period: Period) -> list[ListedMatch]:
    """Lists matches, loading only those that have changed since they were last listed."""
    asked = {"league": league.id, "status": status, "start": period.start, "end": period.end}
    keys = {row[0]: (league.epoch, *row) for row in execute(_NEWEST, asked).all()}
    with _guard:
        found = {own: _listings[key] for own, key in keys.items() if key in _listings}
    if changed := keys.keys() - found.keys():
        query = select(Match).where(Match.id.in_(changed)).options(selectinload(Match.seats))
        loaded = {
            match.id: _listed(match) for match in filter(can_be_listed, db.session.scalars(query))
        }
        found |= loaded
        with _guard:
            _listings.update({keys[own]: listed for own, listed in loaded.items()})
    return [found[own] for own in keys if own in found]


def _listed(match: Match) -> ListedMatch:
    return {
        "id": match.id,
        "started_at": match.started_at.isoformat(timespec="seconds"),
        "sides": match.sides,
        "totals": match.totals,
        "target": match.house_rules.target,
        "untimed": match.untimed,
    }
