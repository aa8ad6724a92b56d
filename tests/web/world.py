"""A league with one of everything, so that every address leads to something real."""

import re

from tests.cast import NINE, Cup, paper_form, paper_saved


class World:
    def __init__(self, club):
        self.club, self.phone = club, club.phone("admin")
        club.play("Anna", "Boris")
        self.match = club.deal(club.start(), 70, 50, id="d")
        url = f"/matches/{self.match['id']}"
        club.ok("POST", f"{url}/penalties", {"id": "p", "after": "d", "penalties": [2, 0]})
        club.ok("POST", f"{url}/fines", {"id": "f", "after": "p", "side": 0, "penalty": 1})
        league = f"/l/{club.id}"
        form = paper_form(("Anna", 3), ("Boris", 12))
        self.paper = paper_saved(self.phone.post(f"{league}/paper", form))
        form = {"name": "Spring", "first_evening": "2025-01-01"}
        self.season = re.search(
            r"seasons/(\w+)/edit", self.phone.submit(f"{league}/seasons/new", form)
        )[1]
        # One has a round in play, and the others wait for their next.
        self.playing, self.drawn = Cup(club, 4), Cup(club, [["Ira"], ["Lev"], ["Oleg"], ["Rita"]])
        self.playing.start()
        self.mixer = Cup(club, [[name] for name in NINE[4:]], "mixer")
        self.table = re.search(r"/tables/(\w+)", self.phone.read(self.playing.url))[1]

    def values(self, rule):
        """What goes in the variables of an address."""
        event = self.drawn if re.search("/draw|/rounds$", rule) else self.playing
        line = "f" if "/fines/" in rule else "p" if "/penalties/" in rule else "d"
        return {
            "league_id": self.club.id,
            "match_id": self.paper if rule.endswith("/paper") else self.match["id"],
            "line_id": line,
            "player_id": self.match["seats"][0]["id"],
            "season_id": self.season,
            "event_id": (self.mixer if rule.endswith("/mixer") else event).id,
            "table_id": self.table,
            "number": 0 if "/plays/" in rule else 1,
            "role": "view",
            # Of two actions, the one that takes nothing away.
            "action": re.findall(r"\b([a-z-]+)'?\):action>|$", rule)[0],
        }

    def address(self, rule):
        values = self.values(rule)
        return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(values.get(part[1], "x")), rule)
