"""Each screen of an event on the narrowest phone, on the wall, and on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import inspect
from tests.browser.taps import catch_up, cut_off, expect_sent, follow, reconnect, tap
from tests.browser.test_every_screen import LOOKS
from tests.cast import LONG_NAMES, NINE, Cup

PAIRS = [LONG_NAMES[:2], LONG_NAMES[2:], NINE[:2], NINE[2:4], NINE[4:6], NINE[6:8], ["Lev", "Igor"]]
CUP = "Winter cup"
TABLE = "Round %(round)s · table %(table)s"


@pytest.fixture(params=LOOKS, ids=lambda look: look[0])
def page(request, new_phone, club):
    language, scheme, width, height = request.param
    page = new_phone(width, height, locale=language, color_scheme=scheme)
    page.goto(f"/join/{club.keys['admin']}")
    return page


def test_a_tournament(page, club):
    cup = Cup(club, PAIRS, "round_robin", playoff=4, minutes=40)
    inspect(page, "event-new", "New tournament", f"/l/{club.id}/events/new")
    inspect(page, "event-draw", "The draw", f"{cup.url}/draw")
    cup.play_round()
    tables = cup.start()
    cup.finish(tables[1])
    inspect(page, "event-me", "Whose phone is this?", f"{cup.url}/me")
    tap(page, LONG_NAMES[0])
    inspect(page, "event-round", CUP, shows=".yours")
    page.locator("[href*='/tables/']").first.tap()
    inspect(page, "event-table", TABLE, shows="[name=totals-0]", round=2, table=1)
    inspect(page, "event-manage", "Entrants and settings", f"{cup.url}/manage")
    inspect(page, "event-entrant", "Anna + Boris", f"{cup.url}/entrants/2")
    at = f"/m/{tables[1]['match']}"
    inspect(page, "event-ended", TABLE, at, shows=".yours", round=2, table=2)
    page.locator(".yours a").tap()
    inspect(page, "event-playing", TABLE, shows=".dock [data-do=count]", round=2, table=1)
    for table in (tables[0], tables[2]):
        cup.finish(table)
    while cup.now["status"] != "finished":
        cup.play_round()
    for view in ("standings", "cross", "bracket"):
        inspect(page, f"event-{view}", CUP, f"{cup.url}?view={view}", shows=".crowned")
    inspect(page, "event-list", "Events", f"/l/{club.id}/events")


def test_a_mixer_and_the_wall(page, club):
    cup = Cup(club, [[name] for name in (*LONG_NAMES, *NINE[:4])], "mixer", minutes=30)
    cup.call("PUT", "/entrants/7", {"withdrawn": True})
    inspect(page, "event-mixer", "Who plays whom", f"/l/{club.id}/round", shows=".drawn")
    cup.start()
    page.set_viewport_size({"width": 1280, "height": 720})
    inspect(page, "event-wall", "Wall display", f"/l/{club.id}/wall", shows=".numbered")


def test_the_wall_turns_its_pages_until_every_table_and_entrant_has_been_shown(new_phone, club):
    entrants = [[f"{LONG_NAMES[0]} {own}", f"{LONG_NAMES[1]} {own}"] for own in range(41)]
    cup = Cup(club, entrants, minutes=40)
    cup.start()
    page = new_phone(1280, 720, is_mobile=False)
    page.goto(f"/join/{club.keys['view']}")
    page.clock.install()
    page.goto(f"/l/{club.id}/wall")
    expect(page.locator(".out")).to_contain_text(entrants[40][0])
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    # Or a slow machine could let a page turn unseen.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 30"))
    numbers, names = set(), set()
    for _page in range(12):
        numbers.update(page.locator(".numbered .number:visible").all_inner_texts())
        names.update(page.locator(".placing [scope=row]:visible").all_inner_texts())
        expect(page.locator(".numbered > :visible").last).to_be_in_viewport(ratio=0.99)
        page.clock.fast_forward(8000)
    assert numbers == {str(number) for number in range(1, 21)}
    assert names == {" + ".join(pair) for pair in entrants}


def test_every_clock_goes_by_the_server_and_time_up_only_asks(sit, club):
    cup = Cup(club, 2, "knockout", minutes=40)
    (table,) = cup.start()
    page = sit({"id": table["match"]})
    page.clock.set_system_time("2001-01-01T00:00:00Z")
    catch_up(page)
    expect(page.locator("[data-ends]")).to_have_text(re.compile("^(40:0|3[5-9]:)"))
    page.goto(cup.url)
    expect(page.locator("[data-ends]")).to_have_text(re.compile("^(40:0|3[5-9]:)"))
    follow(page, "Play")
    page.locator("[data-do=count]").first.wait_for()
    cut_off(page)
    page.clock.set_system_time("2001-01-01T00:41:00Z")
    expect(page.locator(".dock")).to_contain_text("Play on until one side is ahead")
    expect(page.locator("[data-ends]")).to_have_text("0:00")
    tap(page, "By penalty")
    page.locator("[data-do=pay][value='1 2']").tap()
    tap(page, "End it")
    expect(page.locator(".ending")).to_contain_text("Ended as it stood")
    assert cup.now["status"] == "playing"
    reconnect(page)
    expect_sent(page)
    follow(page, "To the round")
    expect(page.locator(".crowned")).to_contain_text("A0 + B0")


def test_the_draw_the_standings_the_bracket_and_the_slips_print_on_a4(new_phone, club):
    cup = Cup(club, PAIRS, "knockout")
    page = new_phone(794, 1123, is_mobile=False, color_scheme="dark")
    page.goto(f"/join/{club.keys['admin']}")
    page.emulate_media(media="print")
    for path in ("/draw", "", "?view=standings", "?view=bracket", "/slips", "/slips?blank=1"):
        page.goto(cup.url + path)
        expect(page.locator("nav, button, input, .button").locator("visible=true")).to_have_count(0)
        expect(page.locator("main")).to_contain_text("___" if "blank" in path else LONG_NAMES[2])
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
        if path == "/draw":
            cup.start()


def test_a_printed_round_has_its_own_name_and_no_score_before_it_is_played(new_phone, club):
    cup = Cup(club, 5, "round_robin")
    cup.play_round()
    cup.start()
    page = new_phone(794, 1123, is_mobile=False)
    page.goto(f"/join/{club.keys['view']}")
    page.emulate_media(media="print")
    for number, scores in ((1, ["0", "12"] * 2), (2, [])):
        page.goto(f"{cup.url}?round={number}")
        assert re.findall(r"Round \d", page.locator("main").inner_text()) == [f"Round {number}"]
        assert page.locator(".scores b:visible").all_inner_texts() == scores
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{cup.url}?view=cross")
    assert page.locator(".scrolls").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


def test_the_clock_leaves_a_long_name_its_room(new_phone, club):
    cup = Cup(club, 2, minutes=40, name="Открытый зимний кубок Замоскворечья")
    cup.start()
    page = new_phone(320, 568, locale="ru")
    page.goto(f"/join/{club.keys['admin']}")
    page.goto(cup.url)
    assert page.locator("h1").bounding_box()["width"] > 200
    short = Cup(club, 2, minutes=40, name="Кубок")
    short.start()
    page.goto(short.url)
    assert page.locator(".clock").bounding_box()["x"] > 100
