"""Lost answers, several tabs, refusals, restores, full storage, and a server that dies."""

import json
import threading

import pytest
from playwright.sync_api import expect

from referee.league.club import keys, limits
from referee.league.club.keys import Role
from referee.store.database import db
from referee.store.models import League
from tests.browser import taps
from tests.browser.alone.playing import (
    at_table,
    expect_sent,
    installed,
    open_screen,
    pay,
    results,
    sheet,
    start_match,
    stored,
    type_deal,
)
from tests.browser.taps import catch_up, do, expect_text, expect_totals, follow, wait_for_app
from tests.conftest import close
from tests.servers import Signalled, wait_for

REFUSE_STORAGE = """Object.defineProperty(self, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); },
})"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, name = 0; size >= 1; ) {
    try { localStorage.setItem(name++, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


def test_a_lost_answer_is_repeated_unchanged_before_anything_newer(page, laptop, club, match):
    laptop.before_answer = lambda: True
    type_deal(page, 70)
    wait_for(lambda: laptop.handovers)
    do(page, "undo")
    do(page, "trump", "C")
    type_deal(page, 20)
    laptop.before_answer = lambda: False
    expect_sent(page)
    first, *repeats, last = laptop.handovers
    assert repeats
    assert all(body == first for body in repeats)
    assert last != first
    assert sheet(club, match) == [("C", [20, 100])]


def test_one_tab_sends_at_a_time(page, laptop, club, match):
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_app(other)
    answer = threading.Event()
    laptop.before_answer = lambda: not answer.wait(60)
    type_deal(page, 70)
    expect_totals(other, 0, 2)
    wait_for(lambda: laptop.handovers)
    # A tab asks for the match only after it has sent, or found that it may not.
    with other.expect_request("**/matches/*"):
        catch_up(other)
    answer.set()
    expect_sent(other)
    assert len(laptop.handovers) == 1
    assert sheet(club, match) == [(None, [70, 50])]


# The sender's request is never answered, and the clock stands, so its turn cannot run out.
STUCK = """() => {
  const [now, real] = [Date.now(), fetch];
  Date.now = () => now;
  self.fetch = (address, options) =>
    address.endsWith("/handover") ? new Promise(() => {}) : real(address, options);
  return now;
}"""


@pytest.mark.parametrize("address", ["/play", "/l/{}/standings"])
def test_a_page_that_opens_does_not_wait_for_one_that_died_sending(page, club, match, address):
    now = wait_for_app(page).evaluate(STUCK)
    type_deal(page, 70)
    page.wait_for_function("() => localStorage['kozel.sender']")
    other = page.context.new_page()
    other.add_init_script(f"Date.now = () => {now}")
    with other.expect_response("**/handover"):
        other.goto(address.format(club.id))
    assert sheet(club, match) == [(None, [70, 50])]


def test_a_tab_that_comes_into_view_does_not_wait_for_one_frozen_sending(page, club, match):
    other = page.context.new_page()
    other.goto(page.url)
    now = wait_for_app(page).evaluate(STUCK)
    wait_for_app(other).evaluate("now => { Date.now = () => now }", now)
    type_deal(page, 70)
    other.wait_for_function("() => localStorage['kozel.sender']")
    other.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    expect_sent(other)
    assert sheet(club, match) == [(None, [70, 50])]


def test_the_latest_sheet_opens_after_another_tab_has_sent_it(sit, laptop, origin, club, match):
    page = installed(sit(match, base_url=origin))
    address, context = page.url, page.context
    laptop.off()
    pay(page, 0, 2, 4)
    page.close()
    laptop.on()
    other = context.new_page()
    other.goto(f"/l/{club.id}/standings")
    # It takes two hand-overs, and the standings have no pill to wait for.
    taps.expect_sent(other)
    laptop.off()
    other.goto(address)
    expect_totals(other, 6, 0)
    expect(other.locator("[data-unsent]")).to_have_count(0)
    assert club.get(match)["totals"] == [6, 0]


def test_an_undo_of_a_line_that_another_phone_corrected_asks_first(sit, laptop, club, match):
    page = wait_for_app(sit(club.deal(match, 70, 50, id="d")))
    laptop.off()
    do(page, "undo")
    body = {"revision": 1, "piles": [{"points": 95}, {"rest": True}]}
    club.ok("PUT", f"/matches/{match['id']}/deals/d", body)
    laptop.on()
    catch_up(page)
    expect(page.locator(".clash")).to_be_visible()
    assert sheet(club, match) == [(None, [95, 25])]


def test_a_refused_match_stays_until_it_is_corrected(page, club, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 4)
    page.goto("/play#screen=new")
    start_match(page, ["Anna", "Zoya", "", ""])
    expect_text(page, "Not sent.")
    pay(page, 0, 2)
    expect(page.locator("[data-unsent]")).to_have_text("Past a limit")
    open_screen(page, "menu")
    open_screen(page, "setup")
    page.locator("[data-field='name 1']").fill("Gena")
    do(page, "save")
    do(page, "answer", 1)
    expect_sent(page)
    assert results(club)[1:] == [("Anna", "Gena", 2, 0)]


@pytest.mark.sqlite
def test_matches_begun_after_a_restored_backup_are_sent_again(
    app, page, laptop, club, match, kozel, tmp_path
):
    assert kozel("backup", tmp_path / "backup").status == 0
    pay(page, 1, 6, 6)
    do(page, "rematch")
    pay(page, 0, 6, 6)
    do(page, "rematch")
    pay(page, 0, 2)
    expect_sent(page)
    before = results(club)
    laptop.off()
    close(app)
    assert kozel("restore", tmp_path / "backup").status == 0
    laptop.on()
    catch_up(page)
    expect_text(page, "The league no longer has this match.")
    expect(page.locator("[data-do=resend]")).to_be_visible()
    follow(page, "League")
    page.get_by_text("The league was restored without 2 matches").tap()
    expect(page.get_by_text("The league no longer has this match.")).to_have_count(2)
    do(page, "resend")
    expect_text(page, "The league has everything.")
    # A test's matches can begin within one second, and a phone has their times only to the second.
    assert sorted(results(club)) == sorted(before)
    do(page, "back")
    at_table(page)
    pay(page, 0, 2)
    expect_sent(page)
    assert sorted(results(club)) == sorted([*before[:2], ("Anna + Vika", "Boris + Gena", 4, 0)])


def test_deals_outlast_a_replaced_key_and_an_old_token(app, page, club, match):
    club.phone("admin").submit(f"/l/{club.id}/keys/score")
    type_deal(page, 70)
    expect(page.locator("[data-unsent]")).to_have_text("Needs a new link")
    open_screen(page, "unsent")
    follow(page, "How to get in")
    page.get_by_label("Paste the link").fill(f"http://kozel.test/join/{club.keys['score']}")
    page.get_by_role("button", name="Join").tap()
    expect_text(page, "That link does not work.")
    expect(page.locator("[data-unsent]")).to_be_visible()
    with app.app_context():
        club.keys["score"] = keys.key_of(db.session.get(League, club.id), Role.SCORE)
    # The new invitation leads to another table, and the deal still finds its own.
    other = club.start(["Dima", "Elena"])
    link = f"Join us: http://kozel.test/join/{club.keys['score']}?table={other['id']} tonight"
    page.get_by_label("Paste the link").fill(link)
    page.get_by_role("button", name="Join").tap()
    expect_sent(wait_for_app(page))
    page.context.clear_cookies(name="kozel_session")
    type_deal(page, 80)
    expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50])]
    assert sheet(club, other) == [(None, [80, 40])]


def test_a_long_backlog_goes_in_batches(page, laptop, club):
    laptop.off()
    page.goto("/play#screen=new")
    start_match(page, ["Dima", "Elena", "", ""])
    pay(page, 0, 6, 6)
    played = next(json.loads(text) for name, text in stored(page).items() if "match.p" in name)
    played.pop("sending", None)
    copies = {f"kozel.match.c{n}": json.dumps(played | {"id": f"c{n}"}) for n in range(44)}
    page.evaluate("copies => { Object.assign(localStorage, copies) }", copies)
    laptop.on()
    expect_sent(page)
    assert max(len(body["matches"]) for body in laptop.handovers) == 20
    assert results(club)[1:] == [("Dima", "Elena", 12, 0)] * 45


@pytest.mark.parametrize("fault", ["refused", "full"])
def test_storage_that_fails_is_told_at_once_and_the_page_still_sends(
    new_phone, laptop, club, match, fault
):
    page = new_phone()
    if fault == "refused":
        page.add_init_script(REFUSE_STORAGE)
    page.goto(f"/join/{club.keys['score']}")
    expect_totals(wait_for_app(page), 0, 0)
    laptop.off()
    if fault == "full":
        page.evaluate(FILL_STORAGE)
    type_deal(page, 70)
    expect_text(page, "This browser will not store the score.")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    laptop.on()
    expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50])]


@pytest.mark.parametrize("event", ["before_commit", "after_commit"])
def test_kill_9_in_the_middle_of_saving_loses_and_doubles_nothing(
    page, laptop, club, match, tmp_path, event
):
    laptop.off()
    with Signalled(tmp_path / "log", 9, event, laptop.port) as server:
        type_deal(page, 70)
        wait_for(server.process.poll)
    assert len(sheet(club, match)) == (event == "after_commit")
    type_deal(page, 20)
    expect_totals(page, 4, 2)
    laptop.on()
    expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50]), (None, [20, 100])]
