"""What phones have handed over of each match."""

from sqlalchemy import bindparam, select

from referee.league.play.handover.sent import Received
from referee.store.database import execute, table_of
from referee.store.models import Receipt

_receipts = table_of(Receipt)
_own = _receipts.c.match_id == bindparam("match")
_READ = select(_receipts.c.content).where(_own)
_ADD = _receipts.insert()
_REPLACE = _receipts.update().where(_own)


def stored_for(match_id: str) -> Received | None:
    content = execute(_READ, {"match": match_id}).scalar()
    return None if content is None else Received.from_dict(content)


def store(match_id: str, received: Received, first: bool) -> None:
    statement, key = (_ADD, "match_id") if first else (_REPLACE, "match")
    execute(statement, {key: match_id, "content": received.as_dict()})
