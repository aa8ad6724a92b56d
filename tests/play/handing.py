"""Shorthand for hand-overs. Lines are written as in cases/handover.json, with an optional trump."""

from itertools import count

from tests.cast import piles

TWO = ["Anna", "Boris"]
_ids = count(1)


def line(text):
    """`d1 70:50`, `d1 +0 +4 H`, `f1 fine 0 3` or `f1 concede 0`."""
    own, *words = text.split()
    if words[0] == "fine":
        return {"id": own, "kind": "fine", "side": int(words[1]), "penalty": int(words[2])}
    if words[0] == "concede":
        return {"id": own, "kind": "fine", "side": int(words[1]), "concede": True}
    trump = {"trump": words.pop()} if words[-1].isalpha() else {}
    if words[0].startswith("+"):
        return {"id": own, "kind": "penalty", "penalties": list(map(int, words)), **trump}
    return {"id": own, "kind": "deal", "piles": piles(*map(int, words[0].split(":"))), **trump}


def lines(written):
    """From a list, or from one text with commas. What is already a line stays as it is."""
    if isinstance(written, str):
        written = filter(None, written.split(", "))
    return [line(each) if isinstance(each, str) else each for each in written]


def said(stored):
    """A line of a match in the shorthand, without its id."""
    if stored["kind"] == "fine":
        side = stored["side"]
        amount = stored["penalties"][side]
        return f"concede {side}" if stored.get("concede") else f"fine {side} {amount}"
    if stored["kind"] == "penalty":
        score = " ".join(f"+{due}" for due in stored["penalties"])
    else:
        score = ":".join(map(str, stored["points"]))
    return f"{score} {stored['trump']}" if stored["trump"] else score


def sheet(match):
    return ", ".join(map(said, match["lines"]))


def new(own="m", written="", **fields):
    return {"id": own, "players": TWO, "lines": lines(written), **fields}


def send(club, *matches, key="score", **fields):
    body = {"format": 1, "matches": matches, **fields}
    return club.call("POST", f"/leagues/{club.id}/handover", body, key)


def hand(club, match, **fields):
    """What became of one match."""
    reply = send(club, match, **fields)
    assert reply.status_code == 200, reply.json
    (taken,) = reply.json["matches"]
    return taken


def verdict(taken):
    """`stored`, a clash's reason, or a refusal's code."""
    if taken["outcome"] == "refused":
        return taken["error"]["code"]
    return taken["clash"]["reason"] if taken["outcome"] == "clash" else taken["outcome"]


def stored(club, match, **fields):
    taken = hand(club, match, **fields)
    assert taken["outcome"] == "stored", taken
    return taken["match"]


def facts(match):
    """What a phone sends as `was`."""
    return {
        "players": [seat["name"] for seat in match["seats"]],
        "abandoned": match["status"] == "abandoned",
        "in_play": {"dealer": match["dealer"], "trump": match["trump"]},
        **{name: match[name] for name in ("teams", "rules", "hide_trump")},
    }


class Shared:
    """A match that the league has, and that every phone last saw as it began."""

    def __init__(self, club, start="", own=None, **fields):
        self.club, self.start = club, start
        self.match = stored(club, new(own or f"m{next(_ids)}", start, **fields))

    def send(self, written, seen=None, **fields):
        """The verdict on a sheet."""
        sent = {"lines": lines(written), "seen": lines(self.start if seen is None else seen)}
        taken = hand(self.club, {"id": self.match["id"], **sent, **fields})
        self.outcome = taken["outcome"]
        return verdict(taken)

    def change(self, written=None, **changes):
        """The same, with all that a phone sends."""
        was, seen = facts(self.match), {name: self.match[name] for name in ("epoch", "setup")}
        return self.send(
            self.start if written is None else written, was=was, **seen | was | changes
        )

    @property
    def now(self):
        return self.club.get(self.match)

    @property
    def sheet(self):
        return sheet(self.now)
