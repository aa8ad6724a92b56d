"""The static site's League tab: standings, matches, players and results from paper."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.alone.playing import pay, results, start_match
from tests.browser.site.keeping import (
    ago,
    expect_wins,
    field,
    kept,
    open_screen,
    played,
    save_copy,
    take,
)
from tests.browser.taps import do, expect_text, expect_totals, fill_names, follow, tap


def choose_period(page, name):
    page.locator(".drop summary").tap()
    page.locator(".drop").get_by_role("link", name=name, exact=True).tap()
    expect(page.locator("h1")).to_have_text(name)


def test_the_first_screen_greets_and_nothing_speaks_of_a_server(page):
    expect(page.locator(".greeting svg.goat")).to_be_visible()
    expect_text(page, "never argue about who is the goat")
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 2)
    for place in ("", "menu", "more", "standings"):
        page.evaluate("(name) => (location.hash += `&screen=${name}`)", place)
        expect(page.locator(".pill, [data-field=link]")).to_have_count(0)
        expect(page.get_by_text("Choose a table")).to_have_count(0)
        page.go_back()


def test_standings_go_by_the_evening_of_a_day_a_month_and_a_year(page):
    matches = [
        played("Anna Boris", 6, 6, at="2024-12-30T19:00"),
        played("Anna Boris", 6, 6, at="2025-01-01T00:30"),
        played("Anna Vika", -6, -6, at="2025-01-01T19:00"),
        played("Vika Boris", -6, -6, at=ago(seconds=5)),
    ]
    take(page, matches)
    expect_wins(page, Boris=2, Vika=1, Anna=1)
    expect(page.locator(".honours p")).to_have_text(
        ["★ LeaderBoris2 wins in 3", "The goatAnna2 times in 3"]
    )
    choose_period(page, "Today")
    expect_wins(page, Vika=1, Boris=0)
    choose_period(page, "2024")
    choose_period(page, "December 2024")
    expect_wins(page, Boris=2, Anna=0)
    follow(page, "Matches")
    expect(page.locator("h2")).to_have_text(["31 December 2024", "30 December 2024"])


def test_every_match_is_found_and_an_old_one_does_not_take_the_table(page):
    days = [date(2025, 1, 1) + timedelta(step) for step in range(119)]
    old = played("Ёжик Zoya", 6, 6, at="2024-05-09T19:00")
    take(page, [old, *(played("Anna Boris", 6, 6, at=f"{day}T19:00") for day in days)])
    follow(page, "Play")
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 4)
    follow(page, "League", "Matches")
    tap(page, "Earlier matches", "Earlier matches")
    expect(page.locator(".match")).to_have_count(121)
    field(page, "q").fill("ЕЖ zo")
    page.locator(".match").tap()
    expect(page.locator(".titles small")).to_have_text("9 May 2024, 19:00")
    expect(page.get_by_text("tonight")).to_have_count(0)
    page.go_back()
    expect(field(page, "q")).to_have_value("ЕЖ zo")
    page.locator(".match").tap()
    follow(page, "Play")
    expect_totals(page, 4, 0)


def test_a_players_page_has_runs_partners_and_rivals(page):
    sheets = [(-6, -6), (-6, -6), (6, 6)]
    matches = [
        played("Anna Boris Vika Gena", *own, at=f"2025-03-0{day}T19:00")
        for day, own in enumerate(sheets, 1)
    ]
    take(page, matches)
    follow(page, "Anna")
    expect(page.locator(".facts > div")).to_have_text(
        [
            *("Place1", "Wins2", "Last five●●✕", "Matches3", "Goats1", "Penalties12"),
            *("Goat in a row1", "Best run2", "Worst run1"),
        ]
    )
    expect(page.locator(".meetings tr:has(td)")).to_have_text(
        ["Boris–2 : 1", "Gena–2 : 1", "Vika2 : 1–"]
    )


def test_players_are_renamed_and_merged_and_that_can_be_undone(page):
    take(page, [played("Anna Boris", 6, 6), played("Anya Borya", -6, -6, at="2025-03-08T19:00")])
    before = kept(page)
    follow(page, "Borya", "Edit")
    field(page, "name").fill("anya")
    do(page, "save")
    expect_text(page, "They cannot be one player")
    field(page, "name").fill(" boris")
    tap(page, "Merge into Boris")
    follow(page, "League")
    expect_wins(page, Anya=1, Boris=1, Anna=0)
    tap(page, "Undo")
    assert kept(page) == before


def test_a_rename_keeps_a_half_counted_deal(page):
    start_match(page, ["Anna", "Boris"])
    do(page, "count", "points")
    tap(page, "7", "0")
    open_screen(page, "rename&name=Anna")
    field(page, "name").fill("Anya")
    do(page, "save")
    follow(page, "Play")
    expect_text(page, "Go on counting")
    do(page, "count", "points")
    do(page, "save", 0)
    expect_totals(page, 0, 2)
    expect(page.locator(".side h2").first).to_have_text("Anya")


def test_a_removed_match_is_gone_until_undone(page):
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 6, 6)
    do(page, "rematch")
    pay(page, 1, 2)
    follow(page, "This match")
    tap(page, "Remove this match")
    expect(page.locator(".match")).to_have_count(1)
    tap(page, "Undo")
    page.locator(".match").first.tap()
    expect_totals(page, 0, 2)
    follow(page, "This match")
    tap(page, "Remove this match")
    follow(page, "Play")
    expect_totals(page, 12, 0)
    assert len(kept(page)) == 1


def test_a_result_from_paper_is_checked_corrected_and_goes_to_a_league(page, club, kozel, tmp_path):
    open_screen(page, "paper")
    fill_names(page, ["Anna", "Boris"])
    for day, totals, said in (
        ("2025-03-07", ("4", "x"), "A total is a whole number"),
        ("2999-03-07", ("4", "12"), "in the future"),
        ("2025-03-07", ("70", "50"), "card points"),
        ("2025-03-07", ("12", "14"), "nobody wins"),
        ("2025-03-07", ("4", "8"), "Nobody reached 12"),
    ):
        field(page, "day").fill(day)
        for side, total in enumerate(totals):
            field(page, f"total {side}").fill(total)
        do(page, "save")
        expect_text(page, said)
        assert kept(page) == {}
    tap(page, "Save anyway")
    page.locator(".match").tap()
    expect(page.locator(".titles small")).to_have_text("7 March 2025")
    follow(page, "This match", "Correct the result")
    field(page, "total 1").fill("12")
    do(page, "save")
    expect_totals(page, 4, 12)

    follow(page, "More")
    (file := tmp_path / "copy.txt").write_bytes(save_copy(page))
    for _again in range(2):
        assert kozel("import", file, "--league", club.id).status == 0
    assert results(club) == [("Anna", "Boris", 4, 12)]
    assert [row["wins"] for row in club.standings()] == [1, 0]
