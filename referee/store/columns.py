"""Column types and ids that behave alike on SQLite and PostgreSQL."""

import json
import re
import secrets
from base64 import b32encode
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, Text, TypeDecorator

JSON_FORMAT = 1
_OUR_ID = re.compile("k[a-z2-7]{12}")
NEVER = datetime(1970, 1, 1, tzinfo=UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """A time that is stored in UTC, and is never naive in Python."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Unreadable:
    """Stands for damaged JSON, so that the rows beside it still load. Using it is an error."""

    stored: str


class Document(TypeDecorator[Any]):
    """JSON under a format version. Assign a new value: changes in place are not noticed."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if value is None:
            return None
        wrapped = {"format": JSON_FORMAT, "data": value}
        return json.dumps(wrapped, ensure_ascii=False, separators=(",", ":"))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        if value is None:
            return None
        try:
            wrapped = json.loads(value)
            return wrapped["data"] if wrapped["format"] == JSON_FORMAT else Unreadable(value)
        except (ValueError, LookupError, TypeError, RecursionError):
            return Unreadable(value)


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    # A letter first, so that no spreadsheet takes it for a number.
    return "k" + b32encode(secrets.token_bytes(10)).decode().lower()[:12]


def is_our_id(text: str | None) -> bool:
    return bool(text and _OUR_ID.fullmatch(text))


def new_key() -> str:
    return b32encode(secrets.token_bytes(20)).decode().lower()[:26]
