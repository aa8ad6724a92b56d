"""Arriving late, withdrawing, and being replaced. None changes a table that has a score."""

from collections.abc import Sequence

from referee.league.club.history import record
from referee.league.club.names import name_key
from referee.league.club.players import ids_of
from referee.league.events.boards import board_of
from referee.league.events.events import locked_event, most_entrants
from referee.league.events.lineups import add_entrants, set_players
from referee.league.play.changing import change_match
from referee.store.database import db
from referee.store.models import Entrant, Event, Match
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Stale


def takes_latecomers(event: Event) -> bool:
    return event.format in ("swiss", "mixer") and not any(each.knockout for each in event.rounds)


def may_leave_out(event: Event) -> bool:
    return event.format == "round_robin" and not any(each.knockout for each in event.rounds)


def add_late(event: Event, names: Sequence[str], who: str = "") -> bool:
    """Enter these players with no points. Return False if they are an entrant already."""
    with locked_event(event) as event:
        known = ids_of(event.league, names)
        wanted = [known.get(name_key(name)) for name in names]
        if any([own.id for own in entrant.players] == wanted for entrant in event.entrants):
            return False
        if not takes_latecomers(event) or board_of(event).status == "finished":
            raise Conflict(
                _("Only a Swiss or a club night that is still going can be joined late.")
            )
        check_room(event, 1)
        add_entrants(event, [names])
        _record(event, event.entrants[-1], "entrant_added", who)
        return True


def check_room(event: Event, newcomers: int) -> None:
    if len(event.entrants) + newcomers > (most := most_entrants(event.format)):
        raise Invalid(_("This format takes 2 to %(most)s entrants.", most=most), "limit")


def change_entrant(
    event: Event,
    number: int,
    withdrawn: bool | None,
    names: Sequence[str] | None,
    who: str = "",
    seen: Sequence[str] | None = None,
    left_out: bool | None = None,
) -> None:
    """Withdraw an entrant or bring it back, and give it other players. None changes nothing.

    `seen` are the ids of its players as the sender saw them. The tables of one who is `left_out`
    count for nobody's place, until it comes back.
    """
    with locked_event(event) as event:
        if number not in range(len(event.entrants)):
            raise NotFound(_("There is no such entrant."))
        entrant = event.entrants[number]
        if seen not in (None, [player.id for player in entrant.players]):
            raise Stale(_("The entrants have changed meanwhile. Check them, and try again."))
        before = [player.name for player in entrant.players]
        if names is not None or (withdrawn is False and entrant.withdrawn):
            # Whoever comes back may have stood in for someone else meanwhile.
            set_players(event, entrant, before if names is None else names)
        if before != (after := [player.name for player in entrant.players]):
            if event.format == "mixer":
                raise Invalid(_("At a club night, add the newcomer instead."))
            _seat_substitutes(event, number, who)
            facts = {"name": event.name, "players": after}
            record(event.league, "entrant_replaced", who, {"players": before}, facts)
        if withdrawn not in (None, entrant.withdrawn):
            entrant.withdrawn = bool(withdrawn)
            _record(event, entrant, "entrant_withdrew" if withdrawn else "entrant_back", who)
        if left_out and not (entrant.withdrawn and event.format == "round_robin"):
            raise Invalid(_("Only someone who has withdrawn from a round robin can be left out."))
        if not entrant.withdrawn:
            entrant.left_out = False
        elif left_out not in (None, entrant.left_out):
            if not may_leave_out(event):
                raise Conflict(_("The play-off has begun, so the rounds stay as they are."))
            entrant.left_out = bool(left_out)
            _record(event, entrant, "entrant_left_out" if left_out else "entrant_counted", who)


def _seat_substitutes(event: Event, entrant: int, who: str) -> None:
    """Seat an entrant's present players at a table of theirs that has no score yet."""
    for table in board_of(event).waiting:
        if table.match and table.playing and (entrant,) in table.sides:
            match = db.session.get_one(Match, table.match.id)
            names = match.names
            players = [player.name for player in event.entrants[entrant].players]
            if not match.lines and len(names) == 2 * len(players):
                names[table.sides.index((entrant,)) :: 2] = players
                change_match(match, [], who, players=names)


def _record(event: Event, entrant: Entrant, action: str, who: str) -> None:
    players = [player.name for player in entrant.players]
    record(event.league, action, who, after={"name": event.name, "players": players})
