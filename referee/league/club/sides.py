"""A side written as text: "Anna + Vika". A name that holds a joining sign goes in quotes."""

import re
from collections.abc import Container, Sequence

from referee.league.club.names import name_key

_JOIN = re.compile(r"[+&/,;\n]|\s(?:and|и|[-–—])\s", re.IGNORECASE)
_QUOTED = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?:\+|$)')
_MOST_PARTS = 12


def join_side(names: Sequence[str]) -> str:
    def written(name: str) -> str:
        # A bare "and" would join, once it stood between the spaces around a plus.
        plain = not _JOIN.search(f" {name} ") and not name.startswith('"')
        return name if plain else '"' + name.replace('"', '""') + '"'

    return " + ".join(map(written, names))


def split_side(text: str, known: Container[str] = ()) -> list[str]:
    """The names in a side. The name of a `known` player, given by key, is never split."""
    names = []
    while text.strip():
        if quoted := _QUOTED.match(text):
            name, text = quoted[1].replace('""', '"'), text[quoted.end() :]
        else:
            ends = [*(sign.span() for sign in _JOIN.finditer(text)), (len(text), len(text))]
            longer = (end for end in ends[_MOST_PARTS:0:-1] if name_key(text[: end[0]]) in known)
            stop, resume = next(longer, ends[0])
            name, text = text[:stop], text[resume:]
        if name.strip():
            names.append(name.strip())
    return names
