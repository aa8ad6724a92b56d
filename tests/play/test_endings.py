"""Ending a match as it stands, conceding, and substitutes."""

import json

import pytest

from tests.cast import last_line, piles
from tests.play.handing import Shared, new, stored


def add(club, match, route, **body):
    body = {"id": route, "after": last_line(match), **body}
    return club.call("POST", f"/matches/{match['id']}/{route}", body)


def table_of(club):
    return [(row["player"], row["matches"], row["wins"], row["goats"]) for row in club.standings()]


@pytest.fixture
def ended(club):
    match = club.deal(club.deal(club.start(["Anna", "Boris"]), 20, 100), 70, 50)
    return add(club, match, "end").json


def test_the_lowest_total_wins_and_nobody_is_a_goat(club, ended):
    facts = [ended[name] for name in ("status", "ended_by", "totals", "winners", "goats")]
    assert facts == ["finished", "agreement", [4, 2], [1], []]
    line = ended["lines"][-1]
    assert (line["kind"], line["points"], line["penalties"]) == ("end", [0, 0], [0, 0])
    assert table_of(club) == [("Boris", 1, 1, 0), ("Anna", 1, 0, 0)]
    assert [row["rating"] > 25 for row in club.standings()] == [True, False]
    phone = club.phone()
    for page in ("", "/summary", "/history"):
        assert "nded as it stood" in phone.read(ended["url"] + page)
    assert "Goat of the evening" not in phone.read(f"/l/{club.id}/evening")


def test_equal_totals_are_a_draw(club, match):
    match = add(club, club.deal(match, 60, 60), "end").json
    assert (match["status"], match["winners"]) == ("finished", [])
    assert {row["rating"] for row in club.standings()} == {25}


def test_an_end_repeats_goes_stale_and_is_undone_like_any_line(club, ended):
    before = ended | {"lines": ended["lines"][:-1]}
    assert add(club, before, "end").status_code == 200
    assert add(club, before, "end", id="other").status_code == 409
    assert club.send_deal(ended, piles(70, 50)).json["error"]["code"] == "match_over"
    again = club.ok("DELETE", f"/matches/{ended['id']}/lines/end?revision=1&undo=1")
    assert (again["status"], again["ended_by"], club.standings()) == ("playing", None, [])


def test_a_correction_that_reaches_the_target_first_makes_a_goat(club):
    match = add(club, club.deal(club.start(rules={"target": 6}), 70, 50, id="d"), "end").json
    body = {"revision": 1, "piles": piles(120, 0)}
    match = club.ok("PUT", f"/matches/{match['id']}/deals/d", body)
    assert (match["ended_by"], match["goats"], match["lines"][1]["counted"]) == (
        "target",
        [1],
        False,
    )


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_it_survives_every_export(kozel, make_club, club, ended, tmp_path, kind):
    club.play("Anna", "Vika")
    form = {"request_id": "r", "day": "2026-03-07", "target": 12, "sides-0": "Vika", "totals-0": 8}
    form |= {"sides-1": "Gena", "totals-1": 4}
    assert "Nobody reached 12" in club.phone().post(f"/l/{club.id}/paper", form).text
    club.phone().submit(f"/l/{club.id}/paper", form | {"ended_early": "y"})
    path, copy = tmp_path / f"league.{kind}", make_club()
    assert kozel("export", "--league", club.id, "--format", kind, "--output", path).status == 0
    assert kozel("import", path, "--league", copy.id).status == 0
    assert table_of(copy) == table_of(club)
    assert ("Gena", 1, 1, 0) in table_of(copy)


def test_two_phones_ends_are_one_but_a_deal_beside_an_end_is_a_question(club):
    end, other = ({"id": own, "kind": "end"} for own in "ef")
    table = Shared(club, "d1 70:50")
    assert [table.send(["d1 70:50", own]) for own in (end, other)] == ["stored"] * 2
    assert [line["kind"] for line in table.now["lines"]] == ["deal", "end"]
    assert table.send("d1 70:50, d2 0:120") == "order"


def test_a_concession_holds_when_an_earlier_deal_is_corrected(club, match):
    match = add(club, club.deal(match, 120, 0, id="d"), "fines", side=1, concede=True).json
    body = {"revision": 1, "piles": piles(70, 50)}
    match = club.ok("PUT", f"/matches/{match['id']}/deals/d", body)
    assert (match["ended_by"], match["totals"]) == ("concession", [0, 12])


def test_a_substitute_is_on_the_sheet_and_plays_the_rematch_but_gets_no_result(
    kozel, make_club, club, tmp_path
):
    match = club.deal(club.start(["Anna", "Boris"]), 120, 0)
    for wrong in (
        {"seat": 2, "name": "Zoya"},
        {"seat": 0, "name": "boris"},
        {"seat": 0, "name": " "},
    ):
        assert add(club, match, "substitutes", **wrong).status_code == 422
    match = club.deal(add(club, match, "substitutes", seat=0, name="Zoya").json, 120, 0)
    assert (match["lines"][1]["name"], match["lines"][2]["dealer"]) == ("Zoya", 1)
    assert table_of(club) == [("Anna", 1, 1, 0), ("Boris", 1, 0, 1)]
    phone = club.phone()
    assert all("Zoya" in phone.read(match["url"] + page) for page in ("", "/history"))
    assert "Zoya" in phone.read(f"{match['url']}/export?format=csv")
    phone.submit(f"{match['url']}/rematch")
    assert club.get({"id": club.get(match)["rematch"]})["sides"] == [["Zoya"], ["Boris"]]

    path, copy = tmp_path / "league.json", make_club()
    path.write_text(phone.read(f"/l/{club.id}/export?format=json"), encoding="utf-8")
    assert kozel("import", path, "--league", copy.id).status == 0
    kept = json.loads(copy.phone().read(f"/l/{copy.id}/export?format=json"))["matches"]
    assert kept[0]["lines"][1]["content"] == {"seat": 0, "name": "Zoya"}


def test_one_substitute_from_two_phones_is_one_line(club):
    for own in "st":
        line = {"id": own, "kind": "substitute", "seat": 1, "name": "Zoya"}
        match = stored(club, new("m", ["d1 70:50", line]))
    assert [line["kind"] for line in match["lines"]] == ["deal", "substitute"]


def test_the_plain_page_ends_a_match_and_changes_a_fine_that_back_returns_to(club, match):
    phone, form = club.phone(), {"id": "f", "setup": 1, "side": 0}
    phone.submit(f"{match['url']}/fine?id=f", form | {"penalty": 5})
    assert "/fines/f" in phone.read(f"{match['url']}/fine?id=f")
    phone.submit(f"{match['url']}/fine?id=f", form | {"penalty": 3})
    phone.submit(f"{match['url']}/end", {"id": "e", "after": "f", "setup": 1})
    assert [club.get(match)[name] for name in ("totals", "ended_by")] == [[3, 0], "agreement"]
    assert "This match is over." in phone.read(f"{match['url']}/fine")
