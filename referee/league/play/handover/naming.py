"""Names in a hand-over that the table says are other spellings of a player."""

from collections.abc import Iterable, Mapping

from referee.league.club import players
from referee.league.club.names import name_key
from referee.store.models import League


class SameNames:
    """`same_as` maps a new name to a known player, or to another of the names `handed` over."""

    def __init__(self, same_as: Mapping[str, str], handed: Iterable[str]) -> None:
        self._same_as = {
            name_key(name): other
            for name, other in same_as.items()
            if name_key(name) != name_key(other)
        }
        self._newcomers = set(map(name_key, handed)) - self._same_as.keys()

    def add_spellings(self, league: League, names: Iterable[str]) -> None:
        """Stores each of these names that means another player as a spelling of that player."""
        for name in names:
            other = self._same_as.get(name_key(name))
            if other is None or players.player_called(league, name):
                continue
            # The other name may be new too, and its match may come later or be rolled back in a
            # dry run. So its player is made here.
            if name_key(other) in self._newcomers and not players.player_called(league, other):
                players.players_named(league, [other])
            players.add_spelling(league, name, other)
