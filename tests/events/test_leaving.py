from tests.cast import Cup, hidden_fields
from tests.events.organising import figures, read_every_page, withdraw


def test_a_substitute_is_seated_only_at_a_table_with_no_score(club):
    cup = Cup(club, 4)
    blank, begun = (club.get({"id": table["match"]}) for table in cup.start())
    club.deal(begun, 70, 50)
    for entrant, name in ((2, "Lev"), (3, "Masha")):
        assert cup.call("PUT", f"/entrants/{entrant}", {"players": [f"A{entrant}", name]}).is_json
    assert club.get(blank)["sides"] == [["A0", "B0"], ["A2", "Lev"]]
    assert club.get(begun)["sides"] == begun["sides"]


def test_leaders_who_leave_before_the_end_are_not_champions(club):
    cup = Cup(club, 5, rounds=3, playoff=4)
    cup.play_round()
    for entrant in range(4):
        cup.call("PUT", f"/entrants/{entrant}", {"withdrawn": True})
    assert (cup.now["status"], cup.now["champions"]) == ("finished", [])


def test_a_pair_that_has_withdrawn_is_marked_at_its_waiting_table(club, admin):
    cup = Cup(club, 4)
    cup.start()
    withdraw(cup, 2)
    for page in (cup.url, f"{cup.url}/wall"):
        assert 'A2 + B2 <small class="gone">withdrew</small></span>' in admin.read(page)


def test_the_tables_of_one_who_withdraws_can_be_left_out_of_a_round_robin(club, admin):
    cup, page = Cup(club, 4, "round_robin"), "/entrants/0"
    cup.play_round()
    seen = hidden_fields(admin.read(cup.url + page))["seen"]
    admin.submit(cup.url + page, {"do": "leave_out", "seen": seen})
    cup.play_round()
    cup.play_round()
    assert (figures(cup, "points"), figures(cup, "place")) == ([0, 4, 2, 0], [4, 1, 2, 3])
    assert (figures(cup, "difference"), len(club.standings())) == ([0, 24, 0, -24], 8)
    assert "withdrew, not counted" in read_every_page(admin, cup.url)[-1]
    admin.submit(cup.url + page, {"do": "count", "seen": seen})
    assert (figures(cup, "points"), figures(cup, "difference")) == ([2, 6, 4, 0], [12, 24, 0, -36])


def test_only_one_who_has_withdrawn_from_a_round_robin_is_left_out(club):
    swiss, robin = Cup(club, 4), Cup(club, 4, "round_robin")
    leaving = {"withdrawn": True, "left_out": True}
    assert swiss.call("PUT", "/entrants/0", leaving).status_code == 422
    assert robin.call("PUT", "/entrants/0", {"left_out": True}).status_code == 422
    assert robin.call("PUT", "/entrants/0", leaving).json["entrants"][0]["left_out"]
    back = robin.call("PUT", "/entrants/0", {"withdrawn": False}).json["entrants"][0]
    assert back == {"players": ["A0", "B0"], "withdrawn": False}


def test_withdrawing_again_from_an_old_page_leaves_the_tables_out(club, admin):
    cup = Cup(club, 4, "round_robin")
    cup.play_round()
    page = f"{cup.url}/entrants/0"
    form = hidden_fields(admin.read(page))
    admin.submit(page, form | {"do": "leave_out"})
    assert "withdrew, not counted" in admin.submit(page, form | {"do": "withdraw"})


def test_nobody_is_said_to_win_against_one_who_is_left_out(club):
    cup, phone = Cup(club, 4, "round_robin"), club.phone()
    cup.call("PUT", "/entrants/3", {"withdrawn": True, "left_out": True})
    cup.start()
    page = phone.submit(f"{cup.url}/me", {"who": "A0"})
    assert ("You have a bye." in page, 'class="winner"' in page) == (True, False)


def test_one_who_comes_back_is_told_which_losses_stay(club, admin):
    cup, said = Cup(club, 4, "round_robin"), "stay lost unplayed"
    withdraw(cup, 3)
    assert said not in admin.read(f"{cup.url}/entrants/3")
    cup.start()
    assert said in admin.read(f"{cup.url}/entrants/3")
