"""Names in a hand-over that the table says are other spellings of a player."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from referee.league.club import players
from referee.league.club.names import name_key, printable
from referee.league.play.handover.sent import Facts, SentMatch
from referee.store.models import League
from referee.text.languages import _
from referee.text.refusals import Invalid


class UnknownNames(Invalid):
    """The league once gave the phone these names, and no longer knows them."""

    def __init__(self, names: Sequence[str]) -> None:
        shown = ", ".join(map(printable, names))
        message = _("The league has nobody called %(names)s. Say who that is.", names=shown)
        super().__init__(message, "unknown_names")
        self.names = list(names)


def with_present_names(sent: SentMatch, seated: Mapping[str, str]) -> SentMatch:
    """Returns the match with the names that its players have now. `seated` has those by id.

    Dima has become Dima K while the phone was offline, and "Dima" may now be somebody else.
    """
    seen = sent.seen_facts
    pairs = zip((seen and seen.players) or (), sent.player_ids, strict=False)
    present = {name: seated[own] for name, own in pairs if own in seated}

    def renamed(facts: Facts) -> Facts:
        names = facts.players and tuple(present.get(name, name) for name in facts.players)
        return replace(facts, players=names)

    return replace(sent, facts=renamed(sent.facts), seen_facts=seen and renamed(seen))


class SameNames:
    """`same_as` maps a new name to a known player, or to another of the names `handed` over.

    A name that is mapped to itself is a new player.
    """

    def __init__(self, same_as: Mapping[str, str], handed: Iterable[str]) -> None:
        self._answered = set(map(name_key, same_as))
        self._same_as = {
            name_key(name): other
            for name, other in same_as.items()
            if name_key(name) != name_key(other)
        }
        self._newcomers = set(map(name_key, handed)) - self._same_as.keys()

    def check_apart(self, league: League, tables: Iterable[Sequence[str]]) -> None:
        """Refuses to make one player of two names that sat at the same table."""
        if not self._same_as:
            return
        known = players.spellings_in(league)
        for names in tables:
            meant: dict[str, str] = {}
            for name in names:
                key = name_key(name)
                mapped = key if key in known else name_key(self._same_as.get(key, name))
                other = meant.setdefault(known.get(mapped, mapped), name)
                if {key, name_key(other)} & self._same_as.keys() and key != name_key(other):
                    message = _(
                        "%(one)s and %(other)s sat at one table, so they cannot be one player.",
                        one=printable(other),
                        other=printable(name),
                    )
                    raise Invalid(message, "same_player")

    def check_known(self, league: League, ids: Mapping[str, str | None]) -> None:
        """Raises `UnknownNames` for names that the league may know by another, unless answered.

        Anna is renamed Anna K, and a restore takes that back. The phone still has Anna K.
        `ids` has each name's id as the phone last had it. If the league lacks that too, the player
        came after the backup, and is simply new.
        """
        known = players.ids_of(league, ids).keys() | self._answered
        unknown = [name for name in ids if name_key(name) not in known]
        present = players.names_in(league) if unknown else {}
        if doubtful := [
            name for name in unknown if (ids[name] in present if ids[name] else present)
        ]:
            raise UnknownNames(doubtful)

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
