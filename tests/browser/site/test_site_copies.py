"""Not losing what the static site holds: copies, a full storage, damage and deployments."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from referee.web.support import assets
from tests.browser.alone.playing import installed, pay, start_match
from tests.browser.site.keeping import expect_wins, give, kept, played, save_copy, store, take
from tests.browser.taps import do, expect_text, expect_totals, follow, tap, wait_for_app

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"
IN_A_CHAT = "Mozilla/5.0 (Linux; Android 14; wv) Version/4.0 Chrome/126.0 Mobile Safari/537.36"
SHARE_SHEET = """self.shared = [];
  navigator.share = async ({ files, url }) => {
    if (self.closes) throw new DOMException("", "AbortError");
    shared.push(files?.[0].name ?? url);
  };"""
COUNT_PERSIST = "self.asked = 0; navigator.storage.persist = async () => ++asked;"
# Fills the storage to a share of what this browser allows.
FILL = """(share) => {
  localStorage.removeItem("other");
  const used = Object.entries(localStorage).flat().join("").length;
  let room = 0;
  for (let step = 2 ** 23; step >= 1; step /= 2)
    try { localStorage.setItem("other", "x".repeat(room + step)); room += step; } catch {}
  localStorage.setItem("other", "x".repeat(Math.min(room, (room + used) * share - used)));
}"""


def evenings(count):
    return [played("Anna Boris", 6, 6, at=f"2025-03-{day + 1:02}T19:00") for day in range(count)]


def play_matches(page, count):
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 6, 6)
    # Playing twenty by hand would take long, so the rest are copies of that one.
    ((_id, match),) = kept(page).items()
    copies = {f"kozel.match.c{at}": json.dumps(match | {"id": f"c{at}"}) for at in range(1, count)}
    page.evaluate("(copies) => Object.assign(localStorage, copies)", copies)


def test_a_copy_is_shared_dated_and_suggested_after_twenty_matches(open_site):
    page = open_site(SHARE_SHEET, COUNT_PERSIST)
    play_matches(page, 19)
    assert page.evaluate("asked") == 1
    follow(page, "Play")
    expect(page.locator("[data-do=saveCopy]")).to_have_count(0)
    do(page, "rematch")
    pay(page, 0, 6, 6)
    expect_text(page, "20 matches are in no copy")
    tap(page, "Not now")
    expect(page.locator(".offer")).to_have_count(0)

    follow(page, "More")
    expect_text(page, "This phone has the only copy")
    page.evaluate("self.closes = true")
    do(page, "saveCopy")
    expect_text(page, "None has been saved yet")
    page.evaluate("self.closes = false")
    do(page, "saveCopy")
    expect_text(page, "The last was on")
    assert page.evaluate("shared")[0].endswith(".txt")


def test_a_chats_browser_sends_the_user_to_the_real_one(open_site):
    page = open_site(user_agent=IN_A_CHAT)
    expect_text(page, "This is a chat's browser")
    start_match(page, ["Anna", "Boris"])
    follow(page, "More")
    do(page, "saveCopy")
    expect_text(page, "Open this site in your real browser.")
    expect_text(page, "None has been saved yet")


def test_an_iphone_is_offered_the_home_screen_first_and_later_led_through_the_file(open_site):
    page = open_site(user_agent=IPHONE)
    expect_text(page, "Put Kozel on your home screen first.")
    start_match(page, ["Anna", "Boris"])
    pay(page, 0, 6, 6)
    follow(page, "Show me how")
    copy = save_copy(page)
    app = open_site("navigator.standalone = true;", user_agent=IPHONE)
    expect(app.get_by_text("home screen")).to_have_count(0)
    follow(app, "I have a copy")
    give(app, copy)
    do(app, "add")
    expect_wins(app, Boris=1, Anna=0)


def test_old_matches_go_only_once_a_copy_that_holds_them_has_been_opened(page):
    matches = evenings(6)
    take(page, matches)
    for share, warnings in ((0.78, 0), (0.82, 1)):
        page.evaluate(FILL, share)
        page.reload()
        expect(page.locator(".leaders")).to_be_visible()
        expect(page.get_by_text("four fifths full")).to_have_count(warnings)
    follow(page, "Make room")
    copy = save_copy(page)
    expect(page.locator("[data-do=removeOld]")).to_have_count(0)
    give(page, [own | {"lines": own["lines"][:1]} for own in matches])
    expect_text(page, "This file does not hold the oldest matches.")
    give(page, copy)
    do(page, "removeOld")
    assert set(kept(page)) == {own["id"] for own in matches[3:]}


def test_a_full_storage_has_a_way_out_that_loses_nothing(page):
    take(page, evenings(6))
    follow(page, "Play")
    page.evaluate(FILL, 1)
    start_match(page, ["Dima", "Elena"])
    pay(page, 0, 4)
    page.get_by_text("make room or save a copy").tap()
    give(page, save_copy(page))
    do(page, "removeOld")
    expect(page.get_by_text("will not store")).to_be_hidden()
    page.reload()
    follow(page, "Play")
    expect_totals(page, 4, 0)


def twice_the_same_card(match):
    piles = [{"cards": ["AS"]}, {"cards": ["AS"]}]
    match["state"]["all_lines"][0]["entry"] = {"kind": "deal", "piles": piles}
    return json.dumps(match, separators=(",", ":"))


def without_its_rules(match):
    del match["state"]["rules"]
    return json.dumps(match, separators=(",", ":"))


def cut_short(match):
    return json.dumps(match, separators=(",", ":"))[:-9]


@pytest.mark.parametrize("spoil", [twice_the_same_card, without_its_rules, cut_short])
def test_a_damaged_match_is_named_set_aside_and_copied(page, spoil, club, kozel, tmp_path):
    bad = played("Dima Elena", 6, 6, at="2025-02-01T19:00")
    take(page, [bad, *evenings(1)])
    store(page, f"match.{bad['id']}", text := spoil(kept(page)[bad["id"]]))
    expect_text(page, "Dima, Elena · 1 Feb 2025, 19:00")
    expect_wins(page, Boris=1, Anna=0)
    follow(page, "More")
    (file := tmp_path / "copy.json").write_bytes(copy := save_copy(page))
    assert json.loads(copy)["damaged"] == [text]
    assert "1 damaged match aside" in kozel("import", file, "--league", club.id).out
    assert len(club.standings()) == 2


def test_a_damaged_draft_gives_a_fresh_count(page):
    start_match(page, ["Anna", "Boris"])
    do(page, "count", "cards")
    page.locator("button.card[value=AS]").tap()
    name = f"draft.{next(iter(kept(page)))}"
    draft = json.loads(page.evaluate("(name) => localStorage[`kozel.${name}`]", name))
    twice = [pile | {"cards": ["AS"]} for pile in draft["piles"]]
    for damage in ({"piles": None}, {"piles": twice}, {"open": 7}, {"seats": {}}, {"mode": 1}):
        store(page, name, json.dumps(draft | damage))
        expect_text(page, "The unfinished count was damaged.")
        expect(page.locator("button.card[value=AS]")).to_be_visible()


def test_the_address_is_shared_and_shown_as_a_code_if_it_was_given(
    open_site, pages, kozel, tmp_path
):
    for url, codes in ((pages.start_page, 0), ("https://example.org/kozel/", 1)):
        kozel("site", tmp_path / "www", *(["--url", url] * codes))
        page = open_site(SHARE_SHEET)
        follow(page, "More", "Give it to a friend")
        tap(page, "Share")
        assert page.evaluate("shared") == [url]
        expect(page.locator("main .qr svg")).to_have_count(codes)


@pytest.fixture
def deploy(kozel, tmp_path, monkeypatch):
    """Replaces the whole folder with the next release, as GitHub Pages does."""

    def replace():
        shutil.rmtree(tmp_path / "www")
        monkeypatch.setattr(assets, "build", lambda: "next")
        assert kozel("site", tmp_path / "www").status == 0

    return replace


def test_a_phone_that_is_open_during_a_deployment_carries_on(new_phone, pages, deploy):
    page = new_phone(locale="en")
    page.goto(pages.start_page)
    start_match(installed(page), ["Anna", "Boris"])
    deploy()
    pay(page, 0, 2)
    follow(page, "More")
    do(page, "language", "ru")
    page.wait_for_selector("html[data-build=next][lang=ru]")
    follow(wait_for_app(page), "Игра")
    expect_totals(page, 2, 0)


def test_a_page_that_outlived_its_files_fetches_itself_afresh(open_site, pages, deploy, tmp_path):
    page, old = open_site(), (tmp_path / "www" / "index.html").read_bytes()
    deploy()
    page.route(
        pages.start_page, lambda route: route.fulfill(body=old, content_type="text/html"), times=1
    )
    page.reload()
    page.wait_for_selector("html[data-build=next] body[data-ready]")
