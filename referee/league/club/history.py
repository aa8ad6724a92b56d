"""Every change, with its time, who made it, and the before and after."""

from typing import Any

from sqlalchemy import Select, select

from referee.store.database import db
from referee.store.models import Change, League, Match

Facts = dict[str, Any]


def record(
    subject: League | Match,
    action: str,
    who: str,
    before: Facts | None = None,
    after: Facts | None = None,
) -> None:
    """Adds a line to the history of a league or a match."""
    league, match_id = (
        (subject.league, subject.id) if isinstance(subject, Match) else (subject, None)
    )
    facts = {"action": action, "who": who, "before": before, "after": after}
    db.session.add(Change(league_id=league.id, match_id=match_id, **facts))


def setup_facts(match: Match) -> Facts:
    return {
        "players": match.names,
        "teams": match.teams,
        "rules": match.house_rules.as_dict(),
        "dealer": match.dealer,
    }


def changes_of(subject: League | Match) -> Select[Change]:
    """The changes, newest first, without single plays: those are read back with their deal."""
    if isinstance(subject, Match):
        own = Change.match_id == subject.id
    else:
        own = (Change.league_id == subject.id) & Change.match_id.is_(None)
    return select(Change).where(own, Change.action != "played").order_by(Change.id.desc())
