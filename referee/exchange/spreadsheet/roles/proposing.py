"""Proposing a role for each column, from its header and from what it holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from more_itertools import divide

from referee.exchange.spreadsheet.cells import several_games, text_of
from referee.exchange.spreadsheet.roles import contents
from referee.exchange.spreadsheet.roles.columns import (
    RANKED,
    SCORES,
    SIDES,
    crowded,
    letter,
    places_of,
)
from referee.exchange.spreadsheet.roles.headers import (
    hints_in,
    named_roles,
    repeated_label,
    words_in,
)
from referee.exchange.spreadsheet.roles.pairing import (
    Sides,
    group_partners,
    heads_a_score,
    scores_in_order,
)
from referee.exchange.spreadsheet.roles.player_shapes import (
    propose_column_per_player,
    propose_row_per_player,
)
from referee.exchange.spreadsheet.roles.samples import Column
from referee.league.club.names import printable
from referee.text.languages import _

_ROLES_FROM_HEADER = ("date", "time", "note", "target", "ended")
# If the first score is the higher in every one of this many rows, the first side is probably
# always the winners or always the losers.
_ROWS_TO_RULE_OUT_CHANCE = 6


@dataclass
class Proposal:
    """The proposed role of each column, and any question that the user must answer first."""

    roles: dict[int, str]
    doubt: str | None = None


def propose(columns: Sequence[Column], target: int) -> Proposal:
    """Return the likeliest roles. They may be incomplete, which `check_roles` reports."""
    proposal = _from_headers(columns) or _from_contents(columns, target)
    unused = _unused_names(columns, proposal.roles)
    if len(unused) == 1 and sum(role in SIDES for role in proposal.roles.values()) == 1:
        # A lone side is always numbered 1, which may pair it with the other side's score. So the
        # question comes with the roles that hold if the answer is yes.
        unused[0].hints = {"person"}
        proposal = _from_contents(columns, target)
    many = crowded(proposal.roles)
    if many and proposal.roles[many[0]] in (*SIDES, *RANKED):
        proposal.doubt = _(
            "The columns %(letters)s are more than one match can have. "
            "If a row holds several games, give each a row of its own.",
            letters=", ".join(map(letter, many)),
        )
    proposal.doubt = proposal.doubt or (_ask_if_players(unused) if unused else None)
    return proposal


def _unused_names(columns: Sequence[Column], roles: dict[int, str]) -> list[Column]:
    """Return the columns of names that are left out, but may be a side of the matches.

    That is so if a score is headed by its word, or if the sides are not clearly players themselves.
    """
    seated = [column for column in columns if roles.get(column.place) in (*SIDES, *RANKED)]
    scores = [column for column in columns if roles.get(column.place) in (*SCORES, "score")]
    clear = sum(contents.clearly_holds_players(column, seated) for column in seated) > 1
    unused = [
        column
        for column in columns
        if column.place not in roles
        and column.is_full
        and contents.holds_short_texts(column)
        and not contents.repeats_its_row(column, seated)
        and not contents.gives_outcome(column, scores)
        and (
            heads_a_score(column, scores)
            or not (clear or "aside" in column.hints)
            or len(seated) < 2
        )
    ]
    return unused if seated else []


def _from_headers(columns: Sequence[Column]) -> Proposal | None:
    """Return the roles if the headers name the date, the sides and their scores, or else None.

    Columns of partners are added to their sides, even if their headers name no role.
    """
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
    # "Player 1" to "Player 4" with only two scores are two teams, not four sides. Such a sheet is
    # left to `_from_contents`, and so is one whose headers name no scores.
    if not all(SCORES[at] in scored for at in needed[:2]) or (
        not all(SCORES[at] in scored for at in needed)
        and all(columns[places[side][0]].is_full for side in SIDES[:4] if side in places)
        and "side4" in places
    ):
        return None
    seated = [column for column in columns if roles.get(column.place) in SIDES]
    scores = [column for column in columns if roles.get(column.place) in (*SCORES, "score")]
    others = [
        column
        for column in columns
        if column.place not in roles
        and contents.may_be_names(column)
        and not contents.repeats_its_row(column, seated)
        and not contents.gives_outcome(column, scores)
    ]
    first_players = [columns[places[side][0]] for side in SIDES[:2]]
    partners = _partner_columns(first_players, others)
    added = {
        each.place: side
        for side, side_partners in zip(SIDES, partners, strict=False)
        for each in side_partners
    }
    partner_columns = [each for side_partners in partners for each in side_partners]
    if all(
        each.hints & {"partner", "person"} or contents.shares_names(each, seated)
        for each in partner_columns
    ):
        # Beside "Player 1" and "Player 2", the 1 of "Opponent 1" may be a side or a place in one.
        numbered = [each for each in partner_columns if words_in(each.label)[-1:] in (["1"], ["2"])]
        settled = "side" in first_players[0].hints or all(
            "partner" in each.hints for each in numbered
        )
        if settled or not partners:
            return Proposal(roles | added)
        return Proposal(roles | added, _who_played_with_whom([first_players[0], *partners[0]]))
    # Columns that only swap two values (red, blue) or give the outcome (W, L) are not partners.
    values = set().union(*(each.all_names for each in partner_columns))
    are_labels = len(values) <= 2 and contents.share_one_pool(partner_columns)
    are_outcomes = all(len(value) == 1 or hints_in(value) for value in values)
    if contents.holds_teams(first_players[0]) or are_labels or are_outcomes:
        return Proposal(roles)
    return Proposal(roles | added, _ask_if_players(partner_columns))


def _partner_columns(first_players: Sequence[Column], others: Sequence[Column]) -> Sides:
    """Return the partners' columns of sides 1 and 2, or [] unless both sides have equally many.

    A partner's header ends in the side's number, or its column comes right after the side's.
    """
    numbered = [[each for each in others if words_in(each.label)[-1:] == [digit]] for digit in "12"]
    beside = [[each for each in others if each.place == first.place + 1] for first in first_players]
    for one, other in (numbered, beside):
        if one and len(one) == len(other):
            # A value on both sides of one row cannot be a player. It may be a town or a colour.
            rows = zip(one[0].names, other[0].names, strict=True)
            if not any(left & right for left, right in rows):
                return [one, other]
    return []


def _from_contents(columns: Sequence[Column], target: int) -> Proposal:
    """Return roles guessed mainly from the cells: first the date and time, then the rest."""
    roles: dict[int, str] = {}
    for column in columns:
        if column.header_role in _ROLES_FROM_HEADER and column.header_role not in roles.values():
            roles[column.place] = column.header_role
    dates = [column for column in columns if column.kind == "date"]
    doubt = None
    if dates and "date" not in roles.values():
        # A long number may be a date that lost its format, or just an id. Prefer written dates.
        dates = [each for each in dates if not any(each.numbers)] or dates
        roles[dates[0].place] = "date"
        if any(each.cells != dates[0].cells for each in dates):
            doubt = _("Several columns hold dates. Which is the day of the match?")
    unassigned = [
        column for column in columns if column.place not in roles and column.header_role != "note"
    ]
    times = [column for column in unassigned if contents.holds_times(column, unassigned, target)]
    if times and "time" not in roles.values():
        roles[times[0].place] = "time"
    unassigned = [column for column in unassigned if column not in times]
    names = contents.name_columns(unassigned)
    numeric = [column for column in unassigned if contents.may_be_scores(column)]
    pairs = [
        column for column in unassigned if column.kind == "pair" and "aside" not in column.hints
    ]
    people = [column for column in names if contents.clearly_holds_players(column, names)]
    has_opponents = contents.hold_opponents(names) and len(numeric) > 1
    has_score_pairs = any(
        "score" in each.hints or contents.are_final_scores([each], target) for each in pairs
    )
    when = [column for column in columns if roles.get(column.place) in ("date", "time")]
    per_player = None
    if not has_score_pairs and not has_opponents:
        per_player = propose_row_per_player(unassigned, when, numeric, target)
    if not has_score_pairs:
        per_player = per_player or propose_column_per_player(
            unassigned, names, people, numeric, target
        )
    proposal = (
        Proposal(*per_player)
        if per_player
        else _propose_row_per_match(names, people, numeric, pairs, target)
    )
    ids = {column.place: "id" for column in unassigned if column.header_role == "id"}
    if "player" in proposal.roles.values():
        ids = {}
    return Proposal(ids | roles | proposal.roles, doubt or proposal.doubt)


def _propose_row_per_match(
    names: list[Column],
    people: list[Column],
    numeric: list[Column],
    pairs: list[Column],
    target: int,
) -> Proposal:
    """Return the roles of the sides and the scores, for a sheet with a row per match.

    `names` may hold players' names, and `people` clearly do. `numeric` may each hold one side's
    score, and `pairs` both, like "6:12".
    """
    results = pairs[:1] or numeric[:2]
    names = [column for column in names if not contents.gives_outcome(column, results, names)]
    people = [column for column in people if column in names]
    names, doubt = _player_columns(names, people, numeric)
    scores, sure = _score_columns(names, numeric, pairs, target)
    if scores and not sure:
        doubt = _("Several columns could be the scores. Which are the final penalties?")
    sides: Sides | None = [[column] for column in names]
    if len(names) > max(2, len(scores)):
        sides = group_partners(names, scores) if len(scores) <= 2 else None
    if sides is None:
        sides = [list(half) for half in divide(2, names)]
        doubt = _who_played_with_whom(sides[0])
    side_roles = _side_roles(sides)
    roles = {
        each.place: role for role, side in zip(side_roles, sides, strict=False) for each in side
    }
    if len(scores) == 1:
        roles[scores[0].place] = "score"
    elif scores:
        scores = list(scores_in_order(sides, scores) if len(sides) == len(scores) else scores)
        roles |= {column.place: role for column, role in zip(scores, SCORES, strict=False)}
    if side_roles == SIDES and len(sides) == 2 and _first_is_always_higher(scores):
        doubt = doubt or _(
            "The first score is always the higher. Is the first side the winners or the losers?"
        )
    if contents.hold_several_games(names, pairs, numeric, target):
        doubt = several_games()
    return Proposal(roles, doubt)


def _player_columns(
    names: list[Column], people: list[Column], numeric: list[Column]
) -> tuple[list[Column], str | None]:
    """Return the columns that hold the sides' players, and a question if that is uncertain."""
    alike = [each for each in names if contents.shares_header_word(each, [*names, *numeric])]
    seated = [each for each in names if each in people or each in alike]
    unsure = [each for each in names if each not in seated and each.is_full]
    if len(seated) < 2:
        seated = [each for each in names if each in seated or each in unsure]
        return seated, _ask_if_players(seated) if len(seated) > 2 else None
    # A player who always has the same seat appears in only one column, just as a venue does. Ask
    # about such columns if they are close to the players' columns.
    near = [each for each in unsure if any(abs(each.place - other.place) <= 2 for other in seated)]
    has_a_score_each = len(numeric) == len(seated) + len(near) > len(seated)
    if (len(near) > 1 or has_a_score_each) and not contents.holds_teams(seated[0]):
        return seated, _ask_if_players(near)
    lacks_player_header = any(not each.hints & contents.PLAYER_HINTS for each in seated)
    if (
        len(seated) > max(2, len(numeric))
        and lacks_player_header
        and not contents.share_one_pool(seated)
    ):
        return seated, _ask_if_players(seated)
    return seated, None


def _side_roles(sides: Sides) -> Sequence[str]:
    """Return the sides' roles in order: winners and losers if the headers say so, else numbered."""
    outcomes = [set().union(*(column.hints for column in side)) & {"won", "lost"} for side in sides]
    if len(sides) == 2 and outcomes[0] != outcomes[1]:
        return RANKED if "won" in outcomes[0] or "lost" in outcomes[1] else RANKED[::-1]
    return SIDES


def _score_columns(
    names: list[Column], numeric: list[Column], pairs: list[Column], target: int
) -> tuple[list[Column], bool]:
    """Return the likeliest score columns, and whether that choice is certain."""
    headed = [column for column in numeric if "score" in column.hints]
    headed_pairs = [column for column in pairs if "score" in column.hints]
    if headed_pairs and len(headed) < 2:
        return headed_pairs[:1], len(headed_pairs) == 1
    if len(headed) < 2:
        headed = [column for column in numeric if contents.shares_header_word(column, names)]
    if len(headed) > 1:
        numeric = headed
    if 2 < len(names) == len(numeric):
        # Four names and four numbers may be four players with a score each, or two teams with two
        # scores and two unrelated columns. It takes headers, or a loss in every column, to be sure.
        each_loses = all(contents.reaches_target(column, target) for column in numeric)
        return numeric, len(headed) > 1 or len(names) % 2 == 1 or each_loses
    choices = [[column] for column in pairs] + [list(two) for two in combinations(numeric[:12], 2)]
    fitting = [choice for choice in choices if contents.are_final_scores(choice, target)]
    # A lone column of numbers is taken too, so that its rows are refused for what they lack.
    return (fitting or choices or [numeric])[0], len(fitting) == 1 or len(choices) <= 1


def _first_is_always_higher(scores: Sequence[Column]) -> bool:
    totals = contents.totals_in(scores) if scores else []
    return len(totals) >= _ROWS_TO_RULE_OUT_CHANCE and all(one > other for one, other in totals)


def _who_played_with_whom(side: Sequence[Column]) -> str:
    names = (printable(text_of(cell)) for column in side for cell in column.filled[:1])
    return _(
        "Who played with whom? The headers do not say. "
        "With the columns as they stand, one side of the first match is “%(side)s”.",
        side=" + ".join(names),
    )


def _ask_if_players(columns: Sequence[Column]) -> str:
    letters = ", ".join(letter(column.place) for column in columns)
    if len(columns) == 1:
        return _("Does column %(letter)s hold players?", letter=letters)
    return _("Do the columns %(letters)s hold players?", letters=letters)
