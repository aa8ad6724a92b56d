import csv
import io
import zipfile
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from referee.exchange.parsing.decoding import guess_encoding, open_text
from referee.exchange.spreadsheet.dates import read_date
from referee.league.club import limits
from tests.cast import CASES, cases

SHEETS = CASES / "sheets"
CLEAN = (SHEETS / "clean.csv").read_text(encoding="utf-8")
HEADER = "Date,Side 1,Side 2,Score 1,Score 2\n"
ROW = "2026-03-07,Anna,Boris,6,12\n"
GOOD = [
    path for path in sorted(SHEETS.iterdir()) if not path.name.startswith(("refuse", "standings"))
]


def table(club):
    return [
        {name: row[name] for name in row if name not in ("player_id", "rating")}
        for row in club.standings()
    ]


def workbook(*sheets):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Our club"])
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_every_sample_gives_the_same_standings_and_adds_nothing_twice(club, bring_in, path):
    assert bring_in(path.read_bytes()).out.startswith("5 new matches (2026-03-07 – 2026-04-04)")
    assert bring_in(CLEAN).out.startswith("0 new matches")
    assert table(club) == cases("sheets/standings.json")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refuse-day-or-month-first.csv", "--day-first"),
        ("refuse-row-4-nobody-reached-12.csv", "Row 4: Nobody reached 12"),
        ("refuse-row-6-player-on-both-sides.csv", "Row 6: Вика is seated twice"),
    ],
)
def test_the_samples_to_refuse_leave_nothing(club, bring_in, name, cause):
    assert cause in bring_in((SHEETS / name).read_bytes()).refusal
    assert "Аня" not in club.phone().read(f"/l/{club.id}/players")


@pytest.mark.parametrize(
    ("flag", "first"), [("--day-first", "2026-03-07"), ("--month-first", "2026-04-04")]
)
def test_a_flag_settles_the_order_of_day_and_month(club, bring_in, flag, first):
    said = bring_in((SHEETS / "refuse-day-or-month-first.csv").read_bytes(), flag, "--dry-run")
    assert f"({first}" in said.out
    assert club.standings() == []


RUSSIAN = CLEAN.replace(HEADER, "Дата,Команда №1,Команда №2,Счёт команды 1,Штраф 2\n")
FORMS = {
    **{
        encoding: RUSSIAN.encode(encoding, "ignore")
        for encoding in ("cp866", "koi8_r", "mac_cyrillic", "utf-16-le", "utf-32")
    },
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "pipes": CLEAN.replace(",", " | "),
    "spaces and quotes": "".join(
        ", ".join(f'"{cell}"' for cell in row) + "\n" for row in csv.reader(io.StringIO(CLEAN))
    ),
    "an empty first column": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "a second header in another order": CLEAN.replace("2026-03-14,Аня,Пётр,10,12\n", "")
    + "Score,Side 2,Side 1,Date\n10-12,Пётр,Аня,14 Mar 2026\n",
    "dates as headings": CLEAN.replace("2026-04-04,", "Апрель\n4 апр. 2026 г.\n,"),
    "totals without a label": CLEAN + ",,,48,44\n",
    "newest first": HEADER + "".join(reversed(CLEAN.splitlines(keepends=True)[1:])),
    "unused sides": CLEAN.replace("\n", ",-,-\n").replace("2,-,-", "2,Side 3,Score 3", 1),
    "midnight for no time": CLEAN.replace("07,", "07 00:00:00,"),
    "scientific and full-width figures": CLEAN.replace(",14,", ",1.40E+01,").replace(",6,", ",６,"),
    "a cell a partner": CLEAN.replace("Side 1,Side 2", "Team 1,,Team 2,")
    .replace(" + ", ",")
    .replace("Аня,Пётр,10", "Аня,,Пётр,,10"),
    "one heading over two scores": CLEAN.replace("Score 1,Score 2", "Score,"),
    "a header of two rows": CLEAN.replace("Date,", "Date,Sides,,Penalties,\n,"),
    "scores without numbers, and two notes": CLEAN.replace(
        "Score 1,Score 2", "Score,Score,Note,Comment"
    ),
    "a foot of several rows": CLEAN
    + ",,,0,0\n,Total,5 matches,48,44\nИтого,5,5,48,44\nWins,,,3,2\nMatches:,5,,,\n",
    "subtotals": CLEAN.replace("2026-03-14", ",,,26,24\n2026-03-14") + ",,,22,20\n",
    "a zero for the side that did not play": CLEAN.replace("\n", ",,0\n").replace(
        "2,,0", "2,Side 3,Score 3", 1
    ),
    "a heading with words": CLEAN.replace("2026-04-04,", ",Вечер 04.04.2026,,,\n,"),
    "durations under Time": CLEAN.replace("\n", ",0:45\n").replace("0:45", "Time", 1),
    "a note of two lines": CLEAN.replace("Score 2", "Score 2,Note").replace(
        "14,0", '14,0,"Here:\nA, B, C, D, E"'
    ),
    "days as numbers": CLEAN.replace("2026-03-07", "46088"),
    "scores kept as text": CLEAN.replace(",6,", ",'6,").replace(",14,", ',="14",'),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_other_ways_of_saving_the_same_table(club, bring_in, content):
    said = bring_in(content)
    assert said.out.startswith("5 new matches (2026-03-07 – 2026-04-04)"), said.err
    assert table(club) == cases("sheets/standings.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "2026-03-07,Anna,Boris,12,0,6,0\n", "Row 2: It has more cells"),
        (HEADER + '2026-03-07,"Anna,Boris,6,12\n' + ROW, "Row 2: A quotation mark"),
        (
            HEADER[:-1] + ",Note\n" + ROW[:-1] + ',"a\n' + ROW[:-1] + ',b"\n',
            "Row 2: A quotation mark",
        ),
        (HEADER + ROW + "2026-03-07;Anna;Boris;6;12\n", "Row 3"),
        (HEADER + ROW + ",,,4,12\n" + ROW, "Row 3: Side 1 has a score but no names"),
        (HEADER + "2026-03-07,Anna,Boris,6.5,12\n", "“6.5” is not a whole number"),
        (HEADER + "2026-03-07,Anna,Boris,,12\n", "Only one side's total"),
        (HEADER + "2026-03-07,Anna + Vika,Boris,6,12\n", "not the same size"),
        (HEADER + "2999-03-07,Anna,Boris,6,12\n", "in the future"),
        (HEADER + "31.02.2026,Anna,Boris,6,12\n", "is not a date"),
        (HEADER + "7 March,Anna,Boris,6,12\n", "is not a date"),
        (HEADER + ",Anna,Boris,6,12\n", "The date is missing"),
        (HEADER + "13/03/2026,Anna,Boris,6,12\n03/14/2026,Anna,Boris,6,12\n", "different places"),
        (HEADER + "2026-03-07,???,?????,6,12\n", "lost their letters"),
        (
            "Date,Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\n2026-03-07,A,B,C,D,6,12\n",
            "Who played with whom",
        ),
        (HEADER[:-1] + ",Penalty 1\n" + ROW, "Two columns"),
        (CLEAN.encode()[:-12] + b"\xff,12,8\n", "Line 6 has damaged text"),
        (
            workbook(
                [
                    ["Date", "Side 1", "Side 2", "Score"],
                    [date(2026, 3, 7), "A", "B", date(2026, 6, 12)],
                ]
            ),
            "into a date",
        ),
        (HEADER[:-1] + ",Note\n2026-03-07,Anna,Boris,12,0,6,0\n", "more cells"),
        (HEADER + "2026-03-07,#REF!,Boris,6,12\n", "not a name"),
        (HEADER + ROW + "14 March\n,Anna,Boris,6,12\n", "Row 4: The date is missing"),
        (HEADER.lower().replace("side", "x"), "No results"),
        (b"", "No results"),
        (bytes(range(256)) * 9, "kozel: "),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xlsx"),
        (b"PK\x03\x04 cut short", ".xlsx"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and "," not in value else "",
)
def test_what_could_be_misread_is_refused_with_its_cause(club, bring_in, content, cause):
    assert cause in bring_in(content).refusal
    assert club.standings() == []


@pytest.mark.parametrize(
    "text",
    [
        "2026/3/7",
        "20260307",
        "7.3.26",
        "07-Mar-26",
        "March 7th, 2026",
        "Sat, 7 Mar 2026",
        "суббота, 7 марта 2026 г.",
        "07.03.2026г.",
    ],
)
def test_ways_of_writing_a_date(text):
    for suffix, at in (("", None), (" 21:30", time(21, 30)), (" 9:30:00 PM", time(21, 30))):
        written = read_date(text + suffix)
        assert (written.resolved(None), written.at) == (date(2026, 3, 7), at)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("José,Zoë,Müller", "cp1252"),
        ("José,à refaire,É.", "cp1252"),
        ("José,5€ bet,won 10€…", "cp1252"),
        ("Аня,ПЁТР,Борис", "cp1251"),
        ("Anna и Vika", "cp1251"),
    ],
)
def test_western_and_cyrillic_code_pages_are_told_apart(text, encoding):
    data = (HEADER + text).encode(encoding)
    assert open_text(data, guess_encoding(data)).read() == HEADER + text


def test_a_workbooks_first_sheet_with_a_header_is_read_with_its_typed_cells(club, bring_in):
    header = [None, "Date", "Side 1", "Side 2", "Score", "Target"]
    rows = [[], header, [None, datetime(2026, 3, 8, 1, 30), "Anna", 7, time(6, 10), 10.0]]
    said = bring_in(workbook(rows, [header]), "--calendar-dates").out
    assert said.startswith("1 new match (2026-03-07")
    assert "Not read: Sheet2" in said
    assert [(row["player"], row["goats"]) for row in club.standings()] == [("Anna", 0), ("7", 1)]


def test_a_longer_file_adds_only_its_new_rows_counting_repeats(club, bring_in):
    club.play("Anna", "Boris", started_at="2026-03-08T00:30")
    played = "2026-03-08,boris,anna,12,0\n"
    assert bring_in(HEADER + ROW + played).out.startswith("1 new match")
    assert bring_in(HEADER + ROW * 3 + played).out.startswith("2 new matches")


def test_a_row_with_a_time_is_not_taken_for_a_match_of_the_night_before(club, bring_in):
    club.play("Anna", "Boris", started_at="2026-03-08T00:30")
    assert bring_in(HEADER + "2026-03-08 21:00,Anna,Boris,0,12\n").out.startswith("1 new match")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["1,2026-03-07,Anna,Boris,8,12"], "another result here"),
        (["1,2026-03-14,Anna,Boris,6,12"], "another result here"),
        (["1,2025-01-01,Vika,Gena,2,12"], "1 new match"),
        (
            ["1,2026-03-07,Vika,Gena,2,12", "2,2026-03-07,Anna,Boris,6,12"],
            "New players: Vika, Gena",
        ),
    ],
)
def test_a_clubs_own_id_counts_if_the_day_or_the_result_agrees(bring_in, rows, said):
    bring_in("id," + HEADER + "1," + ROW)
    assert said in bring_in("id," + HEADER + "\n".join(rows)).out


def test_a_workbook_is_read_past_its_first_headers_width(club, bring_in):
    header, row = HEADER.strip().split(","), [date(2026, 3, 7), "A", "B", 6, 12]
    said = bring_in(
        workbook([header, [*row, "rain"], [*header, "Side 3", "Score 3"], [*row, "C", 2]])
    )
    assert "no. 6, unnamed" in said.out
    assert {row["player"]: row["wins"] for row in club.standings()} == {"A": 1, "B": 0, "C": 1}


def test_an_export_comes_back_whatever_its_dates(club, bring_in, take_out):
    club.play("Anna", "Boris", started_at="2999-01-01T00:00")
    assert bring_in(take_out("csv")).out.startswith("0 new matches")


def test_the_report_names_unknown_columns_skipped_rows_and_lookalikes(club, bring_in):
    club.play("Анна", "Boris")
    said = bring_in(
        (SHEETS / "one-score-column.csv").read_text(encoding="utf-8") + "Итого\n", "--dry-run"
    ).out
    assert all(
        text in said
        for text in ("Где", "Row 7 is skipped", "Аня: looks like Анна", "Борис: looks like Boris")
    )


def test_files_past_the_limits_are_refused_by_name(bring_in, monkeypatch):
    assert "50000 rows" in bring_in(HEADER + ROW * 50_001).refusal
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/worksheets/sheet1.xml", bytes(2**21))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    assert "unpack to at most 1 MB" in bring_in(bomb.getvalue()).refusal
    monkeypatch.setattr(limits, "SHEET_ROWS", 10)
    assert (
        "10 rows"
        in bring_in(
            workbook([line.split(",") for line in (HEADER + ROW * 300).split("\n")])
        ).refusal
    )
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2**20)
    assert "at most 1 MB" in bring_in(HEADER + " " * 2**20).refusal
