"""Saves that start from a remembered snapshot store what any other save would."""

import random

import pytest
from sqlalchemy import select

from referee.league.play import snapshots
from referee.league.play.handover import receiving
from referee.store.database import db, table_of
from referee.store.models import Change, Line, Match, Receipt, Result
from tests.cast import piles
from tests.play.handing import TWO, facts, lines, stored

OWN = {"id", "key", "match_id", "league_id", "player_id", "number", "at", "started_at"}


def rows_of(app, match):
    """Everything stored of a match, but for the ids and times that are its own."""
    found = []
    with app.app_context():
        for table in map(table_of, (Match, Line, Change, Receipt, Result)):
            column = table.c.get("match_id", table.c.get("id"))
            order = table.c.get("side", table.primary_key.columns[0])
            query = select(table).where(column == match["id"]).order_by(order)
            for row in db.session.execute(query).mappings():
                found.append({name: value for name, value in row.items() if name not in OWN})
    return found


def play_by_hand_over(club, seed):
    chance, match, sheet = random.Random(seed), club.start(TWO), []
    kinds = ["70:50", "28:92 S", "60:60", "+2 +0", "+0 +4 D", "fine 1 1"]
    for serial in range(1, 30):
        added = [f"l{serial}x{own} {chance.choice(kinds)}" for own in range(chance.randrange(3))]
        added = [{**line, "at": "2026-01-05T20:00:00Z"} for line in lines(added)]
        sent = {
            **{"id": match["id"], "players": TWO, "phone": "p", "serial": serial},
            **{"seen": sheet, "lines": sheet + added, "was": facts(match)},
            "in_play": {"trump": chance.choice(["H", "C", None])},
        }
        match, sheet = stored(club, sent), sent["lines"]
        if match["status"] == "finished":
            return match
    raise AssertionError("the match never ended")


@pytest.mark.parametrize("seed", range(4))
def test_both_ways_of_taking_a_hand_over_store_the_same(app, make_club, monkeypatch, seed):
    extend, extended = receiving.extend, []
    monkeypatch.setattr(
        receiving, "extend", lambda *sent: extended.append(extend(*sent)) or extended[-1]
    )
    quick = play_by_hand_over(make_club("One"), seed)
    assert all(extended)
    monkeypatch.setattr(receiving, "extend", lambda *_sent: None)
    loaded = play_by_hand_over(make_club("Two"), seed)
    assert rows_of(app, quick) == rows_of(app, loaded)


def test_the_answer_to_a_save_is_what_a_worker_that_remembers_nothing_reads(club, match):
    while match["status"] == "playing":
        match = club.deal(match, 28, 92, trump="H")
        snapshots._latest.clear()
        assert club.get(match) == match


def test_a_worker_with_an_old_snapshot_does_not_save_on_top_of_it(club, match):
    old = snapshots._latest[match["id"]]
    first = club.deal(match, 70, 50)
    snapshots.remember(old)
    assert club.send_deal(match, piles(20, 100)).json["error"]["code"] == "stale"
    snapshots.remember(old)
    assert club.deal(first, 20, 100)["totals"] == [4, 2]


def test_a_save_loads_neither_lines_nor_seats(club, match, statements):
    club.deal(match, 70, 50)
    read = " ".join(text for text, _values in statements if text.startswith("SELECT"))
    assert "matches.version" in read
    assert "lines" not in read
    assert "seats" not in read
