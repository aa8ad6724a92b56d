"""What the JSON routes answer. The types are also the OpenAPI description."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from referee.league.matches import rematch_of
from referee.league.results import sheet_of
from referee.rules import ScoredLine
from referee.store.models import Line, Match


class SeatDocument(TypedDict):
    id: str
    name: str


class LineDocument(TypedDict):
    id: str
    revision: int
    kind: str
    dealer: int | None
    trump: str | None
    piles: list[dict[str, Any]]
    left_over: NotRequired[dict[str, Any]]
    points: list[int]
    penalties: list[int]
    doubled: bool
    counted: bool


class MatchDocument(TypedDict):
    id: str
    url: str
    league_id: str
    epoch: str
    version: int
    setup: int
    status: str
    started_at: str
    teams: bool
    sides: list[list[str]]
    seats: list[SeatDocument]
    rules: dict[str, Any]
    dealer: int
    trump: str | None
    hide_trump: bool
    doubled: bool
    totals: list[int]
    goats: list[int]
    winners: list[int]
    lines: list[LineDocument]
    rematch: str | None


class StandingsRow(TypedDict):
    place: int
    player: str
    player_id: str
    matches: int
    wins: int
    goats: int
    penalties: int
    rating: float | None


class StandingsDocument(TypedDict):
    rows: list[StandingsRow]


class Problem(TypedDict):
    code: str
    message: str


class ErrorDocument(TypedDict):
    error: Problem
    match: NotRequired[MatchDocument]


class TokenDocument(TypedDict):
    token: str


def match_document(match: Match) -> MatchDocument:
    sheet = sheet_of(match)
    rematch = None if match.status == "playing" else rematch_of(match)
    return {
        "id": match.id,
        "url": f"/m/{match.id}",
        "league_id": match.league_id,
        "epoch": match.league.epoch,
        "version": match.version,
        "setup": match.setup,
        "status": match.status,
        "started_at": match.started_at.isoformat(timespec="seconds"),
        "teams": match.teams,
        "sides": match.sides,
        "seats": [{"id": seat.player.id, "name": seat.player.name} for seat in match.seats],
        "rules": match.rules,
        "dealer": match.dealer,
        "trump": match.trump,
        "hide_trump": match.hide_trump,
        "doubled": sheet.next_doubled,
        "totals": list(sheet.outcome.totals),
        "goats": list(sheet.outcome.goats),
        "winners": list(sheet.outcome.winners),
        "lines": list(map(_line_document, match.lines, sheet.lines)),
        "rematch": rematch.id if rematch else None,
    }


def _line_document(line: Line, scored: ScoredLine) -> LineDocument:
    document: LineDocument = {
        "id": line.id,
        "revision": line.revision,
        "kind": line.kind,
        "dealer": line.dealer,
        "trump": line.trump,
        "piles": line.content.get("piles", []),
        "points": list(scored.points),
        "penalties": list(scored.penalties),
        "doubled": scored.doubled,
        "counted": scored.counted,
    }
    if "left_over" in line.content:
        document["left_over"] = line.content["left_over"]
    return document
