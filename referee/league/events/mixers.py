"""The club night: who is here tonight, and who plays whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from referee.league.club import clock
from referee.league.club.history import record
from referee.league.club.names import name_key
from referee.league.club.players import ids_of, players_named
from referee.league.events import entrants, events
from referee.league.events.boards import Board
from referee.league.events.engine.course import Meeting, Meetings
from referee.league.events.engine.seating import Pairings, plan_tables, tables_for
from referee.league.events.events import Terms
from referee.league.events.lineups import add_entrants
from referee.league.play import matches
from referee.league.ranking import evenings, standings
from referee.league.ranking.ratings import START
from referee.rules import Table
from referee.store.database import db, writing
from referee.store.models import Event, FullTable, League, Match
from referee.text.languages import _
from referee.text.refusals import Conflict

FULL_TABLES = {"teams": Table(4, teams=True), "2": Table(2), "3": Table(3), "4": Table(4)}


@dataclass(frozen=True)
class Attendance:
    """The names of all who are here, and the tables that they want."""

    here: Sequence[str]
    full_table: FullTable
    smallest_table: int


def tonights_mixer(league: League) -> Event | None:
    tonight = (Event.format == "mixer") & (Event.evening >= evenings.tonight(league))
    return db.session.scalar(events.events_of(league).where(tonight).limit(1))


def tonights_matches(league: League) -> Sequence[Match]:
    """Those outside the mixer too: their players are as busy, and have met as much."""
    period = clock.evening_period(evenings.tonight(league), league.zone)
    counted = Match.status.in_(("playing", "finished")) & period.holds(Match.started_at)
    return db.session.scalars(matches.newest_first(league).where(counted)).all()


def busy_players(played: Sequence[Match]) -> set[str]:
    return {seat.player_id for match in played if match.status == "playing" for seat in match.seats}


def note_attendance(
    league: League, event: Event | None, attendance: Attendance, seen: Collection[str], who: str
) -> Event:
    """Say who is at a mixer, by default tonight's, which is made if there is none.

    Of those left out, only the players whose ids are in `seen` have gone home. The others were
    added on another phone.
    """
    event_id = event and event.id
    with writing(league.id) as league:
        event = db.session.get(Event, event_id) if event_id else tonights_mixer(league)
        here = {
            player.id: player.name
            for player in players_named(league, _once_each(league, attendance.here))
        }
        if event is None:
            terms, lineups = Terms(_("Club night"), "mixer"), [[name] for name in here.values()]
            event = events.add_event(league, terms, lineups, who)
        event.full_table, event.smallest_table = attendance.full_table, attendance.smallest_table
        for entrant in event.entrants:
            for player in entrant.players:
                if here.pop(player.id, None):
                    entrant.withdrawn = False
                elif player.id in seen:
                    entrant.withdrawn = True
        entrants.check_room(event, len(here))
        add_entrants(event, [[name] for name in here.values()])
        if here:
            facts = {"name": event.name, "players": list(here.values())}
            record(league, "entrant_added", who, after=facts)
        return event


def _once_each(league: League, names: Sequence[str]) -> list[str]:
    """A name may be both ticked and typed."""
    known = ids_of(league, names)
    return list({known.get(name_key(name), name_key(name)): name for name in names}.values())


def table_for(event: Event, players: int) -> Table:
    full = FULL_TABLES[event.full_table]
    return full if players == full.players else Table(players)


def free_entrants(board: Board, played: Sequence[Match]) -> list[int]:
    busy = busy_players(played)
    return [own for own in board.course.active if busy.isdisjoint(board.entrants[own].player_ids)]


def draw_mixer(event: Event, board: Board, shuffle: int = 0) -> Meetings:
    """Return tables for those who are free, each side by side. Not for use in a write."""
    rated = {row.player_id: row.rating for row in standings.standings(event.league)}
    played = tonights_matches(event.league)
    free = free_entrants(board, played)
    # Two who have the evening to themselves need not wait for a third.
    smallest = max(min(event.smallest_table, len(board.course.active)), 2)
    tables = tables_for(len(free), FULL_TABLES[event.full_table], smallest)
    if not tables:
        raise Conflict(_("Too few are free to make a table."), "too_few")
    ratings = {own: rated.get(board.entrants[own].player_ids[0]) or START for own in free}
    seed = event.id, len(board.rounds), shuffle
    plan = plan_tables(ratings, tables, _pairings(board, played), seed)
    by_sides = (
        tuple(seats[seat] for side in range(table.sides) for seat in table.seats_of(side))
        for seats, table in zip(plan.tables, tables, strict=True)
    )
    return (*map(Meeting, by_sides), *(Meeting((own,)) for own in sorted(plan.sitting_out)))


def _pairings(board: Board, played: Sequence[Match]) -> Pairings:
    numbers = {player: own for own, lineup in enumerate(board.entrants) for player in lineup.ever}
    pairings = Pairings()
    for match in played:
        pairings.add_table([numbers.get(seat.player_id, -1) for seat in match.seats], match.table)
    for each in board.rounds:
        pairings.sat_out.update(each.byes)
    return pairings
