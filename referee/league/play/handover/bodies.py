"""The JSON of a hand-over, which comes in a request or in a file, and how it is checked."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.league.club import limits
from referee.league.club.fields import (
    Body,
    Id,
    Many,
    OnlyTrue,
    Piles,
    Revision,
    RulesBody,
    SuitText,
    TimeText,
)
from referee.league.club.names import clean_name, clean_note, name_key, printable
from referee.league.play.handover.sent import Facts, SentMatch, SheetLine
from referee.league.play.penalty_deals import penalty_deal
from referee.league.play.state import check_line_count
from referee.rules import Concession, End, Fine, Substitute
from referee.rules.match import Seating
from referee.rules.sheet import MAX_FINE, Entry
from referee.rules.table import MAX_PLAYERS
from referee.text.languages import _
from referee.text.refusals import Invalid

FORMAT = 1

Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]


class SentLine(Body):
    id: Id
    at: TimeText | None = Field(None, description="When it was entered.")


class SentSeating(Body):
    players: Annotated[Many[str], Field(max_length=MAX_PLAYERS)]
    dealer: Seat
    sides: Many[Seat]

    def seating(self) -> Seating:
        names = tuple(map(clean_name, self.players))
        try:
            return Seating(names, self.dealer, tuple(self.sides))
        except ValueError:
            raise Invalid(_("There is no such side or seat.")) from None


class SentDealt(SentLine):
    dealer: Seat | None = None
    seating: SentSeating | None = Field(None, description="Who played, if the seats have changed.")


class SentDeal(SentDealt, Piles):
    kind: Literal["deal"]

    def entry(self) -> Entry:
        return self.deal()


class SentPenalties(SentDealt):
    kind: Literal["penalty"]
    penalties: Many[int]
    trump: SuitText | None = None

    def entry(self) -> Entry:
        return penalty_deal(self.penalties)


class SentFine(SentLine):
    kind: Literal["fine"]
    side: int
    penalty: int | None = Field(None, ge=1, le=MAX_FINE)
    concede: OnlyTrue | None = None
    note: str = ""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.penalty is None) == (self.concede is None):
            raise ValueError(_("Give either penalty or concede."))
        return self

    def entry(self) -> Entry:
        note = clean_note(self.note)
        return Fine(self.side, self.penalty, note) if self.penalty else Concession(self.side, note)


class SentEnd(SentLine):
    kind: Literal["end"]

    def entry(self) -> Entry:
        return End()


class SentSubstitute(SentLine):
    kind: Literal["substitute"]
    seat: Seat
    name: str

    def entry(self) -> Entry:
        return Substitute(self.seat, clean_name(self.name))


AnyLine = Annotated[
    SentDeal | SentPenalties | SentFine | SentEnd | SentSubstitute, Field(discriminator="kind")
]


class InPlay(Body):
    dealer: Seat | None = None
    trump: SuitText | None = None

    @property
    def clears_trump(self) -> bool:
        return self.trump is None and "trump" in self.model_fields_set


class MatchFacts(Body):
    players: Many[str] | None = None
    teams: bool | None = None
    rules: RulesBody | None = None
    hide_trump: bool | None = None
    abandoned: bool | None = None
    in_play: InPlay | None = None

    def facts(self) -> Facts:
        return Facts(
            players=None if self.players is None else tuple(self.players),
            teams=self.teams,
            rules=self.rules.changes() if self.rules else {},
            hide_trump=self.hide_trump,
            abandoned=self.abandoned,
            dealer=self.in_play.dealer if self.in_play else None,
            trump=self.in_play.trump if self.in_play else None,
            trump_cleared=bool(self.in_play and self.in_play.clears_trump),
        )


Version = Annotated[int, Field(ge=0, le=10**9)]


class Heard(Body):
    epoch: Id
    version: Version = 0


class HandedMatch(MatchFacts):
    id: Id
    lines: Many[AnyLine]
    dealer: int = Field(0, description="Who dealt first.")
    started_at: TimeText | None = None
    rematch_of: Id | None = None
    seen: Many[AnyLine] | None = None
    was: MatchFacts | None = Field(
        None, description="The seats, rules and so on that go with seen."
    )
    undone: Many[Id] = []  # noqa: RUF012
    removed: Many[Id] = Field([], description="Seen lines removed from above later ones.")
    put_back: Many[Id] = []  # noqa: RUF012
    epoch: Id | None = None
    setup: Revision | None = None
    version: Version | None = None
    phone: Id | None = None
    serial: Revision | None = Field(None, description="Rises with each change on that phone.")
    other_ids: Annotated[Many[Id], Field(max_length=10)] = []  # noqa: RUF012
    finished: bool = False
    separate: bool = False
    ask: bool = Field(False, description="Refuse what would change a closed season's champion.")
    ask_names: bool = Field(False, description="Refuse a name in was that the league now lacks.")
    player_ids: Many[Id] = Field([], description="The ids of the players in was.")
    gives_back: Heard | None = Field(
        None, description="What was seen before a restore, if seen is newer."
    )
    voided: bool = Field(False, description="It was void before a restore, and stays so.")
    create: bool = Field(True, description="If false, a match that the league lacks is refused.")
    totals: Annotated[Many[int], Field(max_length=MAX_PLAYERS)] | None = Field(
        None, description="Each side's total, for a result from paper, which has no lines."
    )
    untimed: bool = Field(False, description="Only the evening of that result is known.")
    linked: bool = Field(False, description="The static site's own mark, which a league ignores.")

    def sent(self) -> SentMatch:
        if self.totals is not None and self.lines:
            raise Invalid(_("Give either lines or totals."))
        check_line_count(max(len(self.lines), len(self.seen or ())))
        if len({line.id for line in self.lines}) < len(self.lines):
            raise Invalid(_("Two lines have the same id."))
        return SentMatch(
            id=self.id,
            lines=tuple(map(_sheet_line, self.lines)),
            facts=self.facts(),
            seen=None if self.seen is None else tuple(map(_sheet_line, self.seen)),
            seen_facts=self.was.facts() if self.was else None,
            undone=tuple(self.undone),
            removed=tuple(self.removed),
            put_back=tuple(self.put_back),
            epoch=self.epoch,
            setup_version=self.setup,
            phone=self.phone,
            serial=self.serial,
            first_dealer=self.dealer,
            started_at=self.started_at,
            rematch_of=self.rematch_of,
            other_ids=tuple(self.other_ids),
            finished=self.finished,
            separate=self.separate,
            create=self.create,
            version=self.version,
            voided=self.voided,
            ask_names=self.ask_names,
            gives_back={own.epoch: own.version for own in filter(None, [self.gives_back])},
            player_ids=tuple(self.player_ids),
            totals=None if self.totals is None else tuple(self.totals),
            untimed=self.untimed,
        )


class Handover(Body):
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    matches: Annotated[Many[HandedMatch], Field(max_length=limits.MATCHES_HANDED_OVER)]
    same_as: dict[str, str] = Field({}, description="For a new name, the player that it is.")
    dry_run: bool = Field(False, description="Say what would happen, and store nothing.")


def _sheet_line(line: AnyLine) -> SheetLine:
    if not isinstance(line, SentDeal | SentPenalties):
        return SheetLine(line.id, line.entry(), at=line.at)
    seating = line.seating.seating() if line.seating else None
    return SheetLine(line.id, line.entry(), line.trump, line.dealer, line.at, seating)


def new_names(spellings: Container[str], matches: Iterable[MatchFacts]) -> list[str]:
    """Returns the players' names that are not among a league's spellings."""
    names = {name_key(name): name for match in matches for name in match.players or ()}
    return [printable(name) for key, name in names.items() if key not in spellings]
