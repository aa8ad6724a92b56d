"""A line as the history keeps it."""

from referee.league.club.history import Facts
from referee.league.play.snapshots import Snapshot, StoredLine
from referee.store.models import Line, Match


def deal_number(match: Match | Snapshot, line: Line | StoredLine) -> int:
    return 1 + sum(other.is_deal and other.position < line.position for other in match.lines)


def line_facts(match: Match | Snapshot, line: Line | StoredLine) -> Facts:
    """The line with its number, and the names as they are now."""
    facts = {"id": line.id, "kind": line.kind, "trump": line.trump, **line.content}
    facts |= {"seats": match.names, "sides": match.side_names}
    return facts | {"number": deal_number(match, line)} if line.is_deal else facts
