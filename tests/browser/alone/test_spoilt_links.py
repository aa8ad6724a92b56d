"""A spoilt hand-over link gets a clear message, and never harms what the phone holds.

KOZEL_TEST_EXAMPLES=300 makes it a long run, with a new seed.
"""

import json
import os
import random
import zlib
from base64 import urlsafe_b64encode

import pytest

from tests.browser.alone.playing import expect_sent, pay, start_match, stored
from tests.browser.taps import expect_totals, wait_for_app
from tests.cast import FOUR
from tests.lengths import short_and_long
from tests.spoiling import spoilings

EXAMPLES = os.environ.get("KOZEL_TEST_EXAMPLES")
NOT_MATCHES = "This does not hold matches from Kozel"
FACTS = {
    "players": ["Dima", "Elena"],
    "teams": False,
    "rules": {"target": 12, "tie": "double", "scale": [2, 4, 6]},
    "hide_trump": False,
    "abandoned": False,
    "in_play": {"dealer": 1, "trump": "H"},
}
LINES = [
    {"id": "a", "kind": "penalty", "penalties": [0, 2], "at": "2026-03-07T20:10:00Z"},
    {"id": "b", "kind": "deal", "trump": "S", "dealer": 1},
    {"id": "c", "kind": "fine", "side": 0, "penalty": 1, "note": "late"},
    {"id": "d", "kind": "substitute", "seat": 0, "name": "Zoya"},
]
LINES[1]["piles"] = [{"cards": ["AS"]}, {"rest": True}]
MATCH = {"id": "sent", **FACTS, "lines": LINES, "started_at": "2026-03-07T20:00:00Z"}
MATCH |= {"rematch_of": None, "seen": LINES[:1], "was": {"teams": False}, "undone": ["x"]}
# These can be scored, and each breaks a screen of a phone that keeps it.
WERE_KEPT = [
    MATCH | {"rules": {"tie": "toss"}},
    MATCH | {"lines": [LINES[2] | {"side": None}]},
    MATCH | {"lines": [LINES[3] | {"name": 1}]},
]

# Opens a link, adds what it offers, and draws every screen on which that is then shown.
TRY_LINK = """async (link) => {
  const one = (selector) => document.querySelector(selector);
  const open = (place) => {
    history.replaceState(null, "", place);
    dispatchEvent(new Event("popstate"));
  };
  const settled = async () => {
    do await new Promise((done) => setTimeout(done, 2));
    while (one("progress:not([hidden])"));
  };
  const before = Object.keys(localStorage);
  open(`#handover=${link}`);
  await settled();
  const said = one("main").innerText;
  const [problem, add] = [one(".notice.bad:not([hidden])")?.innerText, one("[data-do=add]")];
  add?.click();
  await settled();
  const added = Object.keys(localStorage).filter((name) => !before.includes(name));
  for (const name of added) {
    const { id, state } = JSON.parse(localStorage[name]);
    if (!state) continue;
    const lines = state.all_lines.map((line) => `line&line=${line.id}`);
    for (const screen of ["", "menu", "setup", "count", "fine", ...lines])
      open(`#m=${encodeURIComponent(id)}&screen=${screen}`);
  }
  for (const screen of ["standings", "unsent", "tables", "new"]) open(`#screen=${screen}`);
  for (const name of added) if (name.includes(".match.")) localStorage.removeItem(name);
  return { said, problem, offered: Boolean(add), added: added.length };
}"""


def link_of(data):
    return urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def parcel(*matches):
    return link_of(json.dumps({"format": 1, "matches": matches}).encode())


def broken_links(chance):
    """What a chat or a hand does to a link, and what was never one."""
    whole = parcel(MATCH)
    for at in chance.sample(range(1, len(whole) - 2), 5):
        yield whole[:at]
        yield whole[:at] + chance.choice(["%20", "é", "%", ".", "AAAA"]) + whole[at:]
    texts = [b"", b"null", b"\xff", b"[" * 100_000, b" " * (21 * 2**20), b'{"format": 2}']
    yield from map(link_of, texts)
    yield from (parcel(), parcel(None), parcel({"id": "sent", "lines": {"map": 1}}))


@pytest.fixture(params=["league", "site"])
def holder(request, new_phone):
    """A phone in the middle of a match, in a league or on the static site."""
    if request.param == "league":
        page = request.getfixturevalue("page")
    else:
        page = new_phone()
        page.goto(request.getfixturevalue("pages").start_page)
        start_match(wait_for_app(page), FOUR)
    pay(page, 0, 4)
    if request.param == "league":
        expect_sent(page)
    return page


@short_and_long("links", 5, 100)
def test_a_spoilt_link_says_so_and_harms_nothing(holder, links):
    chance = random.Random(None if EXAMPLES else 0)
    table, faults = holder.url, []
    held = {name: text for name, text in stored(holder).items() if ".match." in name}
    holder.on("pageerror", lambda error: faults.append(error.stack))
    assert holder.evaluate(TRY_LINK, parcel(MATCH))["added"]

    for link in broken_links(chance):
        shown = holder.evaluate(TRY_LINK, link)
        assert (NOT_MATCHES in shown["said"], shown["offered"]) == (True, False), link
    spoilt = chance.choices(list(spoilings(MATCH)), k=int(EXAMPLES or links))
    for number, match in enumerate([*WERE_KEPT, *spoilt]):
        own = isinstance(match, dict) and match["id"] == "sent"
        shown = holder.evaluate(TRY_LINK, parcel(match | {"id": f"m{number}"} if own else match))
        assert faults == [], match
        assert shown["problem"] or shown["offered"], match
        assert not {"undefined", "NaN", "[object"} & set(shown["said"].split()), match

    assert held.items() <= stored(holder).items()
    holder.goto(table)
    holder.reload()
    expect_totals(holder, 4, 0)
