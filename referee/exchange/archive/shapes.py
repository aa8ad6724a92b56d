"""The format of a league archive."""

from datetime import date
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict

from referee.league.club import limits
from referee.store.models import (
    Format,
    FullTable,
    Ranking,
)

FORMAT, VERSION = "kozel-league", 2

Id = Annotated[str, Field(pattern=f"^{limits.ID_PATTERN}$")]
Count = Annotated[int, Field(ge=0, le=10**9)]
Trump = Literal["S", "H", "C", "D"] | None
Facts = dict[str, Any]
Kind = Literal["deal", "penalty", "fine", "end", "substitute"]


class ArchivedLeague(TypedDict):
    name: str
    timezone: str
    ranking: Ranking
    min_matches: Count
    rules: Facts


class ArchivedPlayer(TypedDict):
    id: Id
    name: str
    archived: bool
    spellings: list[str]


class ArchivedSeason(TypedDict):
    name: str
    first_evening: date
    last_evening: date | None
    opened_at: AwareDatetime | None
    closed_at: AwareDatetime | None
    ranking: Ranking | None
    min_matches: Count | None
    all_time_ratings: NotRequired[bool]
    removed_at: NotRequired[AwareDatetime | None]


class ArchivedDealt(TypedDict):
    dealer: Count
    trump: Trump
    tricks: Facts | None


class ArchivedLine(TypedDict):
    id: Id
    request_hash: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")]
    kind: Kind
    content: Facts
    dealer: Count | None
    trump: Trump
    tricks: Facts | None
    revision: Count
    created_at: AwareDatetime
    removed_at: AwareDatetime | None
    set_aside: NotRequired[ArchivedDealt | None]


class ArchivedReceipt(TypedDict):
    """What phones have handed over of a match."""

    started_by: Id | None
    lines: dict[Id, tuple[Id, Kind, Facts, Trump]]
    removed_by: dict[Id, Id | None]
    serials: dict[Id, Count]


class ArchivedMatch(TypedDict):
    """`totals` are a fact only for a `paper` match. Otherwise they are derived again."""

    id: Id
    source_id: str | None
    started_at: AwareDatetime
    seats: list[Id]
    teams: bool
    rules: Facts
    note: str
    hide_trump: bool
    paper: bool
    abandoned: bool
    voided: bool
    dealer: Count
    trump: Trump
    tricks: Facts | None
    totals: list[Annotated[int, Field(ge=0, le=limits.TOTAL)]]
    rematch_of: Id | None
    lines: list[ArchivedLine]
    untimed: NotRequired[bool]
    source_row: NotRequired[Facts | None]
    other_ids: NotRequired[list[Id]]
    received: NotRequired[ArchivedReceipt]
    table_id: NotRequired[Id | None]


class ArchivedMember(TypedDict):
    player_id: Id
    replaced: bool


class ArchivedEntrant(TypedDict):
    withdrawn: bool
    members: list[ArchivedMember]


class ArchivedTable(TypedDict):
    id: Id
    number: Count | None
    entrants: list[Count]
    absent: list[Count]


class ArchivedBasis(TypedDict):
    entrants: Count
    withdrawn: list[Count]
    results: Id
    drawn: Id


class ArchivedRound(TypedDict):
    number: Count
    knockout: bool
    started_at: AwareDatetime
    ends_at: AwareDatetime | None
    taken_back_at: AwareDatetime | None
    basis: ArchivedBasis | None
    tables: list[ArchivedTable]


class ArchivedEvent(TypedDict):
    name: str
    format: Format
    size: Count
    swiss_rounds: Count | None
    playoff: Count | None
    minutes: Count | None
    rules: Facts
    full_table: FullTable
    smallest_table: Count
    evening: date
    created_at: AwareDatetime
    removed_at: AwareDatetime | None
    entrants: list[ArchivedEntrant]
    all_rounds: list[ArchivedRound]


class ArchivedChange(TypedDict):
    match_id: Id | None
    at: AwareDatetime
    who: str
    action: Id
    before: Facts | None
    after: Facts | None


class Archive(TypedDict):
    league: ArchivedLeague
    players: list[ArchivedPlayer]
    seasons: list[ArchivedSeason]
    matches: list[ArchivedMatch]
    events: NotRequired[list[ArchivedEvent]]
    changes: list[ArchivedChange]
