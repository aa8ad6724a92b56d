"""From a list that is typed or pasted to entrants in the order of their seeds."""

import random
import re
from collections.abc import Container, Mapping, Sequence
from statistics import mean
from typing import Literal

from more_itertools import chunked, flatten

from referee.league.club import limits
from referee.league.club.names import name_key, printable
from referee.league.club.sides import split_side
from referee.league.ranking.ratings import START
from referee.text.languages import _
from referee.text.refusals import Invalid

Seeds = Literal["rating", "lot", "listed"]

_NUMBERING = re.compile(r"^\s*(?:\d{1,3}\s*[.)]|\d{1,3}[\t;,]|[-–—•*]\s)")
_LONGEST_LIST = limits.ENTRANTS * limits.PLAYERS_IN_AN_ENTRANT * (limits.PLAYER_NAME + 10)


def read_entrants(
    text: str, size: int, known: Container[str], drawn_by: random.Random | None = None
) -> list[list[str]]:
    """Return the entrants of a list that has one on each line, or whose partners are to be drawn.

    `known` has the name keys of the league's players.
    """
    if len(text) > _LONGEST_LIST:
        raise Invalid(_("This format takes 2 to %(most)s entrants.", most=limits.ENTRANTS), "limit")
    lines = [line for line in text.splitlines() if not line.rstrip().endswith(":")]
    sides = _sides_in(lines, known)
    if drawn_by or (size == 1 and len(sides) == 1):
        names = list(flatten(sides))
        if len(names) % size:
            message = _(
                "%(count)s names cannot be shared out %(size)s to an entrant.",
                count=len(names),
                size=size,
            )
            raise Invalid(message)
        if drawn_by and size > 1:
            drawn_by.shuffle(names)
        return list(chunked(names, size))
    for side in sides:
        if len(side) != size:
            message = _(
                "Each line is one entrant of %(size)s, but “%(line)s” is not. "
                "Join partners with a plus, or have them drawn.",
                size=size,
                line=printable(" + ".join(side), 80),
            )
            raise Invalid(message)
    return sides


def _sides_in(lines: Sequence[str], known: Container[str]) -> list[list[str]]:
    """A number with only a space after it may begin a name, unless the lines count up from 1."""

    def split(line: str) -> list[str]:
        return split_side(line.replace("\t", " + "), known)

    sides = list(filter(None, (split(_NUMBERING.sub("", line)) for line in lines)))
    if len(sides) > 1 and all(
        first.startswith(f"{number} ") and name_key(first) not in known
        for number, (first, *_rest) in enumerate(sides, 1)
    ):
        return [[first.partition(" ")[2].strip(), *rest] for first, *rest in sides]
    return sides


def seeded(
    entrants: Sequence[list[str]], seeds: Seeds, ratings: Mapping[str, float], chance: random.Random
) -> list[list[str]]:
    """Return the entrants best seed first. `ratings` go by name key, and equal ones by lot."""
    if seeds == "listed":
        return list(entrants)
    order = chance.sample(list(entrants), len(entrants))
    if seeds == "rating":
        order.sort(key=lambda names: -mean(ratings.get(name_key(name), START) for name in names))
    return order
