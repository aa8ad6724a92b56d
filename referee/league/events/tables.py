"""One table of a round: its match, a result that is typed in, a no-show, and playing again.

Only one match of a table counts, unless the organiser has said that the table played again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from more_itertools import divide, interleave
from sqlalchemy import select

from referee.league.club.history import record
from referee.league.events import mixers
from referee.league.events.boards import BoardTable, board_of
from referee.league.events.events import locked_event
from referee.league.play import matches, paper
from referee.league.play.changing import change_match
from referee.league.play.damage import check_match
from referee.league.play.matches import Setup, fingerprint, locked_match
from referee.league.play.paper import PaperResult
from referee.league.play.state import state_of
from referee.league.play.summaries import Summary, summaries_of
from referee.rules.actions import SetVoided
from referee.rules.sheet import outcome
from referee.store.database import db, written
from referee.store.models import Event, EventTable, Match, Round
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Stale


def setup_for(event: Event, entrants: Sequence[int]) -> Setup:
    """Seat the entrants, given side by side, with partners in every other seat."""
    sides = [[player.name for player in event.entrants[own].players] for own in entrants]
    if any(len(side) != event.size for side in sides):
        raise Conflict(_("An entrant at this table lacks a player. Name a substitute first."))
    if event.format == "mixer" and mixers.table_for(event, len(sides)).teams:
        sides = [[name for (name,) in half] for half in divide(2, sides)]
    return Setup(list(interleave(*sides)), len(sides[0]) > 1, event.rules)


def start_match(event: Event, table_id: str, setup: Setup, who: str) -> Match:
    match = matches.add_match(event.league, setup, who)
    match.table_id = table_id
    return match


def void(match: Match, who: str) -> None:
    change_match(match, [SetVoided(True)], who)


def stamp(table: BoardTable) -> str:
    """Return a text that changes with the table's match, its score or its sides."""
    match = table.match
    facts = match and (match.id, match.status, match.totals, match.seated)
    return fingerprint([facts, table.meeting.absent])


def may_be_typed(table: BoardTable) -> bool:
    """Return False for a result that was scored deal by deal, which is corrected on its sheet."""
    return table.meeting.played is None or bool(table.match and table.match.paper)


def give_result(
    event: Event, table_id: str, totals: Sequence[int], seen: str, who: str, replayed: bool = False
) -> None:
    """Type in a table's totals, by the sides of its match. A sheet that was begun is voided.

    A match that ended with no winner stays in the league only if it was `replayed`. The result
    belongs to the evening on which the table played, whenever it is typed.
    """
    with _locked_table(event, table_id) as (event, table, match):
        same = match.paper and match.status == "finished" and match.totals == list(totals)
        # A replay may end as level as the match before it.
        if same and not (replayed and seen == stamp(table)):
            return
        _check_seen(table, seen)
        if not may_be_typed(table):
            raise Conflict(_("This match was scored on a phone. Correct it on its sheet."))
        target = match.house_rules.target
        result = PaperResult(
            match.started_at, match.sides, totals, target, match.note, True, match.untimed
        )
        result.check()
        blank = match.status == "playing" and not (match.all_lines or match.tricks)
        stays = replayed and table.undecided
        if not blank and (stays or not (match.paper and match.status == "finished")):
            match = _follow(event, table_id, match, _again(match), stays, who)
            match.started_at, result = result.started_at, replace(result, note="")
        if match.paper:
            paper.rewrite_result(match, result, who)
        else:
            paper.make_paper(match, result, who)
        _set_absent(match, [])


def note_absent(
    event: Event, table_id: str, absent: Sequence[int], seen: str, who: str
) -> str | None:
    """Let those who did not come lose unplayed. Return the id of the match that this voids."""
    with _locked_table(event, table_id) as (event, table, match):
        if set(absent) == set(table.meeting.absent):
            return None
        _check_seen(table, seen)
        if event.format == "mixer" or not absent or not set(absent) <= set(table.meeting.entrants):
            raise Invalid(_("There is no such entrant."))
        if table.meeting.played:
            raise Conflict(_("This table has a result. Void its match first."))
        voided = None if match.voided else match.id
        if voided and (match.lines or match.paper):
            warning = _(
                "This table has played, and stands at %(score)s. "
                "That match will be voided, and the table counted as unplayed.",
                score=_score(match),
            )
            written().warnings.append(warning)
        void(match, who)
        _set_absent(match, sorted(set(absent)))
        names = [player.name for own in absent for player in event.entrants[own].players]
        facts = {"name": event.name, "round": table.round, "players": names}
        record(event.league, "no_show", who, after=facts)
        return voided


def play_again(event: Event, table_id: str, seen: str, who: str) -> str:
    """Start a new match at a table that has no result, unless one is in play. Return its id."""
    with _locked_table(event, table_id) as (event, table, match):
        if table.playing:
            return match.id
        _check_seen(table, seen)
        if table.meeting.played:
            raise Conflict(_("This table has a result. Void its match first."))
        _warn_of_reopening(event, table)
        _set_absent(match, [])
        mixer = event.format == "mixer"
        setup = _again(match) if mixer else setup_for(event, table.meeting.entrants)
        return _follow(event, table_id, match, setup, table.undecided, who).id


def voided_at(table: BoardTable) -> list[Summary]:
    """Return a table's void matches, the latest first, but for blank ones that were replaced."""
    shown = table.match and table.match.id
    worth_it = Match.paper | Match.all_lines.any() | (Match.id == shown)
    found = select(Match).where(Match.table_id == table.id, Match.voided, worth_it)
    return summaries_of(found.order_by(Match.number.desc()))


def bring_back(match: Match, who: str, seen: str | None = None) -> None:
    """Let a void match count again. At an event, it takes the place of what replaced it.

    `seen` is the stamp of its table, if the sender saw that.
    """
    with locked_match(match) as match:
        if match.voided and match.table_id:
            _clear_table_for(match, seen, who)
        change_match(match, [SetVoided(False)], who)


def _clear_table_for(match: Match, seen: str | None, who: str) -> None:
    its_event = select(Event).join(Round).join(EventTable).where(EventTable.id == match.table_id)
    event = db.session.scalars(its_event).one()
    table = board_of(event).find_table(match.table_id or "")
    if table is None:
        warning = _("Its round was taken back, so this match will count only in the league.")
        written().warnings.append(warning)
    elif seen is not None:
        _check_seen(table, seen)
    if table and replace(state_of(match), voided=False).status != "finished":
        _warn_of_reopening(event, table)
    for other in _replacing(match):
        if other.lines or other.paper:
            warning = _(
                "This table has another match, at %(score)s. A table has one result, "
                "so that match will be voided. You can bring it back.",
                score=_score(other),
            )
            written().warnings.append(warning)
        void(other, who)
    _set_absent(match, [])


def _warn_of_reopening(event: Event, table: BoardTable) -> None:
    """Ask before a table that a tournament has left behind is put back in play."""
    board = board_of(event)
    if event.format == "mixer" or event.removed_at or table.meeting.waiting:
        return
    if board.status == "finished":
        written().warnings.append(_("The event is over, and would wait for this table again."))
    elif table.round < len(board.rounds):
        warning = _("A later round has started, and the event would wait for this table again.")
        written().warnings.append(warning)


def _replacing(match: Match) -> list[Match]:
    """Return the matches that count in its place. One that was replayed has none.

    A match was replayed if it has a rematch, and has not been given a winner since.
    """
    at_table = db.session.scalars(select(Match).where(Match.table_id == match.table_id)).all()
    followed = {other.rematch_of for other in at_table}
    replayed = [
        other
        for other in at_table
        if other.id in followed
        and not outcome(other.totals, other.house_rules.target, "agreement").winners
    ]
    if match in replayed:
        return []
    return [other for other in at_table if not other.voided and other not in replayed]


def _follow(
    event: Event, table_id: str, match: Match, setup: Setup, replay: bool, who: str
) -> Match:
    """Start a table's next match. Unless it is a `replay`, the one before is voided."""
    if not replay:
        void(match, who)
    following = start_match(event, table_id, setup, who)
    if replay:
        matches.link_rematch(match, following, who)
    return following


def _set_absent(match: Match, absent: list[int]) -> None:
    table = db.session.get_one(EventTable, match.table_id)
    if table.absent != absent:
        table.absent = absent
        # What follows a write looks only at the tables whose matches have changed.
        written().matches.add(match)


def _score(match: Match) -> str:
    return ":".join(map(str, match.totals))


@contextmanager
def _locked_table(event: Event, table_id: str) -> Iterator[tuple[Event, BoardTable, Match]]:
    with locked_event(event) as event:
        table = board_of(event).find_table(table_id)
        if table is None or table.match is None:
            raise NotFound(_("There is no such table. Its round may have been taken back."))
        match = db.session.get_one(Match, table.match.id)
        check_match(match)
        yield event, table, match


def _check_seen(table: BoardTable, seen: str) -> None:
    if seen != stamp(table):
        raise Stale(_("This table's score has changed meanwhile. Check it, and save again."))


def _again(match: Match) -> Setup:
    return Setup(match.names, match.teams, match.rules)
