"""An event as it stands: its stored rounds, with the results that its matches now have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from sqlalchemy import select

from referee.league.club.cache import cached_answer
from referee.league.events.engine import placing
from referee.league.events.engine.course import WIN, Course, Meeting, scores_of
from referee.league.events.engine.placing import Standing
from referee.league.events.stages import Stage, stage_of, table_title
from referee.league.play.summaries import Summary, summaries_of
from referee.league.ranking import evenings
from referee.store.models import Event, EventTable, Match, Round


@dataclass(frozen=True)
class Lineup:
    """An entrant. `ever` has the ids of its players, and of those whom they replaced."""

    players: tuple[str, ...]
    player_ids: tuple[str, ...]
    ever: frozenset[str]
    withdrawn: bool
    left_out: bool

    @property
    def name(self) -> str:
        return " + ".join(self.players)


@dataclass(frozen=True)
class BoardTable:
    """`sides` are its entrants, by the sides of its match."""

    id: str
    round: int
    number: int | None
    meeting: Meeting
    sides: tuple[tuple[int, ...], ...]
    match: Summary | None
    stage: Stage | None

    @property
    def title(self) -> str:
        return table_title(self.stage, self.round, self.number or 0)

    @property
    def undecided(self) -> bool:
        """Whether its match was played to the end, and gave the table no result."""
        return bool(self.match and self.match.status == "finished" and not self.meeting.played)

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.status == "playing"


@dataclass(frozen=True)
class BoardRound:
    number: int
    knockout: bool
    started_at: datetime
    ends_at: datetime | None
    slots: tuple[BoardTable, ...]

    @property
    def tables(self) -> list[BoardTable]:
        return [slot for slot in self.slots if slot.match]

    @property
    def walkovers(self) -> list[BoardTable]:
        """The meetings with someone who had withdrawn, for which no match was started."""
        return [slot for slot in self.slots if slot.meeting.is_unplayed and not slot.match]

    @property
    def byes(self) -> list[int]:
        return [slot.meeting.entrants[0] for slot in self.slots if slot.meeting.is_bye]


@dataclass(frozen=True)
class Board:
    entrants: tuple[Lineup, ...]
    rounds: tuple[BoardRound, ...]
    course: Course
    status: Literal["planned", "playing", "finished"]

    @cached_property
    def standings(self) -> list[Standing]:
        return placing.standings(self.course)

    @cached_property
    def champions(self) -> list[int]:
        return placing.champions(self.course)

    @cached_property
    def waiting(self) -> list[BoardTable]:
        """The tables of any round that have no result yet. A mixer waits only for those in play."""
        mixer = self.course.format == "mixer"
        tables = (table for each in self.rounds for table in each.tables)
        return [table for table in tables if (table.playing if mixer else table.meeting.waiting)]

    @property
    def round_is_on(self) -> bool:
        """Whether a table of the latest round is waiting, and not only one of an earlier round."""
        return any(table.round == len(self.rounds) for table in self.waiting)

    def lost_unplayed(self, entrant: int) -> bool:
        """Return whether a round was started without a table for an entrant who had withdrawn."""
        walkovers = (slot for each in self.rounds for slot in each.walkovers)
        return any(entrant in slot.meeting.absent for slot in walkovers)

    def tables_at(self, number: int) -> list[BoardTable]:
        """Return a round's tables. With the latest go those of earlier rounds that are waiting."""
        latest = number == len(self.rounds)
        earlier = [table for table in self.waiting if latest and table.round < number]
        return sorted([*earlier, *self.rounds[number - 1].tables], key=lambda own: own.number or 0)

    def totals_against(self) -> dict[tuple[int, int], tuple[int, tuple[int, ...]]]:
        """Return what one entrant has from another before any play-off: points, and both totals."""
        found = {}
        for table in (slot for each in self.rounds if not each.knockout for slot in each.slots):
            totals = table.match.totals if table.match and table.meeting.played else ()
            scores = table.meeting.scores
            for step in (1, -1) if len(scores) == 2 else ():
                own, other = scores[::step]
                found[own.entrant, other.entrant] = own.points, totals[::step]
        return found

    def standing_of(self, player_id: str) -> Standing:
        """Return the standing of the best entrant for which a player has played."""
        return next(row for row in self.standings if player_id in self.entrants[row.entrant].ever)

    def is_left_out(self, table: BoardTable) -> bool:
        before_playoff = not self.rounds[table.round - 1].knockout
        return before_playoff and not self.course.left_out.isdisjoint(table.meeting.entrants)

    def find_table(self, table_id: str) -> BoardTable | None:
        tables = (table for each in self.rounds for table in each.tables)
        return next((table for table in tables if table.id == table_id), None)


def board_of(event: Event) -> Board:
    return cached_answer(event.league, ("board", event.id), lambda: _read_board(event))


def _read_board(event: Event) -> Board:
    entrants = tuple(
        Lineup(
            tuple(player.name for player in entrant.players),
            tuple(player.id for player in entrant.players),
            frozenset(member.player.id for member in entrant.members),
            entrant.withdrawn,
            entrant.left_out,
        )
        for entrant in event.entrants
    )
    matches, mixer = _table_matches(event), event.format == "mixer"
    rounds = tuple(
        BoardRound(
            *(each.number, each.knockout, each.started_at, each.ends_at),
            tuple(
                _table(event, each, slot, matches.get(slot.id), entrants) for slot in each.tables
            ),
        )
        for each in event.rounds
    )
    before, bracket = (
        tuple(
            tuple(slot.meeting for slot in each.slots)
            for each in rounds
            if each.knockout == knockout
        )
        for knockout in (False, True)
    )
    withdrawn = frozenset(own for own, entrant in enumerate(entrants) if entrant.withdrawn)
    planned = event.swiss_rounds or 0, event.playoff or 0
    left_out = frozenset(own for own, entrant in enumerate(entrants) if entrant.left_out)
    course = Course(event.format, len(entrants), withdrawn, *planned, before, bracket, left_out)
    if event.evening < evenings.tonight(event.league) if mixer else rounds and course.over:
        return Board(entrants, rounds, course, "finished")
    return Board(entrants, rounds, course, "playing" if rounds else "planned")


def _table_matches(event: Event) -> dict[str | None, Summary]:
    """Return each table's latest match that is not void, or else its latest."""
    tables = select(EventTable.id).join(Round).where(Round.event_id == event.id)
    played = select(Match).where(Match.table_id.in_(tables)).order_by(Match.number)
    void_first = sorted(summaries_of(played), key=lambda match: match.status != "voided")
    return {match.table_id: match for match in void_first}


def _table(
    event: Event, started: Round, slot: EventTable, match: Summary | None, lineups: Sequence[Lineup]
) -> BoardTable:
    entrants, absent = tuple(slot.entrants), tuple(slot.absent)
    sides: tuple[tuple[int, ...], ...] = tuple((own,) for own in entrants)
    played, mixer = None, event.format == "mixer"
    if match:
        ever = {own: lineups[own].ever for own in entrants}
        sides = tuple(_mixer_sides(ever, match)) if mixer else _two_sides(ever, match)
        if match.status == "finished" and len(sides) == len(match.totals):
            played = scores_of(sides, match.totals, match.target)
            if started.knockout and not any(score.points == WIN for score in played):
                played = None
        if played or match.status == "playing":
            absent = ()
    meeting = Meeting(entrants, absent, played)
    stage = None
    if started.knockout:
        first = next(each for each in event.rounds if each.knockout)
        stage = stage_of(len(first.tables), started.number - first.number, slot.slot)
    return BoardTable(slot.id, started.number, slot.number, meeting, sides, match, stage)


def _mixer_sides(ever: Mapping[int, frozenset[str]], match: Summary) -> Iterator[tuple[int, ...]]:
    for side in match.seated:
        yield tuple(own for player in side for own, players in ever.items() if player in players)


def _two_sides(ever: Mapping[int, frozenset[str]], match: Summary) -> tuple[tuple[int, ...], ...]:
    """The players may have changed seats since, or a name may have been corrected."""
    one, other = ever

    def found(first: int, second: int) -> int:
        return len(ever[first] & {*match.seated[0]}) + len(ever[second] & {*match.seated[1]})

    return ((other,), (one,)) if found(other, one) > found(one, other) else ((one,), (other,))
