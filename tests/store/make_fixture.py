"""Run as a module after a schema change: keeps a database as this version makes it.

Beside the database goes what the JSON routes said of it, which every later version must repeat.
"""

import gzip
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from referee import create_app
from referee.league.club import leagues
from referee.store import schema
from tests.cast import NINE, REST, Club, Cup, last_line, paper_saved
from tests.play.handing import new, stored

FOLDER = Path(__file__).parent / "databases"


def fill(club):
    """A little of everything that can be stored."""
    admin = club.phone("admin")
    teams = club.start(["Аня", "Борис", "Вика", "Пётр"], True, rules={"tie": "double"})
    teams = club.send_deal(teams, [{"cards": ["AH", "10H", "KS", "6C"]}, REST], trump="H").json
    teams = club.deal(club.deal(teams, 60, 60, id="tie"), 70, 50, id="gone")
    club.ok(
        "PUT", f"/matches/{teams['id']}/deals/tie", {"revision": 1, "piles": [{"points": 60}, REST]}
    )
    teams = club.ok("DELETE", f"/matches/{teams['id']}/deals/gone?revision=1")
    fine = {"id": "f", "after": last_line(teams), "side": 0, "concede": True, "note": "Поздно"}
    club.ok("POST", f"/matches/{teams['id']}/fines", fine)
    admin.submit(f"{teams['url']}/rematch")
    five = club.deal(club.start(NINE[:5]), 50, 30, 29, 0, 0, left_over={"cards": ["AS"]})
    for path, body in (
        ("trump", {"trump": "D"}),
        ("refereeing", {"on": True}),
        ("plays/0", {"seat": 1, "cards": ["KC", "9C"]}),
    ):
        club.ok("PUT", f"/matches/{five['id']}/{path}", {"after": last_line(five), **body})
    void = club.play("Anna", "Аня", started_at="2025-12-31T23:50")
    admin.submit(f"{void['url']}/void")
    sides = {"sides-0": "Anna", "totals-0": 4, "sides-1": "Пётр", "totals-1": 14}
    paper = admin.post(
        f"/l/{club.id}/paper",
        {"request_id": "p", "day": "2025-03-07", "target": 12, "note": "=1+1", **sides},
    )
    admin.submit(
        f"/l/{club.id}/seasons/new",
        {"name": "Весна", "first_evening": "2025-03-01", "last_evening": "2025-05-31"},
    )
    admin.submit(
        f"/l/{club.id}/players/{five['seats'][1]['id']}/edit", {"do": "merge", "into": "Борис"}
    )
    counted = club.start(["Аня", "Anna"])
    penalties = {"id": "p", "after": None, "penalties": [0, 6], "trump": "S"}
    club.ok("POST", f"/matches/{counted['id']}/penalties", penalties)
    handed = stored(club, new("own", "a1 +0 +4, a2 70:50", players=["Вика", "Пётр"], phone="A"))
    joined = new("own", "b1 100:20 H, b2 70:50, b3 +0 +6", players=None, phone="B", serial=1)
    stored(club, joined)
    cup = Cup(club, [[name] for name in NINE[:3]], rounds=1, playoff=2, minutes=40)
    cup.start()
    cup.call("DELETE", "/rounds/1")
    cup.call("PUT", "/entrants/2", {"players": ["Лев"]})
    (swiss,) = cup.play_round()
    cup.start()
    ids = [
        teams["id"],
        club.get(teams)["rematch"],
        five["id"],
        void["id"],
        paper_saved(paper),
        counted["id"],
        handed["id"],
        swiss["id"],
    ]
    return [club.get({"id": each}) for each in ids]


def main():
    revision = schema.revisions()[-1]
    with tempfile.TemporaryDirectory() as data:
        app = create_app({"KOZEL_DATA": data})
        said = []
        for name in ("Наш клуб", "Friday club"):
            with app.app_context():
                club = Club(app, leagues.create_league(name, "Europe/Moscow"))
            said.append(
                {"id": club.id, "keys": club.keys, "matches": fill(club), "rows": club.standings()}
            )
        with closing(sqlite3.connect(Path(data) / "kozel.sqlite3")) as live:
            live.execute("VACUUM INTO ?", [str(Path(data) / "copy")])
        with (
            (Path(data) / "copy").open("rb") as copy,
            gzip.open(FOLDER / f"{revision}.sqlite3.gz", "xb") as kept,
        ):
            shutil.copyfileobj(copy, kept)
    (FOLDER / f"{revision}.json").write_text(
        json.dumps(said, ensure_ascii=False) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
