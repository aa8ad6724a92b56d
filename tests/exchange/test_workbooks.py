"""Reading xlsx, xls and ods. The files are made by workbooks/make.py."""

import io
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from referee.exchange.spreadsheet.workbooks import opening
from referee.exchange.spreadsheet.workbooks.opening import read_tops, read_worksheet
from referee.league.club import limits
from referee.text import languages
from referee.text.refusals import Invalid, TooLarge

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


@pytest.fixture
def children(monkeypatch):
    """A list that gains an item for each child that reads."""
    started, run = [], opening.yielded_in_child
    monkeypatch.setattr(opening, "yielded_in_child", lambda *job: started.append(job) or run(*job))
    return started


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_the_same_cells_in_their_own_places(kind):
    data = file(f"results.{kind}")
    assert opening.is_workbook(data)
    empty, top = read_tops(data)
    assert (empty.title, empty.rows) == ("Empty", [])
    assert top == read_worksheet(data, "Игры")
    long = timedelta(hours=24, minutes=2)
    assert top.rows == [
        (3, (None, "Date", "Side 1", "Side 2", "Score", "Note", *SPARE)),
        (4, (None, datetime(2026, 3, 7), "Аня", "Boris", time(6, 12), 7.5, *SPARE)),
        (5, (None, datetime(2026, 3, 14, 21, 30), "Аня", 7, long, *SPARE)),
    ]
    assert type(top.rows[2][1][3]) is int


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_xls_and_ods_are_imported(club, bring_in, kind):
    assert bring_in(file(f"results.{kind}")).out.startswith("2 new matches")
    assert {row["player"]: row["wins"] for row in club.standings()} == {
        "Аня": 1,
        "7": 1,
        "Boris": 0,
    }


def test_choosing_a_sheet_by_its_top_parses_the_workbook_once(children):
    data = workbook(One=column(300), Two=column(400))
    assert [len(top.rows) for top in read_tops(data)] == [200, 200]
    assert len(read_worksheet(data, "Two").rows) == 400
    assert len(children) == 1


def test_a_sheet_that_there_was_no_room_to_keep_is_parsed_again(children, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CELLS", 5000)
    data = workbook(One=column(4000), Two=column(1200))
    read_tops(data)
    assert len(read_worksheet(data, "Two").rows) == 1200
    assert len(children) == 2


def test_a_sheet_that_is_not_there_is_refused():
    with pytest.raises(Invalid, match="no such sheet"):
        read_worksheet(file("results.xlsx"), "Other")


def test_a_sheet_past_the_limits_is_refused_only_if_it_is_chosen(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_ROWS", 10)
    data = workbook(Long=column(211), Padded={"A1": 1, "IV20000": " "}, Results=column(210))
    assert [top.rows[0][0] for top in read_tops(data)] == [1, 1, 1]
    assert len(read_worksheet(data, "Results").rows) == 210
    with pytest.raises(TooLarge, match="10 rows"):
        read_worksheet(data, "Long")
    with pytest.raises(TooLarge, match="far apart"):
        read_worksheet(data, "Padded")


def test_the_tops_of_many_sheets_are_bounded_together(monkeypatch):
    monkeypatch.setattr(opening, "_TOP_CELLS", 1000)
    with pytest.raises(TooLarge, match="too large"):
        read_tops(workbook(One=column(200), Two=column(200)))


def test_cells_that_hold_only_a_format_count_for_nothing():
    data = workbook(Results={"A1": 1, "XFD1048576": None})
    assert read_worksheet(data, "Results").rows == [(1, (1, *SPARE))]


def bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        package.open("xl/worksheets/sheet1.xml", "w") as part,
    ):
        for _megabyte in range(201):
            part.write(bytes(2**20))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: workbook(Far={"A1": 1, "XFD1048576": 2}), "far apart. Copy just the results"),
        # Few enough cells for calamine to try, so that it aborts.
        (lambda: workbook(Far={"A1": 1, "CA1048576": 2}), "too large to read.*Copy just"),
        (lambda: file("repeated.ods"), "far apart. Copy just the results"),
        (bomb, "200 MB. Copy just the results"),
        (lambda: file("password.xlsx"), "has a password.*without a password"),
        *(
            (lambda kind=kind: file(f"results.{kind}")[:1500], "damaged.*Copy just")
            for kind in KINDS
        ),
    ],
    ids=[
        "corners",
        "far apart",
        "repeated",
        "bomb",
        "password",
        *(f"half an {kind}" for kind in KINDS),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_what_to_do(make, advice):
    with pytest.raises((Invalid, TooLarge), match=advice):
        read_tops(make())


def test_the_refusal_is_in_the_users_language():
    before = languages.current.set("ru")
    try:
        with pytest.raises(Invalid, match="пароля"):
            read_tops(file("password.xlsx"))
    finally:
        languages.current.reset(before)
