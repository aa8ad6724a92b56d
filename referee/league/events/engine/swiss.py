"""Pairing a round of a Swiss."""

from collections import Counter
from itertools import combinations

from referee.league.events.engine.course import Course, Meeting, Meetings, meetings_in
from referee.league.events.engine.placing import before_playoff

_BYE = -1


def pair_swiss(course: Course) -> Meetings:
    """Return the next round, the best placed at the first table, and any bye last."""
    rows = [row for row in before_playoff(course) if row.entrant not in course.withdrawn]
    order = [row.entrant for row in rows]
    if course.rounds:
        opponent = _match_up(course, {row.entrant: row.points for row in rows})
    else:
        half = len(order) // 2
        opponent = dict(zip(order[:half], order[half:], strict=False))
    rank = {own: at for at, own in enumerate(order)}
    tables = [
        (own, opponent[own]) for own in order if rank.get(opponent.get(own, _BYE), -1) > rank[own]
    ]
    seated = {own for pair in tables for own in pair}
    return (*map(Meeting, tables), *(Meeting((own,)) for own in order if own not in seated))


def _match_up(course: Course, points: dict[int, int]) -> dict[int, int]:
    """Return each entrant's opponent, given their points in the order of their places.

    One matching settles three aims, each of which outweighs all that follow it: the fewest second
    meetings, the bye to whoever is first in line for it, and the least squared gaps in points.
    """
    # It takes a third of a second to load, and most servers never need it.
    import networkx

    earlier = list(meetings_in(course.rounds))
    met = Counter(frozenset(meeting.entrants) for meeting in earlier)
    bye_step = len(points) * (max(points.values()) - min(points.values())) ** 2 + 1
    again = (len(points) + 1) * bye_step
    costs = [
        (one, other, again * met[frozenset((one, other))] + (points[one] - points[other]) ** 2)
        for one, other in combinations(points, 2)
    ]
    if len(points) % 2:
        in_line = list(reversed(points))
        in_line.sort(key=lambda own: met[frozenset((own,))])
        costs += [(own, _BYE, at * bye_step) for at, own in enumerate(in_line)]
    most = max(cost for _one, _other, cost in costs) + 1
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, most - cost) for one, other, cost in costs)
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    return dict(pairs) | {other: one for one, other in pairs}
