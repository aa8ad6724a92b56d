"""A match in an archive: checked as its forms would check it, and made ready to store."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from more_itertools import all_unique

from referee.exchange.archive.shapes import ArchivedLine, ArchivedMatch
from referee.league.bulk import WholeMatch
from referee.league.club import clock
from referee.league.club.names import clean_name, clean_note
from referee.league.play.matches import Setup, changed_rules
from referee.league.play.state import check_line_count
from referee.rules import KOZEL, Deal, End, Fine, HouseRules, PenaltyDeal, Substitute, score_sheet
from referee.rules.counting import pile_points
from referee.rules.match import Seating
from referee.rules.refereeing import Tricks
from referee.rules.sheet import Entry, entry_of
from referee.rules.table import MAX_PLAYERS


def require(holds: object) -> None:
    if not holds:
        raise ValueError


def check_match(match: ArchivedMatch) -> None:
    """Check all that needs nothing else in the archive, and tidy the match's text."""
    table = Setup(match["seats"], match["teams"], dealer=match["dealer"]).table()
    rules = changed_rules(KOZEL, match["rules"])
    match["note"] = clean_note(match["note"])
    require(all_unique(match["seats"]) and all_unique(line["id"] for line in match["lines"]))
    check_line_count(sum(not line["removed_at"] for line in match["lines"]))
    entries = [(_entry(line), line["removed_at"]) for line in match["lines"]]
    score_sheet([entry for entry, removed in entries if not removed], table, rules)
    _check_tricks(match["tricks"])
    for _id, kind, content, _trump in (
        match["received"]["lines"].values() if "received" in match else ()
    ):
        _checked_entry(kind, content)
    if match["paper"]:
        require(len(match["totals"]) == table.sides and not entries)


def whole_match(match: ArchivedMatch, zone: ZoneInfo) -> WholeMatch:
    """A checked match, which still has the archive's ids for its players and its table."""
    midday = match["started_at"].astimezone(zone).time() == clock.MIDDAY
    return WholeMatch(
        started_at=match["started_at"],
        seats=match["seats"],
        teams=match["teams"],
        rules=HouseRules(**match["rules"]),
        lines=[{"set_aside": None, **line} for line in match["lines"]],
        paper_totals=match["totals"] if match["paper"] else None,
        note=match["note"],
        dealer=match["dealer"],
        trump=match["trump"],
        tricks=match["tricks"],
        hide_trump=match["hide_trump"],
        abandoned=match["abandoned"],
        voided=match["voided"],
        source_id=match["id"],
        source_row=match.get("source_row"),
        table_id=match.get("table_id"),
        # An archive of version 1 has a result without a time at midday.
        untimed=match.get("untimed", match["paper"] and midday),
    )


def _entry(line: ArchivedLine) -> Entry:
    entry = _checked_entry(line["kind"], line["content"])
    seating, line["content"] = line["content"].get("seating"), entry.as_dict()
    if seating:
        then = Seating.from_dict(seating)
        require(len(then.players) <= MAX_PLAYERS)
        names = tuple(map(clean_name, then.players))
        line["content"]["seating"] = replace(then, players=names).as_dict()
    _check_tricks(line["tricks"])
    if set_aside := line.get("set_aside"):
        _check_tricks(set_aside["tricks"])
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
    require(all(type(number) is int and number >= 0 for number in numbers))
    # A removed line need not fit the seats as they are now, but it fitted some table.
    require(len(numbers) <= MAX_PLAYERS + 1)
    return entry


def _check_tricks(record: dict[str, Any] | None) -> None:
    if record is not None:
        players = range(Tricks.from_dict(record).replay().table.players)
        numbers = [record["players"], *(play.get("down", 1) for play in record["plays"])]
        seats = [record["first_leader"] or 0, *(play["seat"] for play in record["plays"])]
        require(all(type(number) is int for number in numbers + seats))
        require(set(seats) <= set(players) and type(record["stopped"]) is bool)
        for earlier in record.get("earlier", ()):
            _check_tricks(earlier)
