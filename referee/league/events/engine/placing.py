"""An event's standings, with the tie-breaks that decided them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.league.events.engine.course import DRAW, WIN, Course

# How far an entrant got in a knock-out: the further, the smaller.
Reach = tuple[int, int]
_NOT_IN_IT: Reach = (1, 0)


@dataclass(frozen=True, slots=True)
class Standing:
    """`tiebreak` is the opponents' points in a Swiss, or those won among the tied in a round robin.

    `decided_by` names the figures that set it apart from others with as many points. In a
    play-off none does.
    """

    entrant: int
    place: int
    points: int
    tiebreak: int
    difference: int
    wins: int
    draws: int
    losses: int
    decided_by: tuple[str, ...] = ()


def standings(course: Course) -> list[Standing]:
    """Return every entrant, the best first. A play-off decides the places of those in it."""
    rows = before_playoff(course)
    if course.format != "knockout" and not course.bracket:
        return rows
    reaches = _reaches(course)
    merit = {
        row.entrant: (*reaches[row.entrant], 0)
        if row.entrant in reaches
        else (*_NOT_IN_IT, row.place)
        for row in rows
    }
    order = {row.entrant: row.entrant if course.format == "knockout" else row.place for row in rows}
    rows.sort(key=lambda row: (merit[row.entrant], order[row.entrant]))
    places = _places([merit[row.entrant] for row in rows])
    return [
        replace(row, place=place, decided_by=() if row.entrant in reaches else row.decided_by)
        for row, place in zip(rows, places, strict=True)
    ]


def champions(course: Course) -> list[int]:
    """Return who has won a tournament that is over. Nobody does without a win."""
    if not course.over:
        return []
    if course.bracket:
        final = course.bracket[-1][0]
        return [] if final.winner is None or final.winner in final.absent else [final.winner]
    # Leading an event that withdrawals cut short, and leaving too, wins nothing.
    cut_short = course.playoff or len(course.rounds) < course.swiss_rounds
    leaders = (row.entrant for row in standings(course) if row.place == 1 and row.wins)
    return [own for own in leaders if not (cut_short and own in course.withdrawn)]


def before_playoff(course: Course) -> list[Standing]:
    """Return the standings by points and tie-breaks. The better seed is first among equals."""
    results: dict[int, Counter[int]] = {own: Counter() for own in range(course.entrants)}
    difference: Counter[int] = Counter()
    for meeting in course.counted:
        if meeting.is_bye and course.format == "swiss":
            results[meeting.entrants[0]][WIN] += 1
        for score in meeting.scores:
            results[score.entrant][score.points] += 1
            difference[score.entrant] += score.difference
    points = {own: WIN * counts[WIN] + DRAW * counts[DRAW] for own, counts in results.items()}
    tiebreak = _tiebreaks(course, points)
    merit = {own: (-points[own], -tiebreak[own], -difference[own]) for own in results}
    # Whoever is left out comes after everyone else.
    merit |= dict.fromkeys(course.left_out, (1, 0, 0))
    order = sorted(results, key=merit.__getitem__)
    alike = Counter(each[:length] for each in merit.values() for length in (1, 2, 3))

    def decided_by(own: int) -> tuple[str, ...]:
        return tuple(
            name
            for length, name in ((1, "tiebreak"), (2, "difference"))
            if course.format != "knockout"
            and alike[merit[own][:length]] > alike[merit[own][: length + 1]]
        )

    return [
        Standing(
            *(own, place, points[own], tiebreak[own], difference[own]),
            *(results[own][WIN], results[own][DRAW], results[own][0]),
            decided_by(own),
        )
        for own, place in zip(order, _places([merit[own] for own in order]), strict=True)
    ]


def _tiebreaks(course: Course, points: Mapping[int, int]) -> Counter[int]:
    found: Counter[int] = Counter()
    for meeting in () if course.format in ("mixer", "knockout") else course.counted:
        for own, other in zip(meeting.scores, reversed(meeting.scores), strict=True):
            if course.format == "swiss":
                found[own.entrant] += points[other.entrant]
            elif points[own.entrant] == points[other.entrant]:
                found[own.entrant] += own.points
    return found


def _reaches(course: Course) -> dict[int, Reach]:
    """Goes by who is in each round as it was started, which a later correction does not change."""
    reaches: dict[int, Reach] = {}
    for number, meetings in enumerate(course.bracket, 1):
        latest, final = number == len(course.bracket), number == course.bracket_planned
        for slot, meeting in enumerate(meetings):
            for own in meeting.entrants:
                lost = not meeting.waiting and meeting.winner != own
                if final and slot:
                    reaches[own] = (1 - number, int(lost))
                else:
                    reaches[own] = (-number, int(lost or not latest))
    return reaches


def _places(merits: list[tuple[int, ...]]) -> list[int]:
    """Return the place of each in a sorted list. Equals share one."""
    first: dict[tuple[int, ...], int] = {}
    return [first.setdefault(merit, place) for place, merit in enumerate(merits, 1)]
