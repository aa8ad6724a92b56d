"""A phone in two leagues, and one whose league is deleted or full."""

import json

import pytest
from playwright.sync_api import expect

from referee.league.club import limits
from referee.league.hosting import deleting, strangers
from tests.browser.alone.playing import at_table, open_screen, pay, results, start_match, stored
from tests.browser.taps import (
    catch_up,
    cut_off,
    do,
    expect_sent,
    expect_text,
    expect_totals,
    follow,
    reconnect,
    wait_for_app,
)
from tests.club.test_keeping_links import set_columns

DELETED = "This league has been deleted."


@pytest.fixture
def office(make_club):
    return make_club("Office")


def hold_key(page, site, club):
    key = {"name": f"kozel_key_{club.id}", "value": club.keys["score"], "url": site}
    page.context.add_cookies([key])
    page.reload()
    wait_for_app(page)


def switch_to(page, name):
    page.locator("a.titles").tap()
    page.locator(".menu a", has_text=name).tap()


def host_does(change, club):
    with club.app.app_context():
        change(club.id)


def test_the_title_switches_leagues_whose_unsent_matches_stay_apart(page, site, club, office):
    page.wait_for_function("() => localStorage['kozel.held']")
    expect(page.locator("a.titles")).to_have_count(0)
    hold_key(page, site, office)
    switch_to(page, "Office")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("")
    expect(page.locator(".chips button")).to_have_count(0)

    cut_off(page)
    start_match(page, ["Ira", "Lev"])
    pay(page, 1, 4)
    switch_to(page, "Friday club")
    pay(page, 0, 2)
    expect_totals(page, 2, 0)
    expect(page.locator(".pill")).to_have_text("1 match on this phone")
    open_screen(page, "unsent")
    expect(page.locator(".match")).to_contain_text(["Anna"])
    expect(page.get_by_text("Ira")).to_have_count(0)
    reconnect(page)
    expect_sent(page)
    assert results(club) == [("Anna + Vika", "Boris + Gena", 2, 0)]
    assert results(office) == [("Ira", "Lev", 0, 4)]

    page.goto(f"/l/{club.id}/standings")
    page.locator(".drop h1").tap()
    follow(page, "Office")
    expect(page.locator(".top .under")).to_have_text("Office")


def test_two_tabs_each_stay_in_their_league(page, site, office):
    hold_key(page, site, office)
    other = page.context.new_page()
    other.goto(f"/play#league={office.id}")
    start_match(wait_for_app(other), ["Ira", "Lev"])
    pay(page, 0, 2)
    open_screen(other, "leagues")
    expect(other.locator(".menu [aria-current]")).to_contain_text("Office")
    open_screen(page, "leagues")
    expect(page.locator(".menu [aria-current]")).to_contain_text("Friday club")


def test_a_deleted_league_is_explained_and_gets_what_waited_once_it_is_back(page, club):
    pay(page, 0, 2)
    expect_sent(page)
    host_does(deleting.delete_league, club)
    expect_text(page, DELETED)
    pay(page, 0, 4)
    cut_off(page)
    page.reload()
    expect_text(page, DELETED)
    host_does(deleting.bring_back, club)
    reconnect(page)
    expect_sent(page)
    expect(page.locator(".deleted")).to_have_count(0)
    assert results(club) == [("Anna + Vika", "Boris + Gena", 6, 0)]


def test_open_standings_say_that_their_league_is_deleted(page, club):
    follow(page, "League")
    page.locator(".drop h1").wait_for()
    host_does(deleting.delete_league, club)
    catch_up(page)
    expect_text(page, DELETED)


def test_a_match_taken_to_another_league_stays_in_its_own_too(page, site, club, office):
    pay(page, 0, 6, 6)
    expect_sent(page)
    host_does(deleting.delete_league, club)
    page.locator(".deleted").tap()
    page.locator("[data-field=link]").fill(f"{site}/join/{office.keys['score']}")
    do(page, "link")
    do(page, "add")
    expect_text(page, "1 match added.")
    kept = [json.loads(text) for name, text in stored(page).items() if ".match." in name]
    assert sorted(match["league"] for match in kept) == sorted([club.id, office.id])


@pytest.mark.parametrize("told", [True, False])
def test_an_erased_leagues_matches_go_to_another_by_file(
    page, site, club, office, kozel, tmp_path, told
):
    hold_key(page, site, office)
    pay(page, 0, 6, 6)
    expect_sent(page)
    if told:
        host_does(deleting.delete_league, club)
        expect_text(page, DELETED)
    cut_off(page)
    host_does(deleting.erase, club)
    reconnect(page)
    page.locator(".deleted" if told else ".pill.asks").tap()
    expect(page.locator("[role=status]:visible")).to_have_text(
        DELETED if told else "This phone's key no longer works. Scan a new invitation."
    )
    assert "unknown_match" not in json.dumps(stored(page))
    with page.expect_download() as download:
        do(page, "file")
    download.value.save_as(file := tmp_path / "matches.json")
    assert kozel("import", file, "--league", office.id).status == 0
    assert results(office) == [("Anna + Vika", "Boris + Gena", 12, 0)]

    do(page, "forget")
    do(page, "forget")
    follow(page, "Office")
    expect(page.locator(".chips button")).to_have_count(4)
    assert club.id not in json.dumps(stored(page))


def test_past_a_limit_the_deal_waits_until_the_limit_is_lifted(page, club, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS_MATCHES", 1)
    set_columns(club, stranger=True)
    pay(page, 0, 6, 6)
    do(page, "rematch")
    pay(page, 1, 2)
    expect_text(page, "This league can hold 1 matches")
    expect(page.locator(".pill")).to_have_text("Past a limit")
    host_does(strangers.lift_limits, club)
    catch_up(page)
    expect_sent(page)
    assert results(club)[1] == ("Anna + Vika", "Boris + Gena", 0, 2)


def test_a_link_tapped_before_the_screens_have_come_leads_back_to_the_table(new_phone, club, match):
    page, held = new_phone(), []
    page.route("**/screens.js", lambda route: held.append(route))
    with page.expect_request("**/screens.js"):
        page.goto(f"/join/{club.keys['score']}?table={match['id']}", wait_until="commit")
    follow(page, "This match")
    held[0].continue_()
    open_screen(page, "setup")
    with page.expect_event("framenavigated", lambda frame: "screen" not in frame.url):
        do(page, "save")
    at_table(page)
    pay(page, 0, 2)
    expect_totals(page, 2, 0)
