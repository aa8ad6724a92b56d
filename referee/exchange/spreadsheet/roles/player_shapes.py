"""Recognising the shapes that list players, not sides: a row for each, or a column for each."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from more_itertools import map_reduce

from referee.exchange.spreadsheet.cells import text_of
from referee.exchange.spreadsheet.roles.contents import reaches
from referee.exchange.spreadsheet.roles.samples import Column
from referee.league.club.names import name_key
from referee.rules.table import MAX_PLAYERS
from referee.text.languages import _

# The roles, and a question to ask before they are used.
Shaped = tuple[dict[int, str], str | None]
# The sample's rows, match by match.
Groups = list[list[int]]

# Few players go through so many matches with no loss and no clean win.
_NEVER_LOST_ROWS = 8


def a_column_a_player(
    free: Sequence[Column],
    names: Sequence[Column],
    people: Sequence[Column],
    figures: Sequence[Column],
    target: int,
) -> Shaped | None:
    """`names` may hold players and `people` surely do. `figures` may hold scores."""
    # Someone who joined later has nothing in the first rows.
    players = [
        column
        for column in free
        if (column in figures or column.kind == "empty") and _is_headed_by_a_name(column)
    ]
    scored = [column for column in players if column.filled]
    if len(scored) > 2 and _sums_the_rest(scored[-1], scored[:-1]):
        players.remove(scored.pop())
    headers = {name_key(column.label) for column in players}
    # Winners and dealers are among those who head the columns.
    others = [column for column in names if column.is_full and not column.everyone & headers]
    if len(scored) < 2 or any(column in people for column in others):
        return None
    known = all(key in free[0].known for key in headers)
    absences = not all(column.is_full for column in scored)
    if len(others) > 1 and not (known or absences):
        return None
    left_out = [column for column in free if column.kind == "number" and column not in players]
    unsure = (
        (len(scored) == 2 and not known and any(len(column.everyone) > 1 for column in others))
        or any(not column.label and column in figures for column in left_out)
        or any(scored[0].place < column.place < scored[-1].place for column in left_out)
        or any(not column.is_full and reaches(column, target) for column in left_out)
        or any(_counts_something(column, scored, target) for column in scored)
    )
    doubt = _("Is each column of numbers one player's penalties?") if unsure else None
    return {column.place: "players" for column in players}, doubt


def _counts_something(column: Column, scored: Sequence[Column], target: int) -> bool:
    """Return whether a column is more like a table's number, or a count of deals, than a player."""
    if name_key(column.label) in column.known or reaches(column, target) or not column.is_full:
        return False
    odd = [each for each in scored if any((number or 0) % 2 for number in each.numbers)]
    alone_in_odd = column in odd and not any(reaches(each, target) for each in odd)
    never_lost = len(column.cells) >= _NEVER_LOST_ROWS and 0 not in column.numbers
    rest = zip(*(each.numbers for each in scored if each is not column), strict=True)
    halves = (Counter(number for number in row if number is not None) for row in rest)
    beside_teams = all(
        len(own) == 2 and min(own.values()) == max(own.values()) > 1 for own in halves
    )
    return alone_in_odd or never_lost or beside_teams


def a_row_a_player(
    free: Sequence[Column], when: Sequence[Column], figures: Sequence[Column], target: int
) -> Shaped | None:
    """`when` are the date and the time, and `figures` may hold scores."""
    texts = [column for column in free if column.kind == "text" and column.is_full]
    texts = [column for column in texts if not column.hints & {"aside", "match", "won", "lost"}]
    if not texts or not figures:
        return None
    player = max(texts, key=lambda each: ("person" in each.hints, _changes(each)))
    numbering = [each for each in free if each is not player and _may_number_matches(each)]
    numbering.sort(key=lambda each: ("match" not in each.hints, not each.is_counter))
    if len(ending := [each for each in figures if reaches(each, target)]) == 1:
        numbering = [each for each in numbering if each not in ending]
    match = next((each for each in numbering if _are_matches([*when, each], player)), None)
    timed = len(when) > 1 and _are_matches(when, player)
    if not match and not timed and (len(figures) > 1 or len(texts) > 2):
        return None
    groups = _groups([*when, match] if match else when) or [[]]
    scores = [column for column in figures if column is not match]
    scores = (
        [column for column in scores if "score" in column.hints]
        or [column for column in scores if _ends_matches(column, groups, target)]
        or scores
    )
    if not scores or (len(scores) > 1 and "person" not in player.hints and not match):
        return None
    roles = {player.place: "player", scores[0].place: "score"}
    if match:
        roles[match.place] = "match"
    teams = [
        column
        for column in free
        if column.place not in roles
        and column.filled
        and ("side" in column.hints or _splits_in_two(column, groups))
    ]
    if teams:
        roles[max(teams, key=lambda column: "side" in column.hints).place] = "team"
    if len(scores) > 1:
        return roles, _("Several columns could be the scores. Which are the final penalties?")
    return roles, None if match or timed else _("Which rows belong to one match?")


def _is_headed_by_a_name(column: Column) -> bool:
    if name_key(column.label) in column.known:
        return True
    worded = bool(re.search(r"[^\W\d]", column.label))
    return worded and not column.called and column.hints <= {"person"}


def _sums_the_rest(last: Column, rest: Sequence[Column]) -> bool:
    rows = zip(last.numbers, *(column.numbers for column in rest), strict=True)
    return len(last.cells) > 2 and all(total == sum(filter(None, own)) for total, *own in rows)


def _changes(column: Column) -> int:
    """Return how often a cell's words differ from those above: a player's do in each row."""
    words = [re.sub(r"\d", "", text_of(cell)) for cell in column.cells]
    return sum(above != below for above, below in pairwise(words))


def _may_number_matches(column: Column) -> bool:
    coded = column.kind in ("text", "date") and all(
        re.search(r"\d", text_of(cell)) for cell in column.filled
    )
    numbers = [number for number in column.numbers if number is not None]
    rising = (1 in numbers or len(set(numbers)) > 1) and numbers in (
        sorted(numbers),
        sorted(numbers, reverse=True),
    )
    return bool(column.filled) and ("match" in column.hints or column.is_counter or rising or coded)


def _groups(keys: Sequence[Column]) -> Groups:
    """Return the rows that agree in these columns, where an empty cell repeats the one above."""
    above = [""] * len(keys)
    rows = []
    for cells in zip(*(column.cells for column in keys), strict=True):
        above = [text_of(cell) or last for cell, last in zip(cells, above, strict=True)]
        rows.append(tuple(above))
    return list(map_reduce(range(len(rows)), rows.__getitem__).values())


def _are_matches(keys: Sequence[Column], player: Column) -> bool:
    groups = _groups(keys)
    fitting = sum(
        2 <= len(rows) <= MAX_PLAYERS
        and len({text_of(player.cells[at]) for at in rows}) == len(rows)
        for rows in groups
    )
    # The sample may end in the middle of a match, or of many if it is sorted by player.
    return fitting > 0.6 * len(groups) or (
        "match" in keys[-1].hints and "person" in player.hints and len(groups) > 100
    )


def _ends_matches(column: Column, groups: Groups, target: int) -> bool:
    ended = sum(any((column.numbers[at] or 0) >= target for at in rows) for rows in groups)
    return ended > 0.6 * len(groups)


def _splits_in_two(column: Column, groups: Groups) -> bool:
    """Return whether a column has two marks that halve the matches, as A and B or won and lost."""
    if column.hints & {"aside", "score"} or len(set(map(text_of, column.filled))) != 2:
        return False
    marks = [[text_of(column.cells[at]) for at in rows] for rows in groups[:-1] or groups]
    # Only a header can tell teams from two who won and two who lost, so those are left to ask.
    return all(len(own) == 2 * own.count(own[0]) for own in marks if own) and (
        {text_of(cell).lower() for cell in column.filled} in ({"a", "b"}, {"а", "б"})
    )
