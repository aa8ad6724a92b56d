"""Whether the app opens from the cache on plain HTTP, after a restart and with the server off."""

import socket

from tests.browser.alone.playing import results
from tests.browser.engines.drivers import firefox, undriven_webkit, wait_until
from tests.browser.engines.phone import Phone

ORIGIN = "http://kozel.test"


def test_firefox_reopens_the_app_with_its_unsent_deal(laptop, club, match, tmp_path):
    with firefox(tmp_path, laptop.port) as driver:
        phone = Phone(driver, ORIGIN)
        phone.open(f"/join/{club.keys['score']}?table={match['id']}")
        laptop.off()
        phone.pay(1, 6)
    with firefox(tmp_path, laptop.port) as driver:
        phone = Phone(driver, ORIGIN)
        phone.open("/play")
        phone.expect_totals(0, 6)
        phone.pay(0, 2)
        laptop.on()
        phone.expect_sent()
    assert results(club) == [("Anna + Vika", "Boris + Gena", 2, 6)]


def test_webkit_reopens_the_app_at_its_table(laptop, app, club, match, tmp_path):
    """Nothing can look into this window, so the laptop notes each request and hangs up on it."""
    asked = []

    def answer(environ, start_response):
        asked.append(environ["PATH_INFO"])
        return app(environ, start_response)

    def hang_up(environ, _start_response):
        asked.append(environ["PATH_INFO"])
        environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        raise ConnectionResetError

    def visit(path, polls):
        asked.clear()
        with undriven_webkit(tmp_path, laptop.port, ORIGIN + path):
            # Only the whole app, with the match stored, asks for it again and again.
            wait_until(
                lambda: asked, lambda _: sum(match["id"] in each for each in asked) >= polls, 40
            )

    laptop.app = answer
    # With no waiting the phone asks every two seconds. By the sixth request WebKit has written its
    # cache out.
    app.extensions["waiting"].places = 0
    visit(f"/join/{club.keys['score']}?table={match['id']}", polls=6)
    assert "/play" in asked
    laptop.app = hang_up
    visit("/play", polls=2)
    assert [path for path in asked if path == "/play" or path.endswith((".js", ".css"))] == []
