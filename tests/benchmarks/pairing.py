"""How long the largest Swiss takes to draw. Exits non-zero if a round takes over a second."""

import sys
import time
from dataclasses import replace
from random import Random
from statistics import median

from referee.league.events.engine.course import Course, Score
from referee.league.events.engine.pairing import next_round

ENTRANTS, ROUNDS = 128, 7


def decided(meeting, chance):
    winner, loser = chance.sample(meeting.entrants, 2)
    return replace(meeting, played=(Score(winner, 2, 12), Score(loser, 0, -12)))


def main():
    seconds = []
    for chance in map(Random, range(3)):
        course = Course("swiss", ENTRANTS, swiss_rounds=ROUNDS)
        while not course.over:
            began = time.perf_counter()
            drawn = next_round(course)
            seconds.append(time.perf_counter() - began)
            played = tuple(decided(meeting, chance) for meeting in drawn)
            course = replace(course, rounds=(*course.rounds, played))
    print(f"A Swiss round of {ENTRANTS}: {median(seconds):.2f} s, at worst {max(seconds):.2f} s.")
    sys.exit(max(seconds) > 1)


if __name__ == "__main__":
    main()
