"""Which columns of names make a side, and which score is whose."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, pairwise

from more_itertools import divide, map_reduce

from referee.exchange.spreadsheet.roles.headers import words_in
from referee.exchange.spreadsheet.roles.samples import Column

Sides = list[list[Column]]

# Enough to see one word in "гости" and "гостей".
_STEM = 4


def group_partners(names: Sequence[Column], scores: Sequence[Column]) -> Sides | None:
    """Return two teams if the headers or the gaps between the columns show them."""
    halves = [list(half) for half in divide(2, names)]
    by_number = _two_groups(names, lambda words: next(filter(str.isdecimal, words), None))
    if any("partner" in column.hints for column in names):
        if by_number and all(any("partner" in each.hints for each in side) for side in by_number):
            return by_number
        return halves if all("partner" in half[-1].hints for half in halves) else None
    # "Score 1" beside "Spieler 1, Spieler 2, Mitspieler 1, Mitspieler 2" leaves two readings.
    numbered = any(word.isdecimal() for column in scores for word in words_in(column.label))
    by_stem = _two_groups(names, lambda words: tuple(words[:-1])) or _two_groups(
        names, lambda words: next((word for word in words if not word.isdecimal()), None)
    )
    if by_stem and (
        all(_names_a_side(side[0]) for side in by_stem)
        or _by_words(by_stem, scores)
        or (by_stem == halves and not numbered)
    ):
        return by_stem
    if by_number == halves:
        return halves
    gaps = [after.place - before.place > 1 for before, after in pairwise(names)]
    unnamed_partners = all(half[0].label and not half[-1].label for half in halves)
    apart = sum(gaps) == 1 and gaps[len(halves[0]) - 1]
    return halves if len(names) % 2 == 0 and (apart or unnamed_partners) else None


def scores_in_order(sides: Sides, scores: Sequence[Column]) -> Sequence[Column]:
    """Return the score of each side: by the words that their headers share, or left to right."""
    return _by_words(sides, scores) or scores


def _names_a_side(column: Column) -> bool:
    return bool(column.hints & {"side", "won", "lost"}) or len(words_in(column.label)[0]) == 1


def _two_groups(names: Sequence[Column], key: Callable[[list[str]], Hashable]) -> Sides | None:
    groups = map_reduce(names, lambda column: key(words_in(column.label)))
    sides = list(groups.values())
    return sides if all(groups) and len(sides) == 2 and len(sides[0]) == len(sides[1]) else None


def _by_words(sides: Sides, scores: Sequence[Column]) -> list[Column] | None:
    marks = [set.intersection(*map(_marks, side)) for side in sides]
    found = []
    for at, own in enumerate(marks):
        telling = own.difference(*chain(marks[:at], marks[at + 1 :]))
        found.append([column for column in scores if telling & _marks(column)])
    ordered = [own[0] for own in found if len(own) == 1]
    return ordered if len(set(ordered)) == len(sides) else None


def _marks(column: Column) -> set[str]:
    words = words_in(column.label)
    # In "team1player2" it is the first number that tells the side.
    first_number = [word for word in words if word.isdecimal()][:1]
    stems = {word[:_STEM] for word in words if not word.isdecimal()}
    return {*stems, *first_number, *column.hints & {"won", "lost"}}
