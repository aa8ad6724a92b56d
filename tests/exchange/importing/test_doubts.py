"""Sheets that were once misread in silence, and refusals that speak of the sheet."""

import io
from dataclasses import replace

import pytest
from openpyxl import Workbook
from sqlalchemy import select

from referee.league.club.leagues import find_league
from referee.league.defaults import change_defaults, defaults_of
from referee.store.database import db
from referee.store.models import Import
from tests.cast import hidden_fields

HEADER = "Date,Side 1,Side 2,Score 1,Score 2\n"
ROWS = ["2026-03-07,Anna,Boris,4,12", "2026-03-14,Anna,Vika,12,6", "2026-03-21,Vika,Boris,2,14"]
WIN_OR_LOSS = "\n".join(
    f"2026-03-0{day},{name},{'4,12,Won' if day % 2 else '12,6,Beaten'}"
    for day, name in enumerate(["Anna", "Boris", "Vika", "Gena", "Dima", "Elena"], 1)
)


def rows(*lines):
    return HEADER + "\n".join(lines)


def free_name(club, name):
    (own,) = [row["player_id"] for row in club.standings() if row["player"] == name]
    form = {"do": "rename", "name": f"{name} K", "old_name": "free"}
    club.phone("admin").submit(f"/l/{club.id}/players/{own}/edit", form)


def names(club):
    return sorted(row["player"] for row in club.standings())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "Дата,Хозяин,Штраф хозяина,Гость,Штраф гостя,Исход\n"
            "2025-01-09,Орла,16,Мира,8,П\n2025-01-16,Орла,6,Мира,14,В",
            "Does column B hold players?",
        ),
        (
            "Дата,Штраф хозяина,Гость,Штраф гостя,Исход\n"
            "2025-01-09,16,Мира,8,П\n2025-01-16,6,Мира,14,В",
            "needs sides 1 and 2",
        ),
        (
            "Дата,Штраф хозяина,Гость,Штраф гостя,Исход\n2025-01-09,16,Мира,8,П\n"
            "2025-01-16,6,Мира,14,В\n2025-01-17,12,Мира,2,В\n2025-01-18,12,Зоя,2,П",
            "needs sides 1 and 2",
        ),
        ("Date,Rival,Penalty for,Penalty against,Result\n" + WIN_OR_LOSS, "needs sides 1 and 2"),
        (
            "Дата;Игрок 1;Игрок 2;Соперник 1;Соперник 2;Штраф 1;Штраф 2\n"
            "14.02.2026;Аня;Вика;Борис;Гена;4;12",
            "one side of the first match is “Аня + Борис”",
        ),
        (
            "Datum;Spieler 1;Gegner 1;Spieler 2;Gegner 2;Punkte 1;Punkte 2\n"
            "14.02.2026;Aja;Bo;Cy;Di;4;12\n15.02.2026;Bo;Cy;Di;Aja;12;6",
            "Who played with whom?",
        ),
        ("Date,Home,Away,Game 1,Game 2\n2026-03-07,Anna,Boris,12:6,4:12", "several games"),
        ("Date,Side 1,Side 2,Score,Score\n2026-03-07,Anna,Boris,12:6,4:12", "several games"),
        ('Date,Side 1,Side 2,Score\n2026-03-07,Anna,Boris,"12:6, 4:12"', "several games"),
        (
            "Date," + ",".join(f"Player {letter}" for letter in "abcdefghijkl") + ",Score\n"
            "2026-03-07," + ",".join(f"N{letter}" for letter in "abcdefghijkl") + ",12:6",
            "several games",
        ),
        ("Date,Winner,Loser,Penalty\n2026-03-07,Anna,Boris,12", "Only one side's total"),
        (rows("2026-03-07,Anna,Boris,,12"), "Only one side's total"),
        (rows('2026-03-07,"Smith, John",Boris,4,12'), "the comma in “Smith, John”"),
    ],
)
def test_the_import_stops_and_speaks_of_the_sheet(club, bring_in, text, said):
    refused = bring_in(text)
    assert (said in refused.err, "same role" in refused.err, names(club)) == (True, False, []), (
        refused
    )


@pytest.mark.parametrize(
    ("mended", "players"),
    [
        ("2026-03-15,Anna,Vika,12,6", ["Anna", "Boris", "Vika"]),
        ("2026-03-14,Anna,Zoya,12,6", ["Anna", "Boris", "Vika", "Zoya"]),
    ],
)
def test_a_row_with_a_mended_date_or_name_may_be_a_correction(
    club, bring_in, take_out, mended, players
):
    bring_in(rows(*ROWS))
    again = rows(ROWS[0], mended, ROWS[2])
    assert "“2026-03-14 Anna 12, Vika 6” was imported" in bring_in(again).refusal
    assert bring_in(again, "--changed", "correct").status == 0
    exported = [line.rsplit(",", 3)[0] for line in take_out("csv").decode().splitlines()[1:]]
    assert (exported, names(club)) == ([ROWS[0], mended, ROWS[2]], players)
    assert "0 new matches" in bring_in(again).out


def test_the_roles_offered_with_a_question_give_each_side_its_own_score(bring_in):
    text = "Дата,Хозяин,Штраф хозяина,Гость,Штраф гостя,Исход\n2025-01-09,Орла,16,Мира,8,П"
    assert "date=A side1=B side2=D score1=C score2=E" in bring_in(text).err


@pytest.mark.parametrize("mended", ["2026-03-27,Zoay,Anna,12,5", "2026-03-28,Zoya,Anna,12,5"])
def test_a_row_is_mended_in_a_sheet_that_grows(bring_in, mended):
    bring_in(rows(*ROWS))
    bring_in(rows(*ROWS, "2026-03-28,Zoay,Anna,12,5"))
    assert "“2026-03-28 Zoay 12, Anna 5” was imported" in bring_in(rows(*ROWS, mended)).refusal


def test_a_mended_score_stays_with_the_player_who_gave_up_the_name(club, bring_in):
    bring_in(rows(*ROWS))
    free_name(club, "Vika")
    again = rows(*ROWS).replace("Vika,12,6", "Vika,12,8")
    assert bring_in(again, "--changed", "correct").status == 0
    penalties = {row["player"]: row["penalties"] for row in club.standings()}
    assert penalties == {"Anna": 16, "Boris": 26, "Vika K": 10}


def test_a_forgotten_row_at_the_end_does_not_turn_the_sheet_over(bring_in, take_out):
    played = [ROWS[0], "2026-03-07,Anna,Boris,12,0", ROWS[1], "2026-02-28,Vika,Boris,2,14"]
    bring_in(rows(*played))
    exported = [line.rsplit(",", 3)[0] for line in take_out("csv").decode().splitlines()[1:]]
    assert exported == [played[3], *played[:3]]


def take_back(club, number):
    with club.app.app_context():
        made = db.session.scalars(select(Import.id).order_by(Import.at)).all()[number]
    return club.phone("admin").submit(f"/l/{club.id}/imports/{made}/take-back")


def test_taking_back_leaves_what_a_later_import_held(club, bring_in):
    bring_in(rows(*ROWS[:2]))
    bring_in(rows(*ROWS[1:]))
    assert "a later import has them too: 1" in take_back(club, 0)
    assert sum(row["matches"] for row in club.standings()) == 4
    take_back(club, 1)
    assert club.standings() == []


def test_taking_back_an_archive_keeps_a_name_given_since(club, make_club, bring_in, take_out):
    other = make_club("Dacha", "Asia/Tokyo")
    other.play("Anna", "Boris")
    bring_in(take_out("json", of=other))
    with club.app.app_context():
        league = find_league(club.id)
        change_defaults(league, replace(defaults_of(league), name="Ours"))
    take_back(club, 0)
    league = club.ok("GET", f"/leagues/{club.id}")
    assert (league["name"], league["timezone"]) == ("Ours", "Europe/Moscow")


@pytest.fixture
def years():
    book, saved = Workbook(), io.BytesIO()
    book.active.title = "2025"
    for sheet, row in ((book.active, ROWS[0]), (book.create_sheet("Year 2026"), ROWS[1])):
        for line in (HEADER.strip(), row):
            sheet.append(line.split(","))
    book.save(saved)
    return saved.getvalue()


def test_the_command_reads_the_sheet_that_is_named(club, bring_in, years):
    assert "add --sheet" in bring_in(years, "--dry-run").out
    assert "There are: 2025, Year 2026." in bring_in(years, "--sheet", "2024").refusal
    assert "not a workbook" in bring_in(rows(*ROWS), "--sheet", "2025").refusal
    assert bring_in(years, "--sheet", "year 2026").status == 0
    assert names(club) == ["Anna", "Vika"]


def test_the_page_previews_another_sheet_before_it_imports_it(club, years):
    admin, address = club.phone("admin"), f"/l/{club.id}/files"
    page = admin.submit(address, {"file": (io.BytesIO(years), "years.xlsx")})
    for imported in ([], ["Anna", "Vika"]):
        page = admin.submit(address, hidden_fields(page) | {"sheet": "Year 2026", "import": "1"})
        assert names(club) == imported


def test_a_sheet_adds_nothing_again_after_a_name_in_it_is_freed(club, bring_in):
    bring_in(rows(*ROWS))
    free_name(club, "Vika")
    assert "0 new matches" in bring_in(rows(*ROWS)).out
    assert names(club) == ["Anna", "Boris", "Vika K"]


def test_a_sheet_without_results_still_offers_the_others(club):
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Rules of the club"])
    book.create_sheet("Empty")
    book.save(saved)
    saved.seek(0)
    page = club.phone("admin").submit(f"/l/{club.id}/files", {"file": (saved, "club.xlsx")})
    assert ("No results were found" in page, '<option value="Empty"' in page) == (True, True)
