"""What the JSON routes accept. Each class both checks a body and describes it in OpenAPI."""

import json
import re
from typing import Annotated, Any, Self

from flask import request
from pydantic import (
    Field,
    model_validator,
)

from referee.league.club import limits
from referee.league.club.fields import (
    Body,
    Id,
    Many,
    OnlyTrue,
    Piles,
    Revision,
    RulesBody,
    Shape,
    SuitText,
    TimeText,
    validated,
)
from referee.league.play.lines import Seen
from referee.rules.sheet import MAX_FINE
from referee.store.models import Format, FullTable
from referee.text.languages import _
from referee.text.refusals import Invalid, Malformed


class NewMatch(Body):
    request_id: Id | None = None
    players: Many[str]
    teams: bool = False
    rules: RulesBody = Field(default_factory=lambda: RulesBody.model_validate({}))
    dealer: int = 0
    started_at: TimeText | None = None


class AsSeen(Body):
    after: Id | None = Field(None, description="The last line that the sender saw.")
    setup: Revision | None = None

    def seen(self) -> Seen:
        return Seen(self.after, self.setup)


class NewDeal(Piles, AsSeen):
    id: Id


class CorrectedDeal(Piles):
    revision: Revision


class Penalties(Body):
    penalties: Many[int] = Field(description="For each side, before any doubling.")
    trump: SuitText | None = None


class NewPenalties(Penalties, AsSeen):
    id: Id


class CorrectedPenalties(Penalties):
    revision: Revision


class NewEnd(AsSeen):
    id: Id


class NewSubstitute(AsSeen):
    id: Id
    seat: int = Field(ge=0)
    name: str


class FineBody(Body):
    side: int
    note: str = ""


class NewFine(FineBody, AsSeen):
    id: Id
    penalty: int | None = Field(None, ge=1, le=MAX_FINE)
    concede: OnlyTrue | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.penalty is None) == (self.concede is None):
            raise ValueError(_("Give either penalty or concede."))
        return self


class CorrectedFine(FineBody):
    revision: Revision
    penalty: int = Field(ge=1, le=MAX_FINE)


class Trump(AsSeen):
    trump: SuitText | None
    was: SuitText | None = Field(None, description="If given, the trump must still be this.")


Names = Annotated[list[str], Field(max_length=limits.PLAYERS_IN_AN_ENTRANT)]
Entrants = Annotated[list[int], Field(max_length=limits.PLAYERS_IN_A_ROUND)]


class NewEvent(Body):
    request_id: Id | None = None
    name: str
    format: Format
    entrants: list[Names] = Field(max_length=limits.ENTRANTS, description="Best seed first.")
    rounds: int | None = Field(None, description="Of a Swiss.")
    playoff: int | None = None
    minutes: int | None = None
    rules: RulesBody = Field(default_factory=lambda: RulesBody.model_validate({}))
    full_table: FullTable = Field("teams", description="Of a mixer: 2 + 2, or so many alone.")
    smallest_table: int = Field(3, description="Of a mixer: fewer than this sit out.")


class ChosenTable(Body):
    number: int | None = None
    entrants: Entrants
    match: None = None


class NewRound(Body):
    """The draw may be sent back whole. Its `byes` and `unplayed` follow from the tables."""

    number: int
    tables: list[ChosenTable] | None = Field(None, max_length=limits.PLAYERS_IN_A_ROUND)
    byes: Entrants | None = None
    unplayed: Any = None
    ends_at: None = None

    def chosen(self) -> list[list[int]] | None:
        if self.tables is None:
            return None
        numbered = all(table.number is not None for table in self.tables)
        order = sorted(self.tables, key=lambda table: (table.number or 0) * numbered)
        return [table.entrants for table in order]


class NewEntrant(Body):
    players: Names


class EntrantChange(Body):
    withdrawn: bool | None = None
    left_out: bool | None = Field(None, description="Of a round robin's places, once withdrawn.")
    players: Names | None = Field(None, description="With a substitute in someone's place.")


def read(shape: type[Shape]) -> Shape:
    try:
        content = json.loads(request.get_data(), parse_constant=int)
    except (ValueError, RecursionError):
        raise Malformed(_("The body is not JSON.")) from None
    return validated(shape, content)


def revision_in_query() -> int:
    text = request.args.get("revision", "")
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Invalid(_("Give the line's revision, as in ?revision=1."))
    return int(text)
