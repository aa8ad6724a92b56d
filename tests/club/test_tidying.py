import re

import pytest

from tests.cast import NINE, rules_form


@pytest.fixture
def admin(club):
    return club.phone("admin")


def edit(club, admin, player, **form):
    return admin.post(f"/l/{club.id}/players/{player['id']}/edit", form)


def paper(*sides, **fields):
    form = {"request_id": "p", "day": "2025-03-07", "target": 12, **fields}
    for number, (names, total) in enumerate(sides):
        form |= {f"sides-{number}": names, f"totals-{number}": total}
    return form


def test_a_paper_match_counts_once_however_often_it_is_sent(club, admin):
    for _try in range(2):
        admin.submit(f"/l/{club.id}/paper", paper(("Anna + Vika", 0), ("Boris и Gena", 14)))
    assert [(row["matches"], row["penalties"]) for row in club.standings()] == [(1, 0)] * 2 + [
        (1, 14)
    ] * 2


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (paper(("Anna", 4), ("Boris", 10)), "Nobody reached 12"),
        (paper(("Anna + Vika", 4), ("Boris", 12)), "same size"),
        (paper(("Anna", 4), ("anna", 12)), "twice"),
        (paper(("Anna", ""), ("Boris", 12)), "both its names and its total"),
        (paper(("Anna", 4), ("Boris", 12), day="2999-01-01"), "future"),
    ],
)
def test_what_cannot_be_a_result_is_refused_with_the_typing_kept(club, admin, form, cause):
    page = admin.post(f"/l/{club.id}/paper", form).text
    assert cause in page
    assert 'value="Anna' in page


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
        admin.get(f"/l/{club.id}/matches", query_string={"q": text}).text.count("/summary") == found
    )


def test_one_tap_starts_the_planned_tables_once(club, admin):
    address = f"/l/{club.id}/round"
    form = {"request_id": "r", "table": "teams", "newcomers": ", ".join(NINE)}
    page = admin.post(address, form).text
    planned = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    for _tap in range(2):
        tables = admin.submit(address, planned | {"table": "teams", "start": 1})
    assert tables.count('class="panel match"') == 2
    assert (
        admin.post(address, planned | {"table": "teams", "start": 1, "request_id": "x"}).status_code
        == 409
    )
    assert admin.read(address).count("checked") == len(NINE) + 1
