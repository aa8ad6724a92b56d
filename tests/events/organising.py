"""Shorthand for an organiser's pages."""

import html
import re

from tests.cast import hidden_fields


def pairs(tables):
    return [table["entrants"] for table in tables]


def figures(cup, name):
    return [row[name] for row in sorted(cup.now["standings"], key=lambda row: row["entrant"])]


def match_at(club, table):
    return club.get({"id": table["match"]})


def matches_each(club):
    return {row["matches"] for row in club.standings()}


def six_nil(club, table):
    body = {"id": "p", "after": None, "penalties": [6, 0]}
    return club.ok("POST", f"/matches/{table['match']}/penalties", body)


def draw_at(club, table):
    match = club.deal(match_at(club, table), 60, 60)
    club.ok("POST", f"/matches/{match['id']}/end", {"id": "e", "after": match["lines"][-1]["id"]})


def withdraw(cup, entrant):
    assert cup.call("PUT", f"/entrants/{entrant}", {"withdrawn": True}).status_code == 200


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>{re.escape(text)}<', page)[1])


def edit_player(club, admin, called, **form):
    own = re.search(rf'/players/(\w+)">{called}\b', admin.read(f"/l/{club.id}/players"))[1]
    return admin.post(f"/l/{club.id}/players/{own}/edit", form)


def read_every_page(phone, url):
    views = (f"?view={name}" for name in ("round", "standings", "cross", "bracket"))
    others = "/wall", "/slips", "/manage", "/draw", "/edit", "/export?format=csv"
    return [phone.read(url + page) for page in (*views, *others)]


class TablePage:
    """A table's page in the latest round, as it was when it was opened."""

    def __init__(self, phone, cup, number=1):
        found = re.findall(r'href="(/e/\w+/tables/\w+)"', phone.read(f"{cup.url}?view=round"))
        self.phone, self.address = phone, found[number - 1]
        self.form = hidden_fields(phone.read(self.address))

    def press(self, **button):
        return self.phone.post(self.address, {"seen": self.form.get("seen", ""), **button})

    def insist(self, *totals, **fields):
        """Types totals that are questioned, and saves them again."""
        return self.type(*totals, as_written=" : ".join(map(str, totals)), **fields)

    def type(self, *totals, **fields):
        return self.press(**{f"totals-{at}": own for at, own in enumerate(totals)}, **fields)
