"""The league archive: everything but the keys, as JSON. This is its format, and its writer."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import date
from typing import IO, Annotated, Any, Literal

from pydantic import AwareDatetime, Field
from sqlalchemy import ColumnElement, select
from typing_extensions import TypedDict

from referee.league.bulk import batches
from referee.league.club import limits
from referee.league.defaults import defaults_of
from referee.store.database import db
from referee.store.models import (
    Base,
    Change,
    League,
    Line,
    Match,
    Player,
    Ranking,
    Season,
    Seat,
    Spelling,
)

FORMAT, VERSION = "kozel-league", 1

Id = Annotated[str, Field(pattern=f"^{limits.ID_PATTERN}$")]
Count = Annotated[int, Field(ge=0, le=10**9)]
Trump = Literal["S", "H", "C", "D"] | None
Facts = dict[str, Any]


class ArchivedLeague(TypedDict):
    name: str
    timezone: str
    ranking: Ranking
    min_matches: Count
    rules: Facts


class ArchivedPlayer(TypedDict):
    id: Id
    name: str
    archived: bool
    spellings: list[str]


class ArchivedSeason(TypedDict):
    name: str
    first_evening: date
    last_evening: date | None
    opened_at: AwareDatetime | None
    closed_at: AwareDatetime | None
    ranking: Ranking | None
    min_matches: Count | None


class ArchivedLine(TypedDict):
    id: Id
    request_hash: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")]
    kind: Literal["deal", "fine"]
    content: Facts
    dealer: Count | None
    trump: Trump
    tricks: Facts | None
    revision: Count
    created_at: AwareDatetime
    removed_at: AwareDatetime | None


class ArchivedMatch(TypedDict):
    """`totals` are a fact only for a `paper` match. Otherwise they are derived again."""

    id: Id
    source_id: str | None
    started_at: AwareDatetime
    seats: list[Id]
    teams: bool
    rules: Facts
    note: str
    hide_trump: bool
    paper: bool
    abandoned: bool
    voided: bool
    dealer: Count
    trump: Trump
    tricks: Facts | None
    totals: list[Annotated[int, Field(ge=0, le=limits.TOTAL)]]
    rematch_of: Id | None
    lines: list[ArchivedLine]


class ArchivedChange(TypedDict):
    match_id: Id | None
    at: AwareDatetime
    who: str
    action: Id
    before: Facts | None
    after: Facts | None


class Archive(TypedDict):
    league: ArchivedLeague
    players: list[ArchivedPlayer]
    seasons: list[ArchivedSeason]
    matches: list[ArchivedMatch]
    changes: list[ArchivedChange]


def _columns(model: type[Base], shape: type) -> list[Any]:
    table = model.__table__.columns
    return [table[name] for name in shape.__annotations__ if name in table]


def _rows(query: Any) -> Iterator[Any]:
    return (row._asdict() for row in db.session.execute(query))


def archived_matches(which: ColumnElement[bool], lines: bool = True) -> Iterator[Any]:
    """In order of play, a batch at a time, so that memory does not grow with the league."""
    ids = db.session.scalars(select(Match.id).where(which).order_by(Match.started_at, Match.number))
    for batch in batches(ids.all()):
        found = {
            match["id"]: match | {"seats": [], "lines": []}
            for match in _rows(select(*_columns(Match, ArchivedMatch)).where(Match.id.in_(batch)))
        }
        seats = select(Seat.match_id, Seat.player_id).where(Seat.match_id.in_(batch))
        for match_id, player_id in db.session.execute(seats.order_by(Seat.seat)):
            found[match_id]["seats"].append(player_id)
        own = select(Line.match_id, *_columns(Line, ArchivedLine)).where(Line.match_id.in_(batch))
        for line in _rows(own.order_by(Line.position)) if lines else ():
            found[line.pop("match_id")]["lines"].append(line)
        yield from (found[match_id] for match_id in batch)


def archived_players(which: ColumnElement[bool]) -> Iterator[Any]:
    spellings = defaultdict(list)
    for player_id, key in db.session.execute(
        select(Spelling.player_id, Spelling.key).join(Player).where(which)
    ):
        spellings[player_id].append(key)
    players = sorted(
        _rows(select(*_columns(Player, ArchivedPlayer)).where(which)), key=lambda own: own["name"]
    )
    return (player | {"spellings": sorted(spellings[player["id"]])} for player in players)


def archived_changes(which: ColumnElement[bool]) -> Iterator[Any]:
    query = select(*_columns(Change, ArchivedChange)).where(which).order_by(Change.id)
    return _rows(query.execution_options(yield_per=500))


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda moment: moment.isoformat())


def write_archive(league: League, match: Match | None, out: IO[bytes]) -> None:
    """With a `match`, an archive of that match alone."""
    seasons = select(*_columns(Season, ArchivedSeason)).where(Season.league_id == league.id)
    lists: dict[str, Iterable[Any]] = {
        "players": archived_players(
            Player.id.in_([seat.player_id for seat in match.seats])
            if match
            else Player.league_id == league.id
        ),
        "seasons": () if match else _rows(seasons.order_by(Season.first_evening, Season.name)),
        "matches": archived_matches(
            Match.id == match.id if match else Match.league_id == league.id
        ),
    }
    head = {"format": FORMAT, "version": VERSION, "league": asdict(defaults_of(league))}
    out.write(to_json(head).removesuffix("}").encode())
    for name, items in lists.items():
        _write_list(name, items, out)
    changes = Change.match_id == match.id if match else Change.league_id == league.id
    _write_list("changes", archived_changes(changes), out)
    out.write(b"}\n")


def _write_list(name: str, items: Iterable[Any], out: IO[bytes]) -> None:
    out.write(f',\n"{name}": ['.encode())
    for at, item in enumerate(items):
        out.write(f"{',' if at else ''}\n{to_json(item)}".encode())
    out.write(b"]")
