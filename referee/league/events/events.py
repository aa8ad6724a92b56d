"""Making an event, changing its terms, and finding one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import Select, select, update

from referee.league.club import limits
from referee.league.club.clock import ALL_TIME, Period
from referee.league.club.history import record
from referee.league.club.names import clean_name
from referee.league.events.boards import board_of
from referee.league.events.engine.course import Course, rounds_to_one
from referee.league.events.lineups import add_entrants
from referee.league.play.matches import changed_rules, fingerprint
from referee.league.ranking import evenings
from referee.store.columns import new_id, now
from referee.store.database import db, writing, written
from referee.store.models import (
    Entrant,
    Event,
    EventTable,
    Format,
    FullTable,
    League,
    Match,
    Member,
    Round,
)
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Stale

PLAYOFFS = (2, 4, 8)
SMALLEST_TABLES = (2, 3, 4)
# Past this, everyone cannot meet everyone in an evening.
_MOST_FOR_ROUND_ROBIN = 6


@dataclass(frozen=True)
class Terms:
    """How an event is played. `rules` are the house rules that differ from the league's."""

    name: str
    format: Format
    swiss_rounds: int | None = None
    playoff: int | None = None
    minutes: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    full_table: FullTable = "teams"
    smallest_table: int = 3

    def checked(self, entrants: int, size: int) -> "Terms":
        """Return the terms as they are stored, if they suit so many entrants of that size."""
        most = most_entrants(self.format)
        if not 2 <= entrants <= most:
            raise Invalid(_("This format takes 2 to %(most)s entrants.", most=most), "limit")
        if not 1 <= size <= (1 if self.format == "mixer" else limits.PLAYERS_IN_AN_ENTRANT):
            raise Invalid(_("An entrant is one to four players, and at a club night only one."))
        if self.swiss_rounds is not None and self.format != "swiss":
            raise Invalid(_("Only a Swiss is given a number of rounds."))
        if self.swiss_rounds is not None and not 1 <= self.swiss_rounds < entrants:
            raise Invalid(_("A Swiss needs at least one round, and fewer rounds than entrants."))
        if self.playoff is not None and self.format not in ("round_robin", "swiss"):
            raise Invalid(_("A play-off can follow only a round robin or a Swiss."))
        if self.playoff is not None and (self.playoff not in PLAYOFFS or self.playoff > entrants):
            raise Invalid(_("A play-off is of 2, 4 or 8, and of no more than there are entrants."))
        if self.minutes is not None and not 1 <= self.minutes <= limits.ROUND_MINUTES:
            raise Invalid(_("A round lasts 1 to %(most)s minutes.", most=limits.ROUND_MINUTES))
        if self.smallest_table not in SMALLEST_TABLES:
            raise Invalid(_("The smallest table is of 2, 3 or 4."))
        rounds = (self.swiss_rounds or rounds_to_one(entrants)) if self.format == "swiss" else None
        return replace(self, name=clean_name(self.name, limits.TITLE), swiss_rounds=rounds)

    def rounds_for(self, entrants: int) -> int:
        """Return how many rounds a tournament of so many would take, with its play-off."""
        swiss_rounds = self.swiss_rounds or rounds_to_one(entrants)
        return Course(self.format, entrants, frozenset(), swiss_rounds, self.playoff or 0).planned


def most_entrants(format: Format) -> int:
    special = {"round_robin": limits.ROUND_ROBIN_ENTRANTS, "mixer": limits.PLAYERS_IN_A_ROUND}
    return special.get(format, limits.ENTRANTS)


def proposed_format(entrants: int) -> Format:
    return "round_robin" if entrants <= _MOST_FOR_ROUND_ROBIN else "swiss"


def terms_of(event: Event) -> Terms:
    return Terms(**{name: getattr(event, name) for name in Terms.__dataclass_fields__})


def create_event(
    league: League,
    terms: Terms,
    entrants: Sequence[Sequence[str]],
    who: str = "",
    request_id: str | None = None,
) -> tuple[Event, bool]:
    """Make an event once for a `request_id`. Return it, and whether this call made it."""
    asked = fingerprint([asdict(terms), entrants])
    with writing(league.id) as league:
        if request_id and (earlier := requested_event(league, request_id)):
            if earlier.request_hash != asked:
                raise Conflict(_("A different event was already made by this request."))
            return earlier, False
        event = add_event(league, terms, entrants, who)
        event.request_id, event.request_hash = request_id, asked
        return event, True


def requested_event(league: League, request_id: str) -> Event | None:
    return db.session.scalar(select(Event).filter_by(league_id=league.id, request_id=request_id))


def add_event(league: League, terms: Terms, entrants: Sequence[Sequence[str]], who: str) -> Event:
    """Add an event to a league that is locked. The entrants come best seed first."""
    event = Event(id=new_id(), league=league, league_id=league.id, all_rounds=[], entrants=[])
    event.evening, event.size = evenings.tonight(league), len(entrants[0]) if entrants else 0
    _set_terms(event, terms, len(entrants))
    db.session.add(event)
    add_entrants(event, entrants)
    record(league, "event_made", who, after={"name": event.name})
    return event


def change_event(
    event: Event,
    terms: Terms,
    entrants: Sequence[Sequence[str]] | None,
    seen: str,
    who: str = "",
) -> None:
    """Change the terms, and until round 1 the entrants. `seen` is the `stamp` that the form had."""
    with locked_event(event) as event:
        if seen != stamp(event):
            raise Stale(_("Another phone has changed this event. Save again to replace that."))
        if event.rounds and (entrants is not None or terms.format != event.format):
            raise Conflict(_("The event has begun, so its format and its seeds stay as they are."))
        before = terms_of(event)
        terms = replace(terms, full_table=event.full_table, smallest_table=event.smallest_table)
        if entrants is not None:
            event.entrants.clear()
            db.session.flush()
            event.size = len(entrants[0]) if entrants else 0
        _set_terms(event, terms, len(event.entrants if entrants is None else entrants))
        add_entrants(event, entrants or ())
        stages = (event.swiss_rounds, event.playoff), (before.swiss_rounds, before.playoff)
        if any(each.knockout for each in event.rounds):
            if stages[0] != stages[1]:
                raise Conflict(_("The play-off has begun, so the rounds stay as they are."))
        elif event.swiss_rounds and event.swiss_rounds < len(event.rounds):
            raise Conflict(_("More rounds than that have been started."))
        record(event.league, "event_changed", who, after={"name": event.name})


def stamp(event: Event) -> str:
    """Return a text that changes with the terms or the entrants."""
    lineups = [[player.id for player in entrant.players] for entrant in event.entrants]
    return fingerprint([asdict(terms_of(event)), lineups])


def _set_terms(event: Event, terms: Terms, entrants: int) -> None:
    rules = changed_rules(event.league.house_rules, terms.rules).as_dict()
    for name, value in asdict(replace(terms.checked(entrants, event.size), rules=rules)).items():
        setattr(event, name, value)


def set_removed(event: Event, removed: bool, who: str = "") -> None:
    """Take an event off the lists, or bring it back. Its matches stay in the league."""
    with locked_event(event, even_removed=True) as event:
        if removed != bool(event.removed_at):
            if removed and board_of(event).status == "playing":
                warning = _(
                    "“%(name)s” is not over. It will leave the wall and every phone, and its "
                    "matches will go on as ordinary ones. You can bring it back.",
                    name=event.name,
                )
                written().warnings.append(warning)
            event.removed_at = now() if removed else None
            # Its matches say that they belong to it.
            its_own = select(EventTable.id).join(Round).where(Round.event_id == event.id)
            matches = update(Match).where(Match.table_id.in_(its_own))
            db.session.execute(matches.values(version=Match.version + 1))
            action = "event_removed" if removed else "event_back"
            record(event.league, action, who, after={"name": event.name})


@contextmanager
def locked_event(event: Event, even_removed: bool = False) -> Iterator[Event]:
    """Lock the event's league for a write, and give the event as it then stands."""
    event_id = event.id
    with writing(event.league_id):
        present = db.session.scalar(select(Event).where(Event.id == event_id))
        if present is None or (present.removed_at and not even_removed):
            raise NotFound(_("There is no such event."))
        yield present


def events_of(league: League, period: Period = ALL_TIME, removed: bool = False) -> Select[Event]:
    """The events, newest first, but for past mixers at which no table was started."""
    begun = select(Round).where(Round.event_id == Event.id, Round.taken_back_at.is_(None)).exists()
    return (
        select(Event)
        .where(Event.league_id == league.id, period.holds(Event.created_at))
        .where(Event.removed_at.is_not(None) if removed else Event.removed_at.is_(None))
        .where((Event.format != "mixer") | begun | (Event.evening >= evenings.tonight(league)))
        .order_by(Event.created_at.desc())
    )


def tournaments_of(league: League, player_id: str) -> Select[Event]:
    entered = select(Entrant.event_id).join(Member).where(Member.player_id == player_id)
    return events_of(league).where(Event.format != "mixer", Event.id.in_(entered))
