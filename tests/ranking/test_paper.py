"""Results typed in from paper."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.league.club.leagues import find_league
from referee.league.defaults import change_defaults, defaults_of
from referee.league.ranking import dating
from tests.cast import hidden_fields, paper_form, rules_form
from tests.seasons import close_season_at

RESULT = ("Anna", 4), ("Boris", 12)


@pytest.fixture
def admin(club):
    return club.phone("admin")


def enter(club, admin, *sides, **fields):
    page = admin.submit(f"/l/{club.id}/paper", paper_form(*sides or RESULT, **fields))
    return club.get({"id": re.search(r"/m/(\w+)/summary", page)[1]})


def typed(page):
    """The form as it was shown, untouched."""
    fields = dict(re.findall(r'<input [^>]*?name="([\w-]+)"[^>]*? value="([^"]*)"', page))
    note = re.search(r"<textarea[^>]*>\s?(.*?)</textarea>", page, re.DOTALL)[1].strip()
    return fields | {"ended_early": "", "note": note}


def test_a_paper_match_counts_once_however_often_it_is_sent(club, admin):
    form = paper_form(("Anna + Vika", 0), ("Boris и Gena", 14))
    for _try in range(2):
        assert 'value="2025-03-07"' in admin.submit(f"/l/{club.id}/paper", form)
    assert [(row["matches"], row["penalties"]) for row in club.standings()] == [(1, 0)] * 2 + [
        (1, 14)
    ] * 2


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (paper_form(("Anna", 4), ("Boris", 10)), "Nobody reached 12"),
        (paper_form(("Anna + Vika", 4), ("Boris", 12)), "same size"),
        (paper_form(("Anna", 4), ("anna", 12)), "twice"),
        (paper_form(("Anna", ""), ("Boris", 12)), "both its names and its total"),
        (paper_form(("Anna", 4), ("Boris", 12), day="2999-01-01"), "future"),
    ],
)
def test_what_cannot_be_a_result_is_refused_with_the_typing_kept(club, admin, form, cause):
    page = admin.post(f"/l/{club.id}/paper", form).text
    assert cause in page
    assert 'value="Anna' in page


def test_tonights_result_joins_the_season_begun_tonight_and_shows_no_time(club, admin):
    admin.submit(f"/l/{club.id}/seasons/new", {"name": "Old", "first_evening": "2025-01-01"})
    club.play("Vika", "Gena")
    closing = hidden_fields(admin.read(f"/l/{club.id}/seasons"))
    admin.submit(f"/l/{club.id}/seasons", closing | {"name": "New"})
    page = admin.read(f"/l/{club.id}/paper")
    assert re.search(r"required checked><span>New", page)
    match = enter(club, admin, day=typed(page)["day"])
    assert [row["player"] for row in club.standings("?season=New")] == ["Anna", "Boris"]
    assert not re.search(r"\d\d:\d\d", admin.read(f"{match['url']}/summary"))
    assert "· Old" in admin.read(f"/l/{club.id}/paper/joins?day=2025-03-07&time=")


@pytest.mark.parametrize(
    ("now", "day", "at", "meant"),
    [
        ("03-08 00:50", 7, time(0, 30), "03-08 00:30"),
        ("03-08 00:50", 8, time(0, 30), "03-08 00:30"),
        ("03-08 00:50", 7, time(23), "03-07 23:00"),
        ("03-08 00:50", 7, None, "03-08 00:50"),
        ("03-07 21:00", 7, time(0, 30), "03-07 00:30"),
        ("03-08 00:50", 8, None, "03-08 00:50"),
        ("03-08 06:01", 7, time(1), "03-08 01:00"),
        ("03-08 10:00", 7, time(0, 35), "03-08 00:35"),
        ("03-08 10:00", 8, time(0, 35), "03-08 00:35"),
        ("03-08 10:00", 1, time(0, 35), "03-02 00:35"),
        ("03-08 00:50", 1, None, "03-01 12:00"),
    ],
)
def test_a_date_covers_the_hours_after_midnight(app, club, monkeypatch, now, day, at, meant):
    zone = ZoneInfo("Europe/Moscow")
    now, meant = (
        datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone).astimezone(UTC)
        for text in (now, meant)
    )
    monkeypatch.setattr(dating, "now", lambda: now)
    with app.app_context():
        calendar = dating.Calendar(find_league(club.id))
        assert calendar.typed_moment(date(2026, 3, day), at, None) == meant


def test_a_date_with_two_seasons_is_a_question_and_the_answer_lasts(club, admin):
    seasons = close_season_at(club, datetime(2026, 3, 7, 15, tzinfo=UTC))
    form = paper_form(("Anna", 4), ("Boris", 12)) | {"day": "2026-03-07"}
    asked = admin.post(f"/l/{club.id}/paper", form)
    assert ("in “Old” or in “New”?" in asked.text, club.standings()) == (True, [])
    match = enter(club, admin, day="2026-03-07", season=seasons["New"])

    def counts_in():
        return [name for name in seasons if club.standings(f"?season={name}")]

    page = admin.read(f"{match['url']}/paper")
    assert (counts_in(), "checked><span>New" in page) == (["New"], True)
    for zone in ("America/Los_Angeles", "Pacific/Auckland", "Europe/Moscow"):
        with club.app.app_context():
            league = find_league(club.id)
            change_defaults(league, replace(defaults_of(league), timezone=zone))
        assert counts_in() == ["New"], zone
    admin.submit(f"{match['url']}/paper?anyway=1", typed(page) | {"season": seasons["Old"]})
    assert counts_in() == ["Old"]


def test_totals_that_look_like_card_points_are_questioned_once(club, admin):
    form = paper_form(("Anna", 61), ("Boris", 59))
    page = admin.post(f"/l/{club.id}/paper", form).text
    assert ("Are these card points?" in page, club.standings()) == (True, [])
    admin.submit(f"/l/{club.id}/paper", form | hidden_fields(page))
    assert len(club.standings()) == 2


def test_a_correction_keeps_another_phones_note_or_says_so(club, admin):
    match = enter(club, admin)
    form = typed(admin.read(f"{match['url']}/paper"))
    club.phone().submit(f"{match['url']}/summary", {"note": "At the dacha"})
    admin.submit(f"{match['url']}/paper", form | {"totals-0": 6})
    assert [club.get(match)[name] for name in ("totals", "note")] == [[6, 12], "At the dacha"]
    for address, sent in [
        ("paper", form | {"totals-0": 6, "note": "Mine"}),
        ("paper", form | {"totals-0": 8}),
        ("summary", {"note": "Mine", "seen": ""}),
    ]:
        assert "Another phone has" in admin.post(f"{match['url']}/{address}", sent).text
    assert [club.get(match)[name] for name in ("totals", "note")] == [[6, 12], "At the dacha"]


@pytest.mark.parametrize("at", ["21:10:37", ""])
def test_saving_a_correction_untouched_changes_nothing(club, admin, at):
    match = enter(club, admin, ("Anna + Vika", 4), ("Boris + Gena", 12), time=at, note="Rain")
    admin.submit(f"{match['url']}/paper", typed(admin.read(f"{match['url']}/paper")))
    assert club.get(match) == match
    assert "Corrected" not in admin.read(f"{match['url']}/history")


def test_an_entry_outlasts_a_replaced_key(club, admin):
    phone, address = club.phone(), f"/l/{club.id}/paper"
    admin.submit(f"/l/{club.id}/keys/score")
    reply = phone.post(address, paper_form(*RESULT), headers={"Origin": "http://localhost"})
    assert (reply.status_code, "Not saved" in reply.text) == (401, True)
    links = re.findall(r'value="(http[^"]+/join/\w+)', admin.read(f"/l/{club.id}/invite"))
    watching = hidden_fields(reply.text) | {"new_link": f"/join/{club.keys['view']}"}
    assert "Not saved" in phone.post(address, watching, headers={"Origin": "http://localhost"}).text
    assert "Saved." in phone.submit(address, hidden_fields(reply.text) | {"new_link": links[0]})


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Kiritimati", "Europe/London"])
def test_a_result_with_only_a_date_keeps_it_in_another_zone(club, admin, zone):
    match = enter(club, admin)
    settings = rules_form(name="Club", timezone=zone, ranking="wins", min_matches=5)
    admin.submit(f"/l/{club.id}/settings", settings)
    assert "7 Mar 2025" in admin.read(f"{match['url']}/summary")
    assert "Best of the evening: Anna" in admin.read(f"/l/{club.id}/evening?day=2025-03-07")


def test_a_time_later_today_is_refused(club, admin):
    soon = datetime.now(ZoneInfo("Europe/Moscow")) + timedelta(minutes=20)
    form = paper_form(*RESULT, day=f"{soon:%F}", time=f"{soon:%H:%M}")
    assert "future" in admin.post(f"/l/{club.id}/paper", form).text


def test_forms_left_open_across_a_change_of_zone_change_nothing(club, admin):
    match = enter(club, admin, time="18:00")
    form = typed(admin.read(f"{match['url']}/paper"))
    settings = rules_form(name="Club", timezone="Asia/Tokyo", ranking="wins", min_matches=5)
    settings["seen"] = hidden_fields(admin.read(f"/l/{club.id}/settings"))["seen"]
    admin.submit(f"/l/{club.id}/settings", settings)
    admin.submit(f"{match['url']}/paper", form)
    assert club.get(match)["started_at"] == match["started_at"]
    assert admin.post(f"/l/{club.id}/settings", settings | {"timezone": "UTC"}).status_code == 409
