"""On localhost, which counts as secure; and on plain HTTP, where all this must be absent."""

import pytest

from referee.web.support import assets
from tests.browser.taps import expect_sent, expect_text, expect_totals, tap, type_deal
from tests.servers import Server, wait_for

COUNT_LOCKS = """
self.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


def kept_table(page, build):
    script = "(cacheName) => caches.match(location.pathname, { cacheName }).then(Boolean)"
    return wait_for(lambda: page.evaluate(script, f"kozel-{build}"))


@pytest.fixture
def secure(sit, site, match):
    return sit(match, base_url=site.replace("kozel.test", "localhost"))


def test_it_opens_its_match_with_the_server_gone_and_sends_later(new_phone, club, match, tmp_path):
    with Server(tmp_path / "log") as server:
        page = new_phone(base_url=f"http://localhost:{server.port}")
        page.goto(f"/join/{club.keys['score']}")
        kept_table(page, assets.build())
        type_deal(page, 70)
        expect_sent(page)
    page = page.context.new_page()
    page.goto("/")
    expect_totals(page, 0, 2)
    type_deal(page, 20)
    expect_text(page, "waiting on this phone")
    with Server(tmp_path / "log", server.port):
        expect_sent(page)
    assert club.get(match)["totals"] == [4, 2]


def test_chromium_finds_it_installable(secure):
    kept_table(secure, assets.build())
    found = secure.context.new_cdp_session(secure).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}


def test_a_new_release_replaces_the_page_and_its_files(app, secure, monkeypatch):
    kept_table(secure, assets.build())
    monkeypatch.setattr(assets, "build", lambda: "next")
    monkeypatch.setitem(app.jinja_env.globals, "build", assets.build)
    secure.wait_for_selector("html[data-build=next]")
    kept_table(secure, "next")
    wait_for(lambda: secure.evaluate("caches.keys()") == ["kozel-next"])
    loaded = secure.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {address.split("/")[4] for address in loaded if "/static/" in address} == {"next"}


def test_the_screen_stays_on_during_a_match_only(secure, club, match):
    club.deal(match, 120, 0)
    secure.add_init_script(COUNT_LOCKS)
    secure.reload()
    secure.wait_for_function("() => locks === 1")
    type_deal(secure, 95)
    type_deal(secure, 95)
    secure.wait_for_function("() => locks === 0")
    tap(secure, "Undo")
    assert secure.evaluate("locks") == 1


def test_on_plain_http_all_that_is_absent_without_errors(sit, match):
    page = sit(match)
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    page.reload()
    type_deal(page, 70)
    expect_sent(page)
    assert page.evaluate("[navigator.serviceWorker, navigator.wakeLock]") == [None, None]
    assert page.locator("[rel=manifest]").count() == 0
    assert errors == []
