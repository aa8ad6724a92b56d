"""Seating a mixer's round."""

import pytest

from referee.league.events.engine.seating import Pairings, plan_tables, tables_for
from referee.rules import Table

TEAMS = Table(4, teams=True)


def test_the_strongest_partners_the_weakest():
    (seats,) = plan_tables({0: 30, 1: 27, 2: 23, 3: 20}, [TEAMS], Pairings(), seed=0).tables
    assert sorted(sorted(seats[side::2]) for side in (0, 1)) == [[0, 3], [1, 2]]


def test_over_an_evening_nobody_repeats_a_partner_and_all_sit_out_in_turn():
    ratings = {own: 22 + own / 2 for own in range(10)}
    pairings = Pairings()
    for seed in range(5):
        plan = plan_tables(ratings, [TEAMS] * 2, pairings, seed)
        pairings.sat_out.update(plan.sitting_out)
        for seats in plan.tables:
            pairings.add_table(seats, TEAMS)
    assert pairings.sat_out == dict.fromkeys(ratings, 1)
    assert max(pairings.partners.values()) == 1


@pytest.mark.parametrize(
    ("free", "smallest", "sizes"),
    [(7, 3, [4, 3]), (7, 4, [4]), (6, 3, [4]), (6, 2, [4, 2]), (9, 2, [4, 4]), (3, 3, [3])],
)
def test_those_left_over_make_a_smaller_table_if_there_are_enough(free, smallest, sizes):
    tables = tables_for(free, TEAMS, smallest)
    plan = plan_tables(dict.fromkeys(range(free), 25), tables, Pairings(), seed=0)
    assert list(map(len, plan.tables)) == sizes
    assert sorted(sum(plan.tables, plan.sitting_out)) == list(range(free))
