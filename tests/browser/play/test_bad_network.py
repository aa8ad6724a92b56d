"""Dropped requests, dropped replies, and a server that dies."""

import pytest
from playwright.sync_api import expect

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.store.database import db
from referee.store.models import League
from tests.browser.taps import (
    button,
    expect_sent,
    expect_text,
    expect_totals,
    follow,
    tap,
    type_deal,
)
from tests.cast import FOUR, match_form
from tests.servers import Server, wait_for


def cut_off(page):
    page.route("**/api/**", lambda route: route.abort())


def reconnect(page):
    page.unroute("**/api/**")


def sheet(club, match):
    return [(line["trump"], line["points"]) for line in club.get(match)["lines"]]


@pytest.fixture
def page(sit, match):
    page = sit(match)
    page.warnings = []
    page.on("dialog", lambda dialog: (page.warnings.append(dialog.type), dialog.accept()))
    return page


def test_a_match_is_played_to_its_end_offline_and_sent_in_order_after_a_reload(page, club, match):
    cut_off(page)
    tap(page, "Hearts")
    type_deal(page, 120)
    type_deal(page, 20)
    tap(page, "Undo", "Clubs")
    type_deal(page, 70)
    type_deal(page, 95)
    expect_text(page, "Goat: Boris + Gena")
    expect_text(page, "waiting on this phone")
    expect(page.locator(".sheet").get_by_text("waiting")).to_have_count(3)
    expect(button(page, "Rematch")).to_be_disabled()
    follow(page, "Standings")
    expect_text(page, "That needs the server")

    page.reload()
    assert page.warnings == ["beforeunload"]
    expect_totals(page, 0, 12)
    assert sheet(club, match) == []
    reconnect(page)
    expect_sent(page)
    assert sheet(club, match) == [("H", [120, 0]), ("C", [70, 50]), (None, [95, 25])]


def test_when_every_first_reply_is_lost_each_change_is_still_made_once(page, club, match):
    # The page's own fetch, so that the request reaches the server exactly as the phone sent it.
    page.evaluate("""() => {
      const real = fetch, tried = new Set();
      self.fetch = async (address, options) => {
        const reply = await real(address, options), request = address + options.body;
        if (options.method === "GET" || tried.has(request)) return reply;
        tried.add(request);
        throw new TypeError("lost");
      };
    }""")
    type_deal(page, 70)
    type_deal(page, 20)
    tap(page, "Undo")
    type_deal(page, 70)
    expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50])] * 2
    expect_totals(page, 0, 4)


def test_it_stops_at_the_first_conflict_and_goes_on_once_the_table_has_chosen(page, club, match):
    cut_off(page)
    for points in (70, 80, 90):
        type_deal(page, points)
    club.deal(club.deal(match, 70, 50), 40, 80)
    reconnect(page)
    expect(page.locator(".clash dd")).to_have_text(
        ["Anna + Vika 40, Boris + Gena 80", "Anna + Vika 80, Boris + Gena 40"]
    )
    assert len(sheet(club, match)) == 2
    tap(page, "Use mine")
    expect_sent(page)
    assert [points[0] for _trump, points in sheet(club, match)] == [70, 80, 90]


def test_changed_seats_are_shown_before_waiting_deals_go_to_them(page, club, match):
    cut_off(page)
    type_deal(page, 70)
    type_deal(page, 80)
    club.phone().submit(f"{match['url']}/setup", match_form(["Dima", *FOUR[1:]]))
    reconnect(page)
    expect(page.locator(".clash dd")).to_have_text(
        ["Dima + Vika 0, Boris + Gena 0", "Anna + Vika 70, Boris + Gena 50"]
    )
    tap(page, "Save mine anyway")
    expect_sent(page)
    assert len(sheet(club, match)) == 2


def test_an_undo_of_a_line_that_another_phone_corrected_asks_first(page, club, match):
    club.deal(match, 70, 50, id="d")
    expect_totals(page, 0, 2)
    cut_off(page)
    tap(page, "Undo")
    club.ok(
        "PUT",
        f"/matches/{match['id']}/deals/d",
        {"revision": 1, "piles": [{"points": 95}, {"rest": True}]},
    )
    reconnect(page)
    tap(page, "Undo it anyway")
    expect_sent(page)
    assert sheet(club, match) == []


def test_deals_outlast_a_replaced_key_and_an_old_token(app, page, club, match):
    club.phone("admin").submit(f"/l/{club.id}/keys/score")
    page.context.clear_cookies(name="kozel_session")
    type_deal(page, 70)
    expect_text(page, "key no longer works")
    page.reload()
    expect_text(page, "1 change on this phone is not sent yet.")
    with app.app_context():
        club.keys["score"] = keys.key_of(db.session.get(League, club.id), Role.SCORE)
    # The new invitation leads to another table, and the deal still finds its own.
    page.goto(f"/join/{club.keys['score']}?table={club.start()['id']}")
    page.context.clear_cookies(name="kozel_session")
    expect_sent(page)
    type_deal(page, 80)
    expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50])]


@pytest.mark.parametrize("moment", ["before the commit", "after the commit"])
def test_kill_9_in_the_middle_of_saving_loses_and_doubles_nothing(
    new_phone, club, match, tmp_path, moment
):
    class Doomed(Server):
        def command(self):
            event = "before_commit" if moment == "before the commit" else "after_commit"
            script = (
                "import os, flask, sqlalchemy.orm as orm, sqlalchemy.event as event;"
                "saving = lambda: flask.has_request_context() and flask.request.method == 'POST';"
                "die = lambda session: saving() and (session.flush(), os.kill(os.getpid(), 9));"
                f"event.listen(orm.Session, '{event}', die);"
                "from referee.cli import main; main()"
            )
            python, _m, _referee, *serve = super().command()
            return [python, "-c", script, *serve]

    with Doomed(tmp_path / "log") as server:
        page = new_phone(base_url=f"http://kozel.test:{server.port}")
        page.goto(f"/join/{club.keys['score']}")
        type_deal(page, 70)
        wait_for(lambda: page.title() and server.process.poll())
    assert len(sheet(club, match)) == (moment == "after the commit")
    type_deal(page, 20)
    expect_totals(page, 4, 2)
    with Server(tmp_path / "log", server.port):
        expect_sent(page)
    assert sheet(club, match) == [(None, [70, 50]), (None, [20, 100])]
