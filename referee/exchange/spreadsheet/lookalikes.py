"""New names that may be known players: a slip of the finger, a short form, another alphabet."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from referee.league.club.names import name_key

_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhcye", strict=True))
    | {"ж": "zh", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "yu", "я": "ya", "ь": "", "ъ": ""}
)
# Comparing every name with every other grows too fast beyond this.
_MOST_COMPARED = 100


def lookalikes(new_names: Iterable[str], known_names: Iterable[str]) -> dict[str, str]:
    """For a new name, the known or earlier new one that it most resembles."""
    earlier = {_sound(name): name for name in known_names}
    found = {}
    for name in islice(new_names, _MOST_COMPARED):
        sound = _sound(name)
        begun_alike = [other for other in earlier if sound.split()[:1] == other.split()[:1]]
        if close := get_close_matches(sound, earlier, 1, 0.75) or begun_alike:
            found[name] = earlier[close[0]]
        earlier.setdefault(sound, name)
    return found


def _sound(name: str) -> str:
    return name_key(name).translate(_LATIN)
