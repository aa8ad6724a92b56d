"""Reading xlsx, xls and ods. The files are made by workbooks/make.py."""

import io
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from referee.exchange.spreadsheet.grids import read_grid
from referee.exchange.spreadsheet.workbooks import reader
from referee.league.club import limits
from referee.text.refusals import TooLarge

FILES = Path(__file__).parent / "workbooks"
KINDS = ["xlsx", "xls", "ods"]
SPARE = (None,) * 3


def file(name):
    return (FILES / name).read_bytes()


def workbook(**sheets):
    """Each sheet is a dict from a cell's address to its value."""
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for title, cells in sheets.items():
            sheet = book.add_worksheet(title)
            for address, value in cells.items():
                sheet.write(address, value, bold)
    return out.getvalue()


def column(length):
    return {f"A{number}": number for number in range(1, length + 1)}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_the_same_cells_in_their_own_places(kind):
    book = reader.Workbook(file(f"results.{kind}"))
    rows = book.rows("Игры")
    assert list(book.tops()) == [("Empty", []), ("Игры", rows)]
    long = timedelta(hours=24, minutes=2)
    assert rows == [
        (3, (None, "Date", "Side 1", "Side 2", "Score", "Note", *SPARE)),
        (4, (None, datetime(2026, 3, 7), "Аня", "Boris", time(6, 12), 7.5, *SPARE)),
        (5, (None, datetime(2026, 3, 14, 21, 30), "Аня", 7, long, *SPARE)),
    ]
    assert type(rows[2][1][3]) is int


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_xls_and_ods_are_imported(club, bring_in, kind):
    assert bring_in(file(f"results.{kind}")).out.startswith("2 new matches")
    assert {row["player"]: row["wins"] for row in club.standings()} == {
        "Аня": 1,
        "7": 1,
        "Boris": 0,
    }


def test_a_sheet_past_the_limits_is_refused_only_if_it_is_chosen(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 10)
    monkeypatch.setattr(limits, "SHEET_CELLS", 5000)
    data = workbook(Long=column(211), Padded={"A1": 1, "IV200": " "}, Results=column(210))
    book = reader.Workbook(data)
    assert [len(top) for _title, top in book.tops()] == [200, 1, 200]
    assert len(book.rows("Results")) == 210
    with pytest.raises(TooLarge, match="10 rows"):
        book.rows("Long")
    with pytest.raises(TooLarge, match="far apart"):
        book.rows("Padded")


def test_headers_that_need_no_guess_choose_the_sheet_and_the_others_are_named():
    dated = {"A2": "2026-03-07", "B2": "Anna", "C2": "Boris", "D2": 6, "E2": 12}
    named = dated | {"A1": "Date", "B1": "Side 1", "C1": "Side 2", "D1": "Score 1", "E1": "Score 2"}
    grid = read_grid(workbook(Before=dated, Results=named, Notes={"A1": "Hello"}, After=named))
    assert (len(grid.rows), list(grid.other_sheets)) == (2, ["Before", "After"])


def test_cells_that_hold_only_a_format_count_for_nothing():
    data = workbook(Results={"A1": 1, "XFD9999": None})
    assert reader.Workbook(data).rows("Results") == [(1, (1, *SPARE))]


def bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        package.open("xl/worksheets/sheet1.xml", "w") as part,
    ):
        for _megabyte in range(201):
            part.write(bytes(2**20))
    return out.getvalue()


def hostile(make, advice, name):
    """A workbook that could abort the process that reads it, or is slow to make."""
    return pytest.param(make, advice, id=name, marks=[pytest.mark.children, pytest.mark.long])


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        hostile(
            lambda: workbook(Far={"A1": 1, "XFD1048576": 2}), "far apart. Copy just", "corners"
        ),
        hostile(lambda: file("repeated.ods"), "far apart. Copy just the results", "repeated"),
        hostile(bomb, "200 MB. Copy just the results", "bomb"),
        pytest.param(lambda: file("password.xlsx"), "without a password", id="password"),
        *(
            pytest.param(lambda kind=kind: file(f"results.{kind}")[:1500], "damaged", id=kind)
            for kind in KINDS
        ),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_what_to_do(bring_in, make, advice):
    assert advice in bring_in(make()).refusal
