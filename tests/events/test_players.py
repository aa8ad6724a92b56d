"""Tidying players who are entered, and where a champion is shown."""

from tests.cast import Cup, Phone
from tests.events.organising import edit_player, figures, read_every_page, withdraw


def test_the_champion_is_on_the_events_page_and_the_players_under_their_present_name(club, admin):
    cup = Cup(club, 2, "knockout")
    winner, loser = cup.play_round()[0]["seats"][:2]
    assert cup.now["champions"] == [0]
    edit_player(club, admin, "A0", name="Zoya")
    assert "🏆 Zoya + B0" in admin.read(f"/l/{club.id}/events")
    assert "🏆 Champion" in admin.read(f"/l/{club.id}/players/{winner['id']}")
    assert "Place 2 of 2" in admin.read(f"/l/{club.id}/players/{loser['id']}")


def test_a_merged_player_takes_over_the_entry_unless_both_are_entered(club, admin):
    club.play("Anna", "Boris")
    cup = Cup(club, 4)
    cup.play_round()
    assert edit_player(club, admin, "A0", do="merge", into="A1").status_code == 409
    assert edit_player(club, admin, "A0", do="merge", into="Anna").status_code == 303
    assert (cup.now["entrants"][0]["players"], figures(cup, "points")[0]) == (["Anna", "B0"], 2)
    assert cup.play_round()[0]["sides"][0] == ["Anna", "B0"]


def test_a_misspelt_name_can_be_merged_into_its_own_substitute(club, admin):
    cup = Cup(club, 2)
    cup.call("PUT", "/entrants/0", {"players": ["Anna", "B0"]})
    assert edit_player(club, admin, "A0", do="merge", into="Anna").status_code == 303
    assert cup.call("PUT", "/entrants/0", {"players": ["Anna", "Zoya"]}).status_code == 200
    assert cup.play_round()[0]["sides"][0] == ["Anna", "Zoya"]


def test_two_names_merged_at_a_mixer_are_seated_once(club, admin):
    cup = Cup(club, 5, "mixer")
    withdraw(cup, 0)
    assert edit_player(club, admin, "A0", do="merge", into="A4").status_code == 303
    here = {"table": "teams", "newcomers": "A1, A2, A3, A4"}
    admin.submit(f"{cup.url}/mixer", here)
    assert sum(not own["withdrawn"] for own in cup.now["entrants"]) == 4


def test_an_entered_player_is_deleted_only_once_withdrawn_and_breaks_no_page(club, admin):
    cup = Cup(club, 3, "round_robin", playoff=2)
    assert edit_player(club, admin, "A0", do="delete").status_code == 409
    withdraw(cup, 0)
    for name in ("A0", "B0"):
        assert edit_player(club, admin, name, do="delete").status_code == 303
    assert cup.call("PUT", "/entrants/0", {"withdrawn": False}).status_code == 422
    for _round in range(4):
        cup.play_round()
    assert not any("A0 +" in page for page in read_every_page(admin, cup.url))
    assert cup.now["champions"] == [1]


def test_the_demo_has_a_finished_event(app, kozel):
    league, phone = kozel("demo", "--matches", 30, "--json").json, Phone(app)
    phone.read(f"/join/{league['keys']['admin']}")
    (event,) = phone.get(f"/api/v1/leagues/{league['id']}/events").json["events"]
    assert event["status"] == "finished"
    assert "Champion" in read_every_page(phone, event["url"])[0]
