"""Reading a sheet row by row: a result, a new header, or something to skip and report."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from referee.exchange.spreadsheet import dates
from referee.exchange.spreadsheet.cells import TOTALS, is_blank, read_number, text_of
from referee.exchange.spreadsheet.dates import WrittenDate
from referee.exchange.spreadsheet.joining import WrittenResult
from referee.exchange.spreadsheet.omissions import Omissions
from referee.exchange.spreadsheet.roles.columns import SIDES, check_roles
from referee.exchange.spreadsheet.roles.headers import labels_of, named_roles, repeated_label
from referee.exchange.spreadsheet.roles.layouts import Layout
from referee.exchange.spreadsheet.roles.samples import named_labels
from referee.exchange.spreadsheet.sides import SideReader
from referee.league.club.names import clean_note, name_key, printable
from referee.store.columns import is_our_id
from referee.text.languages import _
from referee.text.refusals import Invalid

# The end of a result, "…;6;12", in text that should have been several cells.
_SQUASHED_ROW = re.compile(r"\d.*[;,\t ]\d+[;,\t :-]+\d{1,2}\s*(?:[;,]|$)")
_DATE_LIKE = re.compile(r"\d[-./]\d|\d\s+[^\W\d]{3}|[^\W\d]{3}\.? \d|^\d{8}$")
_FIGURES = re.compile("[0-9]{1,9}")
# Where the sums of the columns keep the count of their rows.
_ROWS = -1


class RowReader:
    """Reads the rows below a header in order, and collects the results and the skipped rows.

    `known` holds the name keys of the league's players. A workbook has no `delimiter`.
    """

    def __init__(self, layout: Layout, delimiter: str | None, known: Container[str]) -> None:
        self.results: list[WrittenResult] = []
        self.skipped: list[tuple[int, str]] = []
        self.unknown_columns: dict[str, None] = {}
        self.omissions = Omissions(known)
        self.undated = 0
        self._first = layout
        self._use(layout)
        self._delimiter, self._known = delimiter, known
        self._sides = SideReader(delimiter is not None, known)
        self._above: Sequence[Any] = ()
        self._date_above: WrittenDate | None = None
        # The sums of each column of scores: of all results, and of those since the last skip.
        self._sums: tuple[Counter[int], Counter[int]] = Counter(), Counter()
        # The same dates and times come again and again.
        self._read_date = cache(dates.read_date)
        self._read_time = cache(dates.read_time)

    def read(self, number: int, cells: Sequence[Any]) -> None:
        if reason := self._read_or_skip(number, cells):
            self.skipped.append((number, reason))
            self._sums[1].clear()
        self._above = cells

    def read_title(self, number: int, cells: Sequence[Any]) -> None:
        """Skip a row above the results. With no header between, its date may be theirs."""
        if self.layout.labels:
            self.skipped.append((number, _("above the header")))
        else:
            self.skipped.append((number, _("no result in it")))
            self._date_above = self._date_in([cell for cell in cells if text_of(cell)])

    def _use(self, layout: Layout) -> None:
        self.layout = layout
        self.unknown_columns |= dict.fromkeys(filter(None, map(layout.label, layout.unused)))

    def _read_or_skip(self, number: int, cells: Sequence[Any]) -> str | None:
        """Read a row as a result. Return the reason if it is skipped instead."""
        row = self.layout.cells_by_role(cells)
        if self._is_totals(cells, row):
            return _("totals")
        try:
            self._check_alignment(cells, row)
            result = self._result(number, cells, row)
        except Invalid:
            # Only a row that is no result is asked what else it might be.
            if reason := self._reason_to_skip(cells, row):
                return reason
            raise
        self.results.append(result)
        self.omissions.note(self.layout, cells, result)
        self._add_to_sums(cells, result)
        for place in self.layout.unused:
            if place < len(cells) and not self.layout.label(place) and text_of(cells[place]):
                self.unknown_columns[_("no. %(number)s, unnamed", number=place + 1)] = None
        return None

    def _use_as_header(self, cells: Sequence[Any]) -> bool:
        """Use the row as the header if it is one, and return whether it is."""
        labels = named_labels(cells, self._above) or labels_of(cells)
        if _keys(labels) == _keys(self._first.labels):
            self._use(self._first)
            return True
        if "players" in self._first.places and self._names_other_players(labels):
            kept = {place: role for place, role in self._first.roles.items() if role != "players"}
            first = self._first.places["players"][0]
            aside = {name_key(self._first.label(place)) for place in self._first.unused}
            named = [at for at, key in _keys(labels) if at >= first and key not in aside]
            self._use(Layout(labels, dict.fromkeys(named, "players") | kept, len(labels)))
            return True
        if not (roles := named_roles(labels)):
            return False
        if label := repeated_label(labels, roles):
            raise Invalid(_("Two columns mean “%(name)s”. Leave one out.", name=label))
        check_roles(roles)
        self._use(Layout(labels, roles, len(labels)))
        return True

    def _names_other_players(self, labels: Sequence[str]) -> bool:
        """Return whether the labels are the first header's, but for the names of the players."""
        others = {at for at, role in self._first.roles.items() if role != "players"}
        before, now = dict(_keys(self._first.labels)), dict(_keys(labels))
        names = [key for at, key in now.items() if at not in others]
        return (
            all(now.get(at) == before.get(at) for at in others)
            and len(names) > 1
            and all(any(map(str.isalpha, key)) for key in names)
        )

    def _check_alignment(self, cells: Sequence[Any], row: dict[str, Any]) -> None:
        sign, width = self._delimiter, self.layout.width
        if not sign or is_our_id(text_of(row.get("id"))):
            return
        if any(cell.strip() for cell in cells[width:]):
            # A note may run on, unless it begins as the tail of a score such as 12,0 would.
            if self.layout.roles.get(width - 1) != "note" or row["note"].strip().isdigit():
                message = _(
                    "It has more cells than the header. Is there a stray “%(sign)s”?", sign=sign
                )
                raise Invalid(message)
            row["note"] = f"{sign} ".join(filter(None, cells[width - 1 :]))
        # Two stray quotes would fold whole rows into one cell.
        folded = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
        if any(
            line.count(sign) >= 3 and re.search(rf"{re.escape(sign)} ?\d", line) for line in folded
        ):
            raise Invalid(_("A quotation mark in this file is never closed."))

    def _result(self, number: int, cells: Sequence[Any], row: dict[str, Any]) -> WrittenResult:
        source_id = printable(text_of(row.get("id")), 64) or None
        match, team = self._match_and_team(row) if "player" in self.layout.places else ("", "")
        sides, totals = self._sides.read(self.layout, cells, row, is_our_id(source_id))
        target = read_number(row["target"]) if text_of(row.get("target")) else None
        if target is not None and not 2 <= target <= 60:
            raise Invalid(_("The target must be from 2 to 60."))
        if text_of(row.get("date")):
            self._date_above = self._read_date(row["date"])
        if self._date_above is None:
            raise Invalid(_("The date is missing."))
        at = self._read_time(row["time"]) if text_of(row.get("time")) else None
        note = clean_note(self._sides.text(row.get("note")))
        early = name_key(text_of(row.get("ended"))) == "early"
        self.undated += not text_of(row.get("date"))
        return WrittenResult(
            number, self._date_above, at, sides, totals, target, note, source_id, early, match, team
        )

    def _match_and_team(self, row: dict[str, Any]) -> tuple[str, str]:
        """Return a player's match and team. Cells merged downwards are empty but for the first."""
        match, team = (name_key(text_of(row.get(role))) for role in ("match", "team"))
        team = "" if is_blank(team) else team
        if self.results and match in ("", self.results[-1].match):
            above = self.results[-1]
            match = above.match
            if above.team and team in ("", above.team) and not is_blank(row.get("player")):
                team = above.team
                if not text_of(row.get("score")):
                    row["score"] = above.totals[0]
        return match, team

    def _is_totals(self, cells: Sequence[Any], row: dict[str, Any]) -> bool:
        if label := text_of(row.get("date")):
            return not label[0].isdigit() and bool(TOTALS.match(name_key(label)))
        labels = [row.get(role) for role in ("side1", "side2", "player", "match")]
        if "players" in self.layout.places:
            # With no names in its rows, totals would pass for a match on the date above.
            if self._are_sums(self._penalties(cells)):
                return True
            labels = list(cells[: self.layout.width])
        keys = (name_key(text_of(label)) for label in labels)
        return any(TOTALS.fullmatch(key) and key not in self._known for key in keys)

    def _reason_to_skip(self, cells: Sequence[Any], row: dict[str, Any]) -> str | None:
        """Return why a row that is no result may be skipped, or None if it must be refused.

        A repeated header, or a heading with a date, takes effect for the rows below it.
        """
        if self._use_as_header(cells):
            return _("a repeated header")
        filled = [cell for cell in cells if text_of(cell)]
        first = text_of(filled[0])
        named = sum(bool(text_of(row.get(role))) for role in SIDES)
        named += 2 * bool(text_of(row.get("player")))
        scored = [row[role] for role in sorted(row) if "score" in role]
        scored += [cells[at] for at in self.layout.places.get("players", ()) if at < len(cells)]
        scores = re.findall(r"\w+", " ".join(map(text_of, scored)))
        # Where rows hold no names, words in place of a date do not show that a row is no result.
        labelled = (
            "players" not in row
            and not re.search(r"\d", first)
            and first == text_of(row.get("date"))
        )
        if _SQUASHED_ROW.search(first[:300]) and not self._date_in(filled[:1]):
            return None
        if named < 2 and (TOTALS.match(name_key(first)) or (labelled and len(filled) > 1)):
            return _("totals")
        lone_words = len(filled) == 1 and "players" in row and not first.isdigit()
        if lone_words or (set(scores) <= {"0"} and (not named or len(filled) == 1)):
            # A heading may date the rows below it. One that we cannot read must not leave them
            # with the date from above it.
            if (heading := self._date_in(filled)) or _DATE_LIKE.search(first):
                self._date_above = heading
            return _("no result in it")
        sums = {at: int(score) for at, score in enumerate(scores[:2]) if _FIGURES.fullmatch(score)}
        return _("totals") if not named and self._are_sums(sums) else None

    def _date_in(self, cells: Sequence[Any]) -> WrittenDate | None:
        """Return the date in a row's first cells, even after words: "Evening of 14.03.2026"."""
        for cell in cells[:3]:
            words = text_of(cell).split()
            for candidate in (cell, *(" ".join(words[skip:]) for skip in range(1, 4))):
                with suppress(Invalid):
                    return self._read_date(candidate)
        return None

    def _penalties(self, cells: Sequence[Any]) -> dict[int, int]:
        """Return the numbers in the players' columns, by their places."""
        found = {}
        for place in self.layout.places["players"]:
            if place < len(cells) and not is_blank(cells[place]):
                with suppress(Invalid):
                    found[place] = read_number(cells[place])
        return found

    def _add_to_sums(self, cells: Sequence[Any], result: WrittenResult) -> None:
        by_player = "players" in self.layout.places
        scores = self._penalties(cells) if by_player else dict(enumerate(result.totals[:2]))
        for sums in self._sums:
            sums[_ROWS] += 1
            for column, score in scores.items():
                sums[column] += score

    def _are_sums(self, scores: dict[int, int]) -> bool:
        """Return whether the scores total all results so far, or those since the last skip."""
        return any(
            sums[_ROWS] > 1 and Counter(scores | {_ROWS: sums[_ROWS]}) == sums
            for sums in self._sums
        )


def _keys(labels: Sequence[str]) -> list[tuple[int, str]]:
    return [(place, name_key(label)) for place, label in enumerate(labels) if label]
