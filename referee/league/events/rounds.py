"""Who plays whom tonight."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from referee.league.club import clock, limits
from referee.league.club.history import record
from referee.league.club.players import names_in
from referee.league.events.seating import Pairings, Plan, plan_tables
from referee.league.play import matches
from referee.league.play.matches import Setup
from referee.league.ranking import evenings, standings
from referee.league.ranking.ratings import START
from referee.rules import Table
from referee.store.database import db, writing
from referee.store.models import Change, League, Match
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid


@dataclass(frozen=True)
class Tonight:
    """The evening so far. `here` have played or sat out; `busy` are at a table now."""

    pairings: Pairings
    here: set[str]
    busy: set[str]


def tonight_in(league: League) -> Tonight:
    period = clock.evening_period(evenings.tonight(league), league.zone)
    pairings, busy = Pairings(), set()
    query = matches.newest_first(league).where(
        period.holds(Match.started_at), Match.status.in_(("playing", "finished"))
    )
    for match in db.session.scalars(query):
        seats = [seat.player_id for seat in match.seats]
        pairings.add_table(seats, match.table)
        if match.status == "playing":
            busy.update(seats)
    ids = {name: player_id for player_id, name in names_in(league).items()}
    rounds = select(Change.after).where(
        Change.league_id == league.id,
        Change.match_id.is_(None),
        Change.action == "round_started",
        period.holds(Change.at),
    )
    for facts in db.session.scalars(rounds):
        sat_out = (facts or {}).get("sitting_out")
        if isinstance(sat_out, list):
            pairings.sat_out.update(own for name, own in ids.items() if name in sat_out)
    return Tonight(pairings, {*pairings.played, *pairings.sat_out}, busy)


def plan_round(league: League, present: Sequence[str], table: Table, seed: int) -> Plan:
    tonight = tonight_in(league)
    free = set(present) - tonight.busy
    if len(free) < table.players:
        raise Invalid(_("Tick at least %(count)s who are not at a table.", count=table.players))
    if len(free) > limits.PLAYERS_IN_A_ROUND:
        raise Invalid(_("There can be at most %(most)s.", most=limits.PLAYERS_IN_A_ROUND), "limit")
    rated = {row.player_id: row.rating for row in standings.standings(league)}
    return plan_tables(
        {who: rated.get(who) or START for who in free}, table, tonight.pairings, seed
    )


def start_round(league: League, plan: Plan, teams: bool, request_id: str, who: str = "") -> None:
    """Starts all the planned tables or none, once however often it is asked."""
    with writing(league.id) as league:
        if matches.requested_match(league, request_id):
            return
        names = names_in(league)
        seated = [player for seats in plan.tables for player in seats]
        if (
            not {*seated, *plan.sitting_out} <= names.keys()
            or len(set(seated)) != len(seated)
            or not seated
        ):
            raise Conflict(_("The players have changed meanwhile. Make the tables again."))
        if busy := tonight_in(league).busy.intersection(seated):
            raise Conflict(_("%(name)s is already at a table.", name=names[min(busy)]))
        started = [
            matches.add_match(league, Setup([names[player] for player in seats], teams), who)
            for seats in plan.tables
        ]
        started[0].request_id = request_id
        sitting_out = [names[player] for player in plan.sitting_out]
        record(league, "round_started", who, after={"sitting_out": sitting_out})
