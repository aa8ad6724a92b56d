"""What a column's cells suggest that it is: players, scores or times."""

import re
from collections.abc import Sequence

from referee.exchange.spreadsheet.cells import read_pair, text_of
from referee.exchange.spreadsheet.dates import read_time
from referee.exchange.spreadsheet.roles.headers import words_in
from referee.exchange.spreadsheet.roles.samples import Column, kind_of
from referee.league.club.names import name_key
from referee.rules.pack import PACK_POINTS

_JOINED = re.compile(r"[+&]|\s(?:and|и)\s")
OF_PLAYERS = {"person", "partner", "side", "won", "lost"}
# Columns of names are compared each with each.
_MOST_NAME_COLUMNS = 20


def may_be_scores(column: Column) -> bool:
    if column.kind != "number":
        return False
    if name_key(column.label) in column.known:
        return True
    if column.hints & {"aside", "score", "match"}:
        return "score" in column.hints and "aside" not in column.hints
    numbers = sorted(number for number in column.numbers if number is not None)
    # Ratings and years are far above any total.
    small = 2 * len(numbers) > len(column.filled) and numbers[len(numbers) // 2] <= PACK_POINTS
    return small and not column.is_counter


def totals_in(scores: Sequence[Column]) -> list[tuple[int, int]]:
    """Return the two totals of each row, from one column or from two."""
    if len(scores) == 1:
        return [read_pair(cell) for cell in scores[0].filled if kind_of(cell) == "pair"]
    rows = zip(scores[0].numbers, scores[1].numbers, strict=True)
    return [(one, other) for one, other in rows if one is not None and other is not None]


def end_matches(scores: Sequence[Column], target: int) -> bool:
    """Return whether, in nearly every row, one side reached the target and the other did not."""
    ended = sum(min(own) < target <= max(own) for own in totals_in(scores))
    return ended > 0.8 * len(scores[0].cells)


def reaches(column: Column, target: int) -> bool:
    return any((number or 0) >= target for number in column.numbers)


def holds_times(column: Column, free: Sequence[Column], target: int) -> bool:
    """Return whether a column has times of day. 19:30 could be a score, if there were no other."""
    if column.kind not in ("pair", "time") or column.hints & {"score", "aside"}:
        return False
    scored = any(each.kind == "pair" or may_be_scores(each) for each in free if each is not column)
    times = [read_time(cell) for cell in column.filled]
    return scored and all(at and at.hour >= min(target, 12) for at in times)


def may_be_names(column: Column) -> bool:
    if column.kind != "text" or not any(re.search(r"[^\W\d]", name) for name in column.everyone):
        return False
    # A remark is longer than a name.
    lengths = sorted(len(name.split()) for name in column.everyone)
    aside = "aside" in column.hints and not column.hints & {"person", "partner"}
    return lengths[len(lengths) // 2] <= 3 and not aside


def name_columns(free: Sequence[Column]) -> list[Column]:
    """Return the columns that may be players, without those that repeat someone in their row."""
    names = [column for column in free if may_be_names(column)][:_MOST_NAME_COLUMNS]
    while names:
        # A side repeats the winners too, but less often, and its header is like another's.
        echo = max(
            names, key=lambda each: (_echoed(each, names), not headed_alike(each, free), each.place)
        )
        if not echoes(echo, names):
            break
        names.remove(echo)
    return names


def echoes(column: Column, others: Sequence[Column]) -> bool:
    """Return whether a column names players of its own row, as one of dealers or winners does."""
    return _echoed(column, others) > 0.7


def headed_alike(column: Column, others: Sequence[Column]) -> bool:
    """Return whether its header has a word of another's, as "Red" and "Red points" have."""
    words = set(words_in(column.label))
    return any(words & set(words_in(other.label)) for other in others if other is not column)


def shares_names(column: Column, others: Sequence[Column]) -> bool:
    elsewhere = set().union(*(other.everyone for other in others if other is not column))
    shared = sum(name in elsewhere or name in column.known for name in column.everyone)
    return shared > 0 and 3 * shared >= len(column.everyone)


def are_opposed(names: Sequence[Column]) -> bool:
    """Return whether two columns have the same people, but not in the same row."""
    return sum(shares_names(each, names) and _echoed(each, names) <= 0.1 for each in names) > 1


def holds_teams(column: Column) -> bool:
    joined = sum(bool(_JOINED.search(text_of(cell)[:200])) for cell in column.filled)
    return 2 * joined > len(column.cells)


def shows_players(column: Column, names: Sequence[Column]) -> bool:
    return bool(column.hints & OF_PLAYERS) or holds_teams(column) or shares_names(column, names)


def one_crowd(columns: Sequence[Column]) -> bool:
    """Return whether the same people go round all the columns. Two of towns would stand apart."""
    crowd = set(columns[0].everyone)
    for column in [*columns] * len(columns):
        if column.everyone & crowd:
            crowd |= column.everyone
    return all(column.everyone <= crowd for column in columns)


def _echoed(column: Column, others: Sequence[Column]) -> float:
    rest = [other for other in others if other is not column]
    echoed = sum(
        all(any(name in other.names[at] for other in rest) for name in own)
        for at, own in enumerate(column.names)
        if own
    )
    return echoed / len(column.filled)
