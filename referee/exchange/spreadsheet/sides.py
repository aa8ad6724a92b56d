"""The names and totals in one row, in each of the three shapes."""

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import Any

from referee.exchange.spreadsheet.cells import (
    is_blank,
    only_one_total,
    read_number,
    read_pair,
    several_games,
    text_of,
    without_apostrophe,
)
from referee.exchange.spreadsheet.roles.columns import letter
from referee.exchange.spreadsheet.roles.layouts import Layout
from referee.exchange.spreadsheet.roles.samples import kind_of
from referee.league.club.names import clean_name, printable
from referee.league.club.sides import split_side
from referee.text.languages import _
from referee.text.refusals import Invalid

Scored = tuple[list[tuple[str, ...]], list[int]]

_ERROR_CELL = re.compile(r"#[\w/]+[!?]|#N/A|#Н/Д")


class SideReader:
    """`known` holds the name keys of the league's players."""

    def __init__(self, from_text: bool, known: Container[str]) -> None:
        self._from_text, self._known = from_text, known
        # The same sides come again and again.
        self._names_in = cache(self._split_names)
        self._header_name = cache(lambda label: clean_name(_undamaged(self.text(label))))

    def text(self, cell: object) -> str:
        return without_apostrophe(text_of(cell)) if self._from_text else text_of(cell)

    def read(self, layout: Layout, cells: Sequence[Any], row: dict[str, Any], ours: bool) -> Scored:
        """Return a row's sides and their totals. `ours` says that it is from our own export."""
        if "player" in layout.places:
            if is_blank(row.get("player")) or not (
                names := self._names_in(self.text(row["player"]), ours)
            ):
                raise Invalid(_("The player's name is missing."))
            return [names], [read_number(row.get("score"))]
        if "players" in layout.places:
            sides, totals = self._columns_of_players(layout, cells)
        else:
            sides, totals = self._sides(layout, row, ours)
        if len(sides) < 2:
            raise Invalid(_("A match needs at least two sides."))
        if layout.winner is not None and totals[layout.winner] > totals[1 - layout.winner]:
            if len(layout.places.get("score", ())) == 0:
                cause = _("The winners have more penalties than the losers. Whose score is which?")
                raise Invalid(cause, "columns")
            totals.reverse()
        return sides, totals

    def _columns_of_players(self, layout: Layout, cells: Sequence[Any]) -> Scored:
        sides: list[tuple[str, ...]] = []
        totals = []
        for place in layout.places["players"]:
            if place < len(cells) and not is_blank(cells[place]):
                if not layout.label(place):
                    cause = _("Column %(letter)s has no player's name.", letter=letter(place))
                    raise Invalid(cause, "columns")
                sides.append((self._header_name(layout.label(place)),))
                totals.append(read_number(cells[place]))
        return sides, totals

    def _sides(self, layout: Layout, row: dict[str, Any], ours: bool) -> Scored:
        sides, totals = [], []
        _check_one_game(
            [row.get(f"score{side}") for side in layout.side_numbers], "score" in layout.places
        )
        pair = read_pair(row["score"]) if "score" in row else ()
        for side in layout.side_numbers:
            text = self.text(row.get(f"side{side}"))
            score = pair[side - 1] if side <= len(pair) else row.get(f"score{side}")
            # A formula filled down leaves 0 for a side that did not play.
            unscored = is_blank(score) or (side > 2 and not text and text_of(score) == "0")
            if unscored and is_blank(text):
                continue
            sides.append(self._names_in(text, ours))
            totals.append(read_number(score))
            if not sides[-1]:
                raise Invalid(_("Side %(number)s has a score but no names.", number=side))
        if len(set(map(len, sides))) > 1:
            texts = (self.text(row.get(f"side{side}")) for side in layout.side_numbers)
            _explain_commas(
                [
                    text
                    for text in texts
                    if "," in text and len(self._names_in(text, ours)) > min(map(len, sides))
                ]
            )
        return sides, totals

    def _split_names(self, text: str, ours: bool) -> tuple[str, ...]:
        # In our own exports, a name with a joining sign is always in quotes.
        if ours:
            return tuple(map(clean_name, split_side(text[:1000])))
        return tuple(map(clean_name, split_side(_undamaged(text[:1000]), self._known)))


def _check_one_game(scores: Sequence[object], in_one_cell: bool) -> None:
    """Refuse a row whose sides' scores are each a whole game's, or all missing but one."""
    given = [score for score in scores if not is_blank(score)]
    if len(given) == 1 and not in_one_cell and kind_of(given[0]) == "number":
        raise Invalid(only_one_total())
    if len(given) > 1 and all(kind_of(score) == "pair" for score in given):
        raise Invalid(several_games())


def _explain_commas(larger_sides: Sequence[str]) -> None:
    if larger_sides:
        message = _(
            "The teams are not the same size, because the comma in “%(text)s” separates players. "
            "If it is part of a name, take it out.",
            text=printable(larger_sides[0]),
        )
        raise Invalid(message)


def _undamaged(text: str) -> str:
    if _ERROR_CELL.search(text):
        raise Invalid(_("“%(text)s” is a spreadsheet's error, not a name.", text=printable(text)))
    if "\ufffd" in text or "??" in text:
        raise Invalid(
            _("The names lost their letters when the file was saved. Save it as CSV UTF-8.")
        )
    return text
