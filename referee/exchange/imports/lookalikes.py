"""New names that may be known players: a slip of the finger, a short form, another alphabet."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from anyascii import anyascii

from referee.league.club.names import name_key

# Comparing every name with every other grows too fast beyond this.
_MOST_COMPARED = 100


def lookalikes(new_names: Iterable[str], known_names: Iterable[str]) -> dict[str, str]:
    """Map each new name to the known or earlier new name that it most resembles, if any."""
    earlier = {_in_latin(name): name for name in known_names}
    found = {}
    for name in islice(new_names, _MOST_COMPARED):
        latin = _in_latin(name)
        begun_alike = [other for other in earlier if latin.split()[:1] == other.split()[:1]]
        if close := get_close_matches(latin, earlier, 1, 0.75) or begun_alike:
            found[name] = earlier[close[0]]
        earlier.setdefault(latin, name)
    return found


def _in_latin(name: str) -> str:
    """Return the name in lower-case Latin letters, without the apostrophes that stand for ь."""
    return anyascii(name_key(name)).lower().replace("'", "")
