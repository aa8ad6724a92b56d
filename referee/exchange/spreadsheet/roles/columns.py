"""The roles that columns can have, and their notation: "date=A side1=B+C side2=D+E score=F"."""

import re
from collections import defaultdict
from collections.abc import Mapping
from string import ascii_uppercase

from more_itertools import consecutive_groups

from referee.exchange.spreadsheet.numbering import MOST_COLUMNS
from referee.league.club.names import printable
from referee.text.languages import _
from referee.text.refusals import Invalid

# The role of each column that is used, by column index.
Roles = Mapping[int, str]

SIDES = tuple(f"side{number}" for number in range(1, 10))
SCORES = tuple(f"score{number}" for number in range(1, 10))
RANKED = ("winners", "losers")
ROLES = (
    *("match", "date", "time", *SIDES, *RANKED, "players", "player", "team"),
    *(*SCORES, "score", "note", "target", "id", "ended"),
)
# How many columns may share a role. A role that is not listed takes one column.
_MOST_PLACES = dict.fromkeys((*SIDES, *RANKED, "player"), 4) | {"players": MOST_COLUMNS, "score": 2}
_LETTERS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]


def letter(place: int) -> str:
    """Return a column's name in a spreadsheet: "A" for 0, "AA" for 26."""
    return _LETTERS[place]


def places_of(roles: Roles) -> dict[str, list[int]]:
    """Return the columns of each role, from left to right."""
    places = defaultdict(list)
    for place in sorted(roles):
        places[roles[place]].append(place)
    return dict(places)


def parse_columns(text: str) -> dict[int, str]:
    """Return the roles written in a text: "date=A side1=B" gives {0: "date", 1: "side1"}.

    Only the notation is checked here. `check_roles` checks that the roles describe a match.
    """
    roles: dict[int, str] = {}
    for part in re.sub(r" ?([=+:]) ?", r"\1", " ".join(text.split())).split() or [""]:
        role, _sign, columns = part.rstrip(",;").partition("=")
        if not role or not columns:
            raise Invalid(
                _("Write “%(text)s” like date=A, side1=B+C or players=B:G.", text=printable(part))
            )
        if role.lower() not in ROLES:
            names = ", ".join(name for name in ROLES if not name.endswith(tuple("3456789")))
            raise Invalid(
                _("“%(text)s” is not a role. Use: %(names)s.", text=printable(role), names=names)
            )
        for span in columns.split("+"):
            first, colon, last = span.partition(":")
            start, end = sorted((_place(first), _place(last if colon else first)))
            for place in range(start, end + 1):
                if place in roles:
                    raise Invalid(_("Column %(letter)s is given twice.", letter=letter(place)))
                roles[place] = role.lower()
    return roles


def format_columns(roles: Roles) -> str:
    """Return the roles in the notation that `parse_columns` reads."""
    places = places_of(roles)
    return " ".join(f"{role}={_spans(places[role])}" for role in ROLES if role in places)


def lacking(roles: Roles) -> str | None:
    """Say so if no column holds the scores or the date."""
    given = set(roles.values())
    if not given & {*SCORES, "score", "players"}:
        return _("This sheet has no scores. A result needs each side's final penalties.")
    return None if "date" in given else _("No column holds the date.")


def crowded(roles: Roles) -> list[int]:
    """Return the columns of a role that has too many, if one has."""
    too_many = (
        own for role, own in places_of(roles).items() if len(own) > _MOST_PLACES.get(role, 1)
    )
    return next(too_many, [])


def check_roles(roles: Roles) -> None:
    """Raise `Invalid` unless the roles describe a complete sheet in one of the three shapes."""
    if many := crowded(roles):
        raise _columns_error(
            _("Too many columns have the same role: %(names)s.", names=_spans(many))
        )
    if lack := lacking(roles):
        raise _columns_error(lack)
    places = places_of(roles)
    given = places.keys()
    sides, scores = given & {*SIDES, *RANKED}, given & {*SCORES, "score"}
    by_player = given & {"player", "match", "team"}
    if "players" in given:
        if sides or scores or by_player:
            raise _columns_error(
                _("With a column for each player, no column is a side or a score.")
            )
        if len(places["players"]) < 2:
            raise _columns_error(_("A match needs at least two sides."))
    elif by_player:
        if sides or scores != {"score"} or len(places["score"]) > 1 or "player" not in given:
            raise _columns_error(
                _("A row for each player needs one player, one score and no sides.")
            )
    elif sides != set(RANKED) and (sides & set(RANKED) or not sides >= set(SIDES[:2])):
        raise _columns_error(_("A match needs sides 1 and 2, or winners and losers."))
    elif scores != {"score"} and not (scores >= set(SCORES[:2]) and "score" not in scores):
        raise _columns_error(_("Give each side a score, or one column that holds both, like 6:12."))


def _columns_error(message: str) -> Invalid:
    return Invalid(message, "columns")


def _place(letters: str) -> int:
    if letters.upper() not in _LETTERS[:MOST_COLUMNS]:
        raise Invalid(
            _(
                "“%(text)s” is not a column. Use the spreadsheet's Latin letters: A, B, C.",
                text=printable(letters),
            )
        )
    return _LETTERS.index(letters.upper())


def _spans(places: list[int]) -> str:
    """Return columns in the notation: "B+C" for two, and "B:E" for a run of three or more."""
    runs = ([letter(place) for place in run] for run in consecutive_groups(places))
    return "+".join(f"{run[0]}:{run[-1]}" if len(run) > 2 else "+".join(run) for run in runs)
