import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import inspect
from tests.browser.taps import expect_text, tap
from tests.cast import cases
from tests.exchange.importing.test_layouts import FOUR, LAYOUTS, sheet
from tests.exchange.importing.test_sheets import HEADER, table


def open_phone(new_phone, club, **options):
    page = new_phone(320, 568, **options)
    page.goto(f"/join/{club.keys['admin']}")
    return page


def send(page, club, content):
    page.goto(f"/l/{club.id}/files")
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": content.encode()}
    page.locator("[type=file]").set_input_files(file)
    submit(page)


def submit(page):
    with page.expect_navigation():
        page.locator("form .main").tap()


def test_the_encoding_of_a_short_file_can_be_chosen(new_phone, club):
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    page.goto(f"/l/{club.id}/files")
    text = "Date,Side 1,Side 2,Score 1,Score 2\n2026-03-07,Ян,Ия,4,12\n"
    sheet = {"name": "short.csv", "mimeType": "text/csv", "buffer": text.encode("cp866")}
    page.locator("[type=file]").set_input_files(sheet)
    page.locator("form .main").tap()
    page.get_by_label("Encoding").select_option("cp866")
    tap(page, "Preview again")
    expect_text(page, "Ян 4, Ия 12")
    tap(page, "Import")
    expect_text(page, "Imported: 1 new match")
    assert [row["player"] for row in club.standings()] == ["Ян", "Ия"]


def test_every_layout_is_imported_on_a_small_phone(new_phone, make_club):
    page = new_phone(320, 568)
    for path in LAYOUTS:
        club = make_club(path.stem)
        page.goto(f"/join/{club.keys['admin']}")
        send(page, club, path.read_text(encoding="utf-8"))
        if path.name.startswith("teams-"):
            page.get_by_label("Two teams played").check()
            submit(page)
        expect_text(page, "Anna + Vika 6, Boris + Gena 12")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        submit(page)
        assert table(club) == cases("layouts/standings.json"), path.name


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "dark"), ("ru-RU", "light")])
def test_roles_are_picked_on_the_grid_kept_on_going_back_and_remembered(
    new_phone, club, locale, scheme
):
    page = open_phone(new_phone, club, locale=locale, color_scheme=scheme)
    content = sheet("Date,North,East,South,West,NS,EW", FOUR.replace("{b},{c}", "{c},{b}"))
    send(page, club, content)
    inspect(page, "columns-asked", "Preview", shows=".question .cells")
    page.locator("[name=role-C]").select_option("side2")
    page.locator("[name=role-D]").select_option("side1")
    submit(page)
    inspect(page, "columns-chosen", "Preview", shows=".as-read")
    submit(page)
    assert table(club) == cases("layouts/standings.json")
    page.go_back()
    expect(page.locator("[name=role-C]")).to_have_value("side2")
    send(page, club, content + "2026-04-24,Anna,Boris,Vika,Gena,0,12\n")
    expect_text(page, "Anna + Vika 0, Boris + Gena 12")


def test_each_question_is_asked_in_turn_and_its_answer_kept(new_phone, club):
    page = open_phone(new_phone, club, locale="ru-RU")
    content = HEADER + "2026-04-03,Аня,Борис,61,59\n2026-04-10,Аня,Вика,4,8\n"
    send(page, club, content)
    for answer in ("as_written", "ended_early"):
        page.locator(f".question [name={answer}]").check()
        submit(page)
    submit(page)
    send(page, club, content.replace("4,8", "4,12"))
    inspect(page, "changed-asked", "Preview", shows=".question")
    page.locator("[value=correct]").check()
    submit(page)
    submit(page)
    assert {row["player"]: row["penalties"] for row in club.standings()}["Вика"] == 12


def test_the_preview_keeps_a_long_name_whole_and_beside_its_total(new_phone, club):
    page = open_phone(new_phone, club, locale="ru-RU")
    send(page, club, HEADER + "2026-04-03,Александра Константинова,Борис,2,12\n")
    for selector in (".as-read span", ".new-name .grow"):
        heights = [each.bounding_box()["height"] for each in page.locator(selector).all()]
        assert heights == [heights[-1]] * 2
