"""Noticing players in the columns that have no role, however late in the sheet they come."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from referee.exchange.spreadsheet.cells import is_blank, text_of
from referee.exchange.spreadsheet.headers import hints_in
from referee.exchange.spreadsheet.layouts import Layout
from referee.exchange.spreadsheet.samples import name_keys
from referee.league.club.names import name_key

_MOST_NAMES = 200


class Omissions:
    """Collects, for each unused column, the names that are in no side of their row."""

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._seated: set[str] = set()
        self._outside: dict[int, set[str]] = defaultdict(set)
        self._headed: set[int] = set()
        self._hints, self._key = cache(hints_in), cache(name_key)
        self._names = lru_cache(4096)(lambda text: name_keys(text, known))

    def note(self, layout: Layout, cells: Sequence[Any], sides: Iterable[Sequence[str]]) -> None:
        # With a row for each player, an opponent is rightly in no side of the row.
        if not layout.unused or "player" in layout.places:
            return
        seated = {self._key(name) for side in sides for name in side}
        self._seated |= seated
        for place in layout.unused:
            if place >= len(cells) or is_blank(cells[place]):
                continue
            hints = self._hints(layout.label(place))
            headed = bool(hints & {"person", "partner"}) and not hints & {"aside", "won", "lost"}
            if hints & {"aside", "won", "lost"} or len(self._outside[place]) >= _MOST_NAMES:
                continue
            names = self._names(text_of(cells[place])) - seated
            self._outside[place] |= {name for name in names if any(map(str.isalpha, name))}
            if headed and ("partner" in hints or any(map(str.isdigit, layout.label(place)))):
                self._headed.add(place)

    def columns(self) -> list[int]:
        """Return the columns that hold players: by their header, or by who is in them."""
        return sorted(
            place
            for place, names in self._outside.items()
            if names and (place in self._headed or 2 * self._players_among(names) >= len(names))
        )

    def _players_among(self, names: set[str]) -> int:
        return sum(name in self._seated or name in self._known for name in names)
