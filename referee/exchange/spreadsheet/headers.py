"""Recognising the row that names a sheet's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from referee.exchange.spreadsheet.cells import text_of
from referee.league.club.names import name_key, printable
from referee.text.languages import _
from referee.text.refusals import Invalid

_SIDE = "side|team|player|players|pair|сторона|команда|пара|игрок|игроки"
_SCORE = "score|penalty|penalties|счет|штраф|штрафы|штрафные"
_OF_SIDE = f"{_SIDE}|стороны|команды|пары|игрока"
_NUMBERED = (
    ("side", re.compile(f"(?:{_SIDE})([1-9])")),
    ("score", re.compile(f"(?:{_SCORE})(?:{_OF_SIDE})?([1-9])")),
    ("score", re.compile(f"(?:{_SIDE})([1-9])(?:{_SCORE})")),
)
_PLAIN = {
    "date": re.compile("date|datetime|дата|датаивремя|датаигры|датапартии"),
    "time": re.compile("time|время"),
    "both_scores": re.compile(_SCORE),
    "note": re.compile("notes?|comments?|заметк[аи]|комментари[йи]|примечани[ея]"),
    "target": re.compile("target|playedto|цель|иградо"),
    "id": re.compile("id"),
    "ended": re.compile("ended"),
}


@dataclass
class Header:
    """The layout of a sheet. `columns` gives the place of "date", "side1", "score1" and so on."""

    width: int
    columns: dict[str, int] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    repeated: str | None = None
    # Columns with no name: those that carry on the one before them, and the others.
    spans: dict[str, range] = field(default_factory=dict)
    unnamed: list[int] = field(default_factory=list)

    def cells_by_name(self, cells: Sequence[Any]) -> dict[str, Any]:
        row = {name: cells[at] for name, at in self.columns.items() if at < len(cells)}
        for name, span in self.spans.items():
            texts = list(filter(None, map(text_of, cells[span.start : span.stop])))
            if name.startswith("side") and texts:
                row[name] = " + ".join(texts)
            elif len(texts) == 2 and all(map(str.isdigit, texts)):
                row[name] = ":".join(texts)
        return row

    @property
    def side_numbers(self) -> list[int]:
        return [n for n in range(1, 10) if {f"side{n}", f"score{n}"} & self.columns.keys()]

    def check(self) -> None:
        if self.repeated:
            raise Invalid(
                _("Two columns mean “%(name)s”. Rename or remove one.", name=self.repeated)
            )
        needed = {"date": _("Date"), "side2": _("Side %(number)s", number=2)}
        if "both_scores" not in self.columns:
            needed |= {f"score{n}": _("Score %(number)s", number=n) for n in (1, 2)}
        for column, name in needed.items():
            if column not in self.columns:
                raise Invalid(_("The header has no column “%(name)s”.", name=name))


def read_header(cells: Sequence[object]) -> Header | None:
    """Return the header in a row, or None unless it names a first side and two more columns."""
    header = Header(len(cells))
    texts = [printable(text_of(cell)) for cell in cells]
    named = [_column_called(text) if text else None for text in texts]
    if "side1" not in named:
        return None
    # "Team 1, Score, Team 2, Score".
    if named.count("both_scores") > 1 and "score1" not in named:
        numbers = count(1)
        named = [f"score{next(numbers)}" if name == "both_scores" else name for name in named]
    for place, (text, name) in enumerate(zip(texts, named, strict=True)):
        spare = (name == "both_scores" and "score1" in named) or (
            name == "note" and name in header.columns
        )
        if name and not spare:
            if name in header.columns:
                header.repeated = text
            header.columns.setdefault(name, place)
        elif text:
            header.unknown.append(text)
        else:
            header.unnamed.append(place)
    _find_spans(header)
    return header if len(header.columns) >= 3 else None


def _find_spans(header: Header) -> None:
    """Record the headings merged over several cells: a partner in each, or half a score."""
    unnamed = set(header.unnamed)

    def blanks_after(name: str) -> int:
        return next(step for step in count() if header.columns[name] + step + 1 not in unnamed)

    sides = [name for name in header.columns if name.startswith("side")]
    if partners := min(3, *map(blanks_after, sides)):
        for name in sides:
            span = header.spans[name] = range(
                header.columns[name], header.columns[name] + partners + 1
            )
            unnamed -= set(span)
    if "both_scores" in header.columns and blanks_after("both_scores"):
        place = header.columns["both_scores"]
        header.spans["both_scores"] = range(place, place + 2)
    header.unnamed = sorted(unnamed)


def no_header() -> Invalid:
    return Invalid(
        _(
            "No header row was found. It should name the columns: "
            "Date, Side 1, Side 2, Score 1, Score 2."
        )
    )


def _column_called(text: str) -> str | None:
    # NFKC turns № into "No". A remark in brackets, such as "(dd.mm.yy)", is not part of the name.
    key = re.sub(r"\(\D*\)|[\W_]", "", name_key(text.replace("№", "")))
    for kind, pattern in _NUMBERED:
        if found := pattern.fullmatch(key):
            return kind + found[1]
    return next((kind for kind, pattern in _PLAIN.items() if pattern.fullmatch(key)), None)
