import io
import re

import pytest

from referee.league.club import limits
from tests.cast import CASES
from tests.exchange.importing.test_sheets import HEADER, ROW
from tests.store.make_fixture import fill


@pytest.fixture
def admin(club):
    return club.phone("admin")


def preview(club, admin, **form):
    page = admin.submit(f"/l/{club.id}/files", form)
    return page, dict(re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page))


def take_back(club, admin):
    admin.submit(re.search(r'action="([^"]+take-back)"', admin.read(f"/l/{club.id}/files"))[1])


def players(club, admin):
    return re.findall(r'/players/\w+">([^<]+)<', admin.read(f"/l/{club.id}/players"))


def test_a_preview_stores_nothing_and_a_new_name_can_be_a_known_player(club, admin):
    club.play("Anya", "Boris")
    page, form = preview(club, admin, text=(HEADER + ROW).replace(",", "\t"))
    assert "looks like Anya" in page
    assert club.standings()[0]["matches"] == 1
    for _tap in range(2):
        admin.submit(f"/l/{club.id}/files", form | {"same_as-0": "anya", "import": 1})
    assert [(row["player"], row["matches"]) for row in club.standings()] == [
        ("Anya", 2),
        ("Boris", 2),
    ]
    assert "0 new matches" in preview(club, admin, text=HEADER + ROW)[0]


def test_the_page_asks_about_dates_that_could_go_either_way(club, admin):
    content = (CASES / "sheets" / "refuse-day-or-month-first.csv").read_bytes()
    page, form = preview(club, admin, file=(io.BytesIO(content), "old.csv"))
    assert "does the day or the month come first" in page
    assert "7 Mar 2026 – 4 Apr 2026" in preview(club, admin, **form, order="day_first")[0]


def test_the_page_writes_its_dates_in_the_readers_language(club, admin):
    admin.get("/language/ru")
    page, form = preview(club, admin, text=HEADER + "2026-03-07 00:20,Anna,Boris,6,12\n")
    assert "с датой 7 мар. 2026 " in page
    _page, form = preview(club, admin, text=HEADER + ROW)
    assert "(7 мар. 2026)" in admin.submit(f"/l/{club.id}/files", form | {"import": 1})
    page, _form = preview(club, admin, text=HEADER + ROW.replace("6,12", "8,12"))
    assert "«7 мар. 2026 Anna 6, Boris 12»" in page


def test_a_refused_paste_is_kept(club, admin):
    page, _form = preview(club, admin, text=HEADER + ROW.replace("12", "10"))
    assert "Row 2: Nobody reached 12" in page
    assert "2026-03-07,Anna,Boris,6,10" in page


def test_an_import_is_taken_back_whole_but_for_players_who_have_played_since(club, admin):
    club.play("Anya", "Gena")
    _page, form = preview(club, admin, text=HEADER + ROW + "2026-03-07,Vika,Boris,2,12\n")
    admin.submit(f"/l/{club.id}/files", form | {"same_as-0": "Anya", "import": 1})
    club.start(["Vika", "Gena"])
    take_back(club, admin)
    assert [(row["player"], row["matches"]) for row in club.standings()] == [
        ("Anya", 1),
        ("Gena", 1),
    ]
    assert players(club, admin) == ["Anya", "Gena", "Vika"]
    assert club.start(["Anna", "Gena"])["seats"][0]["name"] == "Anna"


def test_phones_at_a_rematch_learn_that_the_match_before_was_taken_back(
    club, make_club, admin, take_out
):
    other = make_club("Other")
    other.play("Anna", "Boris")
    _page, form = preview(club, admin, file=(io.BytesIO(take_out("json", of=other)), "league.json"))
    admin.submit(f"/l/{club.id}/files", form | {"import": 1})
    imported = re.search(r'href="/m/(\w+)', admin.read(f"/l/{club.id}/matches"))[1]
    admin.submit(f"/m/{imported}/rematch")
    address = f"/matches/{club.get({'id': imported})['rematch']}"
    before = club.call("GET", address)
    assert before.json["rematch_of"] == imported
    take_back(club, admin)
    after = club.call("GET", address, headers={"If-None-Match": before.headers["ETag"]})
    assert (after.status_code, after.json["rematch_of"]) == (200, None)


def test_an_archive_is_taken_back_with_its_seasons_and_settings(club, make_club, admin, take_out):
    other = make_club("Other")
    fill(other)
    _page, form = preview(club, admin, file=(io.BytesIO(take_out("json", of=other)), "league.json"))
    assert "Other" in admin.submit(f"/l/{club.id}/files", form | {"import": 1})
    take_back(club, admin)
    assert players(club, admin) == []
    assert all(
        text in admin.read(f"/l/{club.id}/seasons") for text in ("No seasons yet", "Friday club")
    )


def test_only_an_admin_imports_and_only_within_the_limit(club, admin, monkeypatch):
    address, big = f"/l/{club.id}/files", {"text": HEADER + ROW * 9000}
    assert club.phone("score").post(address, big).status_code == 403
    assert admin.client.post(address, data={"text": HEADER + ROW}).status_code == 403
    assert "9000 new matches" in admin.submit(address, big)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    assert "A file can be at most" in admin.submit(address, big)


def test_an_import_that_is_refused_goes_back_to_its_question_with_the_choices_kept(club, admin):
    _page, form = preview(club, admin, text=HEADER + "07/03/2026,Anna,Boris,61,59\n")
    page, _form = preview(club, admin, **form, order="day_first", **{"import": 1})
    assert all(text in page for text in ("Nothing was imported", "card points", "as_written"))
    assert re.search(r'<input checked[^>]*value="day_first"', page)


def test_a_preview_is_for_admins_and_one_that_has_gone_asks_for_the_file(club, admin):
    address = admin.post(f"/l/{club.id}/files", {"text": HEADER + ROW}).location
    assert club.phone("score").get(address).status_code == 403
    assert "Choose a file" in admin.read(f"/l/{club.id}/files/gone")


def test_roles_changed_after_the_preview_are_previewed_before_they_are_imported(club, admin):
    _page, form = preview(club, admin, text=HEADER + ROW)
    roles = ("date", "side2", "side1", "score1", "score2")
    picked = {f"role-{letter}": role for letter, role in zip("ABCDE", roles, strict=True)}
    page, form = preview(club, admin, **form, **picked, **{"import": 1})
    assert "The columns have changed" in page
    assert club.standings() == []
    preview(club, admin, **form, **picked, **{"import": 1})
    assert [row["player"] for row in club.standings()] == ["Boris", "Anna"]
