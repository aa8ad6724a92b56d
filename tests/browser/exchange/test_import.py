from tests.browser.taps import expect_text, tap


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
