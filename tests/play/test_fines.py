import pytest

from tests.cast import last_line


def fine(club, match, **body):
    body = {"id": "f", "after": last_line(match), **body}
    return club.call("POST", f"/matches/{match['id']}/fines", body)


def test_a_fine_leaves_the_dealer_the_trump_and_the_doubling(club):
    match = club.deal(club.start(rules={"tie": "double"}), 60, 60)
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "H", "after": last_line(match)})
    fined = fine(club, match, side=1, penalty=3, note="Misdeal").json
    assert (fined["totals"], fined["dealer"], fined["trump"], fined["doubled"]) == (
        [0, 3],
        1,
        "H",
        True,
    )
    assert fine(club, match, side=1, penalty=3, note="Misdeal").json == fined


def test_to_concede_is_to_take_what_the_side_lacks(club, match):
    match = club.deal(match, 90, 30)
    form = {"id": "f", "after": last_line(match), "setup": 1, "side": 1, "concede": 1}
    assert "Conceded" in club.phone().submit(f"{match['url']}/fine", form)
    assert (club.get(match)["lines"][1]["penalties"], club.get(match)["goats"]) == ([0, 8], [1])


def test_a_fine_is_corrected_removed_and_put_back_like_any_line(club, match):
    fine(club, match, side=0, penalty=12)
    phone = club.phone()
    assert 'value="12"' in phone.read(f"{match['url']}/lines/f")
    phone.submit(
        f"{match['url']}/fines/f", {"revision": 1, "side": 1, "penalty": 2, "note": "Peeked"}
    )
    assert (club.get(match)["status"], club.get(match)["totals"]) == ("playing", [0, 2])
    assert club.ok("DELETE", f"/matches/{match['id']}/lines/f?revision=2")["totals"] == [0, 0]
    assert "Boris + Gena +2 · Peeked" in phone.read(f"{match['url']}/history")
    assert club.ok("POST", f"/matches/{match['id']}/lines/f/put-back")["totals"] == [0, 2]


def test_a_fine_has_limits(club, match):
    for body in (
        {"penalty": 0},
        {"penalty": 61},
        {},
        {"penalty": 1, "side": 2},
        {"penalty": 1, "note": "x" * 501},
    ):
        assert fine(club, match, **{"side": 0, **body}).status_code == 422


@pytest.mark.parametrize(
    ("note", "kept"), [("", ""), ("Conceded", ""), ("Сдались", ""), ("Late", "Late")]
)
def test_a_concession_corrected_to_a_fine_keeps_only_a_note_that_was_typed(club, match, note, kept):
    phone = club.phone()
    form = {"id": "f", "setup": 1, "side": 1, "concede": 1, "note": note}
    phone.submit(f"{match['url']}/fine", form)
    assert club.get(match)["lines"][0]["note"] == note
    for reader, title in ((phone, "Correct the concession"), (club.phone("view"), "Conceded")):
        page = reader.read(f"{match['url']}/lines/f")
        assert (title in page, "foul" in page, "Сдались" in page) == (True, False, False)
    phone.submit(f"{match['url']}/fines/f", {"revision": 1, "side": 1, "penalty": 2, "note": note})
    assert club.get(match)["lines"][0]["note"] == kept


def test_a_fine_reopened_by_back_says_that_it_is_a_correction(club, match):
    phone, address = club.phone(), f"{match['url']}/fine?id=f"
    assert "already on the sheet" not in phone.read(address)
    fine(club, match, side=0, penalty=2)
    assert "Correct the penalty" in phone.read(address)
    assert "Corrected" in phone.submit(address, {"id": "f", "setup": 1, "side": 0, "penalty": 3})
