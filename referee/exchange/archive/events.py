"""A league's events in its archive."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from more_itertools import all_unique, flatten
from sqlalchemy import ColumnElement, select

from referee.exchange.archive import shapes
from referee.exchange.archive.shapes import ArchivedEvent, ArchivedRound
from referee.league import bulk
from referee.league.club import clock, limits
from referee.league.events.engine.course import rounds_to_one
from referee.league.events.events import Terms
from referee.rules import HouseRules
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import new_id
from referee.store.database import db
from referee.store.models import Base, Entrant, Event, EventTable, League, Member, Round

_PARTS: dict[str, type] = {
    "entrants": shapes.ArchivedEntrant,
    "members": shapes.ArchivedMember,
    "all_rounds": shapes.ArchivedRound,
    "tables": shapes.ArchivedTable,
}


def archived_events(which: ColumnElement[bool]) -> Iterator[Any]:
    for event in db.session.scalars(select(Event).where(which).order_by(Event.created_at)):
        yield _archived(event, ArchivedEvent)


def _archived(row: object, shape: type) -> dict[str, Any]:
    facts = {name: getattr(row, name) for name in shape.__annotations__}
    parts = () if isinstance(row, EventTable) else facts.keys() & _PARTS.keys()
    return facts | {name: [_archived(own, _PARTS[name]) for own in facts[name]] for name in parts}


def is_sound(event: ArchivedEvent) -> bool:
    """Check its terms as the form does, and return whether its parts fit one another."""
    facts: Mapping[str, Any] = event
    terms = Terms(**{field.name: facts[field.name] for field in fields(Terms)})
    checked = terms.checked(len(event["entrants"]), event["size"])
    event["name"], event["swiss_rounds"] = checked.name, checked.swiss_rounds
    event["rules"] = HouseRules(**event["rules"]).as_dict()
    rounds = event["all_rounds"]
    clock.check_year(event["evening"])
    lineups = [
        (
            entrant["withdrawn"],
            [own["player_id"] for own in entrant["members"] if not own["replaced"]],
        )
        for entrant in event["entrants"]
    ]
    started = [each for each in rounds if not each["taken_back_at"]]
    return (
        all(len(ids) == event["size"] for withdrawn, ids in lineups if not withdrawn)
        and all(
            entrant["withdrawn"] and event["format"] == "round_robin"
            for entrant in event["entrants"]
            if entrant.get("left_out")
        )
        and len(started) <= limits.ROUNDS
        and [each["number"] for each in started] == list(range(1, len(started) + 1))
        and all(_seats_fit(event, each) for each in started)
        and _bases_fit(event, started)
        and _stages_fit(event, started)
    )


def _seats_fit(event: ArchivedEvent, started: ArchivedRound) -> bool:
    most = MAX_PLAYERS if event["format"] == "mixer" else 2
    tables = started["tables"]
    seated = [own for table in tables for own in table["entrants"]]
    return (
        all_unique(seated)
        and max(seated, default=0) < len(event["entrants"])
        and all(
            (not started["knockout"]) <= len(table["entrants"]) <= most
            and set(table["absent"]) <= set(table["entrants"])
            and (table["number"] is None or (table["number"] > 0 and len(table["entrants"]) > 1))
            for table in tables
        )
    )


def _bases_fit(event: ArchivedEvent, started: list[ArchivedRound]) -> bool:
    """The field from which a round was drawn has everyone who has been in a round so far."""
    last = 0
    for each in started:
        last = max([last, *flatten(table["entrants"] for table in each["tables"])])
        if (basis := each["basis"]) and not last < basis["entrants"] <= len(event["entrants"]):
            return False
    return True


def _stages_fit(event: ArchivedEvent, started: list[ArchivedRound]) -> bool:
    """Any knock-out comes last, and halves from round to round."""
    kind, count = event["format"], len(event["entrants"])
    before = [len(each["tables"]) for each in started if not each["knockout"]]
    bracket = [len(each["tables"]) for each in started[len(before) :] if each["knockout"]]
    most = {"round_robin": count - 1 + count % 2, "swiss": event["swiss_rounds"], "knockout": 0}
    depth = bracket[0].bit_length() if bracket else 0
    halving = [2**left for left in reversed(range(depth))][: len(bracket)]
    return (
        len(before) + len(bracket) == len(started)
        and (kind == "mixer" or len(before) <= (most[kind] or 0))
        and (kind != "round_robin" or set(before) <= {(count + 1) // 2})
        and depth <= rounds_to_one(count if kind == "knockout" else event["playoff"] or 0)
        # The final may have the match for third place beside it.
        and (bracket == halving or (halving[-2:] == [2, 1] and bracket == [*halving[:-1], 2]))
    )


def store_events(
    league: League, events: Iterable[ArchivedEvent], player_ids: Mapping[str, str], import_id: str
) -> dict[str, str]:
    """Store events in a league that is locked. Return their tables' new ids by their old ones."""
    rows: dict[type[Base], list[dict[str, Any]]] = {
        model: [] for model in (Event, Entrant, Member, Round, EventTable)
    }

    def add(model: type[Base], facts: Mapping[str, Any], **more: object) -> str:
        columns = {name: facts[name] for name in facts if name in model.__table__.columns}
        rows[model].append(columns | more | {"id": (own := new_id())})
        return own

    ids = {}
    for event in events:
        event_id = add(Event, event, league_id=league.id, import_id=import_id)
        for number, entrant in enumerate(event["entrants"]):
            entrant_id = add(
                Entrant, {"left_out": False, **entrant}, event_id=event_id, number=number
            )
            rows[Member] += [
                {
                    **own,
                    "entrant_id": entrant_id,
                    "position": at,
                    "player_id": player_ids[own["player_id"]],
                }
                for at, own in enumerate(entrant["members"])
            ]
        for each in event["all_rounds"]:
            round_id = add(Round, each, event_id=event_id)
            for slot, table in enumerate(each["tables"]):
                ids[table["id"]] = add(EventTable, table, round_id=round_id, slot=slot)
    for model, own in rows.items():
        bulk.insert_rows(model, own)
    return ids
