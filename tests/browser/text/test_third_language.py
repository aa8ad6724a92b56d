"""A catalogue is all that a language takes. The server here runs from a copy with one more."""

import os
import shutil

import pytest

from referee.settings import ASSETS
from tests.browser.taps import expect_text, tap, tap_cards
from tests.servers import Server, ask

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

#: templates/club/guides/rules.html
msgid "Rules"
msgstr "Regeln"

#: referee/text/cards.py static/lib/cards.js
msgid "A K Q J"
msgstr "A K D B"

#: static/screens/play/referee/check.js
msgid "Tap %(num)s more card."
msgid_plural "Tap %(num)s more cards."
msgstr[0] "Noch %(num)s Karte."
msgstr[1] "Noch %(num)s Karten."

#: static/screens/play/referee/check.js
msgid "Whole trick"
msgstr ""
"""


class FromCopy(Server):
    def command(self):
        # So that the copy on PYTHONPATH is found, and not the working directory's package.
        python, *rest = super().command()
        return [python, "-P", *rest]


@pytest.fixture
def german(club, tmp_path):
    package = shutil.copytree(ASSETS / "referee", tmp_path / "copy" / "referee")
    for folder in ("templates", "static"):
        shutil.copytree(ASSETS / folder, package / folder)
    (package / "text/translations/de.po").write_text(CATALOGUE, encoding="utf-8")
    with FromCopy(
        tmp_path / "log", environ={**os.environ, "PYTHONPATH": str(package.parent)}
    ) as on:
        yield on


def test_a_tiny_catalogue_is_offered_chosen_and_used_by_pages_and_scripts(german, club, new_phone):
    club.play("Anna", "Boris")
    headers = {"Accept-Language": "de-AT, en;q=0.8"}
    rules = ask(german.port, "GET", "/rules", headers=headers)[2]
    assert all(text in rules for text in ("Regeln", "Deutsch", "<b>B</b>", "The cards"))
    headers["Cookie"] = f"kozel_key_{club.id}={club.keys['view']}"
    assert (
        "27,6" in ask(german.port, "GET", f"/l/{club.id}/standings?sort=rating", headers=headers)[2]
    )

    page = new_phone(base_url=f"http://kozel.test:{german.port}", locale="de")
    page.goto("/check")
    tap(page, "Whole trick", "Hearts")
    tap_cards(page, "QS 7S 8S")
    expect_text(page, "D♠")
    tap(page, "Player 2 ›")
    tap_cards(page, "KS")
    expect_text(page, "Noch 2 Karten.")
