"""Each page under More, each plain page, and each that a stranger meets, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspecting import inspect
from tests.browser.taps import expect_totals, submit
from tests.cast import CASES, LONG_NAMES
from tests.spoiling import NOT_JSON, spoil

NAMES = [*LONG_NAMES, "Александра Пономарёва"]
CLUB = "Friday club"
# By the end of the address.
TITLES = {
    "delete": "Delete the league",
    "events": "Events",
    "help": "My phone can't connect",
    "history": "History of changes",
    "host": "Leagues",
    "install": "Put Kozel on your home screen",
    "invite": "Invite",
    "keep": "Keep your way back in",
    "more": "More",
    "new": "New match",
    "new-league": "Set up a club",
    "players": "Players",
    "poster": "Poster",
    "round": "Seat the tables",
    "rules": "Rules",
    "settings": "League settings",
    "tables": "Choose a table",
    "welcome": "A scorekeeper for the card game",
    "your-data": "Your data",
}
# The Play tab's gate takes a browser without this for one that is too old.
_TOO_OLD = "delete self.structuredClone"


def unfold(page):
    page.locator("main details").evaluate_all("all => all.forEach((each) => (each.open = true))")


def test_the_leagues_pages(page, club):
    first = club.play(*NAMES[:2])["seats"][0]["id"]
    club.start(NAMES)
    inspect(page, "new-first", TITLES["new"], f"/l/{club.id}/new", shows="[data-do=save]")
    for name in ("tables", "more", "poster", "players", "events", "round", "history", "invite"):
        inspect(page, name, TITLES[name], f"/l/{club.id}/{name}")
    for name in ("keep", "install", "delete", "settings"):
        inspect(page, name, TITLES[name], f"/l/{club.id}/{name}")
    unfold(page)
    inspect(page, "settings-unfolded", TITLES["settings"])
    edit = f"/l/{club.id}/players/{first}/edit"
    inspect(page, "edit-player", NAMES[0], edit, shows="[name=into]")
    club.play("Anya", "Borya")
    inspect(page, "merge", "Merge", f"{edit}?into=Anya")
    page.goto(f"/l/{club.id}/delete")
    page.locator("[name=name]").fill(CLUB)
    submit(page, ".danger")
    inspect(page, "deleted", "The league is deleted", status=404)


def test_the_pages_of_no_league(page, club):
    for name in ("rules", "help", "your-data", "host", "new-league", "welcome"):
        inspect(page, name, TITLES[name], f"/{name}")
    page.goto("/host")
    submit(page, ".leagues a")
    inspect(page, "host-league", CLUB)
    inspect(page, "first", TITLES["new"], "/first", shows=".rest")
    inspect(page, "nowhere", "That did not work", "/nowhere", status=404)
    inspect(page, "join-wrong", "How to get in", "/join/wrong", status=401)


def test_the_plain_pages(page, club):
    page.add_init_script(_TOO_OLD)
    match = club.deal(club.start(NAMES[1:], teams=True), 120, 0, trump="H")
    url = match["url"]
    inspect(page, "plain-teams", "Table", url, shows=".plain")
    inspect(
        page, "plain-deal", "Deal %(number)s", f"{url}/lines/{match['lines'][0]['id']}", number=1
    )
    inspect(page, "plain-setup", "Seats and rules", f"{url}/setup")
    inspect(page, "plain-new", TITLES["new"], f"/l/{club.id}/new")
    inspect(page, "plain-tables", TITLES["tables"], f"/l/{club.id}/tables")
    inspect(page, "plain-more", TITLES["more"], f"/l/{club.id}/more?match={match['id']}")
    inspect(page, "plain-fine", "Penalty for a foul", f"{url}/fine")
    page.locator("[name=side]").first.check()
    page.locator("[name=note]").fill("Подсмотрел карты соседа")
    submit(page, "form .main")
    club.deal(club.get(match), 120, 0)
    inspect(page, "plain-goat", "Table", url, shows=".outcome")
    inspect(page, "plain-history", TITLES["history"], f"{url}/history")
    short = club.deal(club.start(), 70, 50)
    inspect(page, "plain-short", "Table", short["url"], shows=".plain")


@pytest.mark.parametrize("points", [(70, 50, 0), (70, 30, 20, 0), (100, 10, 10, 0, 0)], ids=len)
def test_the_plain_sheet_keeps_its_words_whole_and_its_totals_in_sight(page, club, points):
    page.add_init_script(_TOO_OLD)
    match = club.deal(club.start(NAMES[-len(points) :]), *points, trump="H")
    inspect(page, f"plain-{len(points)}", "Table", match["url"], shows=".plain")
    expect_totals(page, *match["totals"])
    expect(page.locator(".sides-key span")).to_have_text(NAMES[-len(points) :])
    assert page.locator(".plain").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")


def test_a_damaged_match(page, club):
    names = [f"Александра Константинопольская-Римская {number}" for number in range(4)]
    match = club.deal(club.start(names, teams=True), 70, 50)
    spoil(club, match["id"], "lines.content", NOT_JSON)
    inspect(page, "damaged-tables", TITLES["tables"], f"/l/{club.id}/tables")
    inspect(page, "damaged", "A damaged match", f"{match['url']}/damage", status=409)
    submit(page, "form .main")
    assert club.get(match)["status"] == "voided"


def test_importing(page, club):
    club.play("Анна", "Борис")
    inspect(page, "files", "Import and export", f"/l/{club.id}/files")
    page.locator("[type=file]").set_input_files(CASES / "sheets" / "typed-by-hand.csv")
    submit(page, "form .main")
    inspect(page, "preview", "Preview")
    page.locator("[name=same_as-0]").fill("Анна")
    submit(page, "[name=import]")
    inspect(page, "imported", "Import and export", shows="[data-flash]")
    assert [row["matches"] for row in club.standings() if row["player"] == "Анна"] == [6]
