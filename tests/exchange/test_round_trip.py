import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from more_itertools import chunked
from openpyxl import load_workbook

from referee.exchange.spreadsheet.workbooks.reader import Workbook
from referee.league.club import limits
from referee.league.club.names import name_key
from tests.spoiling import spoilings
from tests.store.make_fixture import fill

AWKWARD = [
    "=1+1", "+7 900", "@all", "-", "'", "'=x", "''", '"', '"Q"', 'a"b', "A + B", "A & B", "a/b",
    "a, b", "a;b", "and", "x and y", "и", "Аня и Ко", "007", "1.0", "07.03.2026", "6:12", "Итого",
    "Total", "Side 1", "n/a", "#N/A", "???", "sep=;", "{", "TRUE", "😀", "é", "a - b", "x" * 40,
]  # fmt: skip
names = st.sampled_from(AWKWARD) | st.text("aя+&/,;'\"=-@ ", min_size=1, max_size=6).filter(
    name_key
)
notes = st.sampled_from([*AWKWARD, "", "two\nlines, a, b, c, d"])
tables = st.lists(names, min_size=2, max_size=6, unique_by=name_key)


def results(club):
    return [{name: row[name] for name in row if name != "player_id"} for row in club.standings()]


def without_ids(archive):
    """The archive with each id replaced by what it stands for."""
    league = json.loads(archive)
    stands_for = {own["id"]: own["name"] for own in league["players"]}
    stands_for |= {own["id"]: str(at) for at, own in enumerate(league["matches"])}
    rounds = [each for event in league["events"] for each in event["all_rounds"]]
    tables = [table["id"] for each in rounds for table in each["tables"]]
    stands_for |= {own: f"table {at}" for at, own in enumerate(tables)}
    league["matches"] = [own | {"source_id": None, "other_ids": None} for own in league["matches"]]
    league["changes"] = [own for own in league["changes"] if own["action"] != "imported"]
    text = json.dumps(league, ensure_ascii=False)
    for old, new in stands_for.items():
        text = text.replace(f'"{old}"', json.dumps(new))
    return json.loads(text)


def test_awkward_names_come_back_unchanged_in_all_three_formats(make_club, bring_in, take_out):
    seats = list(chunked(AWKWARD, 6))
    seats[:1] = [seats[0][:4], seats[0][4:]]
    notes = ["two\nlines, a, b, c, d", "", "=1+1", "'=x", '"Q"', "007", "Итого"]
    check_round_trip(make_club, bring_in, take_out, list(zip(seats, notes, strict=True)))


@pytest.mark.long
@settings(max_examples=30)
@given(st.lists(st.tuples(tables, notes), min_size=1, max_size=4))
def test_any_names_come_back_unchanged(make_club, bring_in, take_out, played):
    check_round_trip(make_club, bring_in, take_out, played)


def check_round_trip(make_club, bring_in, take_out, played):
    club = make_club()
    phone = club.phone()
    for hour, (seats, note) in enumerate(played):
        match = club.start(
            seats, len(seats) in (4, 6), started_at=f"2026-03-07T0{hour}:00", rules={"target": 6}
        )
        match = club.deal(match, 120, *[0] * (len(match["sides"]) - 1))
        phone.submit(f"{match['url']}/summary", {"note": note})
    as_csv = take_out("csv", of=club)
    for cells in csv.reader(io.StringIO(as_csv.decode("utf-8-sig"))):
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    for content in (
        as_csv,
        take_out("csv", "--semicolons", of=club),
        take_out("xlsx", of=club),
        take_out("json", of=club),
    ):
        copy = make_club()
        assert bring_in(content, into=copy).err == ""
        assert results(copy) == results(club)
        kept = json.loads(take_out("json", of=copy))["matches"]
        assert [own["note"] for own in kept] == [note for _seats, note in played]
        for league in (club, copy):
            assert bring_in(content, into=league).out.startswith("0 new matches")


def test_an_archive_of_any_size_gives_the_same_league_under_new_ids(
    club, make_club, bring_in, take_out, monkeypatch
):
    fill(club)
    archive = take_out("json")
    assert not any(key.encode() in archive for key in club.keys.values())
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    copy = make_club("Other", "UTC")
    assert bring_in(archive, into=copy).status == 0
    again = take_out("json", of=copy)
    assert without_ids(again) == without_ids(archive)
    assert not {own["id"] for own in json.loads(again)["matches"]} & {
        own["id"] for own in json.loads(archive)["matches"]
    }


def test_an_archive_needs_an_empty_league_and_a_version_we_know(
    club, make_club, bring_in, take_out
):
    club.play("Anna", "Boris")
    archive, other = take_out("json"), make_club()
    assert (
        "newer" in bring_in(archive.replace(b'"version": 2', b'"version": 3'), into=other).refusal
    )
    assert "damaged" in bring_in(archive[:-20], into=other).refusal
    other.start()
    assert "no matches" in bring_in(archive, into=other).refusal


@pytest.mark.parametrize("count", [8, pytest.param(200, marks=pytest.mark.long)])
def test_an_edited_archive_is_refused_or_opens_but_never_crashes(
    club, make_club, bring_in, take_out, count
):
    fill(club)
    edits = list(spoilings(json.loads(take_out("json"))))
    for edited in edits[:: len(edits) // count]:
        copy = make_club()
        if (said := bring_in(json.dumps(edited), into=copy)).status:
            assert said.refusal.startswith("kozel: ")
            assert copy.standings() == []
            continue
        phone = copy.phone()
        for match in json.loads(take_out("json", of=copy))["matches"]:
            assert phone.read(f"/m/{match['id']}")
            assert phone.read(f"/m/{match['id']}/history")


def test_a_workbook_has_real_dates_and_numbers_and_no_formulas(club, take_out):
    club.play("=1+1", "@all", started_at="2026-03-07T23:50")
    matches, standings, deals = load_workbook(io.BytesIO(take_out("xlsx")))
    assert [cell.value for cell in matches[2]][:5] == [
        datetime(2026, 3, 7, 23, 50),
        '"=1+1"',
        "@all",
        0,
        12,
    ]
    assert (standings["B2"].value, standings["B2"].data_type) == ("=1+1", "s")
    assert [row[6:9] for row in deals.values][1:] == [
        (120, 0, 0),
        (0, 6, 6),
        (120, 0, 0),
        (0, 6, 12),
    ]


def test_text_that_looks_like_a_workbooks_own_markup_stays_text(club, take_out):
    players = ["<r>&</r>", "_x0041_", "{=1+1}", "http://a.test"]
    club.play(*players[:2])
    club.play(*players[2:])
    standings = Workbook(take_out("xlsx")).rows("Standings")
    assert sorted(cells[1] for _number, cells in standings[1:]) == sorted(players)


@pytest.mark.children
def test_a_workbook_that_takes_too_long_is_refused_and_leaves_no_file(
    club, kozel, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "EXPORT_SECONDS", 0)
    path = tmp_path / "out.xlsx"
    said = kozel("export", "--league", club.id, "--format", "xlsx", "--output", path)
    assert "Export it as CSV or JSON" in said.refusal
    assert not path.exists()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_one_match_is_exported_deal_by_deal(club, match, language):
    club.send_deal(match, [{"cards": ["10H"]}, {"rest": True}], trump="S")
    phone = club.phone("view", language)
    page = phone.read(f"{match['url']}/summary")
    assert (page.index('"csv-semicolons"') < page.index('"csv"')) == (language == "ru")
    with phone.get(f"{match['url']}/export?format=csv-semicolons") as reply:
        assert "1;♠;Anna;Anna + Vika;10;4;4;10♥;" in reply.text
