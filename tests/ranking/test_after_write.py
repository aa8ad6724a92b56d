"""What follows a write needs nothing from the code that writes."""

from referee.store.database import db, writing
from referee.store.models import League, Match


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
