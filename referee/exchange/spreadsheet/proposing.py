"""Proposing a role for each column, from its header and from what it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from more_itertools import divide

from referee.exchange.spreadsheet.cells import read_pair, text_of
from referee.exchange.spreadsheet.columns import RANKED, SCORES, SIDES, letter, places_of
from referee.exchange.spreadsheet.dates import read_time
from referee.exchange.spreadsheet.headers import named_roles, repeated_label, words_in
from referee.exchange.spreadsheet.pairing import Sides, group_partners, scores_in_order
from referee.exchange.spreadsheet.player_shapes import a_column_a_player, a_row_a_player
from referee.exchange.spreadsheet.samples import Column, kind_of
from referee.text.languages import _

_JOINED = re.compile(r"[+&]|\s(?:and|и)\s")
_BY_HEADER_ALONE = ("date", "time", "note", "target", "ended")
_OF_PLAYERS = {"person", "partner", "side", "won", "lost"}
# So many matches that all go one way are unlikely to be chance.
_ONE_WAY_ROWS = 6


@dataclass
class Proposal:
    """`doubt` is a question to ask before the roles are used."""

    roles: dict[int, str]
    doubt: str | None = None


def propose(columns: Sequence[Column], target: int) -> Proposal:
    """Return the likeliest roles. They may be too few to make a match."""
    return _as_named(columns) or _from_contents(columns, target)


def _as_named(columns: Sequence[Column]) -> Proposal | None:
    """Return the roles of a header that names them all, with any partners that it leaves out."""
    labels = [column.label for column in columns]
    roles = named_roles(labels)
    places = places_of(roles)
    scored = SCORES[:2] if "score" in places else places
    needed = [0, 1] + [
        at for at, side in enumerate(SIDES) if side in places and columns[places[side][0]].filled
    ]
    if "date" not in places or not all(SIDES[at] in places for at in needed):
        return None
    if label := repeated_label(labels, roles):
        return Proposal(roles, _("Two columns mean “%(name)s”. Leave one out.", name=label))
    if not all(SCORES[at] in scored for at in needed[:2]) or (
        not all(SCORES[at] in scored for at in needed)
        and all(columns[places[side][0]].is_full for side in SIDES[:4] if side in places)
        and "side4" in places
    ):
        return None
    seated = [column for column in columns if roles.get(column.place) in SIDES]
    others = [
        column
        for column in columns
        if column.place not in roles and _may_be_names(column) and not _echoes(column, seated)
    ]
    firsts = [columns[places[side][0]] for side in SIDES[:2]]
    partners = _partners_of(firsts, others)
    added = {each.place: side for side, own in zip(SIDES, partners, strict=False) for each in own}
    found = [each for own in partners for each in own]
    sure = all(
        each.hints & {"partner", "person"} or _shares_names(each, seated + found) for each in found
    )
    return Proposal(roles | added, None if sure else _are_they_players(found))


def _partners_of(firsts: Sequence[Column], others: Sequence[Column]) -> Sides:
    """Return the columns that go with each side alike: by their numbers, or standing next to it."""
    numbered = [[each for each in others if words_in(each.label)[-1:] == [own]] for own in "12"]
    beside = [[each for each in others if each.place == first.place + 1] for first in firsts]
    for one, other in (numbered, beside):
        if one and len(one) == len(other):
            # Nobody plays on both sides, as a town or a colour may.
            rows = zip(one[0].names, other[0].names, strict=True)
            if not any(left & right for left, right in rows):
                return [one, other]
    return []


def _from_contents(columns: Sequence[Column], target: int) -> Proposal:
    roles: dict[int, str] = {}
    for column in columns:
        if column.called in _BY_HEADER_ALONE and column.called not in roles.values():
            roles[column.place] = column.called
    dates = [column for column in columns if column.kind == "date"]
    doubt = None
    if dates and "date" not in roles.values():
        # A long number may be a date that has lost its format, or only an id.
        dates = [each for each in dates if not any(each.numbers)] or dates
        roles[dates[0].place] = "date"
        if any(each.cells != dates[0].cells for each in dates):
            doubt = _("Several columns hold dates. Which is the day of the match?")
    day = next((column for column in columns if roles.get(column.place) == "date"), None)
    free = [column for column in columns if column.place not in roles and column.called != "note"]
    if day and "time" not in roles.values():
        for column in free:
            if column.place == day.place + 1 and _holds_times(column, free):
                roles[column.place] = "time"
    free = [column for column in free if column.place not in roles]
    names = _name_columns(free)
    figures = [column for column in free if _may_be_scores(column)]
    pairs = [column for column in free if column.kind == "pair" and "aside" not in column.hints]
    people = [column for column in names if _shows_players(column, names)]
    two_sided = sum(_shares_names(each, names) for each in names) > 1 and len(figures) > 1
    when = [column for column in columns if roles.get(column.place) in ("date", "time")]
    shaped = None
    if not pairs and not two_sided:
        shaped = a_row_a_player(free, when, figures, target)
    shaped = shaped or a_column_a_player(free, names, people, figures)
    proposal = (
        Proposal(*shaped) if shaped else _a_row_a_match(names, people, figures, pairs, target)
    )
    ids = {column.place: "id" for column in free if column.called == "id"}
    if "player" in proposal.roles.values():
        ids = {}
    return Proposal(ids | roles | proposal.roles, doubt or proposal.doubt)


def _a_row_a_match(
    names: list[Column], people: list[Column], figures: list[Column], pairs: list[Column], to: int
) -> Proposal:
    doubt = None
    if len(people) > 1 and not (len(names) == len(figures) and all(c.is_full for c in names)):
        unsure = [each for each in names if each not in people and each.is_full]
        varied = [each for each in unsure if len(each.everyone) > 1 or len(each.cells) < 3]
        # Partners who never change share no names with another column.
        among = [each for each in unsure if people[0].place < each.place < people[-1].place]
        if len(varied) > 1 or (among and len(unsure) > 1):
            doubt = _are_they_players(unsure)
        names = people
    elif len(people) < 2:
        names = [each for each in names if each.is_full or each in people]
    scores, sure = _score_columns(len(names), figures, pairs, to)
    if scores and not sure:
        doubt = _("Several columns could be the scores. Which are the final penalties?")
    sides: Sides | None = [[column] for column in names]
    if len(names) > max(2, len(scores)):
        sides = group_partners(names, scores) if len(scores) <= 2 else None
    if sides is None:
        sides = [list(half) for half in divide(2, names)]
        doubt = _("Who played with whom? The headers do not say.")
    titles = _side_roles(sides)
    roles = {each.place: title for title, side in zip(titles, sides, strict=False) for each in side}
    if len(scores) == 1:
        roles[scores[0].place] = "score"
    elif scores:
        scores = list(scores_in_order(sides, scores) if len(sides) == len(scores) else scores)
        roles |= {column.place: role for column, role in zip(scores, SCORES, strict=False)}
    if titles == SIDES and len(sides) == 2 and _first_is_always_higher(scores):
        doubt = doubt or _("The first score is always the higher. Is that side the losers?")
    return Proposal(roles, doubt)


def _side_roles(sides: Sides) -> Sequence[str]:
    said = [set().union(*(column.hints for column in side)) & {"won", "lost"} for side in sides]
    if len(sides) == 2 and said[0] != said[1]:
        return RANKED if "won" in said[0] or "lost" in said[1] else RANKED[::-1]
    return SIDES


def _score_columns(
    names: int, figures: list[Column], pairs: list[Column], target: int
) -> tuple[list[Column], bool]:
    """Return the columns of scores, and whether no others would do as well."""
    if headed := [column for column in figures if "score" in column.hints][1:]:
        figures = [column for column in figures if "score" in column.hints]
    elif called := [column for column in pairs if "score" in column.hints]:
        return called[:1], len(called) == 1
    choices = [[column] for column in pairs] if not headed else []
    if 2 < names == len(figures):
        teams = names % 2 == 0 and any(_fit(list(two), target) for two in combinations(figures, 2))
        return figures, bool(headed) or not teams or all(_varies(c, target) for c in figures)
    choices += [list(two) for two in combinations(figures[:12], 2)]
    fitting = [choice for choice in choices if _fit(choice, target)]
    return (fitting or choices or [[]])[0], len(fitting) == 1 or len(choices) == 1


def _varies(column: Column, target: int) -> bool:
    return any((number or 0) >= target for number in column.numbers)


def _totals(scores: Sequence[Column]) -> list[tuple[int, int]]:
    if len(scores) == 1:
        return [read_pair(cell) for cell in scores[0].filled if kind_of(cell) == "pair"]
    rows = zip(scores[0].numbers, scores[1].numbers, strict=True)
    return [(one, other) for one, other in rows if one is not None and other is not None]


def _fit(scores: Sequence[Column], target: int) -> bool:
    """Return whether, in nearly every row, one side reached the target and the other did not."""
    totals = _totals(scores)
    return sum(min(own) < target <= max(own) for own in totals) > 0.8 * len(scores[0].cells)


def _first_is_always_higher(scores: Sequence[Column]) -> bool:
    totals = _totals(scores) if scores else []
    return len(totals) >= _ONE_WAY_ROWS and all(one > other for one, other in totals)


def _holds_times(column: Column, free: Sequence[Column]) -> bool:
    """Return whether a column has times of day. 19:30 could be a score, if there were no other."""
    others = [each for each in free if each is not column]
    scored = any(each.kind == "pair" for each in others) or sum(map(_may_be_scores, others)) > 0
    clock = all(map(read_time, column.filled)) and not column.hints & {"score", "aside"}
    return column.kind in ("pair", "time") and scored and clock


def _may_be_scores(column: Column) -> bool:
    if column.kind != "number":
        return False
    if "score" in column.hints and "aside" not in column.hints:
        return True
    numbers = sorted(number for number in column.numbers if number is not None)
    if column.label and words_in(column.label) and " ".join(words_in(column.label)) in column.known:
        return True
    # Ratings and years are far above any total.
    small = 2 * len(numbers) > len(column.filled) and numbers[len(numbers) // 2] <= 120
    other = column.hints & {"aside", "match"} and "score" not in column.hints
    return small and not column.is_counter and not other


def _may_be_names(column: Column) -> bool:
    # A remark is longer than a name, and a code such as "1-A" is more figures than letters.
    lengths = sorted(len(name.split()) for name in column.everyone)
    worded = any(re.search(r"[^\W\d]", name) for name in column.everyone)
    aside = "aside" in column.hints and not column.hints & {"person", "partner"}
    return column.kind == "text" and worded and lengths[len(lengths) // 2] <= 3 and not aside


def _name_columns(free: Sequence[Column]) -> list[Column]:
    """Return the columns that may be players, without those that repeat someone in their row."""
    names = [column for column in free if _may_be_names(column)]
    for column in names[::-1]:
        if _echoes(column, [each for each in names if each is not column]):
            names.remove(column)
    return names


def _echoes(column: Column, others: Sequence[Column]) -> bool:
    """Return whether a column names players of its own row, as one of dealers or winners does."""
    echoed = sum(
        all(any(name in other.names[at] for other in others) for name in own)
        for at, own in enumerate(column.names)
        if own
    )
    return echoed > 0.7 * len(column.filled)


def _shares_names(column: Column, others: Sequence[Column]) -> bool:
    elsewhere = set().union(*(other.everyone for other in others if other is not column))
    shared = sum(name in elsewhere or name in column.known for name in column.everyone)
    return shared > 0 and 3 * shared >= len(column.everyone)


def _shows_players(column: Column, names: Sequence[Column]) -> bool:
    joined = sum(bool(_JOINED.search(text_of(cell))) for cell in column.filled)
    headed = bool(column.hints & _OF_PLAYERS)
    return headed or 2 * joined > len(column.cells) or _shares_names(column, names)


def _are_they_players(columns: Sequence[Column]) -> str:
    letters = ", ".join(letter(column.place) for column in columns)
    return _("Do the columns %(letters)s hold players?", letters=letters)
