"""Reading a league archive back. It may have been edited, so it is checked like any input."""

import json
from dataclasses import asdict, replace
from typing import Any
from zoneinfo import ZoneInfo

from more_itertools import chunked
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import delete, select, update

from referee.exchange.archive import events
from referee.exchange.archive.shapes import FORMAT, VERSION, Archive, ArchivedLine, ArchivedMatch
from referee.exchange.decoding import decode, guess_encoding
from referee.exchange.reports import Report, open_import
from referee.league import bulk
from referee.league.bulk import Progress, WholeMatch
from referee.league.club import clock, limits, players
from referee.league.club.names import clean_name, clean_note, name_key, printable
from referee.league.defaults import Defaults, apply_defaults, defaults_of
from referee.rules import Deal, End, Fine, HouseRules, PenaltyDeal, Substitute, Table, score_sheet
from referee.rules.counting import pile_points
from referee.rules.refereeing import Tricks
from referee.rules.sheet import Entry, entry_of
from referee.store.columns import new_id, now
from referee.store.database import db, writing
from referee.store.models import (
    Change,
    League,
    Match,
    MatchAlias,
    Member,
    Player,
    Receipt,
    Season,
    Spelling,
)
from referee.store.schema import from_newer_version
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid


def is_archive(head: bytes) -> bool:
    return head[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")


def import_archive(
    league: League, data: bytes, source: str, dry_run: bool, who: str, progress: Progress
) -> Report:
    archive, matches = _read(data)
    if dry_run:
        return _report(league, archive)
    with writing(league.id) as league:
        report = _report(league, archive)
        if not report.already:
            _store(league, archive, matches, source, who, progress)
        return report


def _read(data: bytes) -> tuple[Archive, list[WholeMatch]]:
    place = ""
    try:
        content = json.loads(decode(data, guess_encoding(data)), parse_constant=int)
        if content["format"] != FORMAT:
            raise ValueError
        if content["version"] > VERSION:
            raise Invalid(from_newer_version())
        # Half of a surrogate pair can be written in JSON, but not stored.
        if b"\\ud" in data.lower():
            json.dumps(content, ensure_ascii=False).encode()
        archive = TypeAdapter(Archive).validate_python(content)
        del content
        _check_league(archive)
        people = {player["id"] for player in archive["players"]}
        for at, event in enumerate(archive.setdefault("events", [])):
            place = f"events.{at}"
            _require(events.is_sound(event, people))
        _check_tables(archive)
        matches = []
        for match in archive["matches"]:
            place = match["id"]
            matches.append(_whole_match(match, people, ZoneInfo(archive["league"]["timezone"])))
    except ValidationError as error:
        raise _damaged(".".join(map(str, error.errors()[0]["loc"]))) from None
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise _damaged(place) from None
    return archive, matches


def _damaged(place: str) -> Invalid:
    message = _("This is not a Kozel league archive, or it is damaged.")
    return Invalid(f"{message} ({printable(place, 80)})" if place else message)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _all_different(values: list[Any]) -> None:
    _require(len(set(values)) == len(values))


def _check_league(archive: Archive) -> None:
    league = archive["league"]
    clean_name(league["name"], limits.TITLE)
    tonight = clock.evening_of(now(), ZoneInfo(clock.check_zone(league["timezone"])))
    HouseRules(**league["rules"])
    for player in archive["players"]:
        player["name"] = clean_name(player["name"])
        player["spellings"] = sorted(
            {name_key(own[:1000]) for own in (player["name"], *player["spellings"])}
        )
    for season in archive["seasons"]:
        season["name"] = clean_name(season["name"], limits.TITLE)
        for day in (
            season["first_evening"],
            season["last_evening"],
            season["opened_at"],
            season["closed_at"],
            season.setdefault("removed_at", None),
        ):
            clock.check_year(day or season["first_evening"])
        ended = season["closed_at"] or (season["last_evening"] or tonight) < tonight
        season.setdefault("all_time_ratings", bool(ended))
    for change in archive["changes"]:
        change["who"] = printable(change["who"])
        clock.check_year(change["at"])
    _all_different([player["id"] for player in archive["players"]])
    _all_different([key for player in archive["players"] for key in player["spellings"]])
    _all_different([match["id"] for match in archive["matches"]])
    _all_different([match["rematch_of"] for match in archive["matches"] if match["rematch_of"]])


def _check_tables(archive: Archive) -> None:
    """Each numbered table has a match. A match that came without its event is at no table."""
    rounds = [each for event in archive["events"] for each in event["all_rounds"]]
    tables = [table for each in rounds for table in each["tables"]]
    _all_different([table["id"] for table in tables])
    numbered = {table["id"] for table in tables if table["number"]}
    for match in archive["matches"]:
        if match.get("table_id") not in numbered:
            match["table_id"] = None
    _require(numbered <= {match["table_id"] for match in archive["matches"]})
    _require(all(own["number"] or own["absent"] or len(own["entrants"]) < 2 for own in tables))


def _whole_match(match: ArchivedMatch, people: set[str], zone: ZoneInfo) -> WholeMatch:
    table, rules = Table(len(match["seats"]), match["teams"]), HouseRules(**match["rules"])
    _all_different(match["seats"])
    _all_different([line["id"] for line in match["lines"]])
    _require(people.issuperset(match["seats"]) and match["dealer"] < table.players)
    clock.check_year(match["started_at"])
    entries = [(_entry(line), line["removed_at"]) for line in match["lines"]]
    score_sheet([entry for entry, removed in entries if not removed], table, rules)
    _check_tricks(match["tricks"])
    for _id, kind, content, _trump in (
        match["received"]["lines"].values() if "received" in match else ()
    ):
        _checked_entry(kind, content)
    if match["paper"]:
        _require(len(match["totals"]) == table.sides and not entries)
    midday = match["started_at"].astimezone(zone).time() == clock.MIDDAY
    return WholeMatch(
        started_at=match["started_at"],
        seats=match["seats"],
        teams=match["teams"],
        rules=rules,
        lines=[{"set_aside": None, **line} for line in match["lines"]],
        paper_totals=match["totals"] if match["paper"] else None,
        note=clean_note(match["note"]),
        dealer=match["dealer"],
        trump=match["trump"],
        tricks=match["tricks"],
        hide_trump=match["hide_trump"],
        abandoned=match["abandoned"],
        voided=match["voided"],
        source_id=match["id"],
        source_row=match.get("source_row"),
        table_id=match["table_id"],
        # An archive of version 1 has a result without a time at midday.
        untimed=match.get("untimed", match["paper"] and midday),
    )


def _entry(line: ArchivedLine) -> Entry:
    entry = _checked_entry(line["kind"], line["content"])
    line["content"] = entry.as_dict()
    _check_tricks(line["tricks"])
    if set_aside := line.get("set_aside"):
        _check_tricks(set_aside["tricks"])
    for moment in (line["created_at"], line["removed_at"]):
        clock.check_year(moment or line["created_at"])
    return entry


def _checked_entry(kind: str, content: dict[str, Any]) -> Entry:
    entry = entry_of(kind, content)
    if isinstance(entry, Deal):
        numbers = pile_points(entry)
    elif isinstance(entry, PenaltyDeal):
        numbers = entry.penalties
    elif isinstance(entry, End):
        numbers = ()
    elif isinstance(entry, Substitute):
        numbers, entry = (entry.seat,), replace(entry, name=clean_name(entry.name))
    else:
        numbers = (entry.side, entry.penalty if isinstance(entry, Fine) else 0)
        entry = replace(entry, note=clean_note(entry.note))
    _require(all(type(number) is int and number >= 0 for number in numbers))
    return entry


def _check_tricks(record: dict[str, Any] | None) -> None:
    if record is not None:
        players = range(Tricks.from_dict(record).replay().table.players)
        numbers = [record["players"], *(play.get("down", 1) for play in record["plays"])]
        seats = [record["first_leader"] or 0, *(play["seat"] for play in record["plays"])]
        _require(all(type(number) is int for number in numbers + seats))
        _require(set(seats) <= set(players) and type(record["stopped"]) is bool)


def _report(league: League, archive: Archive) -> Report:
    stored = db.session.execute(
        select(Match.id, Match.source_id).where(Match.league_id == league.id)
    ).all()
    if stored:
        have = {own for row in stored for own in row}
        if not archive["matches"] or any(match["id"] not in have for match in archive["matches"]):
            raise Conflict(
                _("An archive goes into a league with no matches. Create one, and import it there.")
            )
        return Report(matches=0, already=len(archive["matches"]))
    known = players.spellings_in(league)
    new = [player["name"] for player in archive["players"] if name_key(player["name"]) not in known]
    players.check_room(league, len(new))
    return Report(len(archive["matches"]), 0, new, archive_of=archive["league"]["name"])


def _store(
    league: League,
    archive: Archive,
    matches: list[WholeMatch],
    source: str,
    who: str,
    progress: Progress,
) -> None:
    record = open_import(league, source, len(matches), who)
    here = {"league_id": league.id}
    # With no matches to their name, players already here make way for the archive's.
    ids = {player["id"]: new_id() for player in archive["players"]}
    keys = {key: ids[own["id"]] for own in archive["players"] for key in own["spellings"]}
    heirs = {own: keys[key] for key, own in players.spellings_in(league).items() if key in keys}
    db.session.execute(delete(Spelling).where(Spelling.player_id.in_(heirs)))
    bulk.insert_rows(
        Player,
        [
            {
                **here,
                "id": ids[own["id"]],
                "name": own["name"],
                "archived": own["archived"],
                "import_id": record.id,
            }
            for own in archive["players"]
        ],
    )
    for gone, heir in heirs.items():
        db.session.execute(update(Member).where(Member.player_id == gone).values(player_id=heir))
    db.session.execute(delete(Player).where(Player.id.in_(heirs)))
    bulk.insert_rows(
        Spelling,
        [
            {**here, "key": key, "player_id": ids[own["id"]]}
            for own in archive["players"]
            for key in own["spellings"]
        ],
    )
    named = {name_key(name) for name in db.session.scalars(select(Season.name).filter_by(**here))}
    seasons = [
        {**here, **own, "id": new_id()}
        for own in archive["seasons"]
        if name_key(own["name"]) not in named
    ]
    bulk.insert_rows(Season, seasons)
    record.other_changes = {
        "seasons": [own["id"] for own in seasons],
        "defaults": asdict(defaults_of(league)),
    }
    apply_defaults(league, Defaults(**archive["league"]))

    tables: dict[str, str] = {}
    for event in archive["events"]:
        tables |= events.store_event(league, event, ids, record.id)
    for match in matches:
        match.seats = [ids[player] for player in match.seats]
        match.table_id = match.table_id and tables[match.table_id]
    bulk.store_matches(league, matches, record.id, progress)
    renamed = {match.source_id: match.id for match in matches}
    aliases = {
        alias: renamed[match["id"]]
        for match in archive["matches"]
        for alias in (*match.get("other_ids", ()), match["id"])
    }
    bulk.insert_rows(
        MatchAlias, [{**here, "id": alias, "match_id": own} for alias, own in aliases.items()]
    )
    bulk.insert_rows(
        Receipt,
        [
            {"match_id": renamed[match["id"]], "content": match["received"]}
            for match in archive["matches"]
            if "received" in match
        ],
    )
    rematches = [
        {"id": renamed[match["id"]], "rematch_of": renamed[match["rematch_of"]]}
        for match in archive["matches"]
        if match["rematch_of"] in renamed
    ]
    if rematches:
        db.session.execute(update(Match), rematches)
    for batch in chunked(archive["changes"], bulk.BATCH):
        bulk.insert_rows(
            Change, [{**here, **own, "match_id": renamed.get(own["match_id"])} for own in batch]
        )
