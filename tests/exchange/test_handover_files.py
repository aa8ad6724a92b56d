"""A phone's matches in a file, and what becomes of them in exports and the archive."""

import csv
import io
import json

from openpyxl import load_workbook

from tests.exchange.importing.test_page import preview
from tests.play.handing import lines, new, sheet, stored

WHOLE = "d1 120:0 H, d2 +0 +6"


def saved(*matches, format=1):
    return json.dumps({"format": format, "matches": matches})


def played(club):
    return {row["player"]: row["matches"] for row in club.standings()}


def test_the_command_takes_a_file_once_and_then_what_was_played_since(club, bring_in):
    file = saved(new("m", WHOLE), new("n", "d1 120:0", rematch_of="m"))
    assert bring_in(file, "--dry-run").out.startswith("2 new matches\nNew players: Anna, Boris.")
    assert played(club) == {}
    assert bring_in(file).out.startswith("2 new matches")
    assert bring_in(b"\xef\xbb\xbf" + file.encode()).out.startswith("0 new matches\nAlready")
    assert played(club) == {"Anna": 1, "Boris": 1}
    assert "brought up to date: 1" in bring_in(saved(new("n", WHOLE))).out
    assert played(club) == {"Anna": 2, "Boris": 2}


def test_the_command_names_what_it_left_out(club, bring_in):
    stored(club, new("m", "a 70:50"))
    miscounted = new("n", "a 70:40", players=["Zoya\x1b[2J\n", "Igor"])
    said = bring_in(saved(new("m", "b 50:70"), miscounted, new("o", WHOLE))).out
    assert said.startswith("1 new match\nNot added: Anna, Boris: Two phones counted")
    assert said.count("Not added") == 2
    assert "\x1b" not in said
    assert "New players" not in said


def test_a_file_of_a_newer_format_or_another_shape_is_refused(club, bring_in):
    assert "newer Kozel" in bring_in(saved(new("m", WHOLE), format=2)).refusal
    assert "matches.1.lines" in bring_in(saved(new("m", WHOLE), {"id": "n"})).refusal
    assert played(club) == {}


def test_the_page_previews_a_file_matches_its_names_and_takes_it_once(club):
    club.play("Anya", "Boris")
    admin = club.phone("admin")
    file = io.BytesIO(saved(new("m", WHOLE)).encode())
    page, form = preview(club, admin, file=(file, "kozel-matches.json"))
    assert all(text in page for text in ("1 new match", "looks like Anya"))
    assert played(club) == {"Anya": 1, "Boris": 1}
    for _tap in range(2):
        admin.submit(f"/l/{club.id}/files", form | {"same_as-0": "Anya", "import": 1})
    assert played(club) == {"Anya": 2, "Boris": 2}


def test_a_penalty_deal_is_exported_as_a_deal_without_points(club, take_out):
    match = stored(club, new("m", "p +0 +6 S, d 120:0"))
    expected = [[1, "♠", "Anna", "Boris", None, 6, 6], [2, None, "Boris", "Boris", 0, 6, 12]]
    deals = load_workbook(io.BytesIO(take_out("xlsx"))).worksheets[2]
    assert [list(row[2:9]) for row in deals.values][2::2] == expected
    text = take_out("csv", "--match", match["id"]).decode("utf-8-sig")
    assert [row[2:9] for row in csv.reader(io.StringIO(text))][2::2] == [
        ["" if cell is None else str(cell) for cell in row] for row in expected
    ]


def test_a_phone_goes_on_after_the_league_has_moved_twice(club, make_club, bring_in, take_out):
    stored(club, new("m", "b1 +0 +2", phone="B"))
    unanswered = new("m", "a1 +0 +2", phone="A")
    first = stored(club, unanswered)
    for _move in range(2):
        archive, club = take_out("json", of=club), make_club()
        assert bring_in(archive, into=club).status == 0
    moved = stored(club, unanswered)
    assert (moved["lines"], moved["id"] == first["id"]) == (first["lines"], False)
    later = new(first["id"], "b1 +0 +2, a2 70:50", seen=lines("b1 +0 +2"), epoch=first["epoch"])
    after = stored(club, later)
    assert (after["id"], sheet(after)) == (moved["id"], "+0 +2, 70:50")
    assert stored(club, new("n", rematch_of="m"))["rematch_of"] == moved["id"]


def test_a_result_from_paper_is_taken_once_and_never_over_another(club, bring_in):
    paper = new("m", "", totals=[4, 12], untimed=True, started_at="2025-03-07T12:00:00Z")
    assert bring_in(saved(paper | {"linked": True})).out.startswith("1 new match")
    assert bring_in(saved(paper)).out.startswith("0 new matches\nAlready")
    stored(club, new("n", "a 70:50"))
    wrong = [
        *(paper | {"id": "o", "totals": totals} for totals in ([4], [-1, 12], [0, 1000])),
        paper | {"totals": [12, 4]},
        paper | {"id": "n"},
        new("p", WHOLE, totals=[0, 12]),
    ]
    assert bring_in(saved(*wrong)).out.count("Not added") == len(wrong)
    assert [(row["wins"], row["penalties"]) for row in club.standings()] == [(1, 4), (0, 12)]
