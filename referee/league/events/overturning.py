"""Noticing a write that changes who won a knock-out's table, once its next round has started."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from flask import current_app
from sqlalchemy import select
from sqlalchemy.orm import aliased

from referee.league.events.boards import Board, BoardTable, board_of
from referee.store.database import db
from referee.store.models import Event, EventTable, Round
from referee.text.languages import _


def overturned(board: Board) -> Iterator[tuple[BoardTable, int]]:
    """Yield each table from which an entrant went on who is not its winner now, with them."""
    bracket = [each for each in board.rounds if each.knockout]
    for each, after in pairwise(bracket):
        # The match for third place is of those who lost.
        went_on = [
            own for slot in after.slots[: len(each.slots) // 2] for own in slot.meeting.entrants
        ]
        for table in each.tables:
            for own in table.meeting.entrants:
                if own in went_on and own != table.meeting.winner:
                    yield table, own


def warnings_for(table_ids: Collection[str]) -> Iterator[str]:
    """Say what follows from the write in hand, which changed these tables."""
    later = aliased(Round)
    followed = select(later).where(
        later.event_id == Round.event_id, later.number > Round.number, later.taken_back_at.is_(None)
    )
    own = select(Round.event_id).join(EventTable).where(EventTable.id.in_(table_ids))
    passed = own.where(Round.knockout, followed.exists())
    events = select(Event).where(Event.id.in_(passed), Event.removed_at.is_(None))
    for event in db.session.scalars(events).all():
        if not (found := list(overturned(board_of(event)))):
            continue
        # Another session still sees the event as it was.
        with current_app.app_context():
            before = board_of(db.session.get_one(Event, event.id))
        known = {(table.id, table.meeting.winner) for table, _entrant in overturned(before)}
        for table, _entrant in found:
            if (table.id, table.meeting.winner) not in known:
                yield _(
                    "%(table)s would lose the winner who went on from it. Later rounds and their "
                    "winners stay, unless the organiser takes them back.",
                    table=table.title,
                )
