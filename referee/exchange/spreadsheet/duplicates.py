"""Which rows of a sheet are matches that the league already has."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import select

from referee.exchange.spreadsheet.sheets import SheetRow
from referee.league.club import clock
from referee.store.columns import is_our_id
from referee.store.database import db
from referee.store.models import League, Match, Seat

Content = frozenset[tuple[frozenset[str], int]]


@dataclass(frozen=True, slots=True)
class _StoredMatch:
    id: str
    source_id: str | None
    started_at: datetime
    content: Content
    counts: bool


def _content(seats: Sequence[str], totals: Sequence[int]) -> Content:
    """Return each side's players with its total, in a form that ignores their order."""
    sides = len(totals)
    return frozenset((frozenset(seats[side::sides]), total) for side, total in enumerate(totals))


def already_stored(
    league: League, rows: Sequence[SheetRow], seats: Mapping[int, Sequence[str]]
) -> dict[int, bool]:
    """Map the number of each row that the league has to whether the stored match agrees.

    A stored match accounts for one row only. `seats` gives each row's player ids, after renames
    and merges.
    """
    stored, zone = _stored_matches(league), league.zone
    if not stored:
        return {}
    content = {row.number: _content(seats[row.number], row.result.totals) for row in rows}
    found: dict[int, bool] = {}
    taken: set[str] = set()

    def pair_by_key(
        of_match: Callable[[_StoredMatch], Hashable], of_row: Callable[[SheetRow], Hashable]
    ) -> None:
        """Pair each row that is left with a stored match that is left and has the same key."""
        waiting: dict[Hashable, list[_StoredMatch]] = defaultdict(list)
        for match in stored:
            if match.id not in taken and (key := of_match(match)):
                waiting[key].append(match)
        for row in rows:
            if row.number not in found and (same := waiting.get(of_row(row))):
                taken.add((match := same.pop()).id)
                days_apart = abs(match.started_at - row.result.started_at) > timedelta(1)
                found[row.number] = match.content == content[row.number] and not days_apart

    def evening(moment: datetime) -> date:
        return clock.evening_of(moment, zone)

    def calendar_day(moment: datetime) -> date:
        return moment.astimezone(zone).date()

    def untimed(moment: datetime) -> bool:
        return moment.astimezone(zone).time() == clock.MIDDAY

    def pair_by_day(
        day: Callable[[datetime], Hashable], row_day: Callable[[datetime], Hashable]
    ) -> None:
        pair_by_key(
            lambda match: match.counts and (own := day(match.started_at)) and (own, match.content),
            lambda row: (row_day(row.result.started_at), content[row.number]),
        )

    pair_by_key(lambda match: match.id, lambda row: row.source_id)
    pair_by_key(
        lambda match: is_our_id(match.source_id) and match.source_id, lambda row: row.source_id
    )
    pair_by_day(evening, evening)
    # Written without its time, a match after midnight may stand under either day.
    pair_by_day(calendar_day, lambda at: untimed(at) and calendar_day(at))
    pair_by_day(lambda at: untimed(at) and calendar_day(at), calendar_day)
    # A club's own numbers shift when a row is put in, and start again in next year's file. So they
    # come last, and either the day or the result must agree.
    pair_by_key(
        lambda match: match.source_id and (match.source_id, evening(match.started_at)),
        lambda row: (row.source_id, evening(row.result.started_at)),
    )
    pair_by_key(
        lambda match: match.source_id and (match.source_id, match.content),
        lambda row: (row.source_id, content[row.number]),
    )
    return found


def _stored_matches(league: League) -> list[_StoredMatch]:
    seats: dict[str, list[str]] = defaultdict(list)
    here = Match.league_id == league.id
    for match_id, player_id in db.session.execute(
        select(Seat.match_id, Seat.player_id).join(Match).where(here).order_by(Seat.seat)
    ):
        seats[match_id].append(player_id)
    rows = db.session.execute(
        select(Match.id, Match.source_id, Match.started_at, Match.totals, Match.status).where(here)
    )
    # A void match is one we have, too: importing the file again must not bring it back.
    return [
        _StoredMatch(
            own, source, at, _content(seats[own], totals), status in ("finished", "voided")
        )
        for own, source, at, totals, status in rows
    ]
