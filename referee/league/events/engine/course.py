"""An event so far: who has met whom, with what result, and how many rounds are to come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.rules.sheet import outcome
from referee.store.models import Format

WIN, DRAW = 2, 1


@dataclass(frozen=True, slots=True)
class Score:
    entrant: int
    points: int
    difference: int = 0


@dataclass(frozen=True, slots=True)
class Meeting:
    """A table of a round. One entrant alone has a bye, and a bracket's slot may hold nobody.

    `played` is None until its match has given a result. The `absent` lose unplayed.
    """

    entrants: tuple[int, ...]
    absent: tuple[int, ...] = ()
    played: tuple[Score, ...] | None = None

    @property
    def is_table(self) -> bool:
        return len(self.entrants) > 1 and not self.absent

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1 and not self.absent

    @property
    def is_unplayed(self) -> bool:
        return len(self.entrants) > 1 and bool(self.absent)

    @property
    def waiting(self) -> bool:
        return self.is_table and self.played is None

    @property
    def scores(self) -> tuple[Score, ...]:
        """What each entrant has from it. A bye is left to the format."""
        if self.is_unplayed:
            return tuple(Score(own, WIN * (own not in self.absent)) for own in self.entrants)
        return self.played or ()

    @property
    def winner(self) -> int | None:
        """Who goes on from it in a knock-out."""
        if len(self.entrants) == 1:
            return self.entrants[0]
        return next((score.entrant for score in self.scores if score.points == WIN), None)


Meetings = tuple[Meeting, ...]


@dataclass(frozen=True)
class Course:
    """`rounds` are those before any knock-out, and `bracket` the knock-out's, in its slots' order.

    In the bracket's last round, a second meeting is the match for third place. The meetings of
    those `left_out` of a round robin count for nobody.
    """

    format: Format
    entrants: int
    withdrawn: frozenset[int] = frozenset()
    swiss_rounds: int = 0
    playoff: int = 0
    rounds: tuple[Meetings, ...] = ()
    bracket: tuple[Meetings, ...] = ()
    left_out: frozenset[int] = frozenset()

    @property
    def counted(self) -> list[Meeting]:
        """The meetings that give points."""
        meetings = meetings_in(self.bracket if self.format == "knockout" else self.rounds)
        return [meeting for meeting in meetings if self.left_out.isdisjoint(meeting.entrants)]

    @property
    def active(self) -> list[int]:
        return [own for own in range(self.entrants) if own not in self.withdrawn]

    @property
    def started(self) -> int:
        return len(self.rounds) + len(self.bracket)

    @property
    def rounds_planned(self) -> int:
        if self.format == "round_robin":
            return self.entrants - 1 + self.entrants % 2
        cut_short = self.bracket or (self.rounds and len(self.active) < 2)
        return self.swiss_rounds if self.format == "swiss" and not cut_short else len(self.rounds)

    @property
    def bracket_planned(self) -> int:
        if self.bracket:
            return len(self.bracket[0]).bit_length()
        knockout = self.format == "knockout"
        return rounds_to_one(self.entrants if knockout else min(self.playoff, len(self.active)))

    @property
    def planned(self) -> int:
        return self.rounds_planned + self.bracket_planned

    @property
    def next_is_knockout(self) -> bool:
        return self.format != "mixer" and len(self.rounds) >= self.rounds_planned

    @property
    def waiting(self) -> bool:
        return any(meeting.waiting for meeting in meetings_in(self.rounds + self.bracket))

    @property
    def over(self) -> bool:
        """Whether a tournament has been played to its end. A mixer ends by the clock."""
        return self.format != "mixer" and self.started >= self.planned and not self.waiting


def meetings_in(rounds: Sequence[Meetings]) -> Iterator[Meeting]:
    return (meeting for meetings in rounds for meeting in meetings)


def rounds_to_one(entrants: int) -> int:
    """Return how many rounds it takes to leave one of them unbeaten."""
    return max(entrants - 1, 0).bit_length()


def scores_of(
    sides: Sequence[Sequence[int]], totals: Sequence[int], target: int
) -> tuple[Score, ...]:
    """Return what a finished match gives the entrants on each of its sides."""
    winners = outcome(totals, target, "agreement").winners
    return tuple(
        Score(
            entrant,
            WIN * (side in winners) if winners else DRAW,
            sum(other - totals[side] for other in totals),
        )
        for side, entrants in enumerate(sides)
        for entrant in entrants
    )
