"""The hand-over's ids, keys, limits and refusals."""

from datetime import UTC, datetime

import pytest

from referee.league.club import limits
from tests.cast import FOUR
from tests.play.handing import Shared, facts, hand, lines, new, send, sheet, stored, verdict
from tests.web.test_bad_input import spoilings


def kept(club):
    return club.ok("GET", f"/leagues/{club.id}")


def test_a_whole_match_is_stored_once_and_counts(club):
    sent = new("k3", "d1 120:0 H, d2 +0 +6", players=FOUR, teams=True, dealer=3)
    sent |= {"rules": {"target": 10}, "started_at": "2026-03-07T21:10:00+03:00"}
    first = hand(club, sent)
    match = first["match"]
    assert (first["id"], first["new"], first["changes"]) == ("k3", True, 2)
    assert match == club.get(match)
    assert (match["started_at"], match["rules"]["target"]) == ("2026-03-07T18:10:00+00:00", 10)
    assert [own["dealer"] for own in match["lines"]] == [3, 0]
    for own in ("k3", match["id"]):
        assert hand(club, sent | {"id": own}) == first | {"id": own, "new": False, "changes": 0}
    assert [(row["matches"], row["wins"]) for row in club.standings()] == [(1, 1)] * 2 + [
        (1, 0)
    ] * 2


def test_a_known_match_needs_only_its_id_and_lines(club, match):
    assert sheet(stored(club, {"id": match["id"], "lines": lines("a 70:50")})) == "70:50"


@pytest.mark.parametrize("sent", [{"id": "m", "lines": []}, new(create=False)])
def test_an_unknown_match_is_refused_unless_it_may_be_made(club, sent):
    assert verdict(hand(club, sent)) == "unknown_match"


def test_a_match_lost_in_a_restore_comes_back_whole(club):
    sent = new("lost", "d1 70:50, a2 0:120", seen=lines("d1 70:50"), epoch="earlier", setup=3)
    match = stored(club, sent)
    assert sheet(match) == "70:50, 0:120"
    assert stored(club, sent) == match


@pytest.mark.parametrize("moment", ["2999-01-01T00:00Z", "9999-12-31T23:59-23:00"])
def test_a_time_in_the_future_is_taken_as_now(club, moment):
    before = datetime.now(UTC).replace(microsecond=0)
    match = stored(club, new("m", [lines("d 70:50")[0] | {"at": moment}], started_at=moment))
    for taken in (match["started_at"], match["lines"][0]["at"]):
        assert before <= datetime.fromisoformat(taken) <= datetime.now(UTC)


def test_each_match_is_stored_whole_or_not_at_all_and_answered_in_order(club):
    table = Shared(club, "d1 70:50", "m")
    sent = [
        new("miscount", "a 70:50, b 70:40", players=["Zoya", "Igor"]),
        new("name", players=["Zoya", " "]),
        new("twice", players=["Zoya", "zoya"]),
        new("zeros", "a +0 +0"),
        new("sides", "a +0 +2 +2"),
        new("fine", "a fine 2 2"),
        new("ids", "a 70:50, a 70:50"),
        new("dealer", dealer=2),
        {"id": "m", "lines": [], "teams": True},
        {"id": "m", "lines": lines("a1 50:70")},
        new("good", "a 70:50", players=["Anna", "Vika"]),
    ]
    answers = send(club, *sent).json["matches"]
    assert [own["id"] for own in answers] == [own["id"] for own in sent]
    assert [own["outcome"] for own in answers] == ["refused"] * 9 + ["clash", "stored"]
    assert all(own["error"]["message"] for own in answers[:9])
    assert answers[9]["clash"]["lines"] == ["d1", "a1"]
    assert sorted(kept(club)["players"]) == ["Anna", "Boris", "Vika"]
    assert (len(kept(club)["playing"]), table.now) == (2, table.match)
    assert sheet(stored(club, new("miscount", "a 70:50, b 70:50"))) == "70:50, 70:50"


def test_seats_that_cannot_keep_the_teams_are_refused(club, match):
    sent = {"id": match["id"], "lines": [], "players": FOUR[:3], "setup": 1}
    assert verdict(hand(club, sent)) == "invalid"


def test_the_limit_on_lines_holds_for_the_merged_sheet(club, monkeypatch):
    monkeypatch.setattr(limits, "LINES", 2)
    table = Shared(club)
    assert table.send("a 70:50, b 70:50, c 70:50") == "limit"
    assert [table.send("a 70:50, b 70:50"), table.send("f fine 0 1")] == ["stored", "limit"]


@pytest.mark.parametrize(
    "body",
    [
        [],
        {"matches": [new()]},
        {"format": 2, "matches": [new()]},
        {"format": 1, "matches": [new(), {"id": "n"}]},
        {"format": 1, "matches": [new(), new("no spaces")]},
        {"format": 1, "matches": [new(), new("n", colour="red")]},
        {"format": 1, "matches": [new(), new("n", [{"id": "a", "kind": "song"}])]},
        {"format": 1, "matches": [new(f"m{number}") for number in range(201)]},
    ],
)
def test_a_body_of_another_shape_is_refused_whole(club, body):
    assert club.call("POST", f"/leagues/{club.id}/handover", body).status_code == 422
    assert kept(club)["players"] == []


def test_200_matches_are_answered(club):
    unknown = [{"id": f"m{number}", "lines": []} for number in range(200)]
    assert len(send(club, *unknown).json["matches"]) == 200


def test_it_takes_the_score_key_of_this_league(club, make_club):
    keys = ("wrong", "view", make_club().keys["admin"])
    assert [send(club, new(), key=key).status_code for key in keys] == [401, 403, 404]
    assert kept(club)["players"] == []
    assert send(club, new(), key="admin").status_code == 200


def test_another_leagues_ids_mean_nothing_here(club, make_club):
    other = make_club()
    theirs = stored(other, new("m", "d1 70:50"))
    for own in ("m", theirs["id"]):
        assert verdict(hand(club, {"id": own, "lines": []})) == "unknown_match"
        mine = stored(club, new(own, "a 0:120", rematch_of=theirs["id"]))
        assert (mine["league_id"], mine["rematch_of"], sheet(mine)) == (club.id, None, "0:120")
    assert other.get(theirs) == theirs


def test_a_dry_run_stores_nothing_and_a_new_name_can_be_a_known_player(club):
    club.play("Katya", "Boris")
    before, sent = kept(club), new(players=["Katia", "Zoya"])
    assert send(club, sent, dry_run=True).json == {
        "matches": [{"id": "m", "outcome": "stored", "new": True, "changes": 0}],
        "new_names": ["Katia", "Zoya"],
    }
    assert verdict(hand(club, sent, same_as={"Katia": "Nobody"})) == "invalid"
    assert kept(club) == before
    match = stored(club, sent, same_as={"Katia": "Katya"})
    assert match["sides"] == [["Katya"], ["Zoya"]]
    assert stored(club, sent) == match


@pytest.mark.parametrize("dry_run", [True, False])
def test_two_new_names_can_be_one_player(club, dry_run):
    sent = new("m", players=["Katia", "Boris"]), new("n", players=["Katya", "Boris"])
    reply = send(club, *sent, same_as={"Katia": "Katya"}, dry_run=dry_run)
    assert list(map(verdict, reply.json["matches"])) == ["stored", "stored"]
    assert sorted(kept(club)["players"]) == ([] if dry_run else ["Boris", "Katya"])


def test_a_phone_reads_what_it_keeps_of_a_league(club, match):
    path = f"/leagues/{club.id}"
    first = club.call("GET", path, key="view")
    assert (first.json["role"], sorted(first.json["players"])) == ("view", sorted(FOUR))
    unchanged = {"If-None-Match": first.headers["ETag"]}
    assert club.call("GET", path, key="view", headers=unchanged).status_code == 304
    played = stored(club, new("m", "a 120:0, b 120:0"))
    now = club.call("GET", path, key="view", headers=unchanged).json
    assert [own["id"] for own in now["playing"] + now["tonight"]] == [match["id"], played["id"]]
    assert now["standings"]["rows"] == club.standings()


def test_no_odd_value_gives_a_500(club):
    table = Shared(club, "d1 70:50 H", "m")
    was = facts(table.match) | {"rules": {"target": 12}}
    written = lines("d1 50:70, p +0 +2 S, f fine 0 1")
    written[1] |= {"dealer": 1, "at": "2026-03-07"}
    sent = new("m", written, seen=lines("d1 70:50 H"), was=was, undone=["x"], put_back=["p"])
    sent |= was | {"started_at": "2026-03-07", "rematch_of": "m", "phone": "A", "setup": 1}
    for body in (
        {"matches": [sent]},
        {"matches": [sent | {"id": "n"}], "same_as": {"Anna": "Boris"}},
    ):
        for spoilt in list(spoilings({"format": 1, "dry_run": True, **body}))[::7]:
            reply = club.call("POST", f"/leagues/{club.id}/handover", spoilt)
            assert reply.status_code in (200, 400, 422), spoilt


@pytest.mark.parametrize("same_as", [{"Ann": "Anna", "Anya": "anna"}, {"Ann": "Anya"}])
def test_two_names_of_one_table_cannot_be_one_player(club, match, same_as):
    apart, together = new("a", players=["Ann", "Boris"]), new("b", players=["Ann", "Anya"])
    before = club.ok("GET", f"/leagues/{club.id}")
    reply = send(club, apart, together, same_as=same_as)
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "same_player")
    assert club.ok("GET", f"/leagues/{club.id}") == before
