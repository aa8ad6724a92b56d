from referee.league.club.sides import join_side, split_side
from referee.league.events.seating import Pairings, plan_tables
from referee.rules import Table

TEAMS = Table(4, teams=True)


def teams_of(plan):
    return {frozenset(seats[side::2]) for seats in plan.tables for side in (0, 1)}


def test_the_strongest_partners_the_weakest():
    plan = plan_tables({"a": 30, "b": 27, "c": 23, "d": 20}, TEAMS, Pairings(), seed=0)
    assert teams_of(plan) == {frozenset("ad"), frozenset("bc")}


def test_over_an_evening_nobody_repeats_a_partner_and_all_sit_out_in_turn():
    ratings = {name: 22 + at / 2 for at, name in enumerate("abcdefghij")}
    pairings = Pairings()
    for seed in range(5):
        plan = plan_tables(ratings, TEAMS, pairings, seed)
        pairings.sat_out.update(plan.sitting_out)
        for seats in plan.tables:
            pairings.add_table(seats, TEAMS)
    assert pairings.sat_out == dict.fromkeys(ratings, 1)
    assert max(pairings.partners.values()) == 1


def test_a_side_splits_at_each_joining_sign_but_not_inside_a_known_name():
    assert split_side("A+B & C/D, E and F И G") == list("ABCDEFG")
    assert split_side("Tom & Jerry + Vika", known={"tom & jerry"}) == ["Tom & Jerry", "Vika"]
    awkward = ["Tom & Jerry", '"Q"', "and", "x и"]
    assert split_side(join_side(awkward)) == awkward
