"""The routes of a phone that works alone: what it keeps of a league, and the hand-over."""

from typing import Any, Literal, NotRequired

from flask import Blueprint, Response, g, jsonify
from typing_extensions import TypedDict

from referee.exchange.handovers import Handover, new_names, take_matches
from referee.league.club import clock, players
from referee.league.club.keys import Role
from referee.league.play import matches
from referee.league.play.damage import can_be_listed
from referee.league.play.handover.receiving import Taken
from referee.league.ranking import evenings, seasons, standings
from referee.store.columns import now
from referee.store.database import db
from referee.store.models import League, Match
from referee.text.clashes import explain_clash
from referee.web.api import bodies
from referee.web.api.documents import MatchDocument, Problem, StandingsRow, match_document
from referee.web.api.openapi import in_openapi
from referee.web.support import access, cookies, live

blueprint = Blueprint("handover", __name__, url_prefix="/leagues/<id:league_id>")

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


class ClashDocument(TypedDict):
    reason: str
    message: str
    lines: list[str]


class TakenDocument(TypedDict):
    """`new` and `changes` say whether the match was added, and how many of its lines changed."""

    id: str
    outcome: Literal["stored", "clash", "refused"]
    match: NotRequired[MatchDocument]
    new: NotRequired[bool]
    changes: NotRequired[int]
    clash: NotRequired[ClashDocument]
    error: NotRequired[Problem]


class HandoverDocument(TypedDict):
    """After a dry run, `new_names` are those that the league does not know."""

    matches: list[TakenDocument]
    new_names: NotRequired[list[str]]


@blueprint.get("")
@in_openapi(answer=LeagueDocument)
def read_league(league_id: str) -> Response:
    """What a phone keeps of a league. With If-None-Match, 304 while it is unchanged."""
    league = access.league_for(league_id, Role.VIEW)
    if cookies.recall(f"key_{league_id}"):
        # A phone that only ever opens the cached Play tab must not lose its key or its language.
        access.grant(league, Role.VIEW)
        cookies.renew("language")
    tag = f"{league.epoch}-{live.league_version(league)}-{g.role}"
    return live.with_etag(tag, lambda: jsonify(_league_document(league)))


@blueprint.post("/handover")
@in_openapi(body=Handover, answer=HandoverDocument)
def hand_over(league_id: str) -> Response:
    """Merge a phone's matches into the league. Sent again, they add nothing."""
    league = access.league_for(league_id, Role.SCORE)
    body = bodies.read(Handover)
    taken = take_matches(league_id, body.matches, access.who(), body.same_as, body.dry_run)
    document: HandoverDocument = {
        "matches": [
            _taken_document(sent.id, own) for sent, own in zip(body.matches, taken, strict=True)
        ]
    }
    if body.dry_run:
        document["new_names"] = new_names(players.spellings_in(league), body.matches)
    return jsonify(document)


def _taken_document(sent_id: str, taken: Taken) -> TakenDocument:
    if taken.refusal:
        error: Problem = {"code": taken.refusal.code, "message": taken.refusal.message}
        return {"id": sent_id, "outcome": "refused", "error": error}
    document: TakenDocument = {"id": sent_id, "outcome": "clash" if taken.clash else "stored"}
    if taken.match:
        document["match"] = match_document(taken.match)
    if clash := taken.clash:
        message = explain_clash(clash.reason)
        document["clash"] = {"reason": clash.reason, "message": message, "lines": [*clash.lines]}
    else:
        document["new"], document["changes"] = taken.new, taken.changes
    return document


def _league_document(league: League) -> LeagueDocument:
    season = seasons.season_at(league, now())
    rule = seasons.ranking_rule_in(league, season) if season else standings.ranking_rule_of(league)
    rows = seasons.season_standings(league, season) if season else standings.standings(league)
    tonight = clock.evening_period(evenings.tonight(league), league.zone)
    finished = matches.past_matches(league, tonight).where(Match.status == "finished")
    return {
        "id": league.id,
        "name": league.name,
        "epoch": league.epoch,
        "role": g.role.word,
        "timezone": league.timezone,
        "rules": league.house_rules.as_dict(),
        "players": [player.name for player in players.active_players(league)],
        "playing": list(
            map(_listed, filter(can_be_listed, matches.in_play(league)[:_MOST_LISTED]))
        ),
        "tonight": list(
            map(_listed, filter(can_be_listed, db.session.scalars(finished.limit(_MOST_LISTED))))
        ),
        "standings": {
            "season": season.name if season else None,
            "ranking": rule.ranking,
            "min_matches": rule.min_matches,
            "rows": standings.as_json(league, rows)["rows"],
        },
    }


def _listed(match: Match) -> ListedMatch:
    return {
        "id": match.id,
        "started_at": match.started_at.isoformat(timespec="seconds"),
        "sides": match.sides,
        "totals": match.totals,
        "target": match.house_rules.target,
        "untimed": match.untimed,
    }
