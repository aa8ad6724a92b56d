"""Each row lands in its evening and its season, and an export comes back to the same ones."""

import csv
import io
from datetime import UTC, date, datetime, time, timedelta
from random import Random

import pytest
from sqlalchemy import select

from referee.league.club import clock
from referee.league.club.leagues import find_league
from referee.league.play import paper
from referee.league.ranking import dating
from referee.store.database import db
from referee.store.models import Match
from tests.lengths import seeds
from tests.seasons import close_season_at


def sheet(*moments):
    rows = (f"2026-10-{text},Anna,Boris,{2 * at},12" for at, text in enumerate(moments))
    return "\n".join(["Date,Side 1,Side 2,Score 1,Score 2", *rows])


def played(club):
    """Each match's evening, first total and whether it has no time, in the order of play."""
    with club.app.app_context():
        own = select(Match).filter_by(league_id=club.id).order_by(Match.started_at, Match.number)
        return [
            (clock.evening_of(match.started_at, match.league.zone), match.totals[0], match.untimed)
            for match in db.session.scalars(own)
        ]


@pytest.mark.parametrize(
    ("moments", "options", "evenings"),
    [
        (["02 22:00", "02 23:15", "02 00:20"], [], [2, 2, 2]),
        (["02 22:00", "02 23:15", "03 00:20"], [], [2, 2, 2]),
        (["02 00:20", "02 23:15", "02 22:00"], [], [2, 2, 2]),
        (["09 21:00", "03 00:20", "02 23:15"], [], [2, 2, 9]),
        (["02 22:00", "02 00:20", "09 01:10"], [], [2, 2, 9]),
        (["02 00:20", "09 21:00"], ["--evening-dates"], [2, 9]),
        (["02 00:20", "09 21:00"], ["--calendar-dates"], [1, 9]),
        (["02 22:00", "02 00:20"], ["--calendar-dates"], [1, 2]),
    ],
)
def test_the_small_hours_go_to_their_evening(club, bring_in, moments, options, evenings):
    assert bring_in(sheet(*moments), *options).status == 0
    assert [evening.day for evening, _total, _untimed in played(club)] == evenings
    assert "0 new matches" in bring_in(sheet(*moments), *options).out


@pytest.mark.parametrize(
    "moments", [["02 00:20", "09 21:00"], ["02 22:00", "02 00:20", "08 23:00", "09 00:10"]]
)
def test_dates_that_do_not_show_their_kind_are_a_question(club, bring_in, moments):
    assert "--evening-dates or --calendar-dates" in bring_in(sheet(*moments)).refusal
    assert played(club) == []


def test_in_the_small_hours_todays_date_means_the_evening_in_play(club, bring_in, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(dating, "now", lambda: datetime(2026, 10, 2, 22, tzinfo=UTC))
        assert bring_in(sheet("03")).status == 0
    assert played(club) == [(date(2026, 10, 2), 0, True)]
    assert "0 new matches" in bring_in(sheet("03")).out


def test_the_preview_has_the_evening_and_the_time(bring_in):
    said = bring_in(sheet("02 23:15", "03 00:20"), "--dry-run").out
    assert "The evening of 2 Oct 2026, 00:20: Anna 2, Boris 12" in said


@pytest.mark.parametrize(("side", "season"), [("closed", "Old"), ("next", "New")])
def test_a_date_with_two_seasons_is_a_question(club, bring_in, side, season):
    close_season_at(club, datetime(2026, 10, 2, 15, tzinfo=UTC))
    assert "--season closed or --season next" in bring_in(sheet("02")).refusal
    assert bring_in(sheet("02"), "--season", side).status == 0
    assert len(club.standings(f"?season={season}")) == 2
    assert "0 new matches" in bring_in(sheet("02")).out


@seeds(2, 20)
def test_any_league_comes_back_with_its_evenings_and_ratings(make_club, bring_in, take_out, seed):
    chance, club = Random(seed), make_club(timezone="Europe/Berlin")
    # The clocks go back at 01:00 UTC, and it is midnight at 22:00 UTC.
    begins = clock.moment_on(date(2025, 10, 25), time(6), UTC)
    with club.app.app_context():
        for number in range(25):
            hours = chance.choice([16, 18.5, 18.75, 19.25, 19.5, chance.randrange(60)])
            names = chance.sample(["Anna", "Boris", "Vika", "Gena"], 2)
            result = paper.PaperResult(
                begins + timedelta(hours=hours),
                [[name] for name in names],
                [chance.randrange(12), 12],
                12,
                untimed=chance.random() < 0.4,
            )
            paper.enter_result(find_league(club.id), result, f"r{number}")

    def ratings(league):
        return [(row["player"], row["rating"]) for row in league.standings()]

    for kind in ("csv", "xlsx"):
        other = make_club(timezone="Europe/Berlin")
        assert bring_in(take_out(kind, of=club), into=other).status == 0
        assert (played(other), ratings(other)) == (played(club), ratings(club)), kind


def test_an_export_that_a_spreadsheet_has_saved_again_keeps_its_dates(
    club, make_club, bring_in, take_out
):
    bring_in(sheet("02"))
    header, row = csv.reader(io.StringIO(take_out("csv").decode("utf-8-sig")))
    other = make_club()
    bring_in(",".join(header) + "\n" + ",".join(["02.10.2026 0:00", *row[1:]]), into=other)
    assert played(other) == played(club) == [(date(2026, 10, 2), 0, True)]
