"""A mixer's round: tables that are even by rating, and without tonight's repeats."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from more_itertools import split_into

from referee.rules import Table

# In rating points: how uneven a table may get to spare one repeat.
_SAME_PARTNER, _SAME_OPPONENT = 12.0, 2.0
# A small field gets several tries, and a large one a single one.
_SWAPS_A_PLAYER, _MOST_TRIES, _MOST_SWAPS = 60, 4, 8000


@dataclass
class Pairings:
    """How often each entrant, or pair of entrants, has played, sat out and met tonight."""

    played: Counter[int] = field(default_factory=Counter)
    sat_out: Counter[int] = field(default_factory=Counter)
    partners: Counter[frozenset[int]] = field(default_factory=Counter)
    opponents: Counter[frozenset[int]] = field(default_factory=Counter)

    def add_table(self, seats: Sequence[int], table: Table) -> None:
        self.played.update(seats)
        for one, other, partners in _pairs(table):
            met = self.partners if partners else self.opponents
            met[frozenset((seats[one], seats[other]))] += 1


@dataclass(frozen=True)
class Plan:
    """A round: each table's entrants in seat order, and those who sit out."""

    tables: list[list[int]]
    sitting_out: list[int]


def tables_for(free: int, full: Table, smallest: int) -> list[Table]:
    """Return the tables for so many: full ones, and one for the rest if there are enough."""
    count, rest = divmod(free, full.players)
    return [full] * count + ([Table(rest)] if rest >= smallest else [])


def plan_tables(
    ratings: Mapping[int, float], tables: Sequence[Table], pairings: Pairings, seed: object
) -> Plan:
    chance = random.Random(str(seed))
    present = chance.sample(sorted(ratings), len(ratings))
    present.sort(key=lambda own: (pairings.sat_out[own], -pairings.played[own]))
    sizes = [table.players for table in tables]
    spare = len(present) - sum(sizes)
    sitting_out, playing = present[:spare], present[spare:]
    swaps = _SWAPS_A_PLAYER * len(playing)

    def cost(seats: Sequence[int], table: Table) -> float:
        sides = [
            sum(map(ratings.__getitem__, seats[at :: table.sides])) for at in range(table.sides)
        ]
        repeats = 0.0
        for one, other, partners in _pairs(table):
            pair = frozenset((seats[one], seats[other]))
            if partners:
                repeats += _SAME_PARTNER * pairings.partners.get(pair, 0)
            else:
                repeats += _SAME_OPPONENT * pairings.opponents.get(pair, 0)
        return max(sides) - min(sides) + repeats

    def attempt() -> tuple[float, list[list[int]]]:
        seats = list(split_into(chance.sample(playing, len(playing)), sizes))
        costs = list(map(cost, seats, tables))
        places = [(at, seat) for at, size in enumerate(sizes) for seat in range(size)]
        for _swap in range(swaps):
            (one, here), (other, there) = chance.choices(places, k=2)
            seats[one][here], seats[other][there] = seats[other][there], seats[one][here]
            new = cost(seats[one], tables[one]), cost(seats[other], tables[other])
            if sum(new) <= costs[one] + costs[other]:
                costs[one], costs[other] = new
            else:
                seats[one][here], seats[other][there] = seats[other][there], seats[one][here]
        return sum(costs), seats

    tries = min(max(_MOST_SWAPS // swaps, 1), _MOST_TRIES)
    return Plan(min(attempt() for _try in range(tries))[1], sitting_out)


@cache
def _pairs(table: Table) -> list[tuple[int, int, bool]]:
    """Return each two seats, and whether they are partners."""
    return [
        (one, other, table.side_of(one) == table.side_of(other))
        for one, other in combinations(range(table.players), 2)
    ]
