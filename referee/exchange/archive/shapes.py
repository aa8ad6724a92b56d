"""The format of a league archive."""

from datetime import date, datetime, timedelta
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field
from typing_extensions import TypedDict

from referee.league.club import clock, limits
from referee.league.club.fields import Id, Many
from referee.rules.table import MAX_PLAYERS
from referee.store.models import (
    Format,
    FullTable,
    Ranking,
)

FORMAT, VERSION = "kozel-league", 2


def _moment(moment: datetime) -> datetime:
    # A form checks the year where the club is, and an archive gives the time in UTC.
    inwards = timedelta(1 if moment.year < 2000 else -1)
    clock.check_year(moment + inwards)
    if abs(moment.utcoffset() or timedelta()) > timedelta(hours=limits.OFFSET_HOURS):
        raise ValueError
    return moment


def _shallow(facts: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [facts]
    for _depth in range(limits.JSON_DEPTH):
        inside = (each.values() if type(each) is dict else each for each in level)
        level = [own for values in inside for own in values if type(own) in (dict, list)]
        if not level:
            return facts
    raise ValueError


def _few(entries: object) -> object:
    # Before they are checked: pydantic collects an error for every entry of a dict.
    if isinstance(entries, dict) and len(entries) > 2 * limits.ARCHIVED_LINES:
        raise ValueError
    return entries


Moment = Annotated[AwareDatetime, AfterValidator(_moment)]
# Longer than any name or note, which are then checked as a form checks them.
Text = Annotated[str, Field(max_length=2000)]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Trump = Literal["S", "H", "C", "D"] | None
Facts = Annotated[dict[str, Any], AfterValidator(_shallow)]
Kind = Literal["deal", "penalty", "fine", "end", "substitute"]


class ArchivedLeague(TypedDict):
    name: Text
    timezone: str
    ranking: Ranking
    min_matches: Count
    rules: Facts


class ArchivedPlayer(TypedDict):
    id: Id
    name: Text
    archived: bool
    spellings: Many[Text]


class ArchivedSeason(TypedDict):
    name: Text
    first_evening: date
    last_evening: date | None
    opened_at: Moment | None
    closed_at: Moment | None
    ranking: Ranking | None
    min_matches: Count | None
    all_time_ratings: NotRequired[bool]
    removed_at: NotRequired[Moment | None]


class ArchivedDealt(TypedDict):
    dealer: Seat
    trump: Trump
    tricks: Facts | None


class ArchivedLine(TypedDict):
    id: Id
    request_hash: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")]
    kind: Kind
    content: Facts
    dealer: Seat | None
    trump: Trump
    tricks: Facts | None
    revision: Count
    created_at: Moment
    removed_at: Moment | None
    set_aside: NotRequired[ArchivedDealt | None]


class ArchivedReceipt(TypedDict):
    """What phones have handed over of a match. `removed_by` is part of the format, and unused."""

    started_by: Id | None
    lines: Annotated[dict[Id, tuple[Id, Kind, Facts, Trump]], BeforeValidator(_few)]
    removed_by: Annotated[dict[Id, Id | None], BeforeValidator(_few)]
    serials: Annotated[dict[Id, Count], BeforeValidator(_few)]


class ArchivedMatch(TypedDict):
    """`totals` are a fact only for a `paper` match. Otherwise they are derived again."""

    id: Id
    source_id: Text | None
    started_at: Moment
    seats: Many[Id]
    teams: bool
    rules: Facts
    note: Text
    hide_trump: bool
    paper: bool
    abandoned: bool
    voided: bool
    dealer: Count
    trump: Trump
    tricks: Facts | None
    totals: Many[Annotated[int, Field(ge=0, le=limits.TOTAL)]]
    rematch_of: Id | None
    lines: Annotated[Many[ArchivedLine], Field(max_length=limits.ARCHIVED_LINES)]
    untimed: NotRequired[bool]
    source_row: NotRequired[Facts | None]
    other_ids: NotRequired[Many[Id]]
    received: NotRequired[ArchivedReceipt]
    table_id: NotRequired[Id | None]


class ArchivedMember(TypedDict):
    player_id: Id
    replaced: bool


class ArchivedEntrant(TypedDict):
    withdrawn: bool
    left_out: NotRequired[bool]
    members: Annotated[Many[ArchivedMember], Field(max_length=limits.ARCHIVED_MEMBERS)]


class ArchivedTable(TypedDict):
    id: Id
    number: Count | None
    entrants: Many[Count]
    absent: Many[Count]


class ArchivedBasis(TypedDict):
    entrants: Count
    withdrawn: Many[Count]
    results: Id
    drawn: Id


class ArchivedRound(TypedDict):
    number: Count
    knockout: bool
    started_at: Moment
    ends_at: Moment | None
    taken_back_at: Moment | None
    basis: ArchivedBasis | None
    tables: Annotated[Many[ArchivedTable], Field(max_length=limits.PLAYERS_IN_A_ROUND)]


class ArchivedEvent(TypedDict):
    name: Text
    format: Format
    size: Count
    swiss_rounds: Count | None
    playoff: Count | None
    minutes: Count | None
    rules: Facts
    full_table: FullTable
    smallest_table: Count
    evening: date
    created_at: Moment
    removed_at: Moment | None
    entrants: Annotated[Many[ArchivedEntrant], Field(max_length=limits.PLAYERS_IN_A_ROUND)]
    all_rounds: Annotated[Many[ArchivedRound], Field(max_length=limits.ARCHIVED_ROUNDS)]


class ArchivedChange(TypedDict):
    match_id: Id | None
    at: Moment
    who: Text
    action: Id
    before: Facts | None
    after: Facts | None
