from playwright.sync_api import expect

from tests.browser.taps import expect_sent, expect_text, follow, open_line, save, tap


def test_a_fine_reopened_by_back_says_that_it_is_a_correction(sit, match):
    page = sit(match)
    follow(page, "This match", "Penalty for a foul")
    page.get_by_label("Anna + Vika").check()
    save(page)
    page.go_back()
    expect(page.locator("h1")).to_have_text("Correct the penalty")
    expect_text(page, "This is already on the sheet.")


def test_the_word_stored_for_a_concession_in_another_language_goes_with_it(sit, club, match):
    conceded = {"id": "f", "side": 0, "concede": True, "note": "Сдались"}
    club.ok("POST", f"/matches/{match['id']}/fines", conceded)
    page = sit(match)
    open_line(page)
    tap(page, "Correct")
    expect(page.locator("h1")).to_have_text("Correct the concession")
    page.get_by_label("Penalty points").fill("2")
    save(page)
    expect_sent(page)
    (line,) = club.get(match)["lines"]
    assert (line["penalties"], line["note"]) == ([2, 0], "")
