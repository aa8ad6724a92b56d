"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import request
from sqlalchemy import Select

from referee.league.club.names import printable
from referee.store.database import db

SIZE = 30


@dataclass(frozen=True)
class Page:
    items: Sequence[Any]
    number: int
    has_next: bool


def page_of(source: Sequence[Any] | Select[Any], size: int = SIZE) -> Page:
    number = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    start = (number - 1) * size
    # One more than fits tells whether there is a next page, without counting them all.
    if isinstance(source, Select):
        items = db.session.scalars(source.offset(start).limit(size + 1)).all()
    else:
        items = source[start : start + size + 1]
    return Page(items[:size], number, len(items) > size)


def search_text() -> str:
    return printable(request.args.get("q", ""), 80)


def url_with(**changes: object) -> str:
    """This address, with its query changed. None takes a value out."""
    query = {**request.args.to_dict(), **changes}
    kept = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.path}?{kept}" if kept else request.path
