import pytest

from tests.cast import NINE, REST, match_form, piles


def switch(club, match, on=True, **more):
    return club.call("PUT", f"/matches/{match['id']}/refereeing", {"on": on, **more})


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


def test_a_corrected_trump_asks_before_it_drops_plays_and_the_old_one_returns_them(club, match):
    before = play(club, match, 2, 2, 2).json
    assert set_trump(club, match, "S").json["error"]["code"] == "refereed"
    for agreed in (None, match["version"]):
        assert switch(club, match, trump="S", ask=True, agreed=agreed).json["error"] == {
            "code": "would_drop",
            "message": "These plays would be dropped. Boris: 10♣ 7♥; Vika: discards.",
        }
    assert club.get(match) == before
    now = switch(club, match, trump="S", ask=True, agreed=before["version"]).json
    assert (now["trump"], now["refereed"]["plays"]) == ("S", 1)

    spades = play(club, match, 1, 1, "6S 7S").json
    assert "Boris: 6♠ 7♠" in switch(club, match, trump="H", ask=True).json["error"]["message"]
    assert switch(club, match, trump="H").json["refereed"] == before["refereed"]
    assert switch(club, match, trump="S").json["refereed"] == spades["refereed"]


def test_going_round_by_just_counting_asks_too_and_loses_nothing(club, match):
    switch(club, match, on=False)
    set_trump(club, match, "S")
    assert switch(club, match, ask=True).json["error"]["code"] == "would_drop"
    assert switch(club, match).json["refereed"]["plays"] == 1
    assert set_trump(club, match, "H").json["refereed"] == match["refereed"]


def test_another_dealer_stops_the_refereeing_and_keeps_the_plays(club, match):
    club.phone().submit(f"{match['url']}/setup", match_form(dealer=2))
    assert (club.get(match)["dealer"], club.get(match)["refereed"]) == (2, None)
    assert switch(club, match, ask=True).json["error"]["code"] == "would_drop"
    assert switch(club, match).json["refereed"]["plays"] == 0
    club.phone().submit(f"{match['url']}/setup", match_form(dealer=0, dealer_seen=2))
    assert club.get(match)["refereed"] == match["refereed"]


def test_a_missed_fine_does_not_hold_up_a_play_but_a_missed_deal_does(club, match):
    club.ok("POST", f"/matches/{match['id']}/fines", {"id": "f", "side": 0, "penalty": 2})
    club.deal(play(club, match, 2, 2, 2).json, 70, 50, id="d")
    assert switch(club, match, after="f").json["error"]["code"] == "stale"
    undone = club.ok("DELETE", f"/matches/{match['id']}/lines/d?revision=1&undo=1")
    assert undone["refereed"]["plays"] == 3
    assert switch(club, match, after="d").json["error"]["code"] == "stale"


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
