"""Mending a damaged match, so that it opens again."""

from referee.league.club.history import record
from referee.league.play.damage import damage_in
from referee.league.play.matches import locked_match
from referee.store.database import db
from referee.store.models import Line, Match


def mend(match: Match, who: str = "") -> Match:
    """Moves what cannot be read to the history. A match that loses part of its score is voided."""
    with locked_match(match) as match:
        damage = list(damage_in(match))
        lost = [[row.__tablename__, name, ascii(getattr(row, name))] for row, name in damage]
        was_void = match.voided
        for row, name in damage:
            if name == "rules":
                match.rules, match.voided = match.league.house_rules.as_dict(), True
            elif name == "totals":
                # They are derived again, unless the match was played on paper.
                match.totals, match.voided = [0] * match.table.sides, match.voided or match.paper
            elif name != "content":
                setattr(row, name, None)
            else:
                db.session.delete(row)
                if isinstance(row, Line):
                    match.all_lines.remove(row)
                    match.voided |= row.removed_at is None
        if lost:
            record(match, "mended", who, {"damaged": lost})
        if match.voided != was_void:
            record(match, "voided", who)
        return match
