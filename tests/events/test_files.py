"""Events in spreadsheets and in the archive."""

import csv
import io
import json
import re
from copy import deepcopy

import pytest
from openpyxl import load_workbook

from tests.cast import Cup
from tests.events.organising import TablePage, draw_at, read_every_page, withdraw


@pytest.fixture
def archive_of(kozel, tmp_path):
    def run(club):
        path = tmp_path / "out.json"
        assert not kozel("export", "--league", club.id, "--format", "json", "--output", path).status
        return json.loads(path.read_bytes())

    return run


@pytest.fixture
def bring_in(kozel, tmp_path):
    def run(archive, club):
        path = tmp_path / "in.json"
        path.write_text(json.dumps(archive))
        return kozel("import", path, "--league", club.id)

    return run


def events_in(club):
    listed = club.ok("GET", f"/leagues/{club.id}/events")["events"]
    return [club.ok("GET", f"/events/{event['id']}") for event in listed]


def without_ids(events):
    return re.sub(r'"(id|url|league_id|match)": "[^"]+"', "", json.dumps(events))


def test_a_spreadsheet_has_the_standings_and_the_rounds_and_no_formulas(club):
    cup, phone = Cup(club, [["=1+1"], ["@all"], ["Аня"]]), club.phone("view")
    cup.play_round()
    with phone.get(f"{cup.url}/export?format=xlsx") as reply:
        standings, rounds = load_workbook(io.BytesIO(reply.data))
    assert [row[:5] for row in standings.values][1:] == [
        *((1, '"=1+1"', 2, 0, 12), (2, "Аня", 2, 0, 0), (3, "@all", 0, 2, -12))
    ]
    assert list(rounds.values)[2:] == [
        *((1, 1, "@all", 12, 0, None), (1, None, "Аня", None, None, "bye"))
    ]
    rows = list(csv.reader(io.StringIO(phone.read(f"{cup.url}/export?format=csv"))))
    assert rows[3][:5] == ["3", "'@all", "0", "2", "-12"]
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


def test_events_come_back_from_an_archive_and_go_when_it_is_taken_back(
    club, admin, make_club, archive_of, bring_in
):
    swiss = Cup(club, 3, playoff=2, minutes=30)
    swiss.start()
    swiss.call("DELETE", "/rounds/1")
    swiss.start()
    TablePage(admin, swiss).press(absent="1")
    swiss.call("POST", "/entrants", {"players": ["X", "Y"]})
    swiss.call("PUT", "/entrants/0", {"players": ["A0", "Z"]})
    swiss.play_round()
    swiss.start()
    knockout = Cup(club, 3, "knockout")
    withdraw(knockout, 2)
    knockout.play_round()
    knockout.play_round()
    Cup(club, [[name] for name in "abcde"], "mixer").play_round()
    copy = make_club()
    assert bring_in(archive_of(club), copy).status == 0
    assert without_ids(events_in(copy)) == without_ids(events_in(club))
    (final,) = copy.ok("GET", f"/leagues/{copy.id}/seating")["tables"]
    assert copy.get({"id": final["match"]})["status"] == "playing"
    other = copy.phone("admin")
    other.submit(re.search(r'action="([^"]+take-back)"', other.read(f"/l/{copy.id}/files"))[1])
    assert [archive_of(copy)[part] for part in ("events", "matches", "players")] == [[]] * 3
    assert copy.ok("GET", f"/leagues/{copy.id}/seating")["tables"] == []
    assert len(events_in(club)) == 3


def test_an_archive_whose_event_does_not_fit_together_is_refused(
    club, make_club, archive_of, bring_in
):
    cup = Cup(club, 5, playoff=2, rounds=2)
    cup.play_round()
    withdraw(cup, 4)
    cup.play_round()
    cup.start()
    archive, copy = archive_of(club), make_club()
    for *path, last, value in (
        ("format", "knockout"),
        ("format", "round_robin"),
        ("playoff", None),
        ("swiss_rounds", 1),
        ("size", 1),
        ("entrants", 0, "members", 0, "player_id", "nobody"),
        ("entrants", 0, "members", 0, "replaced", True),
        ("all_rounds", 0, "number", 2),
        ("all_rounds", 0, "knockout", True),
        ("all_rounds", 0, "tables", 0, "entrants", [0, 9]),
        ("all_rounds", 0, "tables", 0, "entrants", [0, 1]),
        ("all_rounds", 0, "tables", 0, "absent", [1]),
        ("all_rounds", 0, "tables", 0, "id", "other"),
        ("all_rounds", 0, "tables", 0, "number", None),
        ("all_rounds", 1, "basis", "entrants", 4),
        ("all_rounds", 2, "tables", []),
    ):
        edited = deepcopy(archive)
        part = edited["events"][0]
        for step in path:
            part = part[step]
        part[last] = value
        assert bring_in(edited, copy).status, (path, last)
    assert events_in(copy) == []


def test_an_edited_event_that_is_let_in_breaks_no_page(club, make_club, archive_of, bring_in):
    cup = Cup(club, 4, playoff=2, rounds=2)
    cup.play_round()
    cup.play_round()
    archive, copy = archive_of(club), make_club()
    (event,) = archive["events"]
    event["entrants"][1] = event["entrants"][0]
    event["all_rounds"][0]["tables"][0]["entrants"].reverse()
    event["all_rounds"][1]["basis"] |= {"withdrawn": [0, 1, 2, 3, 9], "results": "other"}
    assert bring_in(archive, copy).status == 0
    assert all(read_every_page(copy.phone("admin"), events_in(copy)[0]["url"]))


def test_an_archive_keeps_who_is_left_out_and_an_older_one_has_nobody(
    club, make_club, archive_of, bring_in
):
    cup = Cup(club, 3, "round_robin")
    cup.play_round()
    cup.call("PUT", "/entrants/1", {"withdrawn": True, "left_out": True})
    archive, copy, older = archive_of(club), make_club(), make_club()
    assert bring_in(archive, copy).status == 0
    assert without_ids(events_in(copy)) == without_ids(events_in(club))
    for entrant in archive["events"][0]["entrants"]:
        del entrant["left_out"]
    assert bring_in(archive, older).status == 0
    assert events_in(older)[0]["entrants"][1] == {"players": ["A1", "B1"], "withdrawn": True}


def test_an_archive_keeps_which_match_of_a_table_counts_and_which_was_replayed(
    club, admin, make_club, archive_of, bring_in
):
    cup = Cup(club, 2, "knockout")
    draw_at(club, cup.start()[0])
    TablePage(admin, cup).type(12, 2, replayed="y")
    copy = make_club()
    assert bring_in(archive_of(club), copy).status == 0
    assert without_ids(events_in(copy)) == without_ids(events_in(club))
    replay, other = events_in(copy)[0]["rounds"][0]["tables"][0]["match"], copy.phone("admin")
    other.submit(f"/m/{replay}/void")
    other.submit(f"/m/{replay}/unvoid")
    assert {row["matches"] for row in copy.standings()} == {2}
