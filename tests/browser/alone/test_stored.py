"""What each release left in a phone's storage must open in every later one.

The files in stored/ were taken from those releases' own scripts. Add to them, and edit none.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.alone.playing import at_table, expect_sent, results, sheet, stored
from tests.browser.taps import do, expect_text, expect_totals, follow, wait_for_app
from tests.spoiling import NOT_JSON, spoil


@pytest.fixture
def matches(club):
    """The league as it was when the files were taken."""
    started = [club.start(), club.start(["Dima", "Elena"])]
    return [club.deal(match, 70, 50, id="first") for match in started]


@pytest.fixture
def phone_with(new_phone, club, matches):
    def load(name):
        text = (Path(__file__).parent / "stored" / name).read_text(encoding="utf-8")
        then = json.loads(text)
        ids = [club.id, matches[0]["epoch"], *(match["id"] for match in matches)]
        for old, new in zip([then["league"], then["epoch"], *then["matches"]], ids, strict=True):
            text = text.replace(old, new)
        page = new_phone()
        page.goto("/join")
        values = {key: json.dumps(value) for key, value in json.loads(text)["stored"].items()}
        page.evaluate("values => { Object.assign(localStorage, values) }", values)
        return page

    return load


@pytest.mark.parametrize("answer_lost", [False, True])
def test_the_outbox_and_its_draft_still_arrive(phone_with, club, matches, answer_lost):
    four, two = matches
    club.deal(four, 55, None, id="1vrjefc1krqrv81f2vi36")
    if answer_lost:
        club.ok("DELETE", f"/matches/{two['id']}/lines/first?revision=1&undo=1")
        club.deal(club.get(two), 20, None, id="pca7z1aeisxn1s8zv46")
    page = phone_with("outbox.json")
    page.goto(f"/join/{club.keys['score']}?table={four['id']}")
    expect_totals(page, 6, 6)
    expect_sent(page)
    assert sheet(club, two) == [(None, [20, 100]), (None, [80, 40])]
    assert not [name for name in stored(page) if "outbox" in name]

    page.locator("[data-do=count].main").tap()
    expect(page.locator(".card[aria-pressed=true]")).to_have_count(2)
    do(page, "save", 0)
    at_table(page)
    expect_sent(page)
    assert sheet(club, four) == [
        (None, [70, 50]),
        (None, [55, 65]),
        ("H", [95, 25]),
        (None, [10, 110]),
        ("C", [22, 98]),
    ]


def test_format_1_opens_and_arrives(phone_with, club, matches):
    page = phone_with("format-1.json")
    page.goto(f"/join/{club.keys['score']}")
    expect_totals(wait_for_app(page), 0, 2)
    page.locator("[data-do=count].main").tap()
    expect(page.locator(".card[aria-pressed=true]")).to_have_count(2)
    do(page, "save", 0)
    at_table(page)
    expect_sent(page)
    assert sorted(results(club)) == [
        ("Anna + Boris", "Gena + Vika", 4, 2),
        ("Anna + Vika", "Boris + Gena", 2, 14),
        ("Dima", "Elena", 0, 2),
    ]


def test_a_table_that_the_server_holds_damaged_leads_to_its_mending(new_phone, club, match):
    spoil(club, club.deal(match, 70, 50)["id"], "lines.content", NOT_JSON)
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    follow(page, "Choose a table")
    page.locator("a.match").tap()
    expect_text(page, "The stored match “Anna + Vika – Boris + Gena”")
    page.get_by_role("button", name="Mend the match").tap()
    expect_text(page, "Mended, and void for now.")
