"""New names in a hand-over that the table says are other players."""

from collections.abc import Iterable, Mapping

from referee.league.club import players
from referee.league.club.names import name_key
from referee.store.models import League


class Naming:
    """`same_as` gives for a new name a known player, or another of the `handed` names."""

    def __init__(self, same_as: Mapping[str, str], handed: Iterable[str]) -> None:
        self._same_as = {
            name_key(name): other
            for name, other in same_as.items()
            if name_key(name) != name_key(other)
        }
        self._newcomers = set(map(name_key, handed)) - self._same_as.keys()

    def teach(self, league: League, names: Iterable[str]) -> None:
        """Makes a locked league remember whom these names mean."""
        for name in names:
            other = self._same_as.get(name_key(name))
            if other is None or players.player_called(league, name):
                continue
            # The match that brings the other name may come later, or be rolled back in a dry run.
            if name_key(other) in self._newcomers and not players.player_called(league, other):
                players.players_named(league, [other])
            players.add_spelling(league, name, other)
