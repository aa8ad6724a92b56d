"""Matches for the static site, as a file holds them, and what a player does with files."""

import json
from datetime import datetime, timedelta
from itertools import count

from playwright.sync_api import expect

from tests.browser.taps import do, expect_text, wait_for_app

_ids = count(1)


def played(players, *penalties, at="2025-03-07T19:00", teams=None, **fields):
    """A match with a deal every three minutes. A positive penalty is the first side's."""
    own, start = f"m{next(_ids)}", datetime.fromisoformat(at).astimezone()
    players = players.split() if isinstance(players, str) else players
    teams = len(players) == 4 if teams is None else teams
    others = [0] * (0 if teams else len(players) - 2)
    lines = [
        {
            "id": f"{own}-{number}",
            "kind": "penalty",
            "penalties": [max(due, 0), max(-due, 0), *others],
            "at": (start + timedelta(minutes=3 * number)).isoformat(),
        }
        for number, due in enumerate(penalties, 1)
    ]
    match = {"id": own, "players": players, "teams": teams, "started_at": start.isoformat()}
    return match | {"lines": lines} | fields


def ago(**span):
    return (datetime.now() - timedelta(**span)).isoformat()


def field(page, name):
    return page.locator(f"[data-field='{name}']")


def give(page, content):
    """Chooses a file of these matches, or with these bytes."""
    if not isinstance(content, bytes):
        content = json.dumps({"format": 1, "matches": content}).encode()
    file = {"name": "matches.txt", "mimeType": "text/plain", "buffer": content}
    page.locator("[type=file]").set_input_files(file)


def open_screen(page, place):
    page.evaluate("(place) => (location.hash = place)", f"screen={place}")


def preview(page, content):
    open_screen(page, "receive")
    give(page, content)
    page.locator("[data-do=add]").wait_for()


def take(page, content):
    preview(page, content)
    do(page, "add")


def rename(page, name, to):
    open_screen(page, f"rename&name={name}")
    page.locator("[data-field=name]").fill(to)
    do(page, "save")
    expect_text(page, f"{name} → {to}")


def save_copy(page):
    with page.expect_download() as download:
        do(page, "saveCopy")
    return download.value.path().read_bytes()


def kept(page):
    """The phone's matches by id, as they are stored."""
    stored = page.evaluate("({ ...localStorage })").items()
    return {name[12:]: json.loads(text) for name, text in stored if name.startswith("kozel.match.")}


def store(page, name, text):
    """Writes to the storage behind the app's back, and opens the app afresh."""
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [f"kozel.{name}", text])
    page.reload()
    wait_for_app(page)


def expect_wins(page, **wins):
    expect(page.locator(".leaders .grow b")).to_have_text(list(wins))
    expect(page.locator(".standing > b")).to_have_text([str(own) for own in wins.values()])
