"""Judging from a column's cells whether it holds players, scores or times."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from more_itertools import chunked

from referee.exchange.spreadsheet.cells import read_pair, text_of
from referee.exchange.spreadsheet.dates import read_time
from referee.exchange.spreadsheet.roles.headers import hints_in, words_in
from referee.exchange.spreadsheet.roles.samples import Column, kind_of
from referee.league.club.names import name_key
from referee.rules.pack import PACK_POINTS

_NAME_JOINER = re.compile(r"[+&]|\s(?:and|и)\s")
PLAYER_HINTS = {"person", "partner", "side", "won", "lost"}
# Every column of names is compared with every other, so their number is limited.
_MOST_NAME_COLUMNS = 20
_ROWS_TO_SEE_A_PATTERN = 5


def may_be_scores(column: Column) -> bool:
    """True if a column of numbers could hold penalty totals, going by its header or its values."""
    if column.kind != "number":
        return False
    if name_key(column.label) in column.known:
        return True
    if column.hints & {"aside", "score", "match"}:
        return "score" in column.hints and "aside" not in column.hints
    numbers = sorted(number for number in column.numbers if number is not None)
    # The median tells scores from ratings and years, which are far larger.
    small = 2 * len(numbers) > len(column.filled) and numbers[len(numbers) // 2] <= PACK_POINTS
    return small and not column.is_counter


def totals_in(scores: Sequence[Column]) -> list[tuple[int, int]]:
    """Return each row's two totals, from one column of "6:12" or from two columns of numbers."""
    if len(scores) == 1:
        return [read_pair(cell) for cell in scores[0].filled if kind_of(cell) == "pair"]
    rows = zip(scores[0].numbers, scores[1].numbers, strict=True)
    return [(one, other) for one, other in rows if one is not None and other is not None]


def are_final_scores(scores: Sequence[Column], target: int) -> bool:
    """True if, in most rows, one side reached the target and the other did not."""
    ended = sum(min(totals) < target <= max(totals) for totals in totals_in(scores))
    return ended > 0.8 * len(scores[0].cells)


def reaches_target(column: Column, target: int) -> bool:
    """True if any number in the column is high enough to end a match."""
    return any((number or 0) >= target for number in column.numbers)


def holds_times(column: Column, unassigned: Sequence[Column], target: int) -> bool:
    """True if the column holds times of day.

    "19:30" could also be a score, so it counts as a time only if another column can be the scores.
    """
    if column.kind not in ("pair", "time") or column.hints & {"score", "aside"}:
        return False
    has_other_scores = any(
        each.kind == "pair" or may_be_scores(each) for each in unassigned if each is not column
    )
    times = [read_time(cell) for cell in column.filled]
    return has_other_scores and all(at and at.hour >= min(target, 12) for at in times)


def hold_several_games(
    names: Sequence[Column], pairs: Sequence[Column], numeric: Sequence[Column], target: int
) -> bool:
    """True if a row has two final scores or more, each as "6:12" or in two columns.

    Four players with a score each can look like that in a row or two, but not in many.
    """
    games = [[column] for column in pairs] or list(chunked(numeric, 2))
    final = [game for game in games if (pairs or len(game) == 2) and are_final_scores(game, target)]
    one_each = len(names) == len(numeric) and all(
        len(each.cells) < _ROWS_TO_SEE_A_PATTERN for each in numeric
    )
    return len({tuple(map(frozenset, totals_in(game))) for game in final}) > 1 and not one_each


def gives_outcome(column: Column, scores: Sequence[Column], names: Sequence[Column] = ()) -> bool:
    """True if the column merely follows the result, with one word for a win and another for a loss.

    In a few rows a column of players can do that by chance, so its words must then show it too.
    """
    kinds = [each.kind for each in scores]
    if kinds not in (["pair"], ["number", "number"]) or shares_names(column, names):
        return False
    if len(totals := totals_in(scores)) != len(column.cells):
        return False
    words_by_result: dict[int, Counter[frozenset[str]]] = defaultdict(Counter)
    for own, (one, other) in zip(column.names, totals, strict=True):
        words_by_result[(one > other) - (one < other)][frozenset(own)] += 1
    usual = dict(words.most_common(1)[0] for words in words_by_result.values())
    # Such a column is typed by hand, so up to one row in four may have the wrong word.
    follows = len(usual) == len(words_by_result) and 4 * sum(usual.values()) >= 3 * len(totals)
    by_words = all(len(word) == 1 or hints_in(word) & {"won", "lost"} for word in column.all_names)
    if not follows or column.hints & PLAYER_HINTS:
        return False
    return by_words or (len(usual) > 1 and len(totals) >= _ROWS_TO_SEE_A_PATTERN)


def holds_short_texts(column: Column) -> bool:
    """True if most cells have letters, and up to three words. Longer texts are probably remarks."""
    if column.kind != "text" or not any(re.search(r"[^\W\d]", name) for name in column.all_names):
        return False
    lengths = sorted(len(name.split()) for name in column.all_names)
    return lengths[len(lengths) // 2] <= 3


def may_be_names(column: Column) -> bool:
    """True if the column holds short texts, and its header does not rule out players."""
    aside = "aside" in column.hints and not column.hints & {"person", "partner"}
    return holds_short_texts(column) and not aside


def name_columns(unassigned: Sequence[Column]) -> list[Column]:
    """Return the columns that may hold the sides' players.

    A column that only repeats names from its own row is left out, like Winner here:

        Red    Blue   Winner
        Anna   Boris  Anna
        Vika   Anna   Anna
    """
    names = [column for column in unassigned if may_be_names(column)][:_MOST_NAME_COLUMNS]
    while names:
        # In the example, Red and Blue repeat Winner too, but less often. So columns are dropped one
        # at a time, the most repetitive first. In a tie, a column stays if its header shares a word
        # with another, like "Red" beside "Red points".
        likeliest_repeat = max(
            names,
            key=lambda each: (
                _share_of_repeats(each, names),
                not shares_header_word(each, unassigned),
                each.place,
            ),
        )
        if not repeats_its_row(likeliest_repeat, names):
            break
        names.remove(likeliest_repeat)
    return names


def repeats_its_row(column: Column, others: Sequence[Column]) -> bool:
    """True if the column mostly repeats names from the same row, as a column of dealers does."""
    return _share_of_repeats(column, others) > 0.7


def shares_header_word(column: Column, others: Sequence[Column]) -> bool:
    """True if the column's header shares a word with another's, like "Red" and "Red points"."""
    words = set(words_in(column.label))
    return any(words & set(words_in(other.label)) for other in others if other is not column)


def shares_names(column: Column, others: Sequence[Column]) -> bool:
    """True if at least a third of the column's names are known players or in other columns."""
    elsewhere = set().union(*(other.all_names for other in others if other is not column))
    shared = sum(name in elsewhere or name in column.known for name in column.all_names)
    return shared > 0 and 3 * shared >= len(column.all_names)


def hold_opponents(names: Sequence[Column]) -> bool:
    """True if two or more columns share names, but rarely within a row, as opponents do."""
    sharing = [column for column in names if shares_names(column, names)]
    return sum(_share_of_repeats(column, names) <= 0.1 for column in sharing) > 1


def holds_teams(column: Column) -> bool:
    """True if most cells join several names, like "Anna + Boris"."""
    joined = sum(bool(_NAME_JOINER.search(text_of(cell)[:200])) for cell in column.filled)
    return 2 * joined > len(column.cells)


def clearly_holds_players(column: Column, names: Sequence[Column]) -> bool:
    """True if the header, joined names or shared names show that the column holds players."""
    return bool(column.hints & PLAYER_HINTS) or holds_teams(column) or shares_names(column, names)


def share_one_pool(columns: Sequence[Column]) -> bool:
    """True if the columns share their values, as columns of players do.

    Two columns may be linked through a third. A column of towns shares no value with columns of
    players, so it makes the answer False.
    """
    pool = set(columns[0].all_names)
    for column in [*columns] * len(columns):
        if column.all_names & pool:
            pool |= column.all_names
    return all(column.all_names <= pool for column in columns)


def _share_of_repeats(column: Column, others: Sequence[Column]) -> float:
    """Return the fraction of filled cells whose names are all elsewhere in the same row."""
    rest = [other for other in others if other is not column]
    repeats = sum(
        all(any(name in other.names[row] for other in rest) for name in cell_names)
        for row, cell_names in enumerate(column.names)
        if cell_names
    )
    return repeats / len(column.filled)
