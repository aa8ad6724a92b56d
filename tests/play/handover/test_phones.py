"""Several phones enter one true sheet over a bad network, and the league ends with that sheet."""

from itertools import count
from random import Random

import pytest

from tests.play.handing import TWO, facts, hand, line, said, stored

DEALS = [("70:50", "+0 +2"), ("50:70", "+2 +0"), ("100:20", "+0 +4"), ("40:80", "+2 +0")]
FINES = [("fine 0 1",), ("fine 1 1",)]
WRONG = "0:120"


class Phone:
    """Keeps and sends a match as static/sync/ does. `numbered` is whether it sends a serial."""

    def __init__(self, club, name, match, numbered):
        self.club, self.name, self.numbered = club, name, numbered
        self.numbers, self.sending, self.answered = count(1), None, []
        self.take(match)

    def take(self, match):
        self.match, self.undone, self.changes = match, [], 0
        self.seen = [f"{own['id']} {said(own)}" for own in match["lines"]]
        self.lines = list(self.seen)

    def enter(self, text):
        self.lines.append(f"{self.name}{next(self.numbers)} {text}")
        self.changes += 1

    def undo(self):
        self.undone.append(line(self.lines.pop())["id"])
        self.changes += 1

    def send(self, answer_arrives):
        if not self.sending:
            body = {"id": self.match["id"], "phone": self.name, "undone": list(self.undone)}
            body |= {"lines": list(map(line, self.lines)), "seen": list(map(line, self.seen))}
            body |= {name: self.match[name] for name in ("epoch", "setup", "rules")}
            if self.numbered:
                body |= {"serial": next(self.numbers), "was": facts(self.match)}
            self.sending = body, list(self.lines), self.changes
        body, sent, changes = self.sending
        taken = hand(self.club, body)
        assert taken["outcome"] == "stored", (taken.get("clash"), body, taken)
        if answer_arrives:
            self.sending, self.changes = None, self.changes - changes
            self.answered.append(body)
            if self.changes:
                self.seen = sent
                self.undone = [own for own in self.undone if own not in body["undone"]]
            else:
                self.take(taken["match"])


@pytest.mark.parametrize("seed", range(6))
def test_the_league_ends_with_the_true_sheet(club, seed):
    chance = Random(seed)
    truth = [chance.choice(DEALS * 2 + FINES) for _line in range(10)]
    match = stored(club, {"id": "m", "players": TWO, "rules": {"target": 60}, "lines": []})
    phones = [Phone(club, name, match, numbered=seed % 2) for name in "abc"]

    def enter_next(phone):
        ways = truth[len(phone.lines)]
        if chance.random() < 0.2:
            phone.enter(WRONG)
            phone.undo()
        phone.enter(chance.choice(ways))

    for _step in range(50):
        phone, roll = chance.choice(phones), chance.random()
        if roll < 0.4 and len(phone.lines) < len(truth):
            enter_next(phone)
        elif roll < 0.5 and phone.lines and "fine" not in phone.lines[-1]:
            phone.undo()
            enter_next(phone)
        elif roll < 0.6 and phone.answered:
            assert hand(club, chance.choice(phone.answered))["outcome"] == "stored"
        elif phone.changes:
            phone.send(answer_arrives=roll < 0.8)
        else:
            phone.take(club.get(match))
    for phone in phones:
        while len(phone.lines) < len(truth):
            enter_next(phone)
        while phone.changes:
            phone.send(answer_arrives=True)
    ended = list(map(said, club.get(match)["lines"]))
    assert len(ended) == len(truth)
    assert all(own in ways for own, ways in zip(ended, truth, strict=True))
