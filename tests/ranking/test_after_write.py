"""What follows a write needs nothing from the code that writes."""

from contextlib import suppress

import pytest
from sqlalchemy import delete, update

from referee.league.club.cache import cached_by_version
from referee.league.club.players import names_in, players_named
from referee.store.database import db, writing
from referee.store.models import Change, League, Match, Player, Spelling
from referee.text.refusals import Invalid
from tests.cast import FOUR


def versions(app, club):
    with app.app_context():
        league = db.session.get_one(League, club.id)
        return league.version, league.results_version


def test_a_bare_change_to_a_line_reaches_the_match_the_standings_and_the_ratings(app, club):
    match = club.play("Anna", "Boris")
    assert club.standings()[0]["player"] == "Anna"
    with app.app_context(), writing(club.id):
        for line in db.session.get_one(Match, match["id"]).lines:
            line.content = {"piles": [{"points": 0}, {"points": 120}]}
    assert (club.get(match)["totals"], club.get(match)["version"]) == (
        [12, 0],
        match["version"] + 1,
    )
    best = club.standings()[0]
    assert (best["player"], best["rating"] > 25) == ("Boris", True)


def test_a_write_that_changes_nothing_raises_no_version(app, club, match):
    before = versions(app, club)
    assert club.ok("PUT", f"/matches/{match['id']}/trump", {"trump": None}) == match
    assert versions(app, club) == before


def test_a_note_on_a_finished_match_leaves_the_results_and_ratings_alone(app, club):
    match = club.play("Anna", "Boris")
    club.standings()
    version, results = versions(app, club)
    club.phone().submit(f"{match['url']}/summary", {"note": "Rain"})
    assert versions(app, club) == (version + 1, results)


@pytest.mark.parametrize(
    "statement",
    [update(Player).values(archived=True), delete(Spelling), Change.__table__.delete()],
    ids=["update", "delete", "on the table"],
)
def test_any_statement_raises_the_leagues_version(app, club, match, statement):
    version, results = versions(app, club)
    with app.app_context(), writing(club.id):
        db.session.execute(statement)
    assert versions(app, club) == (version + 1, results)


def test_a_statement_that_changes_a_match_raises_its_version(app, club, match):
    with app.app_context(), writing(club.id):
        db.session.execute(update(Match).values(note="Rain"))
    assert club.get(match)["version"] == match["version"] + 1


def test_a_write_that_is_rolled_back_leaves_nothing_in_the_cache(app, club, match):
    names = cached_by_version(lambda league: sorted(names_in(league).values()))
    with app.app_context():
        with suppress(Invalid), writing(club.id) as league:
            players_named(league, ["Zoya"])
            assert "Zoya" in names(league)
            raise Invalid("")
        assert names(db.session.get_one(League, club.id)) == sorted(FOUR)
