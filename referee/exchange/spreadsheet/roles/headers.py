"""What the words of a header say: a role outright, or only a hint."""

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
_PLAIN = {
    "date": re.compile("date|datetime|дата|датаивремя|датаигры|датапартии"),
    "time": re.compile("time|время"),
    "score": re.compile(_SCORE),
    "note": re.compile("notes?|comments?|заметк[аи]|комментари[йи]|примечани[ея]"),
    "target": re.compile("target|playedto|цель|иградо"),
    "id": re.compile("id"),
    "ended": re.compile("ended"),
}
# For what cells cannot show: a host is a player's name too, and 12:6 does not say who won.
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
    return [printable(text_of(cell)) for cell in cells[:MOST_COLUMNS]]


def words_in(label: str) -> list[str]:
    """Return a header's words and numbers: "HomePlayer_1" has three."""
    return re.findall(
        r"\d+|[^\W\d_]+",
        name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", label)),
    )


def hints_in(label: str) -> set[str]:
    words = words_in(label.replace("#", " no "))
    return {hint for hint, known in _HINTS.items() for word in words if re.fullmatch(known, word)}


def role_called(label: str) -> str | None:
    # NFKC turns № into "No". A remark in brackets, such as "(dd.mm.yy)", is not part of the name.
    key = re.sub(r"\(\D*\)|[\W_]", "", name_key(label.replace("№", "")))
    for kind, pattern in _NUMBERED:
        if found := pattern.fullmatch(key):
            return kind + found[1]
    return next((kind for kind, pattern in _PLAIN.items() if pattern.fullmatch(key)), None)


def named_roles(labels: Sequence[str]) -> dict[int, str]:
    """Return the roles that a header names outright, if it has a first side and two more."""
    named = [role_called(label) if label else None for label in labels]
    if "side1" not in named:
        return {}
    # "Team 1, Score, Team 2, Score".
    if named.count("score") > 1 and "score1" not in named:
        numbers = count(1)
        named = [f"score{min(next(numbers), 9)}" if name == "score" else name for name in named]
    roles: dict[int, str] = {}
    for place, name in enumerate(named):
        spare = (name == "score" and "score1" in named) or (
            name == "note" and name in named[:place]
        )
        if name and not spare:
            roles[place] = name
    return roles | _under_merged_headings(labels, roles) if len(set(roles.values())) >= 3 else {}


def repeated_label(labels: Sequence[str], roles: dict[int, str]) -> str | None:
    """Return a header that names the same role as one before it."""
    named = [(labels[place], role) for place, role in sorted(roles.items()) if labels[place]]
    order = [role for _label, role in named]
    return next((label for at, (label, role) in enumerate(named) if role in order[:at]), None)


def _under_merged_headings(labels: Sequence[str], roles: dict[int, str]) -> dict[int, str]:
    """Return the roles of cells that a heading covers: a partner in each, or half a score."""

    def blanks_after(place: int) -> int:
        after = labels[place + 1 : place + 4]
        return next((step for step, label in enumerate(after) if label), len(after))

    partners = min(blanks_after(place) for place, role in roles.items() if role in SIDES)
    covered: dict[int, str] = {}
    for place, role in roles.items():
        more = partners if role in SIDES else min(1, blanks_after(place)) * (role == "score")
        covered |= dict.fromkeys(range(place + 1, place + 1 + more), role)
    return covered
