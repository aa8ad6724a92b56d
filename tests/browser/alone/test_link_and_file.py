"""The static site, and matches that travel where a request cannot."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.alone.hosts import Host
from tests.browser.alone.playing import installed, open_screen, pay, results, start_match, stored
from tests.browser.taps import do, expect_text, expect_totals, follow, wait_for_app
from tests.cast import FOUR


def send_by_link(page, link):
    open_screen(page, "unsent")
    page.locator("[data-field=link]").fill(link)
    do(page, "link")


def give_file(page, content):
    file = {"name": "matches.json", "mimeType": "application/json", "buffer": content}
    page.locator("[type=file]").set_input_files(file)


def test_an_evening_on_the_static_site_is_handed_over_by_link(restart, pages, laptop, club):
    club.play("Anna", "Katya")
    page = installed(restart(pages.start_page))
    pages.off()
    start_match(page, ["Anna", "Boris", "Katia", "Gena"])
    pay(page, 1, 6, 6)
    do(page, "swap")

    page = restart(pages.start_page)
    pay(page, 0, 6, 6)
    follow(page, "League")
    expect(page.locator(".leaders li").first).to_have_text("1Katia2 matches · never the goat●●2")
    link = f"{laptop.address()}/join/{club.keys['score']}"
    send_by_link(page, link)
    expect(page.get_by_text("Will be added")).to_have_count(2)
    expect_text(page, "looks like Katya")
    page.locator("[data-field='name Katia']").select_option("Katya")
    assert len(results(club)) == 1
    assert not [name for name in stored(page) if name.startswith("kozel.match")]
    do(page, "add")
    expect_text(page, "2 matches added.")
    assert "handover" not in page.url
    evening = [("Anna + Katya", "Boris + Gena", 0, 12), ("Anna + Boris", "Gena + Katya", 12, 0)]
    assert results(club)[1:] == evening

    page.goto(pages.start_page)
    assert club.keys["score"] not in json.dumps(stored(wait_for_app(page)))
    follow(page, "League", "Matches")
    expect(page.get_by_text("sent to a league")).to_have_count(2)
    follow(page, "More")
    send_by_link(page, link)
    expect(page.get_by_text("Already in the league")).to_have_count(2)
    expect(page.locator("select")).to_have_count(0)
    do(page, "add")
    expect_text(page, "2 matches added.")
    assert results(club)[1:] == evening


def test_a_file_goes_to_a_league_the_command_and_another_phone(
    new_phone, pages, page, club, kozel, tmp_path
):
    sender = new_phone()
    sender.goto(pages.start_page)
    start_match(wait_for_app(sender), ["Dima", "Elena"])
    pay(sender, 0, 6, 6)
    follow(sender, "More")
    send_by_link(sender, "the league")
    expect_text(sender, "That is not a league's link.")
    with sender.expect_download() as download:
        do(sender, "saveCopy")
    download.value.save_as(file := tmp_path / "matches.json")

    page.goto("/play#screen=receive")
    give_file(page, file.read_bytes()[:-9])
    expect_text(page, "This does not hold matches from Kozel")
    give_file(page, file.read_bytes())
    expect_text(page, "Will be added")
    do(page, "add")
    expect_text(page, "1 match added.")
    assert kozel("import", file, "--league", club.id).status == 0
    assert results(club)[1:] == [("Dima", "Elena", 12, 0)]

    other = new_phone()
    other.goto(f"{pages.start_page}#screen=receive")
    give_file(other, file.read_bytes())
    do(other, "add")
    expect(other.locator(".leaders .grow b")).to_have_text(["Elena", "Dima"])


def test_deals_follow_a_laptop_to_its_new_address(app, page, laptop, club, match, request):
    pay(page, 0, 2)
    laptop.off()
    pay(page, 0, 4)
    moved = Host(app)
    request.addfinalizer(moved.off)
    send_by_link(page, f"{moved.address()}/join/{club.keys['score']}?table={match['id']}")
    expect_text(page, "will change")
    do(page, "add")
    expect_text(page, "1 match added.")
    follow(page, "Play")
    expect_totals(page, 6, 0)
    assert results(club) == [("Anna + Vika", "Boris + Gena", 6, 0)]


def test_a_match_in_a_file_that_clashes_waits_for_the_table(page, club, match):
    club.deal(match, 70, 50)
    lines = [{"id": "ours", "kind": "penalty", "penalties": [4, 0]}]
    sent = {"id": match["id"], "players": FOUR, "teams": True, "seen": [], "lines": lines}
    page.goto("/play#screen=receive")
    give_file(page, json.dumps({"format": 1, "matches": [sent]}).encode())
    do(page, "add")
    page.locator("a.match").tap()
    expect(page.locator(".clash")).to_be_visible()
    assert club.get(match)["totals"] == [0, 2]


@pytest.mark.parametrize(
    ("key", "said"), [("view", "for watching only"), ("score", "it was cut short")]
)
def test_a_link_that_cannot_be_taken_says_why(new_phone, club, key, said):
    page = new_phone()
    page.goto(f"/join/{club.keys[key]}#handover=eJyrVkrL")
    expect_text(page, said)
    expect(page.locator("[data-do=add]")).to_have_count(0)
