import pytest

from tests.cast import FOUR, NINE, hidden_fields, match_form
from tests.play.handing import facts, line, stored


def test_a_phone_opens_on_its_last_table_and_chooses_among_several(club, match):
    assert "Anna + Vika" in club.phone().read("/")
    other = club.start(["Dima", "Elena"])
    phone = club.phone()
    assert "Choose a table" in phone.read("/")
    phone.read(other["url"])
    assert phone.get("/", follow_redirects=True).request.path == other["url"]


def test_a_refused_form_says_why_and_keeps_the_names(club):
    reply = club.phone(language="ru").post(f"/l/{club.id}/new", match_form(NINE[:5], target=20))
    assert reply.status_code == 422
    assert all(text in reply.text for text in ("Командами играют", 'value="Dima"', 'value="20"'))


def test_a_preset_applies_without_scripts(club):
    form = match_form(preset="burkozel", preset_shown="kozel")
    assert "Anna deals, Boris leads" in club.phone().submit(f"/l/{club.id}/new", form)


def test_a_miscount_on_the_points_form_keeps_the_entry(club, match):
    form = {"id": "d", "setup": 1, "points-0": 60, "points-1": 53}
    page = club.phone().post(f"{match['url']}/points", form).text
    assert "7 points are missing" in page
    assert 'value="53"' in page


@pytest.mark.parametrize(("points", "status"), [(73, 303), (80, 409)])
def test_the_points_form_does_not_store_a_deal_twice(club, match, points, status):
    club.deal(match, 73, 47)
    reply = club.phone().post(f"{match['url']}/points", {"id": "d", "setup": 1, "points-0": points})
    assert reply.status_code == status
    assert len(club.get(match)["lines"]) == 1


def test_someone_put_in_a_seat_gets_its_result(club):
    match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    page = club.phone().submit(f"{match['url']}/setup", match_form(["Dima", *FOUR[1:]]))
    assert "Dima takes over from Anna, and gets the result." in page
    assert [row["player"] for row in club.standings() if row["wins"]] == ["Dima", "Vika"]
    assert club.get(match)["setup"] == 2


def test_corrected_house_rules_rescore_the_sheet_and_keep_the_dealer(club, match):
    club.deal(match, 95, 25)
    club.phone().submit(f"{match['url']}/setup", match_form(safe_points=21))
    assert (club.get(match)["totals"], club.get(match)["dealer"]) == ([0, 2], 1)


def test_naming_another_dealer_does_not_make_other_phones_stale(club, match):
    club.phone().submit(f"{match['url']}/setup", match_form(dealer=2))
    assert (club.get(match)["dealer"], club.get(match)["setup"]) == (2, 1)


def test_sides_cannot_be_regrouped_under_scores_that_would_not_fit(club, match):
    club.deal(match, 70, 50)
    assert club.phone().post(f"{match['url']}/setup", match_form(sides="alone")).status_code == 422


def test_the_history_says_who_changed_what_and_puts_a_line_back(club, match):
    club.deal(match, 70, 50, id="d")
    phone = club.phone()
    phone.submit(f"/l/{club.id}/more", {"who": "Вика"})
    phone.submit(f"{match['url']}/lines/d/remove", {"revision": 1})
    page = phone.read(f"{match['url']}/history")
    assert all(
        text in page
        for text in ("Removed", "Deal 1", "Anna + Vika 70, Boris + Gena 50", "Вика", "Put back")
    )
    phone.submit(f"{match['url']}/lines/d/put-back")
    assert club.get(match)["totals"] == [0, 2]


def test_a_match_can_be_abandoned_and_resumed(club, match):
    phone = club.phone()
    assert "Match abandoned" in phone.submit(f"{match['url']}/abandon")
    assert (
        club.send_deal(match, [{"points": 70}, {"points": 50}]).json["error"]["code"]
        == "match_over"
    )
    phone.submit(f"{match['url']}/resume")
    assert club.deal(match, 70, 50)["status"] == "playing"


def test_the_rules_page_follows_the_match(club):
    match = club.start(rules={"target": 20, "six_of_spades": True})
    page = club.phone().read(f"/rules?match={match['id']}")
    assert "reach 20" in page
    assert "The six of spades" in page
    assert "reach 12" in club.app.test_client().get(f"/rules?match={match['id']}").text


def test_the_language_switch_outranks_the_browser_and_stays_on_this_site(club):
    phone = club.phone(language="en")
    assert phone.get("/language/ru?back=//elsewhere.test").location == "/"
    assert "Правила" in phone.read("/rules")


def test_names_stay_text(club):
    match = club.play("</script><b>x", "{{ 7 * 7 }}")
    phone = club.phone()
    for address in (
        match["url"],
        f"{match['url']}/history",
        f"/l/{club.id}/standings",
        f"/l/{club.id}/new",
    ):
        page = phone.read(address)
        assert "<b>x" not in page
        assert "{{ 7 * 7 }}" in page


def test_pages_carry_the_security_headers(app):
    headers = app.test_client().get("/rules").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_equal_players_share_a_place(club):
    club.play(["Anna", "Vika"], ["Boris", "Gena"])
    club.start(["Dima", "Anna"])
    assert [(row["place"], row["player"], row["penalties"]) for row in club.standings()] == [
        (1, "Anna", 0),
        (1, "Vika", 0),
        (3, "Boris", 12),
        (3, "Gena", 12),
    ]


def test_the_plain_form_says_what_new_seats_or_rules_do_to_the_score(club, match):
    club.deal(match, 0, 120)
    phone, address = club.phone(), f"{match['url']}/setup"
    form = hidden_fields(phone.get(address).text)
    asked = phone.post(address, match_form(FOUR[::-1], target=6) | form)
    assert "The score will be: Gena + Boris 6, Vika + Anna 0. The match is then over." in asked.text
    assert club.get(match)["status"] == "playing"
    assert phone.post(address, match_form(target=8) | form).status_code == 303


def test_a_deals_pages_name_who_played_it(club):
    match = club.start(players=["Anna", "Boris"], teams=False)
    path = f"/matches/{match['id']}"
    club.ok("POST", f"{path}/substitutes", {"id": "s", "after": None, "seat": 0, "name": "Sam"})
    club.ok("PUT", f"{path}/trump", {"trump": "H", "after": "s"})
    club.ok("PUT", f"{path}/refereeing", {"on": True, "after": "s"})
    club.ok("PUT", f"{path}/plays/0", {"seat": 0, "after": "s", "cards": ["AS"]})
    match = club.deal(club.get(match), 70, 50, id="d")
    pages = [f"{match['url']}/lines/d", f"{match['url']}/lines/d/tricks"]
    assert all("Sam" in club.phone().read(page) for page in pages)
    swapped = [
        {"id": "s", "kind": "substitute", "seat": 1, "name": "Sam"},
        line("d 50:70 H")
        | {"dealer": 1, "seating": {"players": ["Sam", "Boris"], "dealer": 0, "sides": [1, 0]}},
    ]
    seen = [swapped[0] | {"seat": 0}, line("d 70:50 H")]
    sent = {"id": match["id"], "seen": seen, "was": facts(match), "players": ["Boris", "Anna"]}
    assert stored(club, sent | {"lines": swapped})["lines"][1]["seating"]["dealer"] == 0
    deal, tricks = map(club.phone().read, pages)
    assert "Sam deals" in deal
    assert ("Sam" in tricks, "Boris" in tricks) == (True, False)


def test_plays_do_not_go_to_whoever_takes_their_seats(club):
    match = club.start(players=["Anna", "Boris"], teams=False)
    path = f"/matches/{match['id']}"
    club.ok("PUT", f"{path}/refereeing", {"on": True, "after": None, "trump": "H"})
    club.ok("PUT", f"{path}/plays/0", {"seat": 0, "after": None, "cards": ["AS"]})
    was = facts(club.ok("PUT", f"{path}/refereeing", {"on": False, "after": None}))
    stored(club, {"id": match["id"], "lines": [], "was": was, "players": ["Boris", "Anna"]})
    assert (
        club.ok("PUT", f"{path}/refereeing", {"on": True, "after": None})["refereed"]["plays"] == 0
    )
