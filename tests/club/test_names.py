"""Freeing an old name, and getting rid of a mistyped player."""

import json
import re

import pytest

from tests.cast import Cup, hidden_fields
from tests.club.test_tidying import edit


@pytest.fixture
def admin(club):
    return club.phone("admin")


def listed(club, admin):
    return re.findall(r'/players/\w+">([^<]+)<', admin.read(f"/l/{club.id}/players"))


def matches_played(club):
    return {row["player"]: row["matches"] for row in club.standings()}


def seated(club, match):
    return [seat["name"] for seat in club.get(match)["seats"]]


@pytest.mark.parametrize(
    ("answer", "played"),
    [
        ({"old_name": "free"}, {"Dima K": 1, "Dima": 1}),
        ({"old_name": "keep"}, {"Dima K": 2}),
        ({}, {"Dima K": 2}),
    ],
)
def test_a_rename_frees_the_old_name_only_when_told(club, admin, answer, played):
    dima = club.play("Dima", "Boris")["seats"][0]
    for _tap in range(2):
        assert edit(club, admin, dima, name="Dima K", **answer).status_code == 303
    club.play("Dima", "Boris")
    assert matches_played(club) == played | {"Boris": 2}


def test_a_change_of_case_never_frees_the_players_own_name(club, admin):
    dima = club.play("dima", "Boris")["seats"][0]
    edit(club, admin, dima, name="Dima", old_name="free")
    assert edit(club, admin, dima, do="release", released="DIMA").status_code == 409
    assert club.start(["Dima", "Boris"])["seats"][0]["id"] == dima["id"]


def test_an_old_name_says_whose_it_is_and_can_be_freed_later(club, admin):
    dima, boris = club.play("Dima", "Boris")["seats"]
    edit(club, admin, dima, name="Dima K")
    whose = "“Dima” is another name of “Dima K”"
    assert whose in admin.submit(f"/l/{club.id}/players", {"players": "Dima"})
    assert whose in edit(club, admin, boris, name="Dima").text
    assert edit(club, admin, boris, do="release", released="dima").status_code == 409

    address = f"/l/{club.id}/players/{dima['id']}/edit"
    form = hidden_fields(admin.read(address))
    for _tap in range(2):
        assert "Other names" not in admin.submit(address, form)
    club.play("Dima", "Dima K")
    assert matches_played(club) == {"Dima K": 2, "Dima": 1, "Boris": 1}
    assert admin.read(f"/l/{club.id}/history").count("Dima K · no longer “dima”") == 1


@pytest.fixture
def slip(club, admin):
    """A void match of Anna against her own mistyped name."""
    club.play("Anna", "Boris")
    match = club.play("Anna", "Ana")
    admin.submit(f"{match['url']}/void")
    return match


@pytest.mark.parametrize(("do", "name"), [("delete", "Ana"), ("merge", "Ana (2)")])
def test_a_mistyped_player_goes_and_the_void_match_stays_whole(
    club, make_club, admin, slip, kozel, tmp_path, do, name
):
    assert edit(club, admin, slip["seats"][1], do=do, into="Anna").status_code == 303
    assert listed(club, admin) == ["Anna", "Boris"]
    assert seated(club, slip) == ["Anna", name]
    assert name in admin.read(f"{slip['url']}/summary")

    for kind in ("csv", "xlsx", "json"):
        path = tmp_path / f"league.{kind}"
        assert kozel("export", "--league", club.id, "--format", kind, "--output", path).status == 0
    moved = make_club()
    assert kozel("import", path, "--league", moved.id).status == 0
    assert [own["voided"] for own in json.loads(path.read_bytes())["matches"]] == [False, True]
    assert listed(moved, moved.phone()) == ["Anna", "Boris"]

    admin.submit(f"{slip['url']}/unvoid")
    assert matches_played(club) == {"Anna": 2, "Boris": 1, name: 1}
    assert listed(club, admin) == ["Anna", "Boris", f"{name} · archived"]


def test_a_merge_past_a_void_match_says_so_and_moves_the_other_matches(club, admin, slip):
    other = club.play("Ana", "Boris")
    address = f"/l/{club.id}/players/{slip['seats'][1]['id']}/edit"
    page = admin.read(f"{address}?into=Anna")
    assert "with “Ana (2)” in the place of “Ana”" in page
    version = club.get(slip)["version"]
    admin.submit(address, hidden_fields(page))
    assert seated(club, other) == seated(club, club.start(["Ana", "Boris"])) == ["Anna", "Boris"]
    assert club.get(slip)["version"] > version


def test_a_deleted_players_name_can_be_given_to_another(club, admin, slip):
    anna, ana = slip["seats"]
    edit(club, admin, ana, do="delete")
    assert edit(club, admin, anna, name="Ana").status_code == 303
    assert seated(club, slip) == ["Ana", "Ana (2)"]
    assert club.start(["Ana", "Boris"])["seats"][0]["id"] == anna["id"]


@pytest.mark.parametrize("do", ["delete", "merge"])
def test_a_club_night_outlasts_its_mistyped_player(club, admin, do):
    night = Cup(club, 4, "mixer")
    match = night.finish(night.start()[0])
    admin.submit(f"{match['url']}/void")
    typo, kept = match["seats"][:2]
    if do == "merge":
        night.call("PUT", f"/entrants/{typo['name'][1]}", {"withdrawn": True})
    assert edit(club, admin, typo, do=do, into=kept["name"]).status_code == 303
    admin.submit(f"{match['url']}/unvoid")
    assert kept["name"] in admin.read(night.url)
    assert len(club.standings()) == 4
