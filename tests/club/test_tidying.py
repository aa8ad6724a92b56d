import re

import pytest

from referee.league.club.sides import join_side, split_side
from tests.cast import hidden_fields, paper_form, rules_form


@pytest.fixture
def admin(club):
    return club.phone("admin")


def edit(club, admin, player, **form):
    return admin.post(f"/l/{club.id}/players/{player['id']}/edit", form)


def test_a_void_match_counts_for_nothing_until_it_is_brought_back(club, admin):
    match = club.play("Anna", "Boris")
    before = club.standings()
    assert club.phone("score").post(f"{match['url']}/void").status_code == 403
    admin.submit(f"{match['url']}/void")
    assert (club.standings(), club.get(match)["status"]) == ([], "voided")
    admin.submit(f"{match['url']}/unvoid")
    assert club.standings() == before


def test_a_renamed_player_is_found_by_both_names_and_open_tables_hear_of_it(club, admin, match):
    anna = match["seats"][0]
    assert edit(club, admin, anna, name="boris").status_code == 409
    edit(club, admin, anna, name="Аня")
    assert club.get(match)["version"] > match["version"]
    assert club.start(["anna", "Boris"])["seats"][0] == {"id": anna["id"], "name": "Аня"}


def test_a_merged_name_finds_the_player_it_went_to(club, admin):
    anya = club.play("Anya", "Boris")["seats"][0]
    anna, boris = club.play("Anna", "Boris")["seats"]
    assert "sat in the same match" in edit(club, admin, boris, do="merge", into="Anna").text
    edit(club, admin, anya, do="merge", into="anna")
    assert [(row["player"], row["matches"]) for row in club.standings()] == [
        ("Anna", 2),
        ("Boris", 2),
    ]
    assert club.start(["Anya", "Boris"])["seats"][0] == anna
    assert "Players merged" in admin.read(f"/l/{club.id}/history")


def test_an_archived_player_keeps_results_but_is_not_offered(club, admin):
    edit(club, admin, club.play("Anna", "Boris")["seats"][0], do="archive")
    assert "Anna" not in admin.read(f"/l/{club.id}/new")
    assert club.standings()[0]["player"] == "Anna"


def test_another_leagues_player_is_out_of_reach(club, make_club, admin):
    stranger = make_club().start()["seats"][0]
    assert edit(club, admin, stranger, name="Mine").status_code == 404


def test_new_defaults_leave_started_matches_alone(club, admin, match):
    form = rules_form(name="Club", timezone="Asia/Tokyo", ranking="wins", min_matches=5, target=20)
    admin.submit(f"/l/{club.id}/settings", form)
    assert (club.get(match)["rules"]["target"], club.start()["rules"]["target"]) == (12, 20)
    assert "Asia/Tokyo" in admin.read(f"/l/{club.id}/history")


@pytest.mark.parametrize("role", ["view", "score", "admin"])
def test_a_replaced_key_stops_working_and_the_admin_stays_in(club, admin, role):
    other = club.phone(role)
    admin.submit(f"/l/{club.id}/keys/{role}")
    assert other.get(f"/l/{club.id}/standings").status_code == 401
    assert club.keys[role] not in admin.read(f"/l/{club.id}/history") + admin.read(
        f"/l/{club.id}/invite"
    )


@pytest.mark.parametrize(("text", "found"), [("ПЕТР", 1), ("дача аня", 1), ("аня", 2), ("%", 0)])
def test_matches_are_found_by_name_or_note_in_any_case(club, admin, text, found):
    club.play("Пётр", "Аня")
    admin.submit(club.play("Аня", "Вика")["url"] + "/summary", {"note": "ДАЧА"})
    assert (
        admin.get(f"/l/{club.id}/matches", query_string={"q": text}).text.count('/summary"')
        == found
    )


def test_a_merge_first_shows_both_players_and_a_second_tap_adds_no_message(club, admin):
    anya = club.play("Anya", "Boris")["seats"][0]
    club.play("Anna", "Vika")
    address = f"/l/{club.id}/players/{anya['id']}/edit"
    page = admin.read(f"{address}?into=anna")
    assert all(text in page for text in ("stays is “Anna”", "Anya · 1 match", "Boris", "Vika"))
    assert len(club.standings()) == 4
    admin.post(address, hidden_fields(page))
    assert admin.submit(address, hidden_fields(page)).count("data-flash") == 1
    assert club.standings()[0]["matches"] == 2
    assert "Nobody here is called" in admin.read(
        address.replace(anya["id"], club.standings()[0]["player_id"]) + "?into=x"
    )


def test_only_a_player_with_no_matches_can_be_deleted(club, admin):
    anna = club.play("Anna", "Boris")["seats"][0]
    admin.submit(f"/l/{club.id}/round", {"table": "2", "newcomers": "Anna, Tpyo"})
    typo = re.search(r'/players/(\w+)">Tpyo', admin.read(f"/l/{club.id}/players"))[1]
    assert [edit(club, admin, own, do="delete").status_code for own in (anna, {"id": typo})] == [
        409,
        303,
    ]
    assert "Tpyo" not in admin.read(f"/l/{club.id}/players")


def test_an_archived_player_is_no_nemesis_and_stays_archived_through_a_correction(club, admin):
    admin.submit(f"/l/{club.id}/paper", paper_form(("Anna", 4), ("Boris", 12)))
    anna, boris = ({"id": row["player_id"]} for row in club.standings())
    page = f"/l/{club.id}/players/{boris['id']}"
    correct = re.search(r'href="(/m/\w+)/summary', admin.read(page))[1] + "/paper"
    assert "Nemesis" in admin.read(page)
    edit(club, admin, anna, do="archive")
    admin.submit(correct, paper_form(("Anna", 2), ("Boris", 12)))
    assert "Nemesis" not in admin.read(page)
    assert "Anna · archived" in admin.read(f"/l/{club.id}/players")


def test_merging_an_active_player_into_an_archived_one_leaves_them_active(club, admin):
    anna, anya = (club.play(name, "Boris")["seats"][0] for name in ("Anna", "Anya"))
    edit(club, admin, anna, do="archive")
    edit(club, admin, anya, do="merge", into="Anna")
    assert "archived" not in admin.read(f"/l/{club.id}/players")


def test_a_side_splits_at_each_joining_sign_but_not_inside_a_known_name():
    assert split_side("A+B & C/D, E and F И G") == list("ABCDEFG")
    assert split_side("Tom & Jerry + Vika", known={"tom & jerry"}) == ["Tom & Jerry", "Vika"]
    awkward = ["Tom & Jerry", '"Q"', "and", "x и"]
    assert split_side(join_side(awkward)) == awkward
