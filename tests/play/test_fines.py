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
