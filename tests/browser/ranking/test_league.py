import re
from datetime import UTC, datetime
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.taps import (
    catch_up,
    expect_sent,
    expect_text,
    follow,
    open_line,
    starting,
    tap,
)
from tests.cast import LONG_NAMES
from tests.ranking.test_standings import add_season
from tests.seasons import close_season_at

NOTE_WHAT_IS_DRAWN = """() => {
    window.drawn = {};
    CanvasRenderingContext2D.prototype.fillText = (text, _x, y) => { drawn[text] ??= y; };
}"""


def test_the_standings_update_by_themselves(sit, club, match):
    page = sit(match, "view")
    follow(page, "League")
    expect_text(page, "The standings begin with the first finished match.")
    expect_text(page, "1 table")
    club.deal(club.deal(match, 120, 0), 120, 0)
    catch_up(page)
    expect(page.locator(".leaders a")).to_have_text(["Anna", "Vika", "Boris", "Gena"])


def test_the_leaderboard_shows_whole_names_and_the_sorted_column_stays_in_view(sit, club):
    page = sit(club.play(LONG_NAMES[:2], LONG_NAMES[2:]), width=320, height=568)
    follow(page, "League")
    expect(page.locator(".leaders a").first).to_have_text(LONG_NAMES[1])
    page.locator(".views summary").tap()
    follow(page, "Penalty a deal")
    expect(page.locator(".standing b").last).to_have_text("6.00")
    follow(page, "All columns", "Rating")
    expect(page.locator("[aria-sort]")).to_contain_text("Rating")
    expect(page.locator("[aria-sort]")).to_be_in_viewport(ratio=1)
    follow(page, "Pairs")
    expect(page.locator(".leaders li")).to_have_count(2)


def test_a_seasons_name_on_two_lines_stays_clear_of_the_leagues(sit, club):
    add_season(club, "The long autumn and winter championship", "2025-01-01")
    page = sit(club.play("Anna", "Boris"), width=320, height=568)
    follow(page, "League")
    gap = page.locator(".top h1").evaluate("""(title) => {
        const words = new Range();
        words.selectNodeContents(title);
        const league = document.querySelector(".top .under");
        return league.getBoundingClientRect().top - words.getBoundingClientRect().bottom;
    }""")
    assert gap > -1


def test_the_summary_and_the_standings_are_saved_as_pictures_and_copied_on_plain_http(sit, club):
    page = sit(club.play("Anna", "Boris"), "view")
    for name in ("standings", "evening"):
        page.goto(f"/l/{club.id}/{name}")
        page.evaluate(NOTE_WHAT_IS_DRAWN)
        with page.expect_download() as download:
            tap(page, "Share")
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
    drawn = page.evaluate("drawn")
    in_order = ["GOAT", "Boris", "★", "1.", "2.", "Friday"]
    assert all(drawn[upper] < drawn[lower] for upper, lower in pairwise(in_order))
    tap(page, "Close", "Copy as text")
    expect_text(page, "Copied")
    page.goto(f"/l/{club.id}/matches")
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    assert "Goat of the evening: Boris" in page.get_by_role("searchbox").input_value()


def test_four_pages_print_on_a4_in_black_with_nothing_to_tap(sit, club):
    match = club.play(["Anna", "Vika"], ["Boris", "Gena"])
    page = sit(match, "admin", color_scheme="dark")
    page.emulate_media(media="print")
    league = f"/l/{club.id}"
    for address in (
        f"{league}/standings",
        f"{league}/evening",
        f"{match['url']}/summary",
        "/rules",
    ):
        page.goto(address)
        expect(page.locator("nav, button, input, .button").locator("visible=true")).to_have_count(0)
        expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
        pdf = page.pdf(prefer_css_page_size=True)
        assert re.search(rb"/MediaBox \[0 0 59[45]\.?\d* 84[12]", pdf)
        assert len(re.findall(rb"/Type /Page\b", pdf)) <= 1 + (address == "/rules")


def test_a_stack_of_paper_results_goes_in_by_chips_with_the_date_kept(sit, club):
    add_season(club, "Spring", "2025-03-01", "2025-05-31")
    page = sit(club.play(["Anna", "Vika"], ["Boris", "Gena"]))
    page.goto(f"/l/{club.id}/paper")
    page.get_by_label("Date").fill("2025-06-07")
    expect_text(page, "The evening of 7 Jun 2025 · in no season")
    for names in (("Anna", "Boris", "Vika", "Gena"), ("Anna", "Gena", "Vika", "Boris")):
        tap(page, *names)
        page.get_by_label("Total of side 1").fill("4")
        page.get_by_label("Total of side 2").fill("12")
        tap(page, "Save")
        expect(page.locator(".notice.match")).to_contain_text(" + ".join(names[:2]))
    expect(page.get_by_label("Date")).to_have_value("2025-06-07")
    assert [row["wins"] for row in club.standings()] == [3, 1, 1, 1]


def test_a_correction_on_the_play_tab_asks_before_it_changes_a_champion(sit, club):
    add_season(club, "March", "2025-03-01", "2025-03-31")
    match = club.play("Anna", "Boris", started_at="2025-03-07T20:00")
    page = sit(match)
    open_line(page)
    tap(page, starting("Swap the piles"))
    expect_text(page, "This changes the champion of “March”.")
    assert club.get(match)["status"] == "finished"
    tap(page, "Save anyway")
    expect_sent(page)
    assert club.get(match)["totals"] == [6, 6]


def test_back_after_a_form_that_was_questioned_is_no_error_page(sit, club):
    page = sit(club.play("Anna", "Boris"))
    page.goto(f"/l/{club.id}/paper")
    tap(page, "Anna", "Boris")
    page.get_by_label("Total of side 1").fill("61")
    page.get_by_label("Total of side 2").fill("59")
    tap(page, "Save")
    expect_text(page, "Are these card points?")
    page.wait_for_load_state()
    tap(page, "Save")
    expect_text(page, "Saved.")
    page.go_back()
    expect(page.get_by_label("Total of side 1")).to_be_visible()


def test_a_paper_result_waits_on_its_form_for_the_network_and_for_its_season(sit, club):
    close_season_at(club, datetime(2026, 3, 7, 15, tzinfo=UTC))
    page = sit(club.play("Anna", "Boris"), width=320, height=568)
    page.goto(f"/l/{club.id}/paper")
    page.get_by_label("Date").fill("2026-03-07")
    page.get_by_label("New", exact=True).check()
    tap(page, "Anna", "Boris")
    page.get_by_label("Total of side 1").fill("4")
    page.get_by_label("Total of side 2").fill("12")
    page.context.set_offline(True)
    tap(page, "Save")
    expect_text(page, "The server is out of reach. Your entry is kept")
    page.context.set_offline(False)
    # Any sooner, it would be a double tap.
    page.wait_for_timeout(700)
    tap(page, "Save")
    expect_text(page, "Saved. Go on with the next.")
    expect(page.get_by_label("New", exact=True)).to_be_checked()
    assert club.standings("?season=New")[0]["wins"] == 2
