"""The copy of the app that a phone keeps: its size, installing it, and replacing it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee.web.support import assets
from tests.browser.alone.playing import at_table, expect_sent, installed, pay, start_match
from tests.browser.taps import catch_up, do, expect_totals, wait_for_app

COUNT_LOCKS = """
self.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
LOADED = "() => performance.getEntriesByType('resource').map(({ name }) => name)"
FIRST_VIEW = [
    *("screens/gate.js", "screens/play/main.js", "words-ru.js"),
    *("screens/base.css", "screens/play/play.css", "icons/icon.svg"),
]


@pytest.fixture
def secure(sit, laptop, match):
    return installed(sit(match, base_url=laptop.address("localhost")))


@pytest.fixture
def release(app, monkeypatch):
    def make_next():
        monkeypatch.setattr(assets, "build", lambda: "next")
        monkeypatch.setitem(app.jinja_env.globals, "build", assets.build)

    return make_next


def builds_loaded(page):
    # The page may reload at any moment, so one script both waits for it and reads.
    loaded = page.wait_for_function(f"() => document.body?.dataset.ready === '' && ({LOADED})()")
    names = [name for name in loaded.json_value() if re.search("/static/.+/", name)]
    return {name.split("/static/")[1].split("/")[0] for name in names}


def test_the_first_view_is_within_50_kilobytes_and_all_within_130(new_phone, site, club, match):
    for _deal in range(5):
        match = club.deal(match, 70, 50, trump="H")
    client = club.phone(language="ru")
    release = client.get(assets.asset("release.json")).json
    first = {"/play", f"/api/v1/matches/{match['id']}", f"/api/v1/leagues/{club.id}"}
    first |= set(map(assets.asset, FIRST_VIEW))
    kept = ["release.json", *release["files"], *release["languages"]["ru"]]
    whole = first | set(map(assets.asset, kept))

    def weigh(addresses):
        replies = [client.get(own, headers={"Accept-Encoding": "gzip"}) for own in addresses]
        assert {reply.status_code for reply in replies} == {200}
        return sum(len(reply.data) + len(str(reply.headers)) for reply in replies)

    assert weigh(first) <= 50_000
    assert weigh(whole) <= 130_000

    # The lists are complete: the table is drawn while every other request hangs.
    page, asked, held = new_phone(locale="ru"), set(), []
    key = {"name": f"kozel_key_{club.id}", "value": club.keys["score"], "url": site}
    page.context.add_cookies([key])
    page.on("request", lambda request: asked.add(urlsplit(request.url).path))
    page.route(lambda url: urlsplit(url).path not in first, lambda route: held.append(route))
    page.goto(f"/play#m={match['id']}", wait_until="commit")
    expect_totals(page, 0, 10)
    expect(page.locator(".board")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    wait_for_app(page)
    assert {path for path in asked if path.startswith("/static/")} <= whole


def test_every_address_of_a_table_opens_with_the_server_gone(secure, laptop, club, match):
    pay(secure, 1, 2)
    laptop.off()
    for address in ("/", match["url"], f"/l/{club.id}/", f"/l/{club.id}/standings"):
        secure.goto(address)
        expect_totals(secure, 0, 2)
    secure.reload()
    expect_totals(secure, 0, 2)


def test_chromium_finds_it_installable(secure):
    found = secure.context.new_cdp_session(secure).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}


def test_a_new_release_replaces_the_app_whole_between_deals(sit, laptop, origin, match, release):
    page = installed(sit(match, base_url=origin))
    old = assets.build()
    do(page, "count", "penalty")
    with page.expect_response(lambda response: response.url.endswith("/play")):
        release()
        catch_up(page)
    # The second exchange begins only after the one that could have reloaded.
    for _exchange in range(2):
        with page.expect_response("**/api/v1/matches/*"):
            catch_up(page)
    assert page.locator("html").get_attribute("data-build") == old
    do(page, "pay", "0 2")
    page.wait_for_selector("html[data-build=next]")
    assert builds_loaded(page) == {"next"}

    laptop.off()
    page = page.context.new_page()
    page.goto("/play")
    expect_totals(page, 2, 0)
    assert builds_loaded(page) == {"next"}


def test_on_plain_http_a_fetched_release_waits_for_the_server(page, laptop, release):
    do(page, "count", "penalty")
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/play")):
        release()
        catch_up(page)
    laptop.off()
    do(page, "pay", "0 2")
    at_table(page)
    pay(page, 0, 2, 2)
    expect_totals(page, 6, 0)
    laptop.on()
    catch_up(page)
    page.wait_for_selector("html[data-build=next]")


def test_the_static_site_takes_a_new_release(new_phone, pages, kozel, release, tmp_path):
    page = new_phone()
    page.goto(pages.start_page)
    start_match(installed(page), ["Anna", "Boris"])
    pay(page, 0, 2)
    release()
    assert kozel("site", tmp_path / "www").status == 0
    page.reload()
    page.wait_for_selector("html[data-build=next]")
    assert builds_loaded(page) == {"next"}
    expect_totals(page, 2, 0)


def test_the_screen_stays_on_during_a_match_only(secure):
    secure.add_init_script(COUNT_LOCKS)
    secure.reload()
    wait_for_app(secure).wait_for_function("() => locks === 1")
    pay(secure, 0, 6, 6)
    secure.wait_for_function("() => locks === 0")
    do(secure, "undo")
    secure.wait_for_function("() => locks === 1")


def test_on_plain_http_all_that_is_absent_without_errors(page):
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    page.reload()
    pay(wait_for_app(page), 0, 2)
    expect_sent(page)
    assert page.evaluate("[navigator.serviceWorker, navigator.wakeLock]") == [None, None]
    expect(page.locator("[rel=manifest]")).to_have_count(0)
    assert errors == []
