"""What a phone keeps of a league."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from referee.league.club import clock, players
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.keys import Role
from referee.league.play.matches import with_status
from referee.league.play.summaries import summaries_of
from referee.league.ranking import evenings, seasons, standings
from referee.league.ranking.records import Kind, Record
from referee.rules.match import Status
from referee.store.columns import now
from referee.store.models import League, Match
from referee.web.api.documents import StandingsRow

_MOST_LISTED = 200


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
    """`players` are those not archived, the most recently seated first.

    `link_unkept` is true only for the admin key, until the organiser has kept its link. `demo`
    marks a league that the front page shows to visitors.
    """

    id: str
    name: str
    epoch: str
    role: str
    link_unkept: bool
    demo: bool
    timezone: str
    rules: dict[str, Any]
    players: list[str]
    playing: list[ListedMatch]
    tonight: list[ListedMatch]
    standings: KeptStandings


class HeldLeague(TypedDict):
    id: str
    name: str


class HeldDocument(TypedDict):
    """`may_start` says whether this browser may start a new league on the server."""

    leagues: list[HeldLeague]
    may_start: bool


class HolderDocument(TypedDict):
    players: list[str]
    match: str


class RecordDocument(TypedDict):
    value: int
    holders: list[HolderDocument]


class RecordsDocument(TypedDict):
    """A record that nobody has is absent."""

    records: dict[Kind, RecordDocument]


def records_document(records: Mapping[Kind, Record]) -> RecordsDocument:
    return {
        "records": {
            kind: {
                "value": record.value,
                "holders": [
                    {"players": list(own.players), "match": own.match.id} for own in record.holders
                ],
            }
            for kind, record in records.items()
        }
    }


def league_document(league: League, role: Role) -> LeagueDocument:
    season = seasons.season_at(league, now())
    rule = seasons.ranking_rule_in(league, season) if season else standings.ranking_rule_of(league)
    period = seasons.period_of(league, season) if season else ALL_TIME
    rows = standings.standings(league, period, rule, movement=False)
    tonight = clock.evening_period(evenings.tonight(league), league.zone)
    return {
        "id": league.id,
        "name": league.name,
        "epoch": league.epoch,
        "role": role.word,
        "link_unkept": role is Role.ADMIN and league.link_unkept,
        "demo": bool(league.demo_language),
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


def _newest(league: League, status: Status, period: Period) -> list[ListedMatch]:
    newest = with_status(league, status).where(period.holds(Match.started_at)).limit(_MOST_LISTED)
    return [
        {
            "id": match.id,
            "started_at": match.started_at.isoformat(timespec="seconds"),
            "sides": list(map(list, match.sides)),
            "totals": list(match.totals),
            "target": match.target,
            "untimed": match.untimed,
        }
        for match in summaries_of(newest)
        if match.status != "damaged"
    ]
