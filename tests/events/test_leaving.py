from tests.cast import Cup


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
