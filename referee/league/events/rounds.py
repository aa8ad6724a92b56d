"""Drawing a round, starting it, and taking it back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from more_itertools import flatten
from sqlalchemy import select

from referee.league.club import limits
from referee.league.club.history import Facts, record
from referee.league.events import mixers, tables
from referee.league.events.boards import Board, board_of
from referee.league.events.engine import pairing
from referee.league.events.engine.course import Course, Meeting, Meetings, meetings_in
from referee.league.events.events import locked_event
from referee.league.events.overturning import overturned
from referee.league.play.matches import fingerprint
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import new_id, now
from referee.store.database import db, written
from referee.store.models import Event, EventTable, Match, Round
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Stale

Tables = Sequence[Sequence[int]]


def draw(event: Event, board: Board, shuffle: int = 0) -> Meetings:
    """Return the next round as it would be paired. Another `shuffle` gives a mixer other tables."""
    _check_can_go_on(board)
    if event.format == "mixer":
        return mixers.draw_mixer(event, board, shuffle)
    return pairing.next_round(board.course)


def mark_of(meetings: Meetings) -> str:
    """Return a text by which to tell that a draw is still the one that was shown."""
    return fingerprint([(meeting.entrants, meeting.absent) for meeting in meetings])


def table_numbers(board: Board) -> Iterator[int]:
    """Numbers for a new round's tables. In a mixer, some are still taken."""
    taken = {table.number for table in board.waiting}
    return (number for number in count(1) if number not in taken)


def start_round(
    event: Event,
    number: int,
    who: str = "",
    chosen: Tables | None = None,
    sitting_out: Sequence[int] | None = None,
    seen: str | None = None,
) -> bool:
    """Start a round with all its matches. Return False if it had been started already.

    `chosen` are tables in the place of those drawn. Of a mixer's free players who are at none, all
    sit out, or just those in `sitting_out`. `seen` is the mark of the tournament's draw as shown.
    """
    board = board_of(event)
    if 1 <= number <= len(board.rounds):
        return False
    _check_is_next(board, number)
    refusal = None
    if event.format != "mixer" or chosen is None:
        # Pairing can take a while, so it is done, and remembered, before the league is locked.
        try:
            drawn = draw(event, board)
        except Conflict as conflict:
            # Another organiser may have seated everyone a moment ago, by starting this very round.
            refusal, drawn = conflict, ()
        if event.format == "mixer":
            chosen = [meeting.entrants for meeting in drawn if meeting.is_table]
    with locked_event(event) as event:
        board = board_of(event)
        if number <= len(board.rounds):
            return False
        if refusal:
            raise refusal
        _check_is_next(board, number)
        _check_can_go_on(board)
        if event.format == "mixer":
            meetings = _mixer_round(event, board, chosen or (), sitting_out)
        else:
            meetings = _tournament_round(board.course, chosen, seen)
        started = add_round(event, board.course, meetings, now(), table_numbers(board))
        for table in started.tables:
            if table.number:
                tables.start_match(event, table.id, tables.setup_for(event, table.entrants), who)
        byes = [board.entrants[each.entrants[0]].name for each in meetings if each.is_bye]
        facts = {"name": event.name, "round": number, "sitting_out": byes}
        record(event.league, "round_started", who, after=facts)
        return True


def add_round(
    event: Event, course: Course, meetings: Meetings, at: datetime, numbers: Iterator[int]
) -> Round:
    """Store the round that follows `course`, without its matches, in a league that is locked."""
    started = Round(
        number=course.started + 1,
        knockout=course.next_is_knockout,
        started_at=at,
        ends_at=at.replace(microsecond=0) + timedelta(minutes=event.minutes)
        if event.minutes
        else None,
        basis=_basis(course),
        tables=[
            EventTable(
                id=new_id(),
                slot=slot,
                number=next(numbers) if meeting.is_table else None,
                entrants=list(meeting.entrants),
                absent=list(meeting.absent),
            )
            for slot, meeting in enumerate(meetings)
        ],
    )
    event.all_rounds.append(started)
    db.session.flush()
    return started


def take_back_round(event: Event, number: int, who: str = "", even_scored: bool = False) -> None:
    """Take back the last round. Its matches are voided, since a phone may hold deals for them.

    A round with a score stays, unless it is to go `even_scored`, after a warning.
    """
    with locked_event(event) as event:
        board = board_of(event)
        if number > len(board.rounds) and any(each.number == number for each in event.all_rounds):
            return
        if not board.rounds or number != len(board.rounds):
            raise Conflict(_("Only the last round that was started can be taken back."))
        own = board.rounds[-1].tables
        latest = [table.match.id for table in own if table.match]
        # A table that plays again has an earlier match too, which may still count.
        counting = Match.table_id.in_([table.id for table in own]) & (Match.status != "voided")
        played = db.session.scalars(select(Match).where(Match.id.in_(latest) | counting)).all()
        if any(match.lines or match.paper for match in played) or any(
            table.meeting.absent for table in own
        ):
            if not even_scored:
                raise Conflict(_("A table of this round has a score already, so the round stays."))
            warning = _(
                "Round %(number)s has scores. Its matches will be voided, and count neither here "
                "nor in the league. The round can then be drawn again.",
                number=number,
            )
            written().warnings.append(warning)
        for match in played:
            tables.void(match, who)
        event.rounds[-1].taken_back_at = now()
        record(event.league, "round_taken_back", who, after={"name": event.name, "round": number})


def may_take_back_scores(event: Event, board: Board) -> bool:
    """Scores go with a knock-out's round only if a correction has changed who should be in it."""
    if not (board.rounds and board.rounds[-1].knockout):
        return False
    outdated = (board.rounds[number - 1] for number in outdated_rounds(event, board))
    return any(overturned(board)) or any(each.knockout for each in outdated)


def outdated_rounds(event: Event, board: Board) -> list[int]:
    """Return the started rounds that today's results would have drawn otherwise."""
    course, found = board.course, []
    for each in event.rounds:
        if not (basis := each.basis):
            continue
        before = each.number - 1
        rounds, bracket = (
            course.rounds[:before],
            course.bracket[: max(before - len(course.rounds), 0)],
        )
        then = replace(
            course,
            entrants=basis["entrants"],
            withdrawn=frozenset(basis["withdrawn"]),
            swiss_rounds=len(rounds) + (not each.knockout),
            rounds=rounds,
            bracket=bracket,
        )
        if (
            _results(then) != basis["results"]
            and not then.waiting
            and _pairs(then) != basis["drawn"]
        ):
            found.append(each.number)
    return found


def _basis(course: Course) -> Facts | None:
    if not course.started or not (course.format == "swiss" or course.next_is_knockout):
        return None
    field = {"entrants": course.entrants, "withdrawn": sorted(course.withdrawn)}
    return field | {"results": _results(course), "drawn": _pairs(course)}


def _results(course: Course) -> str:
    meetings = meetings_in(course.rounds + course.bracket)
    scores = (score for meeting in meetings for score in meeting.scores)
    return fingerprint([(score.entrant, score.points, score.difference) for score in scores])


def _pairs(course: Course) -> str:
    return fingerprint(sorted(sorted(meeting.entrants) for meeting in pairing.next_round(course)))


def _check_is_next(board: Board, number: int) -> None:
    if number != len(board.rounds) + 1:
        message = _("The next round is round %(number)s.", number=len(board.rounds) + 1)
        raise Conflict(message, "not_next")


def _check_can_go_on(board: Board) -> None:
    course = board.course
    if course.format != "mixer" and board.waiting:
        numbers = ", ".join(str(table.number) for table in board.waiting)
        raise Conflict(
            _("Still waiting for these tables: %(numbers)s.", numbers=numbers), "waiting"
        )
    if board.status == "finished":
        raise Conflict(_("This event is over."), "event_over")
    if not board.rounds and len(course.active) < 2:
        raise Conflict(_("Too few are free to make a table."), "too_few")
    if len(board.rounds) >= limits.ROUNDS:
        raise Conflict(_("There can be at most %(most)s.", most=limits.ROUNDS), "limit")


def _tournament_round(course: Course, chosen: Tables | None, seen: str | None) -> Meetings:
    drawn = pairing.next_round(course)
    if seen not in (None, mark_of(drawn)):
        raise Stale(_("The entrants or the results have changed, so the draw was made again."))
    try:
        return drawn if chosen is None else pairing.with_tables(course, chosen)
    except ValueError:
        if pairing.pairs_are_fixed(course):
            raise Invalid(_("This round's pairs follow from the rounds before it.")) from None
        raise Invalid(
            _("Give as many tables as were drawn, of two each, and nobody twice.")
        ) from None


def _mixer_round(
    event: Event, board: Board, chosen: Tables, sitting_out: Sequence[int] | None
) -> Meetings:
    seated = list(flatten(chosen))
    if (
        not chosen
        or len(set(seated)) != len(seated)
        or not set(seated) <= set(range(len(board.entrants)))
        or not all(2 <= len(table) <= MAX_PLAYERS for table in chosen)
    ):
        raise Invalid(_("Give tables of 2 to 9 entrants, and nobody twice."))
    free = mixers.free_entrants(board, mixers.tonights_matches(event.league))
    if away := [own for own in seated if own not in free]:
        name = board.entrants[away[0]].name
        raise Stale(_("%(name)s is at a table already, or has gone home.", name=name))
    byes = [
        own for own in free if own not in seated and (sitting_out is None or own in sitting_out)
    ]
    return (*(Meeting(tuple(table)) for table in chosen), *(Meeting((own,)) for own in byes))
