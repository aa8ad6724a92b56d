"""Noticing players in the columns that have no role, however late in the sheet they come."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import Any

from referee.exchange.spreadsheet.cells import is_blank, text_of
from referee.exchange.spreadsheet.joining import WrittenResult, match_of
from referee.exchange.spreadsheet.roles.headers import hints_in
from referee.exchange.spreadsheet.roles.layouts import Layout
from referee.exchange.spreadsheet.roles.samples import name_keys
from referee.league.club.names import name_key

_MOST_NAMES, _MOST_AWAITED = 200, 200_000


class Omissions:
    """Collects, for each unused column, the names that are in no side of their row."""

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._seated: set[str] = set()
        self._outside: dict[int, set[str]] = defaultdict(set)
        # With a row for each player, a name may be seated by another row of its match.
        self._in_match: dict[object, set[str]] = defaultdict(set)
        self._awaited: set[tuple[int, object, str]] = set()
        self._headed: set[int] = set()
        self._hints, self._key = cache(hints_in), cache(name_key)
        self._names = lru_cache(4096)(lambda text: name_keys(text, known))

    def note(self, layout: Layout, cells: Sequence[Any], result: WrittenResult) -> None:
        if not layout.unused:
            return
        seated = {self._key(name) for side in result.sides for name in side}
        self._seated |= seated
        match = match_of(result) if "player" in layout.places else None
        if match:
            self._in_match[match] |= seated
        for place in layout.unused:
            if place >= len(cells) or is_blank(cells[place]):
                continue
            label = layout.label(place)
            hints = self._hints(label)
            if hints & {"aside", "won", "lost"}:
                continue
            if "partner" in hints or ("person" in hints and label[-1].isdigit()):
                self._headed.add(place)
            for name in self._names(text_of(cells[place])) - seated:
                if match and len(self._awaited) < _MOST_AWAITED:
                    self._awaited.add((place, match, name))
                elif not match:
                    self._add(place, name)

    def columns(self) -> list[int]:
        """Return the columns that hold players: by their header, or by who is in them."""
        for place, match, name in self._awaited:
            if name not in self._in_match[match]:
                self._add(place, name)
        return sorted(
            place
            for place, names in self._outside.items()
            if names and (place in self._headed or 2 * self._players_among(names) >= len(names))
        )

    def _add(self, place: int, name: str) -> None:
        if len(self._outside[place]) < _MOST_NAMES and any(map(str.isalpha, name)):
            self._outside[place].add(name)

    def _players_among(self, names: set[str]) -> int:
        return sum(name in self._seated or name in self._known for name in names)
