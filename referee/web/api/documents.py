"""What the JSON routes answer. The types are also the OpenAPI description."""

from datetime import datetime
from typing import Any, NotRequired

from typing_extensions import TypedDict

from referee.league.events import seats
from referee.league.events.stages import Stage
from referee.league.play.matches import rematch_of
from referee.league.play.state import state_of
from referee.rules import ScoredLine, Trick
from referee.rules.match import MatchState
from referee.rules.sheet import EndedBy
from referee.store.database import db
from referee.store.models import Line, Match


class SeatDocument(TypedDict):
    id: str
    name: str


class SeatingDocument(TypedDict):
    """The names in the seats as a deal was played, and which of those seats dealt."""

    players: list[str]
    dealer: int
    sides: list[int]


class LineDocument(TypedDict):
    id: str
    revision: int
    kind: str
    dealer: int | None
    trump: str | None
    piles: list[dict[str, Any]]
    left_over: NotRequired[dict[str, Any]]
    side: NotRequired[int]
    note: NotRequired[str]
    concede: NotRequired[bool]
    seat: NotRequired[int]
    name: NotRequired[str]
    seating: NotRequired[SeatingDocument]
    points: list[int]
    penalties: list[int]
    doubled: bool
    counted: bool
    at: str
    refereed: bool


class TrickDocument(TypedDict):
    leader: int
    plays: list[dict[str, Any]]
    taker: int


class RefereedDocument(TypedDict):
    """`seen` and `face_down` go by side, and are of the finished tricks.

    `trick` is the one in play, or else the last, after which each player `draws` so many.
    """

    plays: int
    turn: int | None
    hand: int
    stock: int
    over: bool
    seen: list[list[str]]
    face_down: list[int]
    trick: TrickDocument | None
    draws: int


class PlayedAtDocument(TypedDict):
    """The event at whose table a match is played. A knock-out's last rounds have a `stage`."""

    id: str
    round: int
    table: int
    knockout: bool
    ends_at: str | None
    stage: NotRequired[Stage]


class MatchDocument(TypedDict):
    id: str
    url: str
    league_id: str
    epoch: str
    version: int
    setup: int
    status: str
    started_at: str
    note: str
    paper: bool
    teams: bool
    sides: list[list[str]]
    seats: list[SeatDocument]
    rules: dict[str, Any]
    dealer: int
    leader: int | None
    trump: str | None
    hide_trump: bool
    doubled: bool
    totals: list[int]
    goats: list[int]
    winners: list[int]
    ended_by: EndedBy | None
    lines: list[LineDocument]
    refereed: RefereedDocument | None
    thrown_in: bool
    rematch: str | None
    rematch_of: str | None
    rematch_of_playing: bool
    event: PlayedAtDocument | None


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
    ratings_pending: NotRequired[bool]


class VerdictDocument(TypedDict):
    legal: bool
    reason: str | None
    at: int | None
    taker: int | None
    message: str


class Problem(TypedDict):
    code: str
    message: str


class ErrorDocument(TypedDict):
    error: Problem
    match: NotRequired[MatchDocument]


class TokenDocument(TypedDict):
    token: str


def match_document(match: Match) -> MatchDocument:
    state, rematch = state_of(match), rematch_of(match)
    before = db.session.get(Match, match.rematch_of) if match.rematch_of else None
    sheet, in_play = state.sheet, state.in_play
    return {
        "id": match.id,
        "url": f"/m/{match.id}",
        "league_id": match.league_id,
        "epoch": match.league.epoch,
        "version": match.version,
        "setup": match.setup_version,
        "status": state.status,
        "started_at": match.started_at.isoformat(timespec="seconds"),
        "note": match.note,
        "paper": state.paper_totals is not None,
        "teams": state.table.teams,
        "sides": match.sides,
        "seats": [{"id": seat.player.id, "name": seat.player.name} for seat in match.seats],
        "rules": state.rules.as_dict(),
        "dealer": in_play.dealer,
        "leader": state.first_leader(in_play.dealer),
        "trump": in_play.trump and in_play.trump.value,
        "hide_trump": match.hide_trump,
        "doubled": sheet.next_doubled,
        "totals": list(sheet.outcome.totals),
        "goats": list(sheet.outcome.goats),
        "winners": list(sheet.outcome.winners),
        "ended_by": sheet.outcome.ended_by if state.status == "finished" else None,
        "lines": list(map(_line_document, match.lines, sheet.lines)),
        "refereed": _refereed_document(state),
        "thrown_in": bool(in_play.tricks and in_play.tricks.thrown_in),
        "rematch": rematch.id if rematch else None,
        "rematch_of": match.rematch_of,
        "rematch_of_playing": before is not None and before.status == "playing",
        "event": _played_at_document(match),
    }


def in_utc(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}" if moment else None


def _played_at_document(match: Match) -> PlayedAtDocument | None:
    if (at := seats.played_at(match)) is None:
        return None
    document: PlayedAtDocument = {
        "id": at.event_id,
        "round": at.round,
        "table": at.number or 0,
        "knockout": at.knockout,
        "ends_at": in_utc(at.ends_at),
    }
    if at.stage:
        document["stage"] = at.stage
    return document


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
        "at": line.created_at.isoformat(timespec="seconds"),
        "refereed": bool(line.tricks and line.tricks["plays"]),
    }
    if "left_over" in line.content:
        document["left_over"] = line.content["left_over"]
    if line.kind == "fine":
        document["side"], document["note"] = line.content["side"], line.content["note"]
    if line.kind == "substitute":
        document["seat"], document["name"] = line.content["seat"], line.content["name"]
    if "seating" in line.content:
        document["seating"] = line.content["seating"]
    if "concede" in line.content:
        document["concede"] = True
    return document


def _refereed_document(state: MatchState) -> RefereedDocument | None:
    deal, tricks = state.followed, state.in_play.tricks
    if not deal or not tricks:
        return None
    sides = range(deal.table.sides)
    trick = deal.trick or (deal.taken[-1] if deal.taken else None)
    return {
        "plays": len(tricks.plays),
        "turn": deal.turn,
        "hand": deal.hand,
        "stock": deal.stock,
        "over": deal.over,
        "seen": [[str(card) for card in deal.seen_by(side)] for side in sides],
        "face_down": [deal.face_down_of(side) for side in sides],
        "trick": _trick_document(trick) if trick else None,
        "draws": deal.draws,
    }


def _trick_document(trick: Trick) -> TrickDocument:
    plays = [play.as_dict() for play in trick.plays]
    return {"leader": trick.leader, "plays": plays, "taker": trick.taker}
