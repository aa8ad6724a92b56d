"""A tournament's next round, and the changes to it that an organiser may make."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from more_itertools import chunked

from referee.league.events.engine.course import Course, Meeting, Meetings, rounds_to_one
from referee.league.events.engine.placing import before_playoff
from referee.league.events.engine.swiss import pair_swiss


# A draw is looked at, changed and started, and a large Swiss is worth pairing only once.
@lru_cache(maxsize=32)
def next_round(course: Course) -> Meetings:
    """Return the next round of a tournament in which no table is waiting."""
    if course.next_is_knockout:
        return _pair_bracket(course)
    return pair_swiss(course) if course.format == "swiss" else _pair_round_robin(course)


def pairs_are_fixed(course: Course) -> bool:
    """Return whether the next round's pairs follow from those before, and cannot be swapped."""
    if course.next_is_knockout:
        return len(course.bracket) + 1 == course.bracket_planned
    return course.format == "round_robin" and bool(course.rounds)


def with_tables(course: Course, tables: Sequence[Sequence[int]]) -> Meetings:
    """Return the next round with these tables in the place of its own. Whoever is left has a bye.

    Raises ValueError unless they seat the same entrants, but for those who trade a bye.
    """
    drawn = next_round(course)
    own = [meeting.entrants for meeting in drawn if meeting.is_table]
    free = [each for meeting in drawn if not meeting.absent for each in meeting.entrants]
    seated = [each for table in tables for each in table]
    if (
        [len(table) for table in tables] != [2] * len(own)
        or len(set(seated)) != len(seated)
        or not set(seated) <= set(free)
    ):
        raise ValueError("the tables do not seat this round's entrants")
    if pairs_are_fixed(course):
        given = {frozenset(table): table for table in tables}
        if given.keys() != set(map(frozenset, own)):
            raise ValueError("this round's pairs are fixed")
        if course.next_is_knockout:
            # The final comes before the match for third place.
            tables = [given[frozenset(table)] for table in own]
    coming = iter(tables)
    unseated = iter([each for table in own for each in table if each not in seated])

    def changed(meeting: Meeting) -> Meeting:
        if meeting.is_table:
            return Meeting(tuple(next(coming)))
        traded = meeting.is_bye and meeting.entrants[0] in seated
        return Meeting((next(unseated),)) if traded else meeting

    return tuple(map(changed, drawn))


def _meeting(course: Course, entrants: Iterable[int | None]) -> Meeting:
    present = tuple(own for own in entrants if own is not None)
    return Meeting(present, tuple(own for own in present if own in course.withdrawn))


def _pair_round_robin(course: Course) -> Meetings:
    """The circle method: one place stays, and all the others move round it."""
    circle: list[int | None] = [*range(course.entrants), *[None] * (course.entrants % 2)]
    if course.rounds:
        # As round 1 was started, since the organiser may have changed it.
        pairs = [(*meeting.entrants, None)[:2] for meeting in course.rounds[0]]
        circle = [pair[0] for pair in pairs] + [pair[1] for pair in reversed(pairs)]
    cut = len(circle) - len(course.rounds)
    circle = [circle[0], *circle[cut:], *circle[1:cut]]
    return tuple(_meeting(course, (circle[at], circle[~at])) for at in range(len(circle) // 2))


def _pair_bracket(course: Course) -> Meetings:
    if not course.bracket:
        return tuple(_meeting(course, pair) for pair in chunked(_seeded(course), 2))
    before = course.bracket[-1]
    meetings = [_meeting(course, pair) for pair in chunked((each.winner for each in before), 2)]
    if len(before) == 2:
        beaten = [[own for own in each.entrants if own != each.winner] for each in before]
        if [len(each) for each in beaten] == [1, 1]:
            meetings.append(_meeting(course, (beaten[0][0], beaten[1][0])))
    return tuple(meetings)


def _seeded(course: Course) -> list[int | None]:
    """Return a bracket's first line, in which the best two seeds are in opposite halves."""
    field = list(range(course.entrants))
    if course.format != "knockout":
        placed = (row.entrant for row in before_playoff(course))
        field = [own for own in placed if own not in course.withdrawn][: course.playoff]
    line = [0]
    for _round in range(rounds_to_one(len(field))):
        line = [own for seed in line for own in (seed, 2 * len(line) - 1 - seed)]
    return [field[seed] if seed < len(field) else None for seed in line]
