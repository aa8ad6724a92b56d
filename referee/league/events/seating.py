"""Sharing players out among tables: even by rating, and without tonight's repeats."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from referee.rules import Table

# In rating points: how uneven a table may get to spare one repeat.
_SAME_PARTNER, _SAME_OPPONENT = 12.0, 2.0
_TRIES, _SWAPS_A_PLAYER = 4, 60


@dataclass
class Pairings:
    """How often each player, or pair of players, has played, sat out and met tonight."""

    played: Counter[str] = field(default_factory=Counter)
    sat_out: Counter[str] = field(default_factory=Counter)
    partners: Counter[frozenset[str]] = field(default_factory=Counter)
    opponents: Counter[frozenset[str]] = field(default_factory=Counter)

    def add_table(self, seats: Sequence[str], table: Table) -> None:
        self.played.update(seats)
        for pair, partners in _pairs(seats, table):
            (self.partners if partners else self.opponents)[pair] += 1


@dataclass(frozen=True)
class Plan:
    """A round: each table's players in seat order, and those who sit out."""

    tables: list[list[str]]
    sitting_out: list[str]


def plan_tables(ratings: Mapping[str, float], table: Table, pairings: Pairings, seed: int) -> Plan:
    chance = random.Random(seed)
    present = chance.sample(sorted(ratings), len(ratings))
    present.sort(key=lambda player: (pairings.sat_out[player], -pairings.played[player]))
    spare = len(present) % table.players
    sitting_out, playing = present[:spare], present[spare:]

    def cost(seats: Sequence[str]) -> float:
        sides = [
            sum(ratings[seats[seat]] for seat in table.seats_of(side))
            for side in range(table.sides)
        ]
        repeats = sum(
            _SAME_PARTNER * pairings.partners[pair]
            if partners
            else _SAME_OPPONENT * pairings.opponents[pair]
            for pair, partners in _pairs(seats, table)
        )
        return max(sides) - min(sides) + repeats

    def attempt() -> list[list[str]]:
        order = chance.sample(playing, len(playing))
        tables = [order[at : at + table.players] for at in range(0, len(order), table.players)]
        for _swap in range(_SWAPS_A_PLAYER * len(order)):
            one, other = chance.choice(tables), chance.choice(tables)
            here, there = chance.randrange(table.players), chance.randrange(table.players)
            before = cost(one) + cost(other)
            one[here], other[there] = other[there], one[here]
            if cost(one) + cost(other) > before:
                one[here], other[there] = other[there], one[here]
        return tables

    best = min((attempt() for _try in range(_TRIES)), key=lambda tables: sum(map(cost, tables)))
    return Plan(best, sitting_out)


def _pairs(seats: Sequence[str], table: Table) -> list[tuple[frozenset[str], bool]]:
    return [
        (frozenset((seats[one], seats[other])), table.side_of(one) == table.side_of(other))
        for one, other in combinations(range(len(seats)), 2)
    ]
