"""After any run of edits, the standings and ratings are what a recount from scratch gives."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import pytest
from openskill.models import BradleyTerryFull

from referee.league.club.clock import ALL_TIME, Period
from referee.league.ranking import ratings, standings
from referee.league.ranking.standings import RankingRule
from referee.store.database import db
from referee.store.models import League
from tests.cast import NINE, match_form, paper_saved, piles
from tests.lengths import seeds
from tests.servers import wait_for


def recount(matches):
    """From the matches as the JSON route shows them, in the order in which they were made."""
    model = BradleyTerryFull()
    skills, tallies = defaultdict(model.rating), defaultdict(lambda: [0, 0, 0, 0])
    for match in sorted(matches, key=lambda match: match["started_at"]):
        if match["status"] != "finished":
            continue
        totals = match["totals"]
        rated = model.rate(
            [[skills[name] for name in side] for side in match["sides"]], ranks=totals
        )
        for side, names in enumerate(match["sides"]):
            goat = totals[side] >= match["rules"]["target"]
            won = not goat and totals[side] == min(totals)
            for name, skill in zip(names, rated[side], strict=True):
                skills[name] = skill
                tallies[name] = [
                    a + b for a, b in zip(tallies[name], (1, won, goat, totals[side]), strict=True)
                ]
    merit = {
        name: (-wins, goats, penalties) for name, (_n, wins, goats, penalties) in tallies.items()
    }
    return {
        name: (
            1 + sum(other < merit[name] for other in merit.values()),
            *tally,
            round(skills[name].mu, 2),
        )
        for name, tally in tallies.items()
    }


def shown(club):
    def current():
        answer = club.ok("GET", f"/leagues/{club.id}/standings")
        return "ratings_pending" not in answer and answer

    fields = ("place", "matches", "wins", "goats", "penalties", "rating")
    return {
        row["player"]: tuple(row[field] for field in fields) for row in wait_for(current)["rows"]
    }


class Meddler:
    def __init__(self, club, chance):
        self.club, self.chance, self.admin = club, chance, club.phone("admin")
        self.ids = []

    def any_match(self):
        return self.club.get({"id": self.chance.choice(self.ids)})

    def day(self):
        return datetime(2026, 3, 1, 9, tzinfo=UTC) + timedelta(self.chance.randrange(6))

    def points(self, match):
        return self.chance.sample(
            [*self.chance.choice([(120, 0), (80, 40), (60, 60)]), *[0] * (len(match["sides"]) - 2)],
            len(match["sides"]),
        )

    def play(self):
        names = self.chance.sample([*NINE, "Guest", "Visitor"], self.chance.choice([2, 3, 4, 4]))
        body = {"players": names, "teams": len(names) == 4, "started_at": self.day().isoformat()}
        reply = self.club.call("POST", f"/leagues/{self.club.id}/matches", body)
        if reply.status_code == 201:
            match = reply.json
            self.ids.append(match["id"])
            while match["status"] == "playing":
                match = self.club.deal(match, *self.points(match))

    def paper_form(self):
        one, other = self.chance.sample(NINE, 2)
        sides = {
            "sides-0": one,
            "sides-1": other,
            "totals-0": self.chance.choice([0, 8, 12]),
            "totals-1": 12,
        }
        return {
            "request_id": f"p{self.chance.random()}".replace(".", ""),
            "day": self.day().date(),
            "target": 12,
            **sides,
        }

    def enter_paper(self):
        reply = self.admin.post(f"/l/{self.club.id}/paper", self.paper_form())
        if reply.status_code == 303:
            self.ids.append(paper_saved(reply))

    def correct(self):
        match = self.any_match()
        if match["paper"]:
            self.admin.post(f"{match['url']}/paper", self.paper_form())
        elif match["lines"]:
            line = self.chance.choice(match["lines"])
            body = {"revision": line["revision"], "piles": piles(*self.points(match))}
            self.club.ok("PUT", f"/matches/{match['id']}/deals/{line['id']}", body)

    def undo(self):
        match = self.any_match()
        for line in match["lines"][-1:]:
            self.club.ok(
                "DELETE", f"/matches/{match['id']}/deals/{line['id']}?revision={line['revision']}"
            )
            if self.chance.random() < 0.5:
                self.club.ok("POST", f"/matches/{match['id']}/lines/{line['id']}/put-back")

    def void(self):
        match = self.any_match()
        self.admin.submit(f"{match['url']}/{'unvoid' if match['status'] == 'voided' else 'void'}")

    def reseat(self):
        match = self.any_match()
        names = self.chance.sample(NINE, len(match["seats"]))
        sides = "teams" if match["teams"] else "alone"
        self.admin.post(
            f"{match['url']}/setup", match_form(names, sides=sides, setup_seen=match["setup"])
        )

    def merge(self):
        player, kept = (self.chance.choice(self.any_match()["seats"]) for _ in range(2))
        self.admin.post(
            f"/l/{self.club.id}/players/{player['id']}/edit", {"do": "merge", "into": kept["name"]}
        )


@seeds(short=2, long=10)
def test_random_edits_leave_the_standings_equal_to_a_recount(club, seed, monkeypatch):
    # A short stretch sends the odd seeds through the catching up in the background.
    monkeypatch.setattr(ratings, "STRETCH", 10 if seed % 2 else 400)
    chance = random.Random(seed)
    meddler = Meddler(club, chance)
    meddler.play()
    steps = [
        meddler.play,
        meddler.enter_paper,
        meddler.correct,
        meddler.undo,
        meddler.void,
        meddler.reseat,
        meddler.merge,
    ]
    for step in chance.choices(steps, [3, 2, 2, 1, 1, 1, 2], k=45):
        step()
        if chance.random() < 0.5:
            assert shown(club) == recount([club.get({"id": each}) for each in meddler.ids]), step
    assert len(shown(club)) >= 4


def test_two_shared_winners_both_gain_more_than_third_place():
    (first,), (second,), (third,), (last,) = ratings.rate([[None]] * 4, [1, 1, 3, 4])
    assert first[0] == pytest.approx(second[0])
    assert second[0] > third[0] > last[0]


def without_movement(rows):
    return [row._replace(movement=None) for row in rows]


@seeds(short=1, long=6)
def test_cached_standings_equal_those_added_up_afresh(app, club, seed):
    chance = random.Random(seed)
    meddler, moment = Meddler(club, chance), datetime(2026, 3, 1, 9, tzinfo=UTC)
    since = Period(moment + timedelta(1))
    questions = [(ALL_TIME, RankingRule("wins", 1)), (since, RankingRule("rating", 1, since.start))]
    edits = [meddler.correct, meddler.undo, meddler.void, meddler.merge, *[meddler.play] * 6]
    for step in range(25):
        # Mostly later than any so far, and now and then on an earlier evening.
        moment += timedelta(hours=chance.choice([1, 1, 1, 24]))
        meddler.day = lambda at=moment: at - timedelta(chance.choice([0, 0, 0, 0, 2]))
        chance.choice(edits if step else edits[-1:])()
        with app.app_context():
            ratings.catch_up(club.id)
            league = db.session.get_one(League, club.id)
            for period, rule in questions:
                built = standings.standings(league, period, rule)
                assert without_movement(built) == standings.places_now(league, period, rule)
    assert shown(club) == recount([club.get({"id": own}) for own in meddler.ids])


def test_the_end_of_a_match_replays_no_ratings(club, statements):
    club.play("Anna", "Boris", started_at="2026-03-01T20:00")
    club.play("Anna", "Vika", started_at="2026-03-08T20:00")
    club.standings()
    club.play("Boris", "Anna", started_at="2026-03-08T21:00")
    statements.clear()
    assert [row["matches"] for row in club.standings()] == [3, 2, 1]
    assert not any(text.startswith("UPDATE") for text, _values in statements)
