"""Writing a league archive, a batch of matches at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import IO, Any

from more_itertools import chunked
from sqlalchemy import ColumnElement, func, select

from referee.exchange.archive.events import archived_events
from referee.exchange.archive.shapes import (
    FORMAT,
    VERSION,
    ArchivedChange,
    ArchivedLine,
    ArchivedMatch,
    ArchivedPlayer,
    ArchivedReceipt,
    ArchivedSeason,
)
from referee.league.bulk import BATCH, Progress
from referee.league.defaults import defaults_of
from referee.league.play.damage import check_columns
from referee.rules import Table
from referee.store.database import db
from referee.store.models import (
    Base,
    Change,
    Event,
    League,
    Line,
    Match,
    MatchAlias,
    Player,
    Receipt,
    Season,
    Seat,
    Spelling,
)


def _columns(model: type[Base], shape: type) -> list[Any]:
    table = model.__table__.columns
    return [table[name] for name in shape.__annotations__ if name in table]


def _rows(query: Any) -> Iterator[Any]:
    return (row._asdict() for row in db.session.execute(query))


def archived_matches(which: ColumnElement[bool], lines: bool = True) -> Iterator[Any]:
    """In order of play, a batch at a time, so that memory does not grow with the league."""
    ids = db.session.scalars(select(Match.id).where(which).order_by(Match.started_at, Match.number))
    for batch in chunked(ids.all(), BATCH):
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
        if lines:
            _add_handovers(found)
        for match in found.values():
            check_columns(match["id"], match, Table(len(match["seats"]), match["teams"]))
        yield from (found[match_id] for match_id in batch)


def _add_handovers(matches: dict[str, Any]) -> None:
    aliases = select(MatchAlias.match_id, MatchAlias.id).where(MatchAlias.match_id.in_(matches))
    for match_id, alias in db.session.execute(aliases.order_by(MatchAlias.id)):
        matches[match_id].setdefault("other_ids", []).append(alias)
    receipts = select(Receipt.match_id, Receipt.content).where(Receipt.match_id.in_(matches))
    # The rest of a receipt goes by the match's versions, which start afresh in another league.
    fields = ArchivedReceipt.__annotations__
    for match_id, content in db.session.execute(receipts):
        check_columns(match_id, {"received": content})
        matches[match_id]["received"] = {name: content.get(name, {}) for name in fields}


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
    with db.session.execute(query.execution_options(yield_per=500)) as rows:
        for change in (row._asdict() for row in rows):
            if change["match_id"]:
                check_columns(change["match_id"], change)
            yield change


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda moment: moment.isoformat())


def _counted(which: ColumnElement[bool], progress: Progress) -> Iterator[Any]:
    total = db.session.scalar(select(func.count(Match.id)).where(which)) or 0
    for done, match in enumerate(archived_matches(which), 1):
        yield match
        if done % BATCH == 0 or done == total:
            progress(done, total)


def write_archive(league: League, match: Match | None, out: IO[bytes], progress: Progress) -> None:
    """With a `match`, an archive of that match alone."""
    seasons = select(*_columns(Season, ArchivedSeason)).where(Season.league_id == league.id)
    lists: dict[str, Iterable[Any]] = {
        "players": archived_players(
            Player.id.in_([seat.player_id for seat in match.seats])
            if match
            else Player.league_id == league.id
        ),
        "seasons": () if match else _rows(seasons.order_by(Season.first_evening, Season.name)),
        "events": () if match else archived_events(Event.league_id == league.id),
        "matches": _counted(
            Match.id == match.id if match else Match.league_id == league.id, progress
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
