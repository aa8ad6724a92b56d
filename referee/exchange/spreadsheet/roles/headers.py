"""Reading headers. A header may name a role ("Side 1"), or only hint at one ("Home")."""

import re
from collections.abc import Sequence
from itertools import count

from referee.exchange.spreadsheet.cells import text_of
from referee.exchange.spreadsheet.numbering import MOST_COLUMNS
from referee.exchange.spreadsheet.roles.columns import SIDES
from referee.league.club.names import name_key, printable

_SIDE = "side|team|player|players|pair|сторона|команда|пара|игрок|игроки"
_SCORE = "score|penalty|penalties|счет|штраф|штрафы|штрафные"
_OF_SIDE = f"{_SIDE}|стороны|команды|пары|игрока"
_NUMBERED = (
    ("side", re.compile(f"(?:{_SIDE})([1-9])")),
    ("score", re.compile(f"(?:{_SCORE})(?:{_OF_SIDE})?([1-9])")),
    ("score", re.compile(f"(?:{_SIDE})([1-9])(?:{_SCORE})")),
)
_UNNUMBERED = {
    "date": re.compile("date|datetime|дата|датаивремя|датаигры|датапартии"),
    "time": re.compile("time|время"),
    "score": re.compile(_SCORE),
    "note": re.compile("notes?|comments?|заметк[аи]|комментари[йи]|примечани[ея]"),
    "target": re.compile("target|playedto|цель|иградо"),
    "id": re.compile("id"),
    "ended": re.compile("ended"),
}
# The words that give each hint. Hints tell what cells cannot: a Host column holds names just as a
# side does, and "12:6" does not say who won. "aside" marks a column that is not part of the result.
_HINTS = {
    "won": "winners?|winning|won|победител.*|выиграл.*",
    "lost": "losers?|losing|lost|goats?|проигра.*|козел|козлы",
    "person": "players?|name|opponents?|игрок.*|имя|участник.*|соперник.*",
    "partner": "partners?|партнер.*|напарник.*",
    "side": "sides?|teams?|pairs?|home|away|сторон[аы]|команд[аы]|пар[аы]|хозяева|гости",
    "score": f"{_SCORE}|scores|points|pts|очки",
    "match": "match|game|round|no|id|партия|партии|игра|игры|матч|тур|номер",
    "aside": "dealer|venue|place|where|host|location|club|city|table|remarks?|rank|elo|rating|"
    "total|deals|season|сда[вюе].*|разда.*|место|где|хозяин|клуб|город|стол|рейтинг|итого|сезон",
}


def labels_of(cells: Sequence[object]) -> list[str]:
    """Return the cells of a header row as printable text."""
    return [printable(text_of(cell)) for cell in cells[:MOST_COLUMNS]]


def words_in(label: str) -> list[str]:
    """Return a header's words and numbers: "HomePlayer_1" gives "home", "player" and "1"."""
    return re.findall(
        r"\d+|[^\W\d_]+",
        name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", label)),
    )


def hints_in(label: str) -> set[str]:
    """Return the hints that a header's words give: "Winning team" gives "won" and "side"."""
    words = words_in(label.replace("#", " no "))
    return {
        hint for hint, pattern in _HINTS.items() for word in words if re.fullmatch(pattern, word)
    }


def role_named_by(label: str) -> str | None:
    """Return the role that a header names, if any: "Team 2" gives "side2"."""
    # № is removed first, because `name_key` would turn it into "no". A remark in brackets, such as
    # "(dd.mm.yy)", is ignored.
    key = re.sub(r"\(\D*\)|[\W_]", "", name_key(label.replace("№", "")))
    for kind, pattern in _NUMBERED:
        if found := pattern.fullmatch(key):
            return kind + found[1]
    return next((kind for kind, pattern in _UNNUMBERED.items() if pattern.fullmatch(key)), None)


def named_roles(labels: Sequence[str]) -> dict[int, str]:
    """Return the roles that a header row names, by column.

    The result is empty unless the row names side 1 and at least two other roles.
    """
    named = [role_named_by(label) if label else None for label in labels]
    if "side1" not in named:
        return {}
    # In "Team 1, Score, Team 2, Score", number the scores from left to right.
    if named.count("score") > 1 and "score1" not in named:
        numbers = count(1)
        named = [f"score{min(next(numbers), 9)}" if name == "score" else name for name in named]
    roles: dict[int, str] = {}
    for place, name in enumerate(named):
        redundant = (name == "score" and "score1" in named) or (
            name == "note" and name in named[:place]
        )
        if name and not redundant:
            roles[place] = name
    return roles | _under_merged_headings(labels, roles) if len(set(roles.values())) >= 3 else {}


def repeated_label(labels: Sequence[str], roles: dict[int, str]) -> str | None:
    """Return the first header that names the same role as an earlier one, if any."""
    named = [(labels[place], role) for place, role in sorted(roles.items()) if labels[place]]
    order = [role for _label, role in named]
    return next((label for at, (label, role) in enumerate(named) if role in order[:at]), None)


def _under_merged_headings(labels: Sequence[str], roles: dict[int, str]) -> dict[int, str]:
    """Return the roles of the columns whose header is blank because a merged cell covers it.

    Such a column holds a partner after a side, or the second total after a score:

        Side 1         Side 2        Score
        Anna   Boris   Vika   Gena   6   12
    """

    def blanks_after(place: int) -> int:
        after = labels[place + 1 : place + 4]
        return next((step for step, label in enumerate(after) if label), len(after))

    partners = min(blanks_after(place) for place, role in roles.items() if role in SIDES)
    covered: dict[int, str] = {}
    for place, role in roles.items():
        more = partners if role in SIDES else min(1, blanks_after(place)) * (role == "score")
        covered |= dict.fromkeys(range(place + 1, place + 1 + more), role)
    return covered
