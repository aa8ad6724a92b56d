"""Tournaments played at random, against brute force and a recount that share no code with them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from referee.league.events.engine.course import Course, Meeting, Score, meetings_in
from referee.league.events.engine.pairing import next_round, pairs_are_fixed, with_tables
from referee.league.events.engine.placing import before_playoff, champions, standings


def won_by(meeting, winner, margin=12):
    scores = (
        Score(own, 2, margin) if own == winner else Score(own, 0, -margin)
        for own in meeting.entrants
    )
    return replace(meeting, played=tuple(scores))


def after(course, meetings):
    stage = "bracket" if course.next_is_knockout else "rounds"
    return replace(course, **{stage: (*getattr(course, stage), tuple(meetings))})


def as_seeded(course):
    while not course.over:
        drawn = next_round(course)
        course = after(
            course, (won_by(own, min(own.entrants)) if own.is_table else own for own in drawn)
        )
    return course


def any_result(meeting, knockout, chance):
    roll = chance.random()
    if not meeting.is_table:
        return meeting
    if roll < 0.1:
        return replace(meeting, absent=tuple(chance.sample(meeting.entrants, 1 + (roll < 0.03))))
    if roll < 0.25 and not knockout:
        return replace(meeting, played=tuple(Score(own, 1) for own in meeting.entrants))
    return won_by(meeting, chance.choice(meeting.entrants), chance.choice((2, 4)))


def swapped(course, drawn, chance):
    free = [own for each in drawn if not each.absent for own in each.entrants]
    tables = [each.entrants for each in drawn if each.is_table]
    if pairs_are_fixed(course):
        return with_tables(course, [table[::-1] for table in reversed(tables)])
    chance.shuffle(free)
    return with_tables(course, [free[2 * at : 2 * at + 2] for at in range(len(tables))])


def at_random(format, seed, leaving=0.2):
    """Returns each round's course and draw, and the course at the end."""
    chance, draws = Random(seed), []
    count = chance.randint(2, 9 if format == "swiss" else 13)
    playoff = chance.choice([size for size in (0, 0, 2, 4, 8) if size <= count])
    course = Course(
        format,
        count,
        swiss_rounds=chance.randint(1, count - 1) * (format == "swiss"),
        playoff=playoff * (format != "knockout"),
    )
    while not course.over:
        assert len(draws) < 20, seed
        meetings = next_round(course)
        draws.append((course, meetings))
        if chance.random() < 0.3:
            meetings = swapped(course, meetings, chance)
        knockout = course.next_is_knockout
        course = after(course, (any_result(each, knockout, chance) for each in meetings))
        if chance.random() < leaving:
            course = replace(course, withdrawn=course.withdrawn ^ {chance.randrange(count)})
    return draws, course


def recount(course):
    """Each entrant's points, tie-break and difference before any play-off."""
    games, byes = [], Counter()
    for meeting in meetings_in(course.rounds):
        if len(meeting.entrants) == 1:
            byes[meeting.entrants[0]] += course.format == "swiss"
            continue
        given = {score.entrant: (score.points, score.difference) for score in meeting.played or ()}
        for own, other in (meeting.entrants, meeting.entrants[::-1]):
            games.append((own, other, *given.get(own, (0 if own in meeting.absent else 2, 0))))
    mine = [[game for game in games if game[0] == own] for own in range(course.entrants)]
    points = [2 * byes[own] + sum(game[2] for game in each) for own, each in enumerate(mine)]
    return [
        (
            points[own],
            sum(points[other] for _own, other, _won, _margin in each)
            if course.format == "swiss"
            else sum(won for _own, other, won, _margin in each if points[other] == points[own]),
            sum(game[3] for game in each),
        )
        for own, each in enumerate(mine)
    ]


def pairings(field):
    """Every way to pair them. Whoever has the bye meets None."""
    if not field:
        yield []
    for other in field[1:]:
        for rest in pairings([own for own in field[1:] if own != other]):
            yield [(field[0], other), *rest]


def swiss_cost(course):
    met = Counter(frozenset(each.entrants) for each in meetings_in(course.rounds))
    merit = recount(course)
    in_line = sorted(course.active, key=lambda own: (met[frozenset([own])], merit[own], -own))

    def cost(pairs):
        tables = [pair for pair in pairs if pair[1] is not None]
        return (
            sum(met[frozenset(pair)] for pair in tables),
            [in_line.index(own) for own, other in pairs if other is None],
            sum((merit[one][0] - merit[other][0]) ** 2 for one, other in tables),
        )

    return cost


def test_no_swiss_round_could_be_paired_better():
    with_second_meetings = 0
    for seed in range(150):
        for course, drawn in at_random("swiss", seed)[0]:
            if course.rounds and not course.next_is_knockout:
                cost, field = swiss_cost(course), course.active
                best = min(map(cost, pairings(field + [None] * (len(field) % 2))))
                assert cost([(*each.entrants, None)[:2] for each in drawn]) == best, seed
                with_second_meetings += best[0] > 0
    assert with_second_meetings


@pytest.mark.parametrize(("count", "bye"), [(8, []), (9, [(8,)])])
def test_a_swiss_opens_with_the_top_half_against_the_bottom_half(count, bye):
    drawn = next_round(Course("swiss", count, swiss_rounds=3))
    assert [each.entrants for each in drawn] == [(0, 4), (1, 5), (2, 6), (3, 7), *bye]


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_every_tournament_ends_with_nobody_seated_twice_or_after_withdrawing(format):
    for seed in range(150):
        draws, end = at_random(format, seed)
        for course, drawn in draws:
            named = [own for each in drawn for own in each.entrants]
            seated = {own for each in drawn if each.is_table for own in each.entrants}
            assert len(named) == len(set(named)), seed
            assert not seated & course.withdrawn, seed
            assert course.next_is_knockout or set(course.active) <= set(named), seed
        rows = standings(end)
        assert sorted(row.entrant for row in rows) == list(range(end.entrants)), seed
        assert all(row.place == 1 + sum(own.place < row.place for own in rows) for row in rows)
        assert set(champions(end)) <= {row.entrant for row in rows if row.place == 1}, seed


def test_in_a_round_robin_all_meet_once_even_if_tables_are_swapped_or_some_leave():
    for seed in range(100):
        end = at_random("round_robin", seed)[1]
        field = range(end.entrants)
        met = [tuple(sorted(each.entrants)) for each in meetings_in(end.rounds)]
        byes = [(own,) for own in field if end.entrants % 2]
        assert sorted(met) == sorted([*combinations(field, 2), *byes]), seed


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_places_and_tie_breaks_agree_with_a_recount(format):
    for seed in range(150):
        end = at_random(format, seed)[1]
        merit, rows = recount(end), before_playoff(end)
        expected = [
            (1 + sum(other > own for other in merit), entrant, *own)
            for entrant, own in enumerate(merit)
        ]
        found = [(row.place, row.entrant, row.points, row.tiebreak, row.difference) for row in rows]
        assert found == sorted(expected), seed


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_play_off_takes_the_best_who_stay_and_places_them_first(format):
    for seed in range(150):
        draws, end = at_random(format, seed)
        for course, drawn in [each for each in draws if each[0].next_is_knockout][:1]:
            placed = [row.entrant for row in before_playoff(course)]
            best = [own for own in placed if own in course.active][: course.playoff]
            final = [row.entrant for row in standings(end)]
            assert {own for each in drawn for own in each.entrants} == set(best), seed
            assert drawn[0].entrants[0] == best[0], seed
            assert set(final[: len(best)]) == set(best), seed
            assert final[len(best) :] == [own for own in placed if own not in best], seed


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 8, 11, 16, 23, 128])
def test_a_bracket_keeps_the_best_apart_and_those_beaten_in_one_round_share_a_place(count):
    end = as_seeded(Course("knockout", count))
    byes = sorted(each.entrants[0] for each in end.bracket[0] if each.is_bye)
    assert byes == list(range(2 ** len(end.bracket) - count))
    assert not any(each.is_bye for each in meetings_in(end.bracket[1:]))
    assert [set(each.entrants) for each in end.bracket[-1]] == [{0, 1}, {2, 3}][: 1 + (count > 3)]
    assert [(row.entrant, row.place) for row in standings(end)] == [
        (own, own + 1 if own < 4 else 2 ** (own.bit_length() - 1) + 1) for own in range(count)
    ]
    assert champions(end) == [0]


def test_the_winner_of_the_match_for_third_place_stays_below_the_beaten_finalist():
    course = Course("knockout", 4)
    for winners in ((3, 1), (3, 2)):
        course = after(course, map(won_by, next_round(course), winners))
    assert [(row.entrant, row.place) for row in standings(course)] == [
        *((3, 1), (1, 2), (2, 3), (0, 4))
    ]


def test_a_finalist_whose_opponents_both_stayed_away_is_champion_unless_withdrawn():
    course = Course("knockout", 4)
    one, other = next_round(course)
    course = after(course, (won_by(one, 0), replace(other, absent=other.entrants)))
    assert champions(after(course, next_round(course))) == [0]
    course = replace(course, withdrawn=frozenset({0}))
    assert champions(after(course, next_round(course))) == []


@pytest.mark.parametrize("tables", [[[0, 1]], [[0, 1], [1, 2]], [[0, 1], [2, 9]], [[0, 1, 2], [3]]])
def test_changed_tables_must_seat_the_rounds_own_entrants_once_each(tables):
    with pytest.raises(ValueError, match="do not seat"):
        with_tables(Course("swiss", 5, swiss_rounds=2), tables)


def test_whoever_is_swapped_off_a_table_gets_the_bye():
    changed = with_tables(Course("swiss", 3, swiss_rounds=2), [[2, 1]])
    assert changed == (Meeting((2, 1)), Meeting((0,)))
