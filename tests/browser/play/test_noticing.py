"""What the table names, what the end of a match says, and the picture of it."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import inspect
from tests.browser.taps import (
    button,
    cut_off,
    do,
    double_tap,
    expect_sent,
    expect_text,
    follow,
    let_pass,
    pay,
    starting,
    tap,
    type_deal,
    wait_for_app,
)
from tests.cast import LONG_NAMES, Cup

PAINTED = """() => {
  self.painted = [];
  const paint = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, width) {
    painted.push({ text, x, y, width });
    paint.call(this, text, x, y, width);
  };
}"""
SHARE_SHEET = "navigator.share = async (data) => void (self.shared = data), null"


@pytest.fixture
def page(sit, match):
    return sit(match)


def play(page, *deals):
    """Each deal is a side and its penalty."""
    for side, penalty in deals:
        pay(page, side, penalty)


def expect_news(page, text):
    expect(page.locator(".ending")).to_be_visible()
    expect(page.locator(".news")).to_have_text([text] if text else [])


@pytest.mark.parametrize(
    ("deals", "news"),
    [
        ([(1, 6), (1, 6)], "A shut-out!"),
        ([(0, 6), (0, 4), (1, 6), (1, 6)], "Anna and Vika come back from 10 : 0!"),
        ([(1, 2), (0, 4), (0, 4), (1, 6), (1, 4)], "Anna and Vika come back from 8 : 2!"),
        ([(0, 4), (1, 6), (1, 6)], ""),
    ],
)
def test_the_end_says_what_is_worth_saying_with_no_server(page, deals, news):
    cut_off(page)
    play(page, *deals)
    expect_news(page, news)


def test_one_players_comeback_is_told_alike_on_the_phone_and_the_matchs_page(sit, club):
    match = club.deal(club.start(["Anna", "Boris"]), 120, 0)
    page = sit(club.deal(club.deal(match, 0, 120), 0, 120))
    expect_news(page, "Boris comes back from 0 : 6!")
    page.goto(f"{match['url']}/summary")
    expect_news(page, "Boris comes back from 0 : 6!")


def test_a_run_is_told_from_the_third_match_and_only_as_far_as_that_match(page):
    ends = []
    for news in ("", "", *(f"Boris and Gena: the goat {times} times in a row" for times in (3, 4))):
        play(page, (0, 2), (1, 6), (1, 6))
        expect_news(page, news)
        expect_sent(page)
        ends.append((page.url, news))
        tap(page, "Rematch")
    for address, news in ends[1:3]:
        page.goto(address)
        expect_news(page, news)


def test_a_run_of_wins_is_told_when_the_goats_take_turns(sit, club):
    for goat in ("Boris", "Gena", "Boris"):
        match = club.deal(club.start(["Anna", goat]), 50, 70)
        match = club.deal(club.deal(match, 120, 0), 120, 0)
    expect_news(sit(match, key="view"), "Anna: 3 wins in a row")


def test_eggs_and_all_120_are_named_until_the_next_deal_and_stay_on_the_sheet(page):
    type_deal(page, 60)
    expect(page.locator(".side .feat")).to_have_text(["Eggs!", "Eggs!"])
    tap(page, "By points", "120", starting("Anna + Vika"))
    expect(page.locator(".side.s0 .feat")).to_have_text("All 120!")
    type_deal(page, 70)
    expect(page.locator(".sheet .note")).to_have_text(["All 120!", "Eggs!"])
    expect(page.locator(".feat")).to_have_count(0)


@pytest.mark.parametrize(
    ("rules", "last", "marked"),
    [
        ({}, (70, 50), True),
        ({}, (60, 60), False),
        ({"tie": "double"}, (60, 60), True),
        ({"safe_points": 60}, (60, 60), True),
    ],
)
def test_a_side_is_marked_only_if_any_lost_deal_would_end_it(sit, club, rules, last, marked):
    match = club.deal(club.deal(club.start(rules=rules), 100, 20), 100, 20)
    page = sit(club.deal(match, *last))
    expect(page.locator(".side.s0.near")).to_have_count(0)
    expect(page.locator(".side.s1 .warning")).to_have_text(["One deal from the goat"] * marked)


def painted(page):
    words = page.evaluate("painted")
    assert all(0 < word["x"] <= word["x"] + word["width"] < 1080 > word["y"] for word in words)
    return "".join(word["text"] for word in words)


def test_share_sends_a_square_picture_and_nothing_else_in_one_tap(page):
    play(page, (1, 6), (1, 6))
    page.evaluate(PAINTED)
    page.evaluate(SHARE_SHEET)
    tap(page, "Share")
    assert page.evaluate("Object.keys(shared)") == ["files"]
    head = page.evaluate(
        "async () => [...new Uint8Array(await shared.files[0].arrayBuffer(), 0, 24)]"
    )
    assert struct.unpack(">II", bytes(head[16:])) == (1080, 1080)
    assert painted(page).startswith("THE GOATSBoris and Gena0 : 12A shut-out!Anna and Vika win")
    expect(page.locator("dialog")).to_have_count(0)


def test_the_picture_of_a_match_with_no_goat_says_so_before_it_names_the_winner(sit, club):
    page = sit(club.deal(club.start(["Anna", "Boris"]), 70, 50))
    follow(page, "This match", "Finish the match…")
    expect(button(page, starting("I concede"))).to_have_count(2)
    do(page, "end")
    page.evaluate(PAINTED)
    page.evaluate(SHARE_SHEET)
    tap(page, "Share")
    assert painted(page).startswith("NOBODY IS THE GOAT★ Anna0 : 2Ended as it stood")


def test_with_no_share_sheet_a_watcher_gets_the_picture_saved_and_shown(sit, club):
    names = [f"{'Ж' * 38} {number}" for number in range(9)]
    match = club.start(names)
    body = {"id": "only", "after": None, "penalties": [0, *[12] * 8]}
    club.ok("POST", f"/matches/{match['id']}/penalties", body)
    page = sit(match, key="view")
    page.evaluate(PAINTED)
    with page.expect_download() as download:
        tap(page, "Share")
    assert download.value.suggested_filename.endswith(".png")
    assert painted(page).count("Ж" * 38) == 18
    expect(page.locator("dialog img")).to_be_in_viewport(ratio=1)
    tap(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("address", ["/m/{match}", "/l/{league}/evening"])
def test_a_double_tap_on_share_sends_one_picture(sit, club, address):
    match = club.play("Anna", "Boris")
    page = sit(match, real_holds=True)
    page.goto(address.format(match=match["id"], league=club.id))
    page.evaluate("self.sent = 0, navigator.share = async () => void sent++, null")
    double_tap(page, "Share")
    assert page.evaluate("sent") == 1


def test_a_double_tap_on_the_way_to_finish_finishes_nothing(sit, club, match):
    page = sit(club.deal(match, 70, 50), real_holds=True)
    follow(page, "This match")
    page.get_by_text("Finish the match…").dblclick()
    expect(page.locator("h1")).to_have_text("Finish the match")


def test_long_names_are_told_apart_in_the_heads_of_the_sheet(sit, club):
    page = sit(club.deal(club.start(LONG_NAMES, True), 70, 50), width=320, height=568)
    heads = page.locator(".sheet thead [aria-label]")
    expect(heads).to_have_text(["А.Кон + А.Мал", "А.Пре + А.Воз"])
    assert heads.evaluate_all("all => all.every((head) => head.scrollWidth <= head.clientWidth)")


def test_a_clock_no_signal_and_a_notice_leave_the_table_in_view_both_ways_up(sit, club):
    (table,) = Cup(club, [LONG_NAMES[:2], LONG_NAMES[2:]], "knockout", minutes=40).start()
    page = sit({"id": table["match"]}, width=320, height=568, locale="ru")
    cut_off(page)
    play(page, (0, 6), (0, 4))
    let_pass(page, 41 * 60)
    do(page, "trump", "H")
    tops = "all => new Set(all.map((each) => each.offsetTop)).size"
    assert page.locator(".top > .pill, .top > .icon").evaluate_all(tops) == 1
    page.set_viewport_size({"width": 568, "height": 320})
    inspect(page, "sideways", "%(stage)s · table %(table)s", shows=".bar", stage="Финал", table=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 320


def test_the_last_buttons_of_a_count_say_who_pays_and_fill_the_width(page):
    tap(page, "By points", "4", "1")
    expect(page.locator(".owner small")).to_have_text(["41 ours: +2 to us"] * 2)
    tap(page, "Erase", "Erase", "9", "9")
    expect(page.locator(".owner small")).to_have_text(["99 ours: +4 to them"] * 2)
    for owner in page.locator(".owner").all():
        assert owner.bounding_box()["width"] > page.viewport_size["width"] * 0.44


def test_the_way_last_used_is_the_main_one_and_no_button_moves(page):
    ways = page.locator(".dock [data-do=count]")
    expect(page.locator(".dock .main")).to_have_text("By cards")
    pay(page, 0, 2)
    page.reload()
    expect(wait_for_app(page).locator(".dock .main")).to_have_text("By penalty")
    expect(ways).to_have_text(["By cards", "By points", "By penalty"])


@pytest.mark.parametrize("size", [(844, 390), (664, 390), (568, 320)])
def test_held_sideways_the_phone_is_a_scoreboard(sit, match, size):
    page = sit(match, width=size[0], height=size[1])
    play(page, (1, 6), (1, 4))
    tap(page, "By penalty")
    for choice in page.locator(".finish button").all():
        expect(choice).to_be_in_viewport(ratio=1)
    do(page, "pay", "0 4")
    expect(page.locator(".side b")).to_have_text(["4", "10"])
    heights = page.locator(".side b").evaluate_all(
        """all => all.map((total) => {
          const pen = new OffscreenCanvas(1, 1).getContext("2d");
          const { fontWeight, fontSize, fontFamily } = getComputedStyle(total);
          pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
          return pen.measureText(total.textContent).actualBoundingBoxAscent;
        })"""
    )
    assert min(heights) >= size[1] / 3
    tap(page, "Spades")
    for part in (page.locator(".trump"), page.locator(".side.s1"), button(page, "By penalty")):
        expect(part).to_be_in_viewport(ratio=1)
    pay(page, 1, 2)
    for part in (page.locator(".totals"), button(page, "Rematch")):
        expect(part).to_be_in_viewport(ratio=1)


def test_larger_text_holds_on_the_servers_pages_and_in_the_play_tab(page):
    size = "parseFloat(getComputedStyle(document.body).fontSize)"
    usual = page.evaluate(size)
    follow(page, "More")
    page.get_by_label("Larger text").check()
    assert page.evaluate(size) > usual * 1.25
    page.go_back()
    expect_text(page, "Write the deal down")
    assert page.evaluate(size) > usual * 1.25
    follow(page, "More")
    expect(page.get_by_label("Larger text")).to_be_checked()
    page.get_by_label("Larger text").uncheck()
    assert page.evaluate(size) == usual
