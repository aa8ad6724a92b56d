"""Odd values, and JSON that is spoilt with them: on its way in, or where it is stored."""

import copy
import json

from sqlalchemy import text

from referee.store.columns import new_id
from referee.store.database import db

ODD_TEXT = [
    "",
    " ",
    "\x00",
    "é" * 600,
    "9" * 30,
    "9" * 5000,
    "-1",
    "0",
    "1",
    "²",
    "%",
    "../..",
    "9999-12-31",
    "0001-01-01",
    "<b>",
    "\u202e",
]
ODD_JSON = [*ODD_TEXT, "\ud800", None, True, -1, 2**70, 1.5, [], {}, [[]], [None], {"\ud800": 1}]
NOT_JSON = '{"format":1,"da'


def spoilings(value):
    """The value with each of its parts, in turn, replaced by each odd thing."""
    yield from ODD_JSON
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in spoilings(value[key]):
                spoilt = copy.copy(value)
                spoilt[key] = part
                yield spoilt


def stored(value):
    return json.dumps({"format": 1, "data": value})


def spoil(club, match_id, column, value):
    table, name = column.split(".")
    own = "id" if table == "matches" else "match_id"
    with club.app.app_context():
        statement = text(f'UPDATE {table} SET "{name}" = :value WHERE {own} = :id')
        assert db.session.execute(statement, {"value": value, "id": match_id}).rowcount
        # So that nothing is answered from memory.
        db.session.execute(text("UPDATE leagues SET epoch = :new"), {"new": new_id()})
        db.session.commit()
