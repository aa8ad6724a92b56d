"""Recognising sheets with a column per player or a row per player, instead of sides."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from more_itertools import map_reduce

from referee.exchange.spreadsheet.cells import text_of
from referee.exchange.spreadsheet.roles.contents import reaches_target
from referee.exchange.spreadsheet.roles.samples import Column
from referee.league.club.names import name_key
from referee.rules.table import MAX_PLAYERS
from referee.text.languages import _

# Proposed roles, and any question that the user must answer before they are used.
RolesAndDoubt = tuple[dict[int, str], str | None]
# The indexes of the sample's rows, grouped by match.
RowGroups = list[list[int]]

# A player who loses none of this many matches has probably won one with no penalties. So a column
# this long with neither a loss nor a zero is unlikely to be a player.
_ROWS_TO_EXPECT_A_ZERO = 8


def propose_column_per_player(
    unassigned: Sequence[Column],
    names: Sequence[Column],
    people: Sequence[Column],
    numeric: Sequence[Column],
    target: int,
) -> RolesAndDoubt | None:
    """Return the roles if the sheet has a column of penalties per player, or else None.

        Date    Anna  Boris  Vika
        1 May   12    4
        8 May   6            12

    Of the `unassigned` columns, `names` may hold players' names, `people` clearly do, and `numeric`
    may hold scores.
    """
    # An empty column counts too: a player who joined later has no scores in the first rows.
    players = [
        column
        for column in unassigned
        if (column in numeric or column.kind == "empty") and _is_headed_by_a_name(column)
    ]
    scored = [column for column in players if column.filled]
    if len(scored) > 2 and _sums_the_rest(scored[-1], scored[:-1]):
        players.remove(scored.pop())
    player_names = {name_key(column.label) for column in players}
    # A column of winners or dealers holds the names that are in the headers. A full column of other
    # names suggests that the sheet lists sides after all.
    other_names = [
        column for column in names if column.is_full and not column.all_names & player_names
    ]
    if len(scored) < 2 or any(column in people for column in other_names):
        return None
    all_known = all(key in unassigned[0].known for key in player_names)
    has_absences = not all(column.is_full for column in scored)
    if len(other_names) > 1 and not (all_known or has_absences):
        return None
    left_out = [
        column for column in unassigned if column.kind == "number" and column not in players
    ]
    unsure = (
        (
            len(scored) == 2
            and not all_known
            and any(len(column.all_names) > 1 for column in other_names)
        )
        or any(not column.label and column in numeric for column in left_out)
        or any(scored[0].place < column.place < scored[-1].place for column in left_out)
        or any(not column.is_full and reaches_target(column, target) for column in left_out)
        or any(_is_unlike_a_player(column, scored, target) for column in scored)
    )
    doubt = _("Is each column of numbers one player's penalties?") if unsure else None
    return {column.place: "players" for column in players}, doubt


def _is_unlike_a_player(column: Column, scored: Sequence[Column], target: int) -> bool:
    """True if the column looks more like table numbers or counts of deals than like penalties."""
    if (
        name_key(column.label) in column.known
        or reaches_target(column, target)
        or not column.is_full
    ):
        return False
    # Penalties are usually even. Odd numbers count against this column, unless they also occur in
    # a column that reaches the target, and so clearly holds penalties.
    with_odd_numbers = [
        each for each in scored if any((number or 0) % 2 for number in each.numbers)
    ]
    odd_unlike_losers = column in with_odd_numbers and not any(
        reaches_target(each, target) for each in with_odd_numbers
    )
    never_zero = len(column.cells) >= _ROWS_TO_EXPECT_A_ZERO and 0 not in column.numbers
    # Partners have equal totals. If the other columns make two full teams, this one is extra.
    rest = zip(*(each.numbers for each in scored if each is not column), strict=True)
    counts_by_row = (Counter(number for number in row if number is not None) for row in rest)
    rest_form_two_teams = all(
        len(counts) == 2 and min(counts.values()) == max(counts.values()) > 1
        for counts in counts_by_row
    )
    return odd_unlike_losers or never_zero or rest_form_two_teams


def propose_row_per_player(
    unassigned: Sequence[Column], when: Sequence[Column], numeric: Sequence[Column], target: int
) -> RolesAndDoubt | None:
    """Return the roles if the sheet has a row for each player of a match, or else None.

        Match  Date   Player  Penalties
        1      1 May  Anna    12
        1      1 May  Boris   4

    `when` holds the date and time columns, and `numeric` the columns that may hold scores.
    """
    texts = [column for column in unassigned if column.kind == "text" and column.is_full]
    texts = [column for column in texts if not column.hints & {"aside", "match", "won", "lost"}]
    if not texts or not numeric:
        return None
    player = max(texts, key=lambda each: ("person" in each.hints, _count_changes(each)))
    match_candidates = [
        each for each in unassigned if each is not player and _may_number_matches(each)
    ]
    match_candidates.sort(key=lambda each: ("match" not in each.hints, not each.is_counter))
    # If only one column reaches the target, it holds the scores and cannot number the matches.
    if len(reaching := [each for each in numeric if reaches_target(each, target)]) == 1:
        match_candidates = [each for each in match_candidates if each not in reaching]
    match = next(
        (each for each in match_candidates if _groups_into_matches([*when, each], player)), None
    )
    grouped_by_time = len(when) > 1 and _groups_into_matches(when, player)
    if not match and not grouped_by_time and (len(numeric) > 1 or len(texts) > 2):
        return None
    groups = _group_rows([*when, match] if match else when) or [[]]
    scores = [column for column in numeric if column is not match]
    scores = (
        [column for column in scores if "score" in column.hints]
        or [column for column in scores if _holds_final_scores(column, groups, target)]
        or scores
    )
    if not scores or (len(scores) > 1 and "person" not in player.hints and not match):
        return None
    roles = {player.place: "player", scores[0].place: "score"}
    if match:
        roles[match.place] = "match"
    teams = [
        column
        for column in unassigned
        if column.place not in roles
        and column.filled
        and ("side" in column.hints or _holds_team_letters(column, groups))
    ]
    if teams:
        roles[max(teams, key=lambda column: "side" in column.hints).place] = "team"
    if len(scores) > 1:
        return roles, _("Several columns could be the scores. Which are the final penalties?")
    return roles, None if match or grouped_by_time else _("Which rows belong to one match?")


def _is_headed_by_a_name(column: Column) -> bool:
    """True if the header is a known player, or a word with no other meaning in a sheet."""
    if name_key(column.label) in column.known:
        return True
    has_letters = bool(re.search(r"[^\W\d]", column.label))
    return has_letters and not column.header_role and column.hints <= {"person"}


def _sums_the_rest(last: Column, rest: Sequence[Column]) -> bool:
    """True if the last column is the sum of the others in every row."""
    rows = zip(last.numbers, *(column.numbers for column in rest), strict=True)
    return len(last.cells) > 2 and all(total == sum(filter(None, parts)) for total, *parts in rows)


def _count_changes(column: Column) -> int:
    """Return how many cells differ from the one above, ignoring digits.

    The column of players changes in nearly every row, so it has the highest count.
    """
    words = [re.sub(r"\d", "", text_of(cell)) for cell in column.cells]
    return sum(above != below for above, below in pairwise(words))


def _may_number_matches(column: Column) -> bool:
    """True if the column could identify matches: by its header, sorted numbers or codes like M1."""
    holds_codes = column.kind in ("text", "date") and all(
        re.search(r"\d", text_of(cell)) for cell in column.filled
    )
    numbers = [number for number in column.numbers if number is not None]
    in_order = (1 in numbers or len(set(numbers)) > 1) and numbers in (
        sorted(numbers),
        sorted(numbers, reverse=True),
    )
    return bool(column.filled) and (
        "match" in column.hints or column.is_counter or in_order or holds_codes
    )


def _group_rows(keys: Sequence[Column]) -> RowGroups:
    """Return the rows grouped by their values in `keys`. An empty cell repeats the one above."""
    above = [""] * len(keys)
    rows = []
    for cells in zip(*(column.cells for column in keys), strict=True):
        above = [text_of(cell) or last for cell, last in zip(cells, above, strict=True)]
        rows.append(tuple(above))
    return list(map_reduce(range(len(rows)), rows.__getitem__).values())


def _groups_into_matches(keys: Sequence[Column], player: Column) -> bool:
    """True if, with the rows grouped by `keys`, most groups hold a table of different players."""
    groups = _group_rows(keys)
    fitting = sum(
        2 <= len(rows) <= MAX_PLAYERS
        and len({text_of(player.cells[at]) for at in rows}) == len(rows)
        for rows in groups
    )
    # Not every group has to fit, since the sample may end in the middle of a match. In a sheet
    # sorted by player, the sample has only part of each match, so the headers must decide.
    return fitting > 0.6 * len(groups) or (
        "match" in keys[-1].hints and "person" in player.hints and len(groups) > 100
    )


def _holds_final_scores(column: Column, groups: RowGroups, target: int) -> bool:
    """True if, in most matches, someone's number in this column reaches the target."""
    ended = sum(any((column.numbers[at] or 0) >= target for at in rows) for rows in groups)
    return ended > 0.6 * len(groups)


def _holds_team_letters(column: Column, groups: RowGroups) -> bool:
    """True if the column marks half of each match's rows A, and the other half B."""
    if column.hints & {"aside", "score"} or len(set(map(text_of, column.filled))) != 2:
        return False
    marks = [[text_of(column.cells[at]) for at in rows] for rows in groups[:-1] or groups]
    # Other pairs of values, such as W and L, may mark winners and losers who were not partners.
    are_letters = {text_of(cell).lower() for cell in column.filled} in ({"a", "b"}, {"а", "б"})
    return are_letters and all(len(match) == 2 * match.count(match[0]) for match in marks if match)
