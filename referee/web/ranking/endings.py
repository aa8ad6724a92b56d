"""The words for a match's result and sheet. templates/ranking/ending.html sets them out."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.league.ranking.results import worst_moment
from referee.rules import Concession, Deal, End, Fine, Sheet, Substitute, count
from referee.rules.match import Line, MatchState
from referee.rules.pack import PACK_POINTS
from referee.rules.scoring import free_sides
from referee.store.models import Match
from referee.text.languages import _

_COMEBACK = 6
# So many letters fit across the heads of the columns on the narrowest phone.
_HEAD_LETTERS = 26


class Ending(NamedTuple):
    """`heads` go by side, and `remarks` by line id."""

    goats: list[str]
    winners: list[str]
    deals: int
    news: str
    heads: Sequence[str]
    remarks: dict[str, str]


def ending_of(match: Match, state: MatchState) -> Ending:
    names, outcome = [seat.player.name for seat in match.seats], state.sheet.outcome
    sides = [[names[at] for at in state.table.seats_of(own)] for own in range(state.table.sides)]
    lines = [*zip(state.lines, state.sheet.lines, strict=True)]
    return Ending(
        goats=[name for side in outcome.goats for name in sides[side]],
        winners=[name for side in outcome.winners for name in sides[side]],
        deals=sum(bool(line.dealt) and scored.counted for line, scored in lines),
        news=_news(state.sheet),
        heads=_heads(sides),
        remarks={line.id: _remark(state, names, line, scored.counted) for line, scored in lines},
    )


def _news(sheet: Sheet) -> str:
    outcome = sheet.outcome
    if any(not outcome.totals[side] for side in outcome.winners):
        return _("A shut-out!")
    moments = (worst_moment(sheet, side) for side in outcome.winners)
    behind, totals = max(moments, key=lambda moment: moment[0], default=(0, []))
    if behind < _COMEBACK:
        return ""
    return _("A comeback from %(totals)s!", totals="\u00a0:\u00a0".join(map(str, totals)))


def _heads(sides: Sequence[Sequence[str]]) -> Sequence[str]:
    """The names if they fit, or else first names, or initials. Numbers if those would be alike."""
    words = [[name.split() for name in side] for side in sides]
    letters = _HEAD_LETTERS // len(sides)
    for shorten in (
        " ".join,
        lambda name: name[0],
        lambda name: "".join(word[0] for word in name) if name[1:] else name[0][:2],
    ):
        heads = [" + ".join(map(shorten, side)) for side in words]
        if len(set(heads)) == len(heads) and max(map(len, heads)) <= letters:
            return heads
    return [str(number) for number in range(1, len(sides) + 1)]


def _remark(state: MatchState, names: Sequence[str], line: Line, counted: bool) -> str:
    match line.entry:
        case Substitute(seat=seat, name=name):
            return f"{state.playing(names, line.id)[seat]} → {name}"
        case End():
            return _("Ended as it stood")
        case Fine(note=note):
            return note or _("Foul")
        case Concession(note=note):
            return note or _("Conceded")
        case Deal() as deal if counted:
            taken = count(deal, state.table)
            if len(free_sides(taken, state.rules)) > 1:
                return _("Eggs!")
            return _("All 120!") if PACK_POINTS in taken.points else ""
    return ""
