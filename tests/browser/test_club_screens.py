"""Each page under More, and each that a stranger meets, on the narrowest phone."""

from tests.browser.inspecting import inspect
from tests.browser.taps import submit
from tests.cast import CASES
from tests.spoiling import NOT_JSON, spoil

# By the end of the address.
TITLES = {
    "events": "Events",
    "history": "History of changes",
    "host": "Leagues",
    "more": "More",
    "new": "New match",
    "new-league": "Set up a club",
    "players": "Players",
    "poster": "Poster",
    "round": "Who plays whom",
    "rules": "Rules",
    "settings": "League settings",
    "tables": "Choose a table",
    "welcome": "A scorekeeper for the card game",
}


def test_the_other_pages(page, club):
    anna = club.play("Anna", "Boris")["seats"][0]["id"]
    club.start()
    inspect(page, "new-first", TITLES["new"], f"/l/{club.id}/new", shows="[data-do=save]")
    for name in ("tables", "more", "poster", "players", "events", "round", "settings", "history"):
        inspect(page, name, TITLES[name], f"/l/{club.id}/{name}")
    edit = f"/l/{club.id}/players/{anna}/edit"
    inspect(page, "edit-player", "Anna", edit, shows="[name=into]")
    club.play("Anya", "Borya")
    inspect(page, "merge", "Merge", f"{edit}?into=Anya")
    for name in ("rules", "host", "new-league", "welcome"):
        inspect(page, name, TITLES[name], f"/{name}")
    inspect(page, "first", TITLES["new"], "/first", shows=".rest")
    inspect(page, "nowhere", "That did not work", "/nowhere", status=404)
    inspect(page, "join-wrong", "How to get in", "/join/wrong", status=401)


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
