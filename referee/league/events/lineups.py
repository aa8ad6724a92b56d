"""Who plays for each entrant of an event whose league is locked. Nobody is in two."""

from collections.abc import Sequence

from more_itertools import chunked, flatten

from referee.league.club.names import name_key, printable
from referee.league.club.players import ids_of, players_named
from referee.store.models import Entrant, Event, Member, Player
from referee.text.languages import _
from referee.text.refusals import Invalid


def add_entrants(event: Event, entrants: Sequence[Sequence[str]]) -> None:
    for players in chunked(_free_players(event, entrants), event.size):
        members = [Member(position=at, player=player) for at, player in enumerate(players)]
        event.entrants.append(Entrant(number=len(event.entrants), members=members))


def set_players(event: Event, entrant: Entrant, names: Sequence[str]) -> None:
    players = _free_players(event, [names], entrant)
    members = {member.player: member for member in entrant.members}
    for member in entrant.members:
        member.replaced = True
    for at, player in enumerate(players):
        if player in members:
            members[player].position, members[player].replaced = at, False
        else:
            entrant.members.append(Member(position=at, player=player, replaced=False))
    entrant.members.sort(key=lambda member: member.position)


def _free_players(
    event: Event, entrants: Sequence[Sequence[str]], instead_of: Entrant | None = None
) -> list[Player]:
    """Return the players of these entrants, in order. One who has withdrawn may stand in."""
    if any(len(names) != event.size for names in entrants):
        raise Invalid(_("Every entrant must have the same number of players."))
    names = list(flatten(entrants))
    known = ids_of(event.league, names)
    taken = {
        player.id
        for entrant in event.entrants
        if entrant is not instead_of and not (instead_of and entrant.withdrawn)
        for player in entrant.players
    }
    for name in names:
        player = known.get(name_key(name), f"+{name_key(name)}")
        if player in taken:
            raise Invalid(_("%(name)s is entered twice.", name=printable(name)))
        taken.add(player)
    return players_named(event.league, names)
