from tests.cast import NINE, piles


def correct(club, match, line, revision, *points, **body):
    body = {"revision": revision, "piles": piles(*points), **body}
    return club.call("PUT", f"/matches/{match['id']}/deals/{line}", body)


def remove(club, match, line, query="revision=1"):
    return club.call("DELETE", f"/matches/{match['id']}/deals/{line}?{query}")


def test_a_correction_can_end_a_match_sooner_and_reopen_it(club, match):
    match = club.deal(club.deal(club.deal(match, 120, 0), 70, 50, id="d"), 20, 100)
    ended = correct(club, match, "d", 1, 120, 0).json
    assert (ended["status"], ended["totals"]) == ("finished", [0, 12])
    assert [line["counted"] for line in ended["lines"]] == [True, True, False]
    assert len(club.standings()) == 4
    assert correct(club, match, "d", 2, 70, 50).json["totals"] == [4, 8]
    assert club.standings() == []


def test_a_repeated_correction_changes_nothing_and_a_late_one_is_stale(club, match):
    club.deal(match, 70, 50, id="d", trump="H")
    first = correct(club, match, "d", 1, 90, 30).json
    assert (first["lines"][0]["trump"], first["lines"][0]["revision"]) == ("H", 2)
    assert correct(club, match, "d", 1, 90, 30).json == first
    late = correct(club, match, "d", 1, 80, 40)
    assert (late.json["error"]["code"], late.json["match"]) == ("stale", first)
    assert remove(club, match, "d").status_code == 409


def test_left_over_is_kept_unless_it_is_given_or_no_longer_fits(club):
    match = club.deal(club.start(NINE[:8], teams=True), 50, 49, id="d", left_over={"rest": True})
    assert correct(club, match, "d", 1, 60, None).json["lines"][0]["points"] == [60, 39]
    assert correct(club, match, "d", 2, 110, None).status_code == 422
    assert "left_over" not in correct(club, match, "d", 2, 60, 60).json["lines"][0]


def test_removing_the_last_deal_returns_to_its_dealer_and_trump(club, match):
    club.deal(match, 70, 50, id="d", trump="C")
    back = remove(club, match, "d").json
    assert (back["lines"], back["dealer"], back["trump"]) == ([], 0, "C")
    assert remove(club, match, "d").json == back
    assert correct(club, match, "d", 2, 70, 50).status_code == 409
    again = club.ok("POST", f"/matches/{match['id']}/lines/d/put-back")
    assert (again["totals"], again["dealer"], again["trump"]) == ([0, 2], 1, None)


def test_removing_a_line_keeps_the_trump_noted_for_the_next_deal(club, match):
    club.deal(match, 70, 50, id="d", trump="C")
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "H", "after": "d"})
    assert remove(club, match, "d").json["trump"] == "H"


def test_an_undo_takes_only_the_last_line(club, match):
    club.deal(club.deal(match, 70, 50, id="d"), 70, 50)
    assert remove(club, match, "d", "revision=1&undo=1").status_code == 409
    assert remove(club, match, "d").json["dealer"] == 2


def test_an_unknown_line_or_a_missing_revision_is_refused(club, match):
    club.deal(match, 70, 50, id="d")
    assert remove(club, match, "other").status_code == 404
    assert remove(club, match, "d", "revision=²").status_code == 422
