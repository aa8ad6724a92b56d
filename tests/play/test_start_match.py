import pytest

from referee.league.club import limits
from tests.cast import FOUR, NINE


def start(club, **body):
    return club.call("POST", f"/leagues/{club.id}/matches", {"players": FOUR, **body})


def test_a_new_match_has_the_promised_shape(club):
    reply = start(club, teams=True, rules={"tie": "double"}, dealer=1)
    match = reply.json
    assert reply.status_code == 201
    assert match["sides"] == [["Anna", "Vika"], ["Boris", "Gena"]]
    assert (match["status"], match["dealer"], match["trump"]) == ("playing", 1, None)
    assert (match["totals"], match["goats"], match["winners"], match["lines"]) == (
        [0, 0],
        [],
        [],
        [],
    )
    assert (len(match["rules"]), match["rules"]["tie"], match["rules"]["target"]) == (
        11,
        "double",
        12,
    )


def test_a_known_name_finds_its_player_whatever_its_case_spacing_or_yo(club):
    first = club.start(["Пётр  Ильич", "Аня"])
    assert club.start([" петр ильич", "АНЯ"])["seats"] == first["seats"]
    assert first["seats"][0]["name"] == "Пётр Ильич"


@pytest.mark.parametrize(
    "body",
    [
        {"players": ["Anna"]},
        {"players": [*NINE, "Tenth"]},
        {"players": ["Anna", " "]},
        {"players": ["Anna", "\u034f\U000e0020"]},
        {"players": ["Anna", "\u200b"]},
        {"players": ["Anna", "Bo\nris"]},
        {"players": ["Anna", "\ud800"]},
        {"players": ["Anna", "x" * 41]},
        {"players": ["Алёна", "алена"]},
        {"players": NINE[:5], "teams": True},
        {"teams": 1},
        {"dealer": 4},
        {"dealer": True},
        {"dealer": "0"},
        {"rules": {"jokers": True}},
        {"rules": {"target": 61}},
        {"rules": {"target": 12.5}},
        {"started_at": "last night"},
        {"started_at": "0001-01-01T00:00:00+14:00"},
        {"request_id": "no spaces"},
        {"colour": "red"},
    ],
    ids=ascii,
)
def test_what_cannot_be_a_match_is_refused_and_leaves_no_players(club, body):
    reply = start(club, **body)
    assert reply.status_code == 422
    assert reply.json["error"]["message"]
    assert "Anna" not in club.phone().read(f"/l/{club.id}/new")


def test_a_repeated_request_gives_the_same_match(club, make_club):
    first, again = start(club, request_id="r"), start(club, request_id="r")
    assert (again.status_code, again.json["id"]) == (200, first.json["id"])
    assert start(club, request_id="r", teams=True).status_code == 409
    assert start(make_club(), request_id="r").status_code == 201


def test_a_time_without_an_offset_is_the_leagues(club):
    assert club.start(started_at="2026-03-07T23:50:00")["started_at"] == "2026-03-07T20:50:00+00:00"


def test_a_full_league_names_its_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 4)
    club.start()
    assert "at most 4 players" in start(club, players=["Anna", "Dima"]).json["error"]["message"]
