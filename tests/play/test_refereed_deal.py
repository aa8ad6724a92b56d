import pytest

from tests.cast import NINE, REST, match_form, piles


def switch(club, match, on=True):
    return club.call("PUT", f"/matches/{match['id']}/refereeing", {"on": on})


def set_trump(club, match, trump):
    return club.call("PUT", f"/matches/{match['id']}/trump", {"trump": trump})


def play(club, match, number, seat, what):
    body = {"down": what} if isinstance(what, int) else {"cards": what.split()}
    return club.call("PUT", f"/matches/{match['id']}/plays/{number}", {"seat": seat, **body})


@pytest.fixture
def match(club, match):
    assert switch(club, match).json["error"]["code"] == "no_trump"
    set_trump(club, match, "H")
    switch(club, match)
    play(club, match, 0, 0, "KC 9C")
    return play(club, match, 1, 1, "10C 7H").json


def test_a_foul_is_refused_with_its_reason_and_stores_nothing(club, match):
    error = play(club, match, 2, 3, 2).json["error"]
    assert error == {"code": "out_of_turn", "message": "Out of turn. Vika is to play."}
    assert play(club, match, 2, 2, "AC AD").json["error"]["code"] == "does_not_beat"
    assert club.get(match) == match


def test_a_play_from_two_phones_is_stored_once(club, match):
    assert play(club, match, 1, 1, "10C 7H").json == match
    assert play(club, match, 1, 1, 2).json["error"]["code"] == "stale"


def test_two_undos_of_one_play_take_back_one(club, match):
    address = f"/matches/{match['id']}/plays"
    assert club.call("DELETE", f"{address}/0").status_code == 409
    assert [club.ok("DELETE", f"{address}/1")["refereed"]["plays"] for _ in range(2)] == [1, 1]


def test_a_correction_must_leave_the_plays_legal(club, match):
    assert set_trump(club, match, "S").json["error"]["code"] == "refereed"
    assert club.phone().post(f"{match['url']}/setup", match_form(dealer=2)).status_code == 422
    switch(club, match, on=False)
    assert set_trump(club, match, "S").status_code == 200
    assert switch(club, match).json["refereed"]["plays"] == 1


def test_a_table_can_just_count_and_still_read_back_what_was_followed(club, match):
    saved = club.deal(match, 120, 0, id="d")
    assert saved["refereed"] is None
    page = club.phone("view").read(f"{match['url']}/lines/d/tricks")
    assert "King of clubs" in page
    assert "not refereed" in page
    assert (
        club.ok("DELETE", f"/matches/{match['id']}/deals/d?revision=1")["refereed"]
        == match["refereed"]
    )


def test_a_deal_followed_to_its_end_is_held_to_its_tricks_until_the_table_stops(club):
    match = club.start(NINE)
    set_trump(club, match, "H")
    switch(club, match)
    for seat in range(9):
        play(club, match, seat, seat, 4 if seat else "AS 10S KS QS")
    wrong = [REST, *piles(11, *[0] * 7)]
    assert "Boris: no trick" in club.send_deal(match, wrong).json["error"]["message"]
    switch(club, match, on=False)
    assert club.send_deal(match, wrong).status_code == 201


def test_undoing_a_deal_while_the_next_is_refereed_goes_back_to_it_and_put_back_returns(club):
    match = club.deal(club.start(), 70, 50, id="d", trump="C")
    address = f"/matches/{match['id']}"
    for path, body in (
        ("trump", {"trump": "H"}),
        ("refereeing", {"on": True}),
        ("plays/0", {"seat": 1, "cards": ["KC"]}),
    ):
        second = club.ok("PUT", f"{address}/{path}", {"after": "d", **body})
    first = club.ok("DELETE", f"{address}/lines/d?revision=1&undo=1")
    assert (first["dealer"], first["trump"], first["refereed"]) == (0, "C", None)
    again = club.ok("POST", f"{address}/lines/d/put-back")
    assert (again["dealer"], again["trump"], again["refereed"]) == (1, "H", second["refereed"])


@pytest.fixture
def led(match):
    return f"/matches/{match['id']}"


def test_dealing_again_clears_the_plays_once_and_can_be_undone(club, led):
    for _repeat in range(2):
        match = club.ok("PUT", f"{led}/redeal", {"on": True})
        assert (match["trump"], match["refereed"], match["thrown_in"]) == (None, None, True)
    club.ok("PUT", f"{led}/trump", {"trump": "S"})
    match = club.ok("PUT", f"{led}/redeal", {"on": False})
    assert (match["trump"], match["refereed"]["plays"], match["thrown_in"]) == ("H", 2, False)
    club.ok("PUT", f"{led}/redeal", {"on": True})
    club.ok("PUT", f"{led}/trump", {"trump": "H"})
    assert club.ok("PUT", f"{led}/refereeing", {"on": True})["refereed"]["plays"] == 0


@pytest.mark.parametrize(
    ("route", "on", "trump"), [("redeal", True, "H"), ("refereeing", False, "S")]
)
def test_a_misdeals_tricks_are_not_saved_with_the_redeal(club, match, led, route, on, trump):
    (line,) = club.deal(match, 70, 50, id="d", trump="H")["lines"]
    assert line["refereed"]
    club.ok("DELETE", f"{led}/lines/d?revision=1&undo=1")
    assert club.get(match)["refereed"]["plays"] == 2

    club.ok("PUT", f"{led}/{route}", {"on": on})
    (line,) = club.deal(match, 70, 50, trump=trump)["lines"]
    assert (line["points"], line["trump"], bool(line["refereed"])) == ([70, 50], trump, False)


def test_a_refusal_does_not_give_a_hidden_trump_away(club, match, led):
    club.phone().submit(f"{match['url']}/setup", match_form(hide_trump="y"))
    reply = club.call("PUT", f"{led}/plays/2", {"seat": 2, "cards": ["AD", "8H"]})
    assert reply.json["error"]["message"] == (
        "Does not beat. Every card must be beaten, or else discard 2, face down."
    )
