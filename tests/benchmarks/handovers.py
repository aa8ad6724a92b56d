"""Hand-overs with every field that the Play tab sends."""

from datetime import UTC, datetime
from itertools import count

from tests.cast import piles

_serials = count(1)


def _deal(points, dealer):
    line = {"kind": "deal", "piles": piles(points, None), "trump": "H", "dealer": dealer % 4}
    return {"id": f"h{next(_serials)}", **line}


def _facts(players, rules, dealer):
    flags = {"teams": True, "hide_trump": False, "abandoned": False}
    in_play = {"dealer": dealer % 4, "trump": None}
    return {"players": players, "rules": rules, **flags, "in_play": in_play}


def _sent(match_id, started_at, rematch_of, lines):
    return {
        "id": match_id,
        "started_at": started_at,
        "rematch_of": rematch_of,
        "lines": [{"at": started_at, **line} for line in lines],
        "ask": True,
        "phone": "phone",
        "serial": next(_serials),
    }


def _players(match):
    return [seat["name"] for seat in match["seats"]]


def next_deal(match, points, times=1):
    """The match as the server last gave it, with one more deal, or with that deal several times."""
    fields = ("id", "kind", "piles", "trump", "dealer")
    seen = [{name: line[name] for name in fields} for line in match["lines"]]
    deals = [_deal(points, match["dealer"] + turn) for turn in range(times)]
    return {
        **_sent(match["id"], match["started_at"], match["rematch_of"], seen + deals),
        **_facts(_players(match), match["rules"], match["dealer"] + times),
        "seen": seen,
        "was": _facts(_players(match), match["rules"], match["dealer"]),
        "epoch": match["epoch"],
        "setup": match["setup"],
    }


def rematch(match):
    sent = _sent(f"m{next(_serials)}", datetime.now(UTC).isoformat(), match["id"], [])
    return {**sent, **_facts(_players(match), match["rules"], match["dealer"])}


def stored(answer):
    assert all(taken["outcome"] == "stored" for taken in answer["matches"]), answer
    return answer["matches"][-1]["match"]
