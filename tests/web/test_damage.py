"""A damaged JSON value in one stored match is named, spares other pages, and can be mended."""

import pytest

from tests.cast import FOUR, Cup, paper_form, paper_saved
from tests.events.organising import read_every_page
from tests.spoiling import NOT_JSON, spoil, stored

NAMED = "“Anna + Vika – Boris + Gena”"
COLUMNS = [
    *("matches.rules", "matches.totals", "matches.tricks", "matches.source_row"),
    *("lines.content", "lines.tricks", "lines.set_aside"),
    *("changes.before", "changes.after", "receipts.content"),
]


def hand_over(club, *matches):
    body = {"format": 1, "matches": matches}
    return club.ok("POST", f"/leagues/{club.id}/handover", body)["matches"]


def sent(own_id, *penalties, players=FOUR):
    lines = [
        {"id": f"p{at}", "kind": "penalty", "penalties": [0, due]}
        for at, due in enumerate(penalties)
    ]
    return {"id": own_id, "players": players, "teams": players is FOUR, "lines": lines}


def league_pages(club, match):
    pages = ("tables", "matches", "standings", "wall", "evening", "seasons", "more", "history")
    player = f"/l/{club.id}/players/{match['seats'][0]['id']}"
    return [
        *(f"/l/{club.id}/{page}" for page in pages),
        *(player, "/rules", f"/api/v1/leagues/{club.id}", f"/api/v1/leagues/{club.id}/standings"),
    ]


@pytest.mark.parametrize("column", COLUMNS)
def test_a_damaged_value_is_named_spares_the_league_and_is_mended(club, column, caplog):
    finished, playing = (taken["match"] for taken in hand_over(club, sent("a", 6, 6), sent("b", 2)))
    phone = club.phone("admin")
    phone.read(playing["url"])
    for value in (NOT_JSON, stored([["x"]])):
        for match in (finished, playing):
            spoil(club, match["id"], column, value)
        for address in league_pages(club, playing):
            assert phone.get(address).status_code == 200, address
        for page in ("", "/summary", "/history", "/lines/p0", "/fine", "/setup", "/referee"):
            reply = phone.get(playing["url"] + page)
            assert reply.status_code == 200 or NAMED in reply.text, page
        for address in (f"{playing['url']}/damage", f"/l/{club.id}/export?format=json"):
            reply = phone.get(address)
            assert (reply.status_code, NAMED in reply.text) == (409, True), address
    assert f"Match {playing['id']} of league {club.id} is damaged: {column}" in caplog.text

    lost_score = column in ("matches.rules", "lines.content")
    for match in (finished, playing):
        phone.submit(f"{match['url']}/damage")
        now = club.get(match)
        assert now["status"] == ("voided" if lost_score else match["status"])
        assert now["totals"] == ([0, 0] if column == "lines.content" else match["totals"])
    assert len(club.standings()) == (0 if lost_score else 4)
    assert "[['x']]" in phone.read(f"/l/{club.id}/export?format=json")


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("matches.rules", "null"),
        ("matches.rules", '{"format":2,"data":{}}'),
        ("matches.rules", stored({"target": "12"})),
        ("matches.tricks", stored({"plays": []})),
        ("lines.content", "[" * 100_000),
        ("lines.content", stored({"penalties": [2]})),
        ("lines.content", stored(None)),
        ("lines.set_aside", stored({"dealer": 0, "trump": "X", "tricks": None})),
    ],
    ids=lambda value: value[:40],
)
def test_a_damaged_match_is_refused_and_the_phones_others_are_taken(club, column, value):
    (match,) = (taken["match"] for taken in hand_over(club, sent("a", 2)))
    spoil(club, match["id"], column, value)
    reply = club.call("GET", f"/matches/{match['id']}")
    assert (reply.status_code, reply.json["error"]["code"]) == (409, "damaged")
    assert club.send_deal(match, [{"points": 70}, {"rest": True}]).json == reply.json
    damaged, other = hand_over(club, sent("a", 2, 4), sent("b", 2, players=["Dima", "Elena"]))
    assert (damaged["error"], other["outcome"]) == (reply.json["error"], "stored")


def test_a_list_marks_the_match_and_files_name_it(club, kozel, tmp_path):
    phone = club.phone("admin")
    form = paper_form(("Anna + Vika", 3), ("Boris + Gena", 12))
    match_id = paper_saved(phone.post(f"/l/{club.id}/paper", form))
    spoil(club, match_id, "matches.totals", stored([3]))
    assert f"/m/{match_id}/damage" in phone.read(f"/l/{club.id}/matches")
    for kind in ("csv", "xlsx"):
        assert NAMED in phone.get(f"/l/{club.id}/export?format={kind}").text
    (file := tmp_path / "in.csv").write_text(
        "Date,Side 1,Side 2,Score 1,Score 2\n2025-03-07,Dima,Elena,0,12"
    )
    said = kozel("import", file, "--league", club.id)
    assert (said.status != 0, NAMED in said.err) == (True, True)

    assert club.phone("score").post(f"/m/{match_id}/damage").status_code == 403
    assert "void for now" in phone.submit(f"/m/{match_id}/damage")
    assert club.standings() == []


def test_an_event_goes_on_around_a_damaged_match(club):
    cup = Cup(club, 4)
    first, _second = cup.play_round()
    spoil(club, first["id"], "matches.totals", NOT_JSON)
    phone = club.phone("admin")
    assert "damaged" in read_every_page(phone, cup.url)[0]
    phone.submit(f"{first['url']}/damage")
    assert len(cup.start()) == 2


def test_any_other_fault_is_still_a_500(app, club, match, monkeypatch):
    monkeypatch.setattr("referee.web.api.matches.match_response", lambda match: {}["missing"])
    app.testing = False
    reply = club.call("GET", f"/matches/{match['id']}")
    assert (reply.status_code, reply.json["error"]["code"]) == (500, "fault")
