"""A list of players, as people paste it from a chat or a spreadsheet."""

import re

from more_itertools import unique_everseen

from referee.league.club.names import clean_name, name_key, printable
from referee.league.club.players import check_count
from referee.text.refusals import Invalid

_BETWEEN = re.compile(r"[,;+\t]|\s(?:and|и|&)\s|\s(?=\d{1,4}[.)])", re.IGNORECASE)
_NUMBER_OR_BULLET = re.compile(r"^(?:\d{1,4}\s?[.)]|[-–—•*·])")
# Two letters before it may be an initial or "Jr".
_FULL_STOP = re.compile(r"(?<=\w{3})\.$")


def read_names(text: str) -> list[str]:
    """Returns each name once, without headings, numbering, or the figures of other columns."""
    lines = (line for line in text.splitlines() if not line.rstrip().endswith((":", "?")))
    parts = (part.strip() for line in lines for part in _BETWEEN.split(line))
    bare = (_FULL_STOP.sub("", _NUMBER_OR_BULLET.sub("", part)).strip() for part in parts)
    found = [name for name in bare if name_key(name)]
    found = [name for name in found if any(map(str.isalpha, name))] or found
    # A number with only a space after it may begin a name, unless the list counts up from 1.
    if len(found) > 1 and all(name.startswith(f"{at} ") for at, name in enumerate(found, 1)):
        found = [name.partition(" ")[2] for name in found]
    names = list(unique_everseen(found, name_key))
    check_count(len(names))
    return [_cleaned(name) for name in names]


def _cleaned(name: str) -> str:
    """In a long list, a refusal has to say which name it means."""
    try:
        return clean_name(name)
    except Invalid as refusal:
        raise Invalid(f"{printable(name)}: {refusal.message}", refusal.code) from None
