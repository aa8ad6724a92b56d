"""Which rows of a sheet are matches that the league already has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError
from sqlalchemy import select

from referee.exchange.imports.sheet_files import SheetRow
from referee.league.club import clock
from referee.league.club.names import name_key
from referee.league.play.damage import check_columns
from referee.league.play.paper import PaperResult
from referee.rules import Table
from referee.store.columns import is_our_id
from referee.store.database import db
from referee.store.models import Import, League, Match, Seat

Content = frozenset[tuple[frozenset[str], int]]
# A row's evening, and each player's total. It is the same whether or not they are read as teams.
Written = tuple[date, frozenset[tuple[str, int]]]

_VERSIONS_KEPT = 10


class _SourceRow(BaseModel):
    evening: date
    totals: dict[str, int]


class _Source(BaseModel):
    """What `Match.source_row` holds: its row as each import found it, the latest first."""

    rows: list[_SourceRow]


@dataclass
class Overlap:
    """By the rows' numbers: whether the stored match agrees, and the match that a row may alter.

    `repeated` has the ids of the stored matches that came by an import.
    """

    stored: dict[int, bool] = field(default_factory=dict)
    changed: dict[int, str] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _StoredMatch:
    id: str
    source_id: str | None
    started_at: datetime
    untimed: bool
    content: Content
    counts: bool
    written: Sequence[Written]
    import_id: str | None
    # Only a paper result that is not void can be corrected from a row.
    correctable: bool


def source_of(row: SheetRow, earlier: object = None) -> dict[str, Any]:
    """Return what a match keeps of its row, with the versions that it had before."""
    scored = zip(row.result.sides, row.result.totals, strict=True)
    totals = {name: total for side, total in scored for name in side}
    before = [each.model_dump(mode="json") for each in _source_rows(earlier)]
    rows = [{"evening": row.evening.isoformat(), "totals": totals}, *before]
    return {"format": 1, "rows": rows[:_VERSIONS_KEPT]}


def as_correction(row: SheetRow, match: Match, known: Mapping[str, str]) -> PaperResult:
    """Return the row's result for the match that it corrects. `known` has each name key's player.

    A name that the sheet has not changed still means whoever sits in its place, though the league
    may since have given that name to a newcomer. A time or a note that the row lacks is kept.
    """
    result = replace(row.result, note=row.result.note or match.note)
    if result.untimed and clock.evening_of(match.started_at, match.league.zone) == row.evening:
        result = replace(result, started_at=match.started_at, untimed=match.untimed)
    before = {name_key(name) for each in _source_rows(match.source_row)[:1] for name in each.totals}
    seated = {seat.player_id: name for seat, name in zip(match.seats, match.names, strict=True)}
    passed_on = [key for key in before if known.get(key) not in seated]
    unnamed = seated.keys() - map(known.get, before)
    if len(passed_on) != 1 or len(unnamed) != 1:
        return result
    now_called = {passed_on[0]: seated[unnamed.pop()]}
    sides = [[now_called.get(name_key(name), name) for name in side] for side in result.sides]
    return replace(result, sides=sides)


def _source_rows(stored: object) -> list[_SourceRow]:
    try:
        return _Source.model_validate(stored).rows[:_VERSIONS_KEPT] if stored else []
    except ValidationError:
        # It came in an archive, which anyone can edit.
        return []


def _content(seats: Sequence[str], totals: Sequence[int]) -> Content:
    """Return each side's players with its total, in a form that ignores their order."""
    sides = len(totals)
    return frozenset((frozenset(seats[side::sides]), total) for side, total in enumerate(totals))


def find_overlap(
    league: League,
    rows: Sequence[SheetRow],
    seats: Mapping[int, Sequence[str]],
    ids: Mapping[str, str],
) -> Overlap:
    """Return which rows the league has, and which look like its matches with another result.

    A stored match accounts for one row only. `seats` gives each row's player ids, and `ids` the
    id for each name's key, after renames and merges.
    """
    stored, zone = _stored_matches(league, ids), league.zone
    if not stored:
        return Overlap()
    content = {row.number: _content(seats[row.number], row.result.totals) for row in rows}
    found: dict[int, bool] = {}
    taken: set[str] = set()

    def pair_by_key(
        of_match: Callable[[_StoredMatch], object], of_row: Callable[[SheetRow], Hashable]
    ) -> None:
        """Pair each row that is left with a stored match that is left and has the same key."""
        waiting: dict[object, list[_StoredMatch]] = defaultdict(list)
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

    def pair_by_day(
        day: Callable[[_StoredMatch | PaperResult], Hashable],
        row_day: Callable[[_StoredMatch | PaperResult], Hashable],
    ) -> None:
        pair_by_key(
            lambda match: match.counts and (own := day(match)) and (own, match.content),
            lambda row: (row_day(row.result), content[row.number]),
        )

    def its_evening(own: _StoredMatch | PaperResult) -> date:
        return evening(own.started_at)

    def calendar_day(own: _StoredMatch | PaperResult) -> date:
        return own.started_at.astimezone(zone).date()

    def bare_day(own: _StoredMatch | PaperResult) -> date | bool:
        return own.untimed and its_evening(own)

    pair_by_key(lambda match: match.id, lambda row: row.source_id)
    pair_by_key(
        lambda match: is_our_id(match.source_id) and match.source_id, lambda row: row.source_id
    )
    written = {row.number: (row.evening, _by_player(content[row.number])) for row in rows}
    for version in range(max(len(match.written) for match in stored)):
        before = set(found)
        pair_by_key(
            lambda match: match.written[version:] and match.written[version],  # noqa: B023
            lambda row: written[row.number],
        )
        found |= dict.fromkeys(found.keys() - before, True)
    pair_by_day(its_evening, its_evening)
    # Written without its time, a match after midnight may stand under either day.
    pair_by_day(calendar_day, bare_day)
    pair_by_day(bare_day, calendar_day)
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
    new = {row.number: written[row.number] for row in rows if row.number not in found}
    repeated = [match.id for match in stored if match.import_id and match.id in taken]
    return Overlap(found, _changed(league, stored, taken, new, len(rows)), repeated)


def _by_player(content: Content) -> frozenset[tuple[str, int]]:
    return frozenset((who, total) for side, total in content for who in side)


def _changed(
    league: League,
    stored: Sequence[_StoredMatch],
    taken: set[str],
    new: Mapping[int, Written],
    rows: int,
) -> dict[int, str]:
    """Pair new rows with matches that are gone from a repeated import, and differ in one thing."""
    sizes = Counter(match.import_id for match in stored)
    repeats = Counter(match.import_id for match in stored if match.id in taken)
    # A sheet that grows each week holds far more rows than its import added.
    imports = select(Import.id, Import.other_changes).where(Import.league_id == league.id)
    brought_by = {match.id: match.import_id for match in stored}
    for import_id, changes in db.session.execute(imports):
        held = {
            own for own in (changes or {}).get("repeated", ()) if brought_by.get(own) != import_id
        }
        sizes[import_id] += len(held)
        repeats[import_id] += len(held & taken)
    gone: dict[Hashable, list[str]] = defaultdict(list)
    for match in reversed(stored):
        size, repeated = sizes[match.import_id], repeats[match.import_id]
        if match.id in taken or not (match.import_id and match.correctable):
            continue
        if not repeated and size > 1:
            continue
        evening = clock.evening_of(match.started_at, league.zone)
        by_totals, *others = _likenesses((*match.written, (evening, _by_player(match.content)))[0])
        # A file that repeats only the end of the last one has many rows like those that it leaves
        # out, with another date or name. So those count only where it looks like the same file.
        same_file = 2 * repeated >= size or size == rows
        for likeness in [by_totals, *others] if same_file else [by_totals]:
            gone[likeness].append(match.id)
    changed: dict[int, str] = {}
    used: set[str] = set()
    for number, written in new.items() if gone else ():
        for likeness in _likenesses(written):
            same = gone.get(likeness, [])
            while same and same[-1] in used:
                same.pop()
            if same:
                used.add(changed.setdefault(number, same.pop()))
                break
    return changed


def _likenesses(written: Written) -> list[Hashable]:
    """Return the row without its totals, without its date, and without each name in turn."""
    day, totals = written
    without_a_name = [(day, totals - {own}, own[1]) for own in sorted(totals)]
    return [(day, frozenset(dict(totals))), totals, *without_a_name]


def _stored_matches(league: League, ids: Mapping[str, str]) -> list[_StoredMatch]:
    seats: dict[str, list[str]] = defaultdict(list)
    here = Match.league_id == league.id
    for match_id, player_id in db.session.execute(
        select(Seat.match_id, Seat.player_id).join(Match).where(here).order_by(Seat.seat)
    ):
        seats[match_id].append(player_id)
    columns = (Match.id, Match.source_id, Match.started_at, Match.totals, Match.status)
    rows = db.session.execute(
        select(*columns, Match.source_row, Match.paper, Match.import_id, Match.teams, Match.untimed)
        .where(here)
        .order_by(Match.number)
    ).all()
    for row in rows:
        check_columns(row.id, {"totals": row.totals}, Table(len(seats[row.id]), row.teams))
    id_of = cache(lambda name: ids.get(name_key(name), name))
    return [
        _StoredMatch(
            row.id,
            row.source_id,
            row.started_at,
            row.untimed,
            _content(seats[row.id], row.totals),
            # A void match is one we have, too: importing the file again must not bring it back.
            row.status in ("finished", "voided"),
            [
                (each.evening, frozenset((id_of(name), own) for name, own in each.totals.items()))
                for each in _source_rows(row.source_row)
            ],
            row.import_id,
            row.paper and row.status != "voided",
        )
        for row in rows
    ]
