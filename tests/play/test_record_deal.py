import pytest

from referee.league.club import limits
from tests.cast import NINE, REST, cases, piles


def code(reply):
    return reply.status_code, reply.json["error"]["code"]


@pytest.mark.parametrize("case", cases("scoring.json"), ids=lambda case: case["why"])
def test_the_right_answers(club, case):
    match = club.start(NINE[: len(case["deals"][0])], rules=case["rules"])
    for points in case["deals"]:
        match = club.deal(match, *points)
    match["penalties"] = [line["penalties"] for line in match["lines"]]
    assert {name: match[name] for name in case["expect"]} == case["expect"]


def test_a_deal_takes_the_noted_trump_and_moves_the_dealer(club, match):
    club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": "♥"})
    match = club.send_deal(match, [{"cards": ["т♥", "10h", "KS"]}, REST]).json
    (line,) = match["lines"]
    assert (line["trump"], line["points"], line["penalties"]) == ("H", [25, 95], [4, 0])
    assert line["piles"] == [{"cards": ["AH", "10H", "KS"]}, REST]
    assert (match["dealer"], match["trump"]) == (1, None)


def test_a_trump_for_a_deal_that_is_over_is_stale(club, match):
    club.deal(match, 70, 50)
    assert code(club.call("PUT", f"/matches/{match['id']}/trump", {"trump": "H"})) == (409, "stale")


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("en", "These make 113: 7 points are missing."),
        ("ru-KZ, en", "В сумме 113: не хватает 7 очков."),
    ],
)
def test_a_miscount_says_what_is_wrong(club, match, language, message):
    body = {"id": "d", "piles": piles(60, 53)}
    reply = club.call(
        "POST", f"/matches/{match['id']}/deals", body, headers={"Accept-Language": language}
    )
    assert (reply.status_code, reply.json["error"]["message"]) == (422, message)


@pytest.mark.parametrize(
    "entries",
    [
        [],
        [REST],
        [REST, REST],
        piles(119, None),
        piles(-2, 122),
        piles(40, 40, 40),
        [{"points": "60"}, REST],
        [{"points": True}, REST],
        [{"rest": False}, {"points": 120}],
        [{"rest": 1}, {"points": 120}],
        [{"points": 11, "cards": ["AS"]}, REST],
        [{"cards": ["AS", "as"]}, REST],
        [{"cards": ["TS"]}, REST],
    ],
    ids=str,
)
def test_piles_that_cannot_be_a_deal_are_refused(club, match, entries):
    assert club.send_deal(match, entries).status_code == 422
    assert club.get(match) == match


def test_left_over_points_are_nobodys(club):
    match = club.deal(club.start(NINE[:8], teams=True), 50, None, left_over={"points": 21})
    assert (match["lines"][0]["points"], match["totals"]) == ([50, 49], [2, 2])


def test_a_deal_sent_again_is_stored_once_whatever_happened_since(club, match):
    club.deal(match, 120, 0, id="first")
    club.deal(club.get(match), 120, 0)
    assert club.send_deal(match, piles(120, 0), id="first").status_code == 200
    club.ok("PUT", f"/matches/{match['id']}/deals/first", {"revision": 1, "piles": piles(70, 50)})
    now = club.ok("DELETE", f"/matches/{match['id']}/deals/first?revision=2")
    again = club.send_deal(match, piles(120, 0), id="first")
    assert (again.status_code, again.json) == (200, now)
    assert club.send_deal(match, piles(70, 50), id="first").status_code == 409


def test_refusals_come_in_the_promised_order(club, match):
    over = club.deal(club.deal(match, 120, 0, id="first"), 120, 0)
    assert club.send_deal(match, piles(60, 50), id="first").status_code == 422
    assert code(club.send_deal(match, piles(60, 60), id="first")) == (409, "conflict")
    stale = club.send_deal(match, piles(60, 60))
    assert (code(stale), stale.json["match"]) == ((409, "stale"), over)
    assert code(club.send_deal(over, piles(60, 60), setup=2)) == (409, "stale")
    assert code(club.send_deal(over, piles(60, 60), setup=1)) == (409, "match_over")


def test_a_full_sheet_names_its_limit(club, match, monkeypatch):
    monkeypatch.setattr(limits, "LINES", 1)
    reply = club.send_deal(club.deal(match, 60, 60), piles(60, 60))
    assert code(reply) == (422, "limit")


def test_an_unchanged_match_answers_304(club, match):
    address = f"/matches/{match['id']}"
    tag = club.call("GET", address, headers={"Accept-Encoding": "gzip"}).headers["ETag"]
    assert tag.startswith('W/"')
    assert club.call("GET", address, headers={"If-None-Match": tag}).status_code == 304
    club.deal(match, 70, 50)
    assert club.call("GET", address, headers={"If-None-Match": tag}).status_code == 200
