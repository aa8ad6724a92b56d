"""Stored JSON of a match that cannot be read: finding it, and naming the match.

Whatever reads such a value checks it first, and raises `Damaged`. Lists only mark the match.
"""

from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import Any

from flask import current_app
from sqlalchemy import select

from referee.league.club import clock
from referee.league.play.handover.sent import SentBefore
from referee.rules import Deal, HouseRules, PenaltyDeal, Table
from referee.rules.match import Dealt, Seating
from referee.rules.refereeing import Tricks
from referee.rules.sheet import entry_of, fits
from referee.store.database import db
from referee.store.models import Base, Change, Match, Receipt
from referee.text import dates
from referee.text.languages import _
from referee.text.refusals import Refusal

# What reading a damaged value may raise.
_WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError)


class Damaged(Refusal):
    code = "damaged"

    def __init__(self, match: Match) -> None:
        address = f"/m/{match.id}/damage"
        super().__init__(
            _(
                "The stored match “%(sides)s” of %(day)s is damaged. "
                "With the organiser's link, it can be mended at %(address)s.",
                sides=" – ".join(match.side_names),
                day=dates.day(clock.evening_of(match.started_at, match.league.zone)),
                address=address,
            )
        )
        self.match_id = match.id


def damaged_columns(row: Mapping[str, Any], table: Table | None = None) -> list[str]:
    """Those of the given columns that cannot be read. Only `totals` and `content` need `table`."""
    damaged = []
    for name in _COLUMNS:
        try:
            sound = name not in row or _is_sound(name, row, table)
        except _WRONG_SHAPE:
            sound = False
        if not sound:
            damaged.append(name)
    return damaged


def check_match(match: Match, totals: bool = True) -> None:
    """Raises `Damaged` unless the match's rules, deal in play, lines and `totals` can be read."""
    lines = [{name: getattr(line, name) for name in _OF_A_LINE} for line in match.all_lines]
    row = {"rules": match.rules, "tricks": match.tricks, "lines": lines}
    check_columns(match.id, (row | {"totals": match.totals}) if totals else row, match.table)


def can_be_listed(match: Match) -> bool:
    """Whether its totals and rules can be read, which is all that a list needs."""
    return not damaged_columns({"totals": match.totals, "rules": match.rules}, match.table)


def damage_in(match: Match) -> Iterator[tuple[Base, str]]:
    """Each damaged value of the match, its lines and its history, as its row and column."""
    changes = db.session.scalars(select(Change).where(Change.match_id == match.id)).all()
    for row in (match, *match.all_lines, *changes):
        columns = {own.key: getattr(row, own.key) for own in row.__mapper__.column_attrs}
        yield from ((row, name) for name in damaged_columns(columns, match.table))
    receipt = db.session.get(Receipt, match.id)
    if receipt and damaged_columns({"received": receipt.content}):
        yield receipt, "content"


def refusal_for(match: Match) -> Damaged | None:
    """What to say of the match if it is damaged. The log gets the columns."""
    places = [f"{row.__tablename__}.{name}" for row, name in damage_in(match)]
    if not places:
        return None
    current_app.logger.error(
        "Match %s of league %s is damaged: %s", match.id, match.league_id, ", ".join(places)
    )
    return Damaged(match)


def check_columns(match_id: str, row: Mapping[str, Any], table: Table | None = None) -> None:
    """Raises `Damaged` if any of these columns of a match, or of its `lines`, cannot be read."""
    if any(damaged_columns(each, table) for each in (row, *row.get("lines", ()))):
        match = db.session.get_one(Match, match_id)
        raise refusal_for(match) or Damaged(match)


_OF_A_LINE = ("kind", "content", "tricks", "removed_at", "set_aside")
_COLUMNS = (
    *("rules", "totals", "tricks", "source_row", "received"),
    *("content", "set_aside", "before", "after"),
)


def _is_sound(name: str, row: Mapping[str, Any], table: Table | None) -> bool:
    """May also raise, as the rules do when they are given the wrong shape."""
    value = row[name]
    match name:
        case "rules":
            return bool(HouseRules(**value).target == value["target"])
        case "totals":
            return type(value) is list and _whole(*value) and len(value) == (table and table.sides)
        case "content":
            return table is not None and _is_entry(row["kind"], value, row["removed_at"], table)
        case "received":
            received = SentBefore.from_dict(value)
            counters = received.serials, received.confirmed, received.given_back
            return all(_whole(*each.values()) for each in counters)
        case "tricks" if value is not None:
            Tricks.from_dict(value).replay()
        case "set_aside" if value is not None:
            dealt = Dealt.from_dict(value)
            return _whole(dealt.dealer) and _is_sound("tricks", value, table)
    return value is None or type(value) is dict


def _is_entry(kind: str, content: Any, removed: object, table: Table) -> bool:
    entry = entry_of(kind, content)
    if "seating" in content:
        Seating.from_dict(content["seating"])
    if isinstance(entry, Deal):
        typed = _whole(*(pile.points or 0 for pile in entry.entries))
    elif isinstance(entry, PenaltyDeal):
        typed = _whole(*entry.penalties)
    else:
        # The others have numbers, and then a note or a name.
        *numbers, text = astuple(entry) or [""]
        typed = _whole(*numbers) and type(text) is str and content.keys() >= entry.as_dict().keys()
    # The seats may have changed since a line was removed.
    return typed and bool(removed or fits(entry, table))


def _whole(*numbers: object) -> bool:
    return all(type(number) is int and number >= 0 for number in numbers)
