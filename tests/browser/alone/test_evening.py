"""Whole evenings with the server off."""

from playwright.sync_api import expect

from tests.browser.alone.playing import (
    at_table,
    expect_sent,
    installed,
    open_screen,
    pay,
    results,
    start_match,
    type_deal,
)
from tests.browser.taps import catch_up, do, expect_text, expect_totals, follow


def test_matches_with_a_change_of_partners_outlast_a_restart(restart, laptop, origin, club, match):
    page = installed(restart(f"{origin}/join/{club.keys['score']}"))
    laptop.off()
    pay(page, 1, 6, 6)
    do(page, "swap")
    pay(page, 0, 4)

    page = restart(f"{origin}/play")
    expect_totals(page, 4, 0)
    pay(page, 0, 4, 4)
    do(page, "rematch")
    type_deal(page, 70)
    expect(page.locator("[data-unsent]")).to_have_text("3 matches on this phone")
    open_screen(page, "menu")
    follow(page, "How to play")
    expect(page.locator("main")).to_contain_text("120")

    laptop.on()
    do(page, "back")
    do(page, "back")
    expect_totals(page, 0, 2)
    expect_sent(page)
    assert results(club) == [
        ("Anna + Vika", "Boris + Gena", 0, 12),
        ("Anna + Boris", "Gena + Vika", 12, 0),
        ("Anna + Boris", "Gena + Vika", 0, 2),
    ]


def test_new_names_corrections_and_fines_outlast_a_night(restart, laptop, club):
    club.play("Anna", "Boris")
    restart(f"{laptop.address()}/join/{club.keys['score']}")
    laptop.off()
    # The server would put a wrong clock right, so it is put back only now.
    page = restart(f"{laptop.address()}/play", hours=-24)
    start_match(page, ["Anna", "Zoya"])
    type_deal(page, 20)
    page.locator(".sheet a").tap()
    do(page, "swap")
    at_table(page)
    open_screen(page, "menu")
    open_screen(page, "fine")
    page.locator("[data-field=side][value='1']").check()
    do(page, "save")
    at_table(page)
    pay(page, 1, 6)

    page = restart(f"{laptop.address()}/play")
    follow(page, "League")
    expect(page.locator(".leaders li")).to_have_text(
        [
            "1Anna2 matches · never the goat2",
            "2Boris1 match · goat 1 time0",
            "2Zoya1 match · goat 1 time0",
        ]
    )
    expect_text(page, "As the league had them on")
    expect_text(page, "1 result from this phone is added.")
    expect(page.locator(".match")).to_have_count(1)
    follow(page, "Play")
    start_match(page, ["Zoya", "Boris"])
    pay(page, 1, 2)

    laptop.on()
    expect_sent(page)
    assert results(club) == [
        ("Anna", "Zoya", 0, 12),
        ("Anna", "Boris", 0, 12),
        ("Zoya", "Boris", 0, 2),
    ]


def test_a_result_that_the_league_has_counts_once_while_ours_waits(page, laptop, club, match):
    laptop.off()
    pay(page, 1, 6, 6)
    club.deal(club.deal(match, 0, 120), 0, 120)
    laptop.on()
    expect(page.locator(".clash")).to_be_visible()
    page.goto("/play#screen=standings")
    page.wait_for_function(
        "id => JSON.parse(localStorage['kozel.league.' + id]).tonight.length", arg=club.id
    )
    expect(page.locator(".leaders small")).to_have_text(
        ["1 match · never the goat"] * 2 + ["1 match · goat 1 time"] * 2
    )


def test_a_league_is_forgotten_only_once_nothing_is_unsent(sit, laptop, origin, club, match):
    page = installed(sit(match, base_url=origin))
    laptop.off()
    pay(page, 0, 2)
    follow(page, "More")
    expect(page.locator("[data-do=forget]")).to_be_disabled()
    laptop.on()
    expect_sent(page)
    laptop.off()
    do(page, "forget")
    expect_text(page, "This phone has forgotten the league.")
    assert set(page.evaluate("Object.keys(localStorage)")) == {"kozel.phone", "kozel.way"}

    page = page.context.new_page()
    page.goto("/play")
    expect_text(page, "The server is out of reach.")
    laptop.on()
    catch_up(page)
    expect_totals(page, 2, 0)
