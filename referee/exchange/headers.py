"""Recognising the row that names a sheet's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.language import _
from referee.league.names import name_key, printable
from referee.refusals import Invalid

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
}


@dataclass
class Header:
    """`columns` gives the place of each known column: "date", "side1", "score1" and so on."""

    width: int
    columns: dict[str, int] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    repeated: str | None = None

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
    """None unless the row names a first side, and two more of the columns that we know."""
    header = Header(len(cells))
    for place, cell in enumerate(cells):
        text = "" if cell is None else printable(str(cell))
        if column := _column_called(text):
            if column in header.columns:
                header.repeated = text
            header.columns.setdefault(column, place)
        elif text:
            header.unknown.append(text)
    if "score1" in header.columns and "both_scores" in header.columns:
        header.unknown.append(printable(str(cells[header.columns.pop("both_scores")])))
    return header if "side1" in header.columns and len(header.columns) >= 3 else None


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
