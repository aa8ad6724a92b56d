"""The actions that turn the server's sheet into the merged one."""

from collections.abc import Iterator

from referee.league.play.handover.sent import SheetLine
from referee.rules.actions import (
    Action,
    ChangeSetup,
    CorrectLine,
    InsertLine,
    NoteSeating,
    PutBack,
    RemoveLine,
)
from referee.rules.match import Line, MatchState
from referee.rules.sheet import fits


def line_actions(
    state: MatchState, sheet: list[SheetLine], setup: ChangeSetup, removed_from_middle: set[str]
) -> Iterator[Action]:
    """Yields them in an order in which each line fits the table at the moment it is written."""
    stored, wanted = _in_place(state, sheet), {line.id for line in sheet}
    gone = [line for line in reversed(state.lines) if line.id not in stored]
    # A deal from the middle is removed after the new deals are in. Removed earlier, it would be
    # the last deal, and the match would go back to its dealer and trump.
    from_middle = removed_from_middle - wanted
    removed_last = [own for own in gone if own.id in from_middle and fits(own.entry, setup.table)]
    for line in gone:
        if line not in removed_last:
            yield RemoveLine(line.id, undo=line.id not in removed_from_middle)

    corrections = [
        CorrectLine(line.id, line.entry, line.trump, line.dealer)
        for line in sheet
        if (old := stored.get(line.id))
        and (
            (line.entry, line.trump) != (old.entry, old.dealt and old.dealt.trump)
            or (old.dealt and line.dealer not in (None, old.dealt.dealer))
        )
    ]
    fit_old_table = [
        each
        for each in corrections
        if not stored[each.id].removed and fits(each.entry, state.table)
    ]
    yield from fit_old_table
    if (setup.table, setup.rules) != (state.table, state.rules):
        yield setup
    yield from (PutBack(line.id) for line in sheet if line.id in stored and stored[line.id].removed)
    yield from (each for each in corrections if each not in fit_old_table)

    # Rule 8. A correction has ended the match at deal a, and the phone brings deal b.
    # `InsertLine` writes b all the same, and the sheet shows it as not counted.
    for at, new in enumerate(sheet):
        if new.id not in stored:
            before = next((other.id for other in sheet[at:] if other.id in stored), None)
            yield InsertLine(new.id, new.entry, new.trump, new.dealer, before)
    yield from (RemoveLine(line.id) for line in removed_last)
    yield from (NoteSeating(line.id, line.seating) for line in sheet if line.seating)


def _in_place(state: MatchState, sheet: list[SheetLine]) -> dict[str, Line]:
    """Returns the sheet's stored lines, by their ids, for as long as they are in the stored order.

    The server has [b, c] with b removed, and the sheet is [c, b].
    Put back, b would stand above c. So it is left out here, and is written again below c.
    """
    places = {line.id: at for at, line in enumerate(state.all_lines)}
    kept, last = {}, -1
    for line in (own for own in sheet if own.id in places):
        if places[line.id] < last:
            break
        last = places[line.id]
        kept[line.id] = state.all_lines[last]
    return kept
