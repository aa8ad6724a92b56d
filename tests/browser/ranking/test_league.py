from playwright.sync_api import expect

from tests.browser.taps import expect_text, follow, tap


def test_the_standings_update_by_themselves(sit, club, match):
    page = sit(match, "view")
    follow(page, "League")
    expect_text(page, "The standings begin with the first finished match.")
    club.deal(club.deal(match, 120, 0), 120, 0)
    expect(page.locator(".standings [scope=row]")).to_have_text(["Anna", "Vika", "Boris", "Gena"])


def test_the_summary_is_saved_as_a_picture_and_copied_on_plain_http(sit, club):
    page = sit(club.play("Anna", "Boris"), "view")
    page.goto(f"/l/{club.id}/evening")
    with page.expect_download() as download:
        tap(page, "Save as a picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    tap(page, "Copy as text")
    expect_text(page, "Copied")
    page.goto(f"/l/{club.id}/matches")
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    assert "Goat of the evening: Boris" in page.get_by_role("searchbox").input_value()
