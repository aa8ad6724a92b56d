"""The people in every test, and shorthand for what they do through the JSON routes."""

import html
import json
import re
from itertools import count
from pathlib import Path

from referee.league.club import keys
from referee.league.club.keys import Role
from referee.rules import KOZEL

CASES = Path(__file__).parent / "cases"
FOUR = ["Anna", "Boris", "Vika", "Gena"]
NINE = [*FOUR, "Dima", "Elena", "Zhenya", "Zoya", "Igor"]
LONG_NAMES = [
    "Александра Константинова",
    "Александр Преображенский",
    "Александра Малиновская",
    "Александр Вознесенский",
]
REST = {"rest": True}

_ids = count(1)


def cases(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def piles(*points):
    return [REST if each is None else {"points": each} for each in points]


def last_line(match):
    return match["lines"][-1]["id"] if match["lines"] else None


class Club:
    """A league as a program with one of its keys sees it."""

    def __init__(self, app, league):
        self.app = app
        self.id = league.id
        self.keys = {role.word: keys.key_of(league, role) for role in Role}

    def call(self, method, path, body=None, key="score", **options):
        headers = {"Authorization": f"Bearer {self.keys.get(key, key)}"}
        if body is not None:
            options["json"] = body
        headers |= options.pop("headers", {})
        return self.app.test_client().open(
            f"/api/v1{path}", method=method, headers=headers, **options
        )

    def ok(self, method, path, body=None):
        reply = self.call(method, path, body)
        assert reply.status_code in (200, 201), reply.json
        return reply.json

    def start(self, players=FOUR, teams=None, **body):
        teams = players is FOUR if teams is None else teams
        return self.ok(
            "POST", f"/leagues/{self.id}/matches", {"players": players, "teams": teams, **body}
        )

    def get(self, match):
        return self.ok("GET", f"/matches/{match['id']}")

    def send_deal(self, match, entries, **body):
        body = {"id": f"d{next(_ids)}", "after": last_line(match), "piles": entries, **body}
        return self.call("POST", f"/matches/{match['id']}/deals", body)

    def deal(self, match, *points, **body):
        reply = self.send_deal(match, piles(*points), **body)
        assert reply.status_code == 201, reply.json
        return reply.json

    def play(self, winner, goat, **body):
        """A whole match between two players, or two lists of partners, ending 0:12."""
        if isinstance(winner, str):
            match = self.start([winner, goat], **body)
        else:
            match = self.start(
                [name for pair in zip(winner, goat, strict=True) for name in pair], True, **body
            )
        return self.deal(self.deal(match, 120, 0), 120, 0)

    def standings(self, query=""):
        return self.ok("GET", f"/leagues/{self.id}/standings{query}")["rows"]

    def phone(self, key="score", language="en"):
        phone = Phone(self.app, language)
        assert phone.get(f"/join/{self.keys[key]}").status_code == 302
        return phone


class Phone:
    """A browser without scripts."""

    def __init__(self, app, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.get = self.client.get

    def read(self, address):
        with self.get(address, follow_redirects=True) as reply:
            assert reply.status_code == 200, reply.text
            return reply.text

    def token(self):
        return self.get("/api/v1/csrf").json["token"]

    def post(self, address, data=None, **options):
        return self.client.post(
            address, data={"csrf_token": self.token(), **(data or {})}, **options
        )

    def submit(self, address, data=None):
        reply = self.post(address, data)
        assert reply.status_code == 303, reply.text
        return self.read(reply.location)


def rules_form(**fields):
    # A box that is not ticked is not sent.
    defaults = {name: value for name, value in KOZEL.as_dict().items() if value is not False}
    return defaults | fields


def match_form(names=FOUR, **fields):
    seats = {f"names-{seat}": name for seat, name in enumerate(names)}
    hidden = {"request_id": f"r{next(_ids)}", "setup_seen": 1, "dealer_seen": 0}
    return rules_form(sides="teams", dealer=0) | seats | hidden | fields


def hidden_fields(page):
    found = re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def paper_form(*sides, **fields):
    form = {"request_id": f"r{next(_ids)}", "day": "2025-03-07", "target": 12, **fields}
    for number, (names, total) in enumerate(sides):
        form |= {f"sides-{number}": names, f"totals-{number}": total}
    return form


def paper_saved(reply):
    """Return the id of the match that the paper form has just saved."""
    return re.search(r"saved=(\w+)", reply.location)[1]


class Cup:
    """An event as its organiser's program sees it."""

    def __init__(self, club, entrants, format="swiss", **terms):
        if isinstance(entrants, int):
            entrants = [
                [f"A{own}", f"B{own}"][: 1 + (format != "mixer")] for own in range(entrants)
            ]
        body = {"name": "Winter cup", "format": format, "entrants": entrants, **terms}
        reply = club.call("POST", f"/leagues/{club.id}/events", body, key="admin")
        assert reply.status_code == 201, reply.json
        self.club, self.id, self.url = club, reply.json["id"], reply.json["url"]

    def call(self, method, path="", body=None, key="admin"):
        return self.club.call(method, f"/events/{self.id}{path}", body, key=key)

    @property
    def now(self):
        return self.call("GET").json

    def start(self, **body):
        """Starts the next round, and returns its tables."""
        reply = self.call("POST", "/rounds", {"number": len(self.now["rounds"]) + 1, **body})
        assert reply.status_code == 201, reply.json
        return reply.json["rounds"][-1]["tables"]

    def finish(self, table, *penalties):
        """Ends a table's match with these totals. By default the better seed wins 0:12."""
        worst = max(table["entrants"])
        sides = len(self.club.get({"id": table["match"]})["sides"])
        own = table["entrants"].index(worst) * sides // len(table["entrants"])
        body = {"id": f"p{next(_ids)}", "after": None}
        body["penalties"] = list(penalties) or [12 * (side == own) for side in range(sides)]
        return self.club.ok("POST", f"/matches/{table['match']}/penalties", body)

    def play_round(self):
        return [self.finish(table) for table in self.start()]
