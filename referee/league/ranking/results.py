"""A result for each player of a finished match. Standings and ratings are made of these."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select

from referee.league.ranking.ratings import rate_last
from referee.rules import PenaltyDeal
from referee.rules.match import MatchState
from referee.rules.pack import PACK_POINTS
from referee.rules.sheet import Sheet
from referee.store.database import db
from referee.store.models import Match, Result


class Rewritten(NamedTuple):
    """The earliest place in the order of play that has changed, and whether ratings are stale."""

    since: tuple[datetime, int]
    unrated: bool = True


def rewrite_results(match: Match, state: MatchState) -> Rewritten | None:
    """Brings the match's results in line with its state. None if they were already."""
    db.session.flush()
    its_own = Result.match_id == match.id
    stored = db.session.execute(select(Result.__table__).where(its_own)).mappings().all()
    place = {"started_at": match.started_at, "number": match.number}
    wanted = {
        seat.player.id: {**place, **result}
        for seat, result in zip(match.seats, seat_results(state), strict=False)
    }
    if len(stored) == len(wanted) and all(
        row["player_id"] in wanted and wanted[row["player_id"]].items() <= dict(row).items()
        for row in stored
    ):
        return None
    ids = {"match_id": match.id, "league_id": match.league_id}
    rows = [{**ids, **result, "player_id": who} for who, result in wanted.items()]
    rated = not stored and match.league.unrated_at is None and rate_last(rows)
    if stored:
        db.session.execute(delete(Result).where(its_own))
    if rows:
        db.session.execute(insert(Result), rows)
    earliest = min([match.started_at, *(row["started_at"] for row in stored)])
    return Rewritten((earliest, match.number), not rated)


def seat_results(state: MatchState) -> list[dict[str, Any]]:
    """The columns of each seat's result. Empty unless the match is finished."""
    if state.status != "finished":
        return []
    end, table = state.sheet.outcome, state.table
    deals = [
        scored
        for line, scored in zip(state.lines, state.sheet.lines, strict=True)
        if scored.counted and line.dealt
    ]
    counted = zip(state.lines, state.sheet.lines, strict=True)
    penalty_deals = sum(
        isinstance(line.entry, PenaltyDeal) and own.counted for line, own in counted
    )
    played_out = end.winners if end.ended_by == "target" else ()
    by_side = [
        {
            "side": side,
            "place": end.places[side],
            "won": int(side in end.winners),
            "goat": int(side in end.goats),
            "penalties": end.totals[side],
            "deals": len(deals),
            "deal_penalties": sum(deal.penalties[side] for deal in deals),
            "card_points": sum(deal.points[side] for deal in deals),
            "penalty_deals": penalty_deals,
            "sweeps": sum(deal.points[side] == PACK_POINTS for deal in deals),
            "shutout": int(side in end.winners and bool(end.goats) and end.totals[side] == 0),
            "comeback": worst_moment(state.sheet, side)[0] if side in end.winners else 0,
            "won_in": len(deals) if deals and side in played_out else None,
        }
        for side in range(table.sides)
    ]
    return [by_side[table.side_of(seat)] for seat in range(table.players)]


def worst_moment(sheet: Sheet, side: int) -> tuple[int, list[int]]:
    """The most by which the side's total has stood above the lowest, and the totals then."""
    totals = [0] * len(sheet.outcome.totals)
    worst = 0, totals
    for line in sheet.lines:
        if line.counted:
            totals = [total + due for total, due in zip(totals, line.penalties, strict=True)]
            if (behind := totals[side] - min(totals)) > worst[0]:
                worst = behind, totals
    return worst
