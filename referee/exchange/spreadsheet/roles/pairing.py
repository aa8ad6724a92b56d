"""Working out which columns of names form a side, and which score belongs to which side."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, pairwise

from more_itertools import divide, map_reduce

from referee.exchange.spreadsheet.roles.headers import words_in
from referee.exchange.spreadsheet.roles.samples import Column

# The columns of each side.
Sides = list[list[Column]]

# Header words are compared by their first letters, so that "гости" matches "гостей".
_STEM_LENGTH = 4


def group_partners(names: Sequence[Column], scores: Sequence[Column]) -> Sides | None:
    """Return the columns split into two teams, or None if the sheet does not show how.

    For example, each of these header rows shows the teams:

        Player 1, Partner 1, Player 2, Partner 2     by the partners' numbers
        Home 1, Home 2, Away 1, Away 2               by the shared word
        Name, Name, Score, Name, Name, Score         by the gap between the names
    """
    halves = [list(half) for half in divide(2, names)]
    by_number = _two_groups(names, lambda words: next(filter(str.isdecimal, words), None))
    if any("partner" in column.hints for column in names):
        if by_number and all(any("partner" in each.hints for each in side) for side in by_number):
            return by_number
        return halves if all("partner" in half[-1].hints for half in halves) else None
    # In "Spieler 1, Spieler 2, Mitspieler 1, Mitspieler 2", either the word or the number could
    # mark the team. If the scores are numbered too, it is not safe to go by the word.
    scores_are_numbered = any(
        word.isdecimal() for column in scores for word in words_in(column.label)
    )
    by_word = _two_groups(names, lambda words: tuple(words[:-1])) or _two_groups(
        names, lambda words: next((word for word in words if not word.isdecimal()), None)
    )
    if by_word and (
        all(_names_a_side(side[0]) for side in by_word)
        or _match_scores_by_header(by_word, scores)
        or (by_word == halves and not scores_are_numbered)
    ):
        return by_word
    # In "Spieler 1, Gegner 1, Spieler 2, Gegner 2", too, either could mark the team.
    if by_number == halves and not (by_word and by_word != halves and not _names_a_team(names)):
        return halves
    gaps = [after.place - before.place > 1 for before, after in pairwise(names)]
    unnamed_partners = all(half[0].label and not half[-1].label for half in halves)
    gap_in_the_middle = sum(gaps) == 1 and gaps[len(halves[0]) - 1]
    return halves if len(names) % 2 == 0 and (gap_in_the_middle or unnamed_partners) else None


def scores_in_order(sides: Sides, scores: Sequence[Column]) -> Sequence[Column]:
    """Return the score columns in the order of the sides, matched by header if possible."""
    return _match_scores_by_header(sides, scores) or scores


def _names_a_team(names: Sequence[Column]) -> bool:
    """True if a side's word has the number, as in "Team 1 captain"."""
    return any("side" in column.hints for column in names)


def heads_a_score(column: Column, scores: Sequence[Column]) -> bool:
    """True if a score's header has a word of this column's, as "Host's penalty" has of "Host"."""
    stems = {word[:_STEM_LENGTH] for word in words_in(column.label) if not word.isdecimal()}
    return any(stems & _header_tokens(score) for score in scores)


def _names_a_side(column: Column) -> bool:
    """True if the header is a side's name: "Home", "Winners", or a letter as in "A 1"."""
    return bool(column.hints & {"side", "won", "lost"}) or len(words_in(column.label)[0]) == 1


def _two_groups(names: Sequence[Column], key: Callable[[list[str]], Hashable]) -> Sides | None:
    """Return the columns grouped by `key` of their header words, if that makes two equal teams."""
    groups = map_reduce(names, lambda column: key(words_in(column.label)))
    sides = list(groups.values())
    return sides if all(groups) and len(sides) == 2 and len(sides[0]) == len(sides[1]) else None


def _match_scores_by_header(sides: Sides, scores: Sequence[Column]) -> list[Column] | None:
    """Return each side's score column, found by a header word that only that side has.

    For example, "Red points" goes with "Red 1" and "Red 2". Return None unless every side finds
    exactly one column, and a different one.
    """
    side_tokens = [set.intersection(*map(_header_tokens, side)) for side in sides]
    candidates = []
    for at, tokens in enumerate(side_tokens):
        distinctive = tokens.difference(*chain(side_tokens[:at], side_tokens[at + 1 :]))
        candidates.append([column for column in scores if distinctive & _header_tokens(column)])
    ordered = [columns[0] for columns in candidates if len(columns) == 1]
    return ordered if len(set(ordered)) == len(sides) else None


def _header_tokens(column: Column) -> set[str]:
    """Return what can link this header to another: word stems, a number, and won or lost."""
    words = words_in(column.label)
    # Only the first number counts: in "team1player2", that is the side's.
    first_number = [word for word in words if word.isdecimal()][:1]
    stems = {word[:_STEM_LENGTH] for word in words if not word.isdecimal()}
    return {*stems, *first_number, *column.hints & {"won", "lost"}}
