import json
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from referee.league.club import player_edits, players
from referee.league.play import paper
from referee.store.database import db, writing
from referee.store.models import League, Match
from tests.exchange.importing.test_sheets import HEADER, ROW

FIRST = HEADER + ROW + "2026-03-14 21:00,Anna,Vika,12,4\n"
EDITED = FIRST.replace("6,12", "8,12")


def penalties(club):
    return {row["player"]: row["penalties"] for row in club.standings()}


def test_a_row_adds_nothing_whatever_has_since_become_of_its_match(app, club, bring_in):
    bring_in(FIRST)
    with app.app_context():
        league = db.session.get_one(League, club.id)
        first = db.session.scalar(select(Match).where(Match.number == 1))
        moved = first.started_at - timedelta(3)
        result = paper.PaperResult(moved, [["Anna"], ["Gena"]], [12, 2], 12)
        paper.correct_result(first, result, None, None)
        ids = players.spellings_in(league)
        player_edits.rename_player(league, ids["anna"], "Anya")
        player_edits.merge_players(league, ids["vika"], ids["gena"])
        with writing(club.id) as league:
            league.time_zone = "Pacific/Kiritimati"
            db.session.scalar(select(Match).where(Match.number == 2)).voided = True
    for content in (FIRST, FIRST.replace("Anna", "Anya")):
        assert bring_in(content).out.startswith("0 new matches\nAlready in the league: 2.")


@pytest.mark.parametrize("source_row", [None, {"rows": [{"evening": 5, "totals": []}]}, {"a": 1}])
def test_a_match_without_a_readable_row_is_known_by_its_result(app, club, bring_in, source_row):
    bring_in(FIRST)
    with app.app_context(), writing(club.id):
        db.session.execute(update(Match).values(source_row=source_row))
    assert bring_in(FIRST).out.startswith("0 new matches")
    assert "--changed" in bring_in(EDITED).refusal


def test_a_changed_row_corrects_its_match_and_neither_version_adds_anything(club, bring_in):
    bring_in(FIRST)
    assert "Row 2: “2026-03-07 Anna 6, Boris 12” was imported" in bring_in(EDITED).refusal
    assert "brought up to date: 1" in bring_in(EDITED, "--changed", "correct").out
    for content in (FIRST, EDITED):
        assert bring_in(content).out.startswith("0 new matches\nAlready in the league: 2.")
    assert penalties(club) == {"Anna": 20, "Boris": 12, "Vika": 4}


def test_a_changed_row_can_be_another_match(club, bring_in):
    bring_in(FIRST)
    assert bring_in(EDITED, "--changed", "add").out.startswith("1 new match")
    assert bring_in(EDITED).out.startswith("0 new matches")
    assert penalties(club)["Boris"] == 24


def test_a_rematch_is_simply_new_beside_the_old_row_or_in_a_file_of_its_own(bring_in):
    bring_in(FIRST)
    assert bring_in(HEADER + ROW.replace("6,12", "0,12")).out.startswith("1 new match")
    longer = FIRST + ROW.replace("6,12", "0,12") + ROW.replace("6,12", "8,12")
    assert bring_in(longer).out.startswith("1 new match")


def test_an_archive_carries_the_rows(make_club, bring_in, take_out):
    bring_in(FIRST)
    bring_in(EDITED, "--changed", "correct")
    other, archive = make_club("Other"), take_out("json")
    assert json.loads(archive)["matches"][0]["source_row"]
    bring_in(archive, into=other)
    assert bring_in(FIRST, into=other).out.startswith("0 new matches")
