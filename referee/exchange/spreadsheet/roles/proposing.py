"""Proposing a role for each column, from its header and from what it holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from more_itertools import divide

from referee.exchange.spreadsheet.roles import contents
from referee.exchange.spreadsheet.roles.columns import RANKED, SCORES, SIDES, letter, places_of
from referee.exchange.spreadsheet.roles.headers import (
    hints_in,
    named_roles,
    repeated_label,
    words_in,
)
from referee.exchange.spreadsheet.roles.pairing import Sides, group_partners, scores_in_order
from referee.exchange.spreadsheet.roles.player_shapes import a_column_a_player, a_row_a_player
from referee.exchange.spreadsheet.roles.samples import Column
from referee.text.languages import _

_BY_HEADER_ALONE = ("date", "time", "note", "target", "ended")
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
        if column.place not in roles
        and contents.may_be_names(column)
        and not contents.echoes(column, seated)
    ]
    firsts = [columns[places[side][0]] for side in SIDES[:2]]
    partners = _partners_of(firsts, others)
    added = {each.place: side for side, own in zip(SIDES, partners, strict=False) for each in own}
    found = [each for own in partners for each in own]
    if all(
        each.hints & {"partner", "person"} or contents.shares_names(each, seated) for each in found
    ):
        return Proposal(roles | added)
    # Red and blue changing places, or W and L, are marks and not partners.
    words = set().union(*(each.everyone for each in found))
    marks = len(words) <= 2 and contents.one_crowd(found)
    outcomes = all(len(word) == 1 or hints_in(word) for word in words)
    if contents.holds_teams(firsts[0]) or marks or outcomes:
        return Proposal(roles)
    return Proposal(roles | added, _are_they_players(found))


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
    free = [column for column in columns if column.place not in roles and column.called != "note"]
    times = [column for column in free if contents.holds_times(column, free, target)]
    if times and "time" not in roles.values():
        roles[times[0].place] = "time"
    free = [column for column in free if column not in times]
    names = contents.name_columns(free)
    figures = [column for column in free if contents.may_be_scores(column)]
    pairs = [column for column in free if column.kind == "pair" and "aside" not in column.hints]
    people = [column for column in names if contents.shows_players(column, names)]
    two_sided = contents.are_opposed(names) and len(figures) > 1
    paired = any("score" in each.hints or contents.end_matches([each], target) for each in pairs)
    when = [column for column in columns if roles.get(column.place) in ("date", "time")]
    shaped = None
    if not paired and not two_sided:
        shaped = a_row_a_player(free, when, figures, target)
    if not paired:
        shaped = shaped or a_column_a_player(free, names, people, figures, target)
    proposal = (
        Proposal(*shaped) if shaped else _a_row_a_match(names, people, figures, pairs, target)
    )
    ids = {column.place: "id" for column in free if column.called == "id"}
    if "player" in proposal.roles.values():
        ids = {}
    return Proposal(ids | roles | proposal.roles, doubt or proposal.doubt)


def _a_row_a_match(
    names: list[Column],
    people: list[Column],
    figures: list[Column],
    pairs: list[Column],
    target: int,
) -> Proposal:
    names, doubt = _seated_columns(names, people, figures)
    scores, sure = _score_columns(names, figures, pairs, target)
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
        doubt = doubt or _(
            "The first score is always the higher. Is the first side the winners or the losers?"
        )
    return Proposal(roles, doubt)


def _seated_columns(
    names: list[Column], people: list[Column], figures: list[Column]
) -> tuple[list[Column], str | None]:
    """Return the columns of the sides' players, and any doubt about them."""
    alike = [each for each in names if contents.headed_alike(each, [*names, *figures])]
    seated = [each for each in names if each in people or each in alike]
    unsure = [each for each in names if each not in seated and each.is_full]
    if len(seated) < 2:
        seated = [each for each in names if each in seated or each in unsure]
        return seated, _are_they_players(seated) if len(seated) > 2 else None
    # Someone who always has the same seat shares no name with another column.
    near = [each for each in unsure if any(abs(each.place - own.place) <= 2 for own in seated)]
    scored = len(figures) == len(seated) + len(near) > len(seated)
    if (len(near) > 1 or scored) and not contents.holds_teams(seated[0]):
        return seated, _are_they_players(near)
    unheaded = any(not each.hints & contents.OF_PLAYERS for each in seated)
    if len(seated) > max(2, len(figures)) and unheaded and not contents.one_crowd(seated):
        return seated, _are_they_players(seated)
    return seated, None


def _side_roles(sides: Sides) -> Sequence[str]:
    said = [set().union(*(column.hints for column in side)) & {"won", "lost"} for side in sides]
    if len(sides) == 2 and said[0] != said[1]:
        return RANKED if "won" in said[0] or "lost" in said[1] else RANKED[::-1]
    return SIDES


def _score_columns(
    names: list[Column], figures: list[Column], pairs: list[Column], target: int
) -> tuple[list[Column], bool]:
    """Return the columns of scores, and whether no others would do as well."""
    headed = [column for column in figures if "score" in column.hints]
    called = [column for column in pairs if "score" in column.hints]
    if called and len(headed) < 2:
        return called[:1], len(called) == 1
    if len(headed) < 2:
        headed = [column for column in figures if contents.headed_alike(column, names)]
    if len(headed) > 1:
        figures = headed
    if 2 < len(names) == len(figures):
        # Two teams with two columns of something else would look the same.
        each_loses = all(contents.reaches(column, target) for column in figures)
        return figures, len(headed) > 1 or len(names) % 2 == 1 or each_loses
    choices = [[column] for column in pairs] + [list(two) for two in combinations(figures[:12], 2)]
    fitting = [choice for choice in choices if contents.end_matches(choice, target)]
    return (fitting or choices or [[]])[0], len(fitting) == 1 or len(choices) == 1


def _first_is_always_higher(scores: Sequence[Column]) -> bool:
    totals = contents.totals_in(scores) if scores else []
    return len(totals) >= _ONE_WAY_ROWS and all(one > other for one, other in totals)


def _are_they_players(columns: Sequence[Column]) -> str:
    letters = ", ".join(letter(column.place) for column in columns)
    return _("Do the columns %(letters)s hold players?", letters=letters)
