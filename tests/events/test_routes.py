"""Events as a program runs them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.league.events import mixers
from referee.store.database import db
from tests.cast import Cup, match_form
from tests.events.organising import draw_at, figures, match_at, pairs, withdraw
from tests.play.test_races import PHONES, at_once, statuses

PAIRS = [[f"A{own}", f"B{own}"] for own in range(4)]


def create(club, key="admin", **fields):
    body = {"name": "Cup", "format": "swiss", "entrants": PAIRS, **fields}
    return club.call("POST", f"/leagues/{club.id}/events", body, key=key)


def correct(club, match, *penalties):
    (line,) = match["lines"]
    body = {"penalties": penalties, "revision": line["revision"]}
    club.ok("PUT", f"/matches/{match['id']}/penalties/{line['id']}", body)


def refusal(cup, number, **body):
    reply = cup.call("POST", "/rounds", {"number": number, **body})
    return reply.status_code, reply.json["error"]["code"]


def test_a_swiss_with_a_play_off_goes_from_planned_to_a_champion_and_counts_for_the_league(club):
    cup = Cup(club, 5, playoff=2, minutes=40, rules={"target": 10})
    assert [cup.now[name] for name in ("status", "planned_rounds", "rounds")] == ["planned", 4, []]
    tables = cup.start()
    (first,) = cup.now["rounds"]
    assert (cup.now["status"], pairs(tables), first["byes"]) == ("playing", [[0, 2], [1, 3]], [4])
    match = match_at(club, tables[1])
    assert (match["sides"], match["rules"]["target"]) == ([PAIRS[1], PAIRS[3]], 10)
    lasts = datetime.fromisoformat(first["ends_at"]) - datetime.fromisoformat(match["started_at"])
    assert round(lasts / timedelta(minutes=1)) == 40
    for table in tables:
        cup.finish(table, 4, 12)
    assert figures(cup, "points") == [2, 2, 0, 0, 2]
    assert figures(cup, "difference") == [8, 8, -8, -8, 0]
    assert figures(cup, "place") == [1, 1, 4, 4, 3]
    cup.play_round()
    cup.play_round()
    best, second = (row["entrant"] for row in cup.now["standings"][:2])
    (final,) = cup.start()
    assert final["entrants"] == [best, second]
    cup.finish(final, 12, 0)
    assert (cup.now["status"], cup.now["champions"]) == ("finished", [second])
    assert refusal(cup, 5) == (409, "event_over")
    assert sum(row["matches"] for row in club.standings()) == 7 * 4


def test_terms_that_break_a_rule_are_refused_and_leave_nothing_behind(club):
    singles = [[f"A{own}"] for own in range(129)]
    for fields in (
        *({"entrants": own} for own in ([], PAIRS[:1], singles, [[], []], [["A0"], ["a0 "]])),
        {"entrants": [["A0"], ["A1", "B1"]]},
        {"entrants": [list("abcde"), list("fghij")]},
        {"entrants": singles[:33], "format": "round_robin"},
        *({"rounds": 0}, {"rounds": 4}, {"rounds": 2, "format": "knockout"}),
        *({"playoff": 3}, {"playoff": 8}, {"playoff": 2, "format": "knockout"}),
        *({"format": "mixer"}, {"format": "ladder"}, {"minutes": 0}, {"name": " "}),
        {"rules": {"target": -1}},
    ):
        assert create(club, **fields).status_code == 422, fields
    assert club.ok("GET", f"/leagues/{club.id}/events") == {"events": []}
    assert club.ok("GET", f"/leagues/{club.id}")["players"] == []


def test_a_request_id_makes_one_event_even_from_many_phones(club):
    replies = at_once(lambda _phone: create(club, request_id="r"))
    assert statuses(replies) == [200] * (PHONES - 1) + [201]
    assert len({reply.json["id"] for reply in replies}) == 1
    assert create(club, request_id="r", name="Other").status_code == 409


def test_the_admin_key_runs_a_tournament_and_another_league_finds_nothing(club, make_club):
    cup, stranger = Cup(club, 4), make_club().keys["admin"]
    assert [create(club, key).status_code for key in ("score", stranger)] == [403, 404]
    assert [cup.call("GET", key=key).status_code for key in ("view", stranger)] == [200, 404]
    for call in (
        ("GET", "/draw"),
        ("POST", "/rounds", {"number": 1}),
        ("DELETE", "/rounds/1"),
        ("POST", "/entrants", {"players": ["X", "Y"]}),
        ("PUT", "/entrants/0", {"withdrawn": True}),
    ):
        found = [cup.call(*call, key=key).status_code for key in ("nonsense", "score", stranger)]
        assert found == [401, 403, 404], call


def test_the_draw_stores_nothing_and_the_tag_changes_only_with_the_event(club):
    cup = Cup(club, 4)
    seen = {"If-None-Match": cup.call("GET").headers["ETag"]}
    drawn = cup.call("GET", "/draw").json
    assert club.call("GET", f"/events/{cup.id}", headers=seen).status_code == 304
    started = cup.call("POST", "/rounds", drawn)
    (tables,) = (each["tables"] for each in started.json["rounds"])
    assert pairs(tables) == pairs(drawn["tables"])
    cup.finish(tables[0])
    seen = {"If-None-Match": started.headers["ETag"]}
    assert club.call("GET", f"/events/{cup.id}", headers=seen).status_code == 200


def test_only_the_next_round_starts_and_only_when_no_table_is_waiting(club):
    cup = Cup(club, 4)
    assert refusal(cup, 2) == (409, "not_next")
    assert refusal(cup, 0) == (409, "not_next")
    assert refusal(cup, 1, tables=[{"entrants": [0, 1]}, {"entrants": [1, 2]}])[0] == 422
    tables = cup.start(tables=[{"entrants": [3, 0]}, {"entrants": [1, 2]}])
    again = cup.call("POST", "/rounds", {"number": 1})
    assert (again.status_code, again.json["rounds"][0]["tables"]) == (200, tables)
    assert match_at(club, tables[0])["sides"] == [PAIRS[3], PAIRS[0]]
    cup.finish(tables[0])
    assert refusal(cup, 2) == (409, "waiting")


@pytest.mark.parametrize("format", ["swiss", "mixer"])
def test_organisers_who_tap_at_once_start_a_round_once(club, format):
    cup = Cup(club, 8, format)
    replies = at_once(lambda _phone: cup.call("POST", "/rounds", {"number": 1}))
    assert statuses(replies) == [200] * (PHONES - 1) + [201]
    assert [reply.json["rounds"] for reply in replies] == [cup.now["rounds"]] * PHONES


def test_a_mixers_round_that_another_organiser_starts_during_the_draw_counts_as_started(
    club, monkeypatch
):
    cup = Cup(club, 4, "mixer")
    tonights_matches = mixers.tonights_matches

    def overtaken(league):
        monkeypatch.setattr(mixers, "tonights_matches", tonights_matches)
        with ThreadPoolExecutor() as other:
            other.submit(cup.start).result()
        db.session.rollback()
        return tonights_matches(league)

    monkeypatch.setattr(mixers, "tonights_matches", overtaken)
    assert cup.call("POST", "/rounds", {"number": 1}).status_code == 200


def test_the_last_round_is_taken_back_until_a_table_has_a_line(club):
    cup = Cup(club, 4)
    cup.play_round()
    old = cup.start()
    found = [cup.call("DELETE", f"/rounds/{number}").status_code for number in (1, 3, 2, 2)]
    assert (found, len(cup.now["rounds"])) == ([409, 409, 200, 200], 1)
    assert {match_at(club, table)["status"] for table in old} == {"voided"}
    new = cup.start()
    assert pairs(new) == pairs(old)
    club.deal(match_at(club, new[1]), 70, 50)
    assert cup.call("DELETE", "/rounds/2").status_code == 409


def test_a_swiss_leaves_out_whoever_withdrew_and_keeps_their_results(club):
    cup = Cup(club, 4, rounds=3)
    cup.play_round()
    withdraw(cup, 0)
    assert (pairs(cup.start()), cup.now["rounds"][1]["byes"]) == ([[1, 2]], [3])
    assert (figures(cup, "points")[0], cup.now["entrants"][0]["withdrawn"]) == (2, True)
    assert cup.call("PUT", "/entrants/4", {"withdrawn": True}).status_code == 404


def test_whoever_would_have_met_a_withdrawn_entrant_wins_unplayed(club):
    cup = Cup(club, 3, "round_robin")
    withdraw(cup, 0)
    for _round in range(3):
        cup.play_round()
    assert (figures(cup, "points"), figures(cup, "difference")) == ([0, 4, 2], [0, 12, -12])
    cup = Cup(club, 4, "knockout")
    cup.play_round()
    withdraw(cup, 0)
    cup.play_round()
    assert (figures(cup, "place"), cup.now["champions"]) == ([2, 1, 3, 4], [1])


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_correction_changes_the_standings_and_tells_of_a_round_it_would_have_changed(
    club, format
):
    cup = Cup(club, 4, format)
    first = cup.play_round()[0]
    started = cup.start()
    correct(club, first, 2, 12)
    assert (figures(cup, "difference")[0], cup.now["outdated_rounds"]) == (10, [])
    correct(club, club.get(first), 12, 0)
    assert (figures(cup, "points")[0], cup.now["outdated_rounds"]) == (0, [2])
    assert cup.now["rounds"][1]["tables"] == started
    cup.call("DELETE", "/rounds/2")
    assert pairs(cup.start()) != pairs(started)
    assert cup.now["outdated_rounds"] == []


def test_a_draw_is_a_point_each_and_leaves_both_first(club):
    cup = Cup(club, 2, "round_robin")
    draw_at(club, cup.start()[0])
    assert (figures(cup, "points"), figures(cup, "place")) == ([1, 1], [1, 1])
    assert cup.now["status"] == "finished"


def test_players_who_change_seats_keep_their_own_result(club):
    cup = Cup(club, 2)
    (table,) = cup.start()
    club.phone().submit(f"/m/{table['match']}/setup", match_form(["A1", "A0", "B1", "B0"]))
    cup.finish(table, 0, 12)
    assert (pairs(cup.now["rounds"][0]["tables"]), cup.now["champions"]) == ([[1, 0]], [1])


def test_a_latecomer_joins_a_swiss_once_with_no_points_but_not_a_knock_out(club):
    cup, late = Cup(club, 3), {"players": ["X", "Y"]}
    cup.play_round()
    assert [cup.call("POST", "/entrants", late).status_code for _try in range(2)] == [201, 200]
    assert cup.call("POST", "/entrants", {"players": ["Z", "a0"]}).status_code == 422
    assert (pairs(cup.start()), figures(cup, "points")[3]) == ([[0, 2], [1, 3]], 0)
    assert Cup(club, 4, "knockout").call("POST", "/entrants", late).status_code == 409


def test_a_substitute_plays_from_the_next_round_and_may_come_from_a_withdrawn_pair(club):
    cup, change = Cup(club, 4), {"players": ["A0", "B3"]}
    first = cup.play_round()[0]
    assert cup.call("PUT", "/entrants/0", change).status_code == 422
    withdraw(cup, 3)
    assert cup.call("PUT", "/entrants/0", change).status_code == 200
    assert cup.call("PUT", "/entrants/3", {"withdrawn": False}).status_code == 422
    assert match_at(club, cup.start()[0])["sides"][0] == ["A0", "B3"]
    assert (club.get(first)["sides"][0], figures(cup, "points")[0]) == (PAIRS[0], 2)


def test_a_phone_is_told_its_table_and_then_its_new_one(club):
    cup, phone = Cup(club, 4), club.phone("view")
    address = f"/api/v1/leagues/{club.id}/seating"
    phone.submit(f"{cup.url}/me", {"who": "B2"})
    tags = set()
    for number in (1, 2):
        tables = cup.start()
        seating = phone.get(address)
        (own,) = (table for table in seating.json["tables"] if table["side"] is not None)
        assert (own["number"], own["match"]) == (number, tables[number - 1]["match"])
        assert own["sides"][own["side"]] == PAIRS[2]
        assert (
            phone.get(address, headers={"If-None-Match": seating.headers["ETag"]}).status_code
            == 304
        )
        tags.add(seating.json["tag"])
        for table in tables:
            cup.finish(table)
        assert phone.get(address).json["tables"] == []
    assert len(tags) == 2


def test_the_seating_follows_a_change_of_seats_at_a_table(club):
    (table,) = Cup(club, 2).start()
    address = f"/leagues/{club.id}/seating"
    assert club.ok("GET", address)["tables"][0]["sides"] == PAIRS[:2]
    club.phone().submit(f"/m/{table['match']}/setup", match_form(["Zoya", "A1", "B0", "B1"]))
    assert club.ok("GET", address)["tables"][0]["sides"][0] == ["Zoya", "B0"]


def test_the_score_key_runs_a_mixer_whose_free_players_start_while_others_play(club):
    cup = Cup(club, 7, "mixer")
    assert cup.call("POST", "/rounds", {"number": 1}, key="view").status_code == 403
    reply = cup.call("POST", "/rounds", {"number": 1}, key="score")
    four, three = reply.json["rounds"][0]["tables"]
    sides = [list(map(len, match_at(club, table)["sides"])) for table in (four, three)]
    assert sides == [[2, 2], [1, 1, 1]]
    assert refusal(cup, 2) == (409, "too_few")
    assert refusal(cup, 2, tables=[{"entrants": four["entrants"]}])[0] == 409
    cup.finish(three, 0, 4, 12)
    (again,) = cup.start()
    assert (again["number"], sorted(again["entrants"])) == (2, sorted(three["entrants"]))


def test_a_mixer_ends_at_six_in_the_morning(club, monkeypatch):
    cup, zone = Cup(club, 4, "mixer"), ZoneInfo("Europe/Moscow")
    cup.play_round()
    morning = (datetime.now(zone) + timedelta(hours=18)).date()
    six = datetime.combine(morning, time(6), zone).astimezone(UTC)
    for moment, status in ((six - timedelta(seconds=1), "playing"), (six, "finished")):
        for module in ("ranking.evenings", "club.cache"):
            monkeypatch.setattr(f"referee.league.{module}.now", lambda moment=moment: moment)
        assert cup.now["status"] == status
    assert refusal(cup, 2) == (409, "event_over")
