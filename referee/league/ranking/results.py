"""What is derived from a match's facts: its sheet, its status, and a result for each player."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import delete, insert

from referee.rules import Deal, Fine, Sheet, Table, outcome, score_sheet
from referee.rules.pack import PACK_POINTS
from referee.store.database import db
from referee.store.models import League, Match, Result, Status


def sheet_of(match: Match) -> Sheet:
    if match.paper:
        return Sheet((), outcome(match.totals, match.house_rules.target), next_doubled=False)
    return score_sheet([line.entry for line in match.lines], match.table, match.house_rules)


def status_of(sheet: Sheet, abandoned: bool, voided: bool) -> Status:
    if voided:
        return "voided"
    if sheet.outcome.over:
        return "finished"
    return "abandoned" if abandoned else "playing"


def settle(match: Match) -> None:
    """Bring all that is derived in line with the match's facts, in the same transaction."""
    had_results = match.status == "finished"
    sheet = sheet_of(match)
    match.totals = list(sheet.outcome.totals)
    match.abandoned = match.abandoned and not sheet.outcome.over
    match.status = status_of(sheet, match.abandoned, match.voided)
    if had_results or match.status == "finished":
        results_changed(match.league, match.started_at, match.number)
    if had_results:
        db.session.execute(delete(Result).where(Result.match_id == match.id))
    if match.status == "finished":
        shared = {
            "match_id": match.id,
            "league_id": match.league_id,
            "started_at": match.started_at,
            "number": match.number,
        }
        by_seat = seat_results([line.entry for line in match.lines], sheet, match.table)
        db.session.execute(
            insert(Result),
            [
                {**shared, **result, "player_id": seat.player.id}
                for seat, result in zip(match.seats, by_seat, strict=True)
            ],
        )


def seat_results(
    entries: Sequence[Deal | Fine], sheet: Sheet, table: Table
) -> list[dict[str, Any]]:
    end = sheet.outcome
    deals = [
        scored
        for entry, scored in zip(entries, sheet.lines, strict=True)
        if scored.counted and isinstance(entry, Deal)
    ]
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
            "sweeps": sum(deal.points[side] == PACK_POINTS for deal in deals),
        }
        for side in range(table.sides)
    ]
    return [by_side[table.side_of(seat)] for seat in range(table.players)]


def results_changed(league: League, started_at: datetime, number: int = 0) -> None:
    """Marks the standings as changed, and the ratings as out of date from that match on."""
    league.results_version += 1
    unrated = league.unrated_at
    if unrated is None or (started_at, number) < (unrated, league.unrated_number):
        league.unrated_at, league.unrated_number = started_at, number
