"""An archive is held to what the forms allow, and whatever a release exported still imports."""

import gzip
import io
import json
from copy import deepcopy
from pathlib import Path

import pytest
from sqlalchemy import update

from referee.league.club import limits
from referee.store.database import db
from referee.store.models import Match
from tests.exchange.importing.test_page import preview
from tests.exchange.test_handover_files import WHOLE, saved
from tests.play.handing import new, stored

RELEASED = Path(__file__).parent / "released"
SEASON = {"name": "Spring", "first_evening": "2025-03-01", "last_evening": "2025-05-31"}


@pytest.fixture
def archive(club, take_out):
    for own, before in (("a", None), ("b", "a"), ("c", "b")):
        stored(club, new(own, WHOLE, rematch_of=before))
    club.phone("admin").submit(f"/l/{club.id}/seasons/new", SEASON)
    return json.loads(take_out("json"))


def edited(archive, *path):
    """The archive's text with the last item put at the place that the others name.

    Text in angle brackets goes in as raw JSON.
    """
    *steps, last, value = path
    part = archive = deepcopy(archive)
    for step in steps:
        part = part[step]
    part[last] = value
    return json.dumps(archive).replace('"<', "").replace('>"', "")


def test_what_a_form_would_refuse_is_refused_with_its_place(archive, make_club, bring_in):
    copy, (season,), (first, second, third) = make_club(), archive["seasons"], archive["matches"]
    line = first["lines"][0]
    lines = [line | {"id": f"l{own}"} for own in range(limits.LINES + 1)]
    backwards = {"opened_at": "2025-05-01T12:00:00Z", "closed_at": "2025-04-01T12:00:00Z"}
    gone = line | {"removed_at": line["created_at"], "content": {"piles": [{"points": 0}] * 11}}
    for *path, said in (
        ("matches", 0, "lines", lines, "at most 500 lines. (matches.0)"),
        ("matches", 0, "lines", [gone], "damaged. (matches.0)"),
        ("matches", 0, "lines", 0, "dealer", 9, "(matches.0.lines.0.dealer)"),
        ("matches", 1, "dealer", 2, "dealer must be one of the players. (matches.1)"),
        ("matches", 0, "teams", True, "Teams need 4, 6 or 8"),
        ("matches", 0, "note", "x" * 501, "at most 500 characters"),
        ("matches", 0, "rules", "target", 1, "“target” is not a house rule"),
        ("matches", 0, "seats", 0, "nobody", "damaged. (players)"),
        ("matches", 0, "started_at", "2026-03-07T20:00:00+23:00", "(matches.0.started_at)"),
        ("matches", 0, "started_at", "0001-01-01T00:00:00+03:00", "between 1900 and 2999"),
        ("matches", 0, "rematch_of", third["id"], "rematch of itself"),
        ("matches", [first, second | {"rematch_of": second["id"]}], "rematch of itself"),
        ("matches", 2, "rematch_of", first["id"], "damaged. (matches.2)"),
        ("seasons", [season, season | {"name": "SPRING"}], "already a season called"),
        ("seasons", 0, "last_evening", "2025-02-28", "cannot end before it begins. (seasons.0)"),
        ("seasons", 0, season | backwards, "cannot end before it begins"),
        ("seasons", 0, "min_matches", 0, "1 to 1000 matches. (seasons.0)"),
        ("league", "min_matches", 0, "1 to 1000 matches. (league)"),
        ("league", "min_matches", 1001, "1 to 1000 matches"),
        ("league", "min_matches", "<1e999>", "damaged"),
        ("league", "timezone", "Mars", "is not a time zone"),
        ("changes", 0, "after", {"number": "<1e999>"}, "damaged. (changes.0)"),
        ("changes", 0, "after", {"name": "\udc00"}, "damaged. (changes.0)"),
        ("changes", 0, "after", {"a": f"<{'[' * 970}{']' * 970}>"}, "damaged. (changes.0"),
        ("changes", 0, "after", {"a": f"<{'[' * 40}{']' * 40}>"}, "damaged. (changes.0.after)"),
        ("matches", 0, "source_row", {"a": f"<{'[' * 40}{']' * 40}>"}, "(matches.0.source_row)"),
    ):
        assert said in bring_in(edited(archive, *path), into=copy).refusal, path[:-1]
    assert copy.standings() == []


def test_what_the_forms_can_lead_to_is_let_in(archive, make_club, bring_in):
    (season,), line = archive["seasons"], archive["matches"][0]["lines"][0]
    lines = [line | {"id": f"l{own}"} for own in range(limits.LINES)]
    moved_west = {"opened_at": "2025-03-01T04:00:00Z", "closed_at": "2025-03-01T05:00:00Z"}
    for path in (
        ("matches", 0, "lines", [*lines, line | {"removed_at": line["created_at"]}]),
        ("matches", 0, "started_at", "1899-12-31T21:30:00+00:00"),
        ("matches", 0, "rematch_of", "elsewhere"),
        ("seasons", [season | {"removed_at": line["created_at"]}, season]),
        ("seasons", 0, season | moved_west | {"last_evening": "2025-02-28"}),
    ):
        assert bring_in(edited(archive, *path), into=make_club()).out.startswith("3 new matches")


def test_an_archives_keys_may_come_in_any_order(archive, club, make_club, bring_in):
    copy = make_club()
    assert bring_in(json.dumps(archive, sort_keys=True, indent=2), into=copy).status == 0
    assert [row["wins"] for row in copy.standings()] == [row["wins"] for row in club.standings()]


def test_only_the_command_takes_a_very_long_entry(archive, make_club, bring_in, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRY_CHARACTERS", 200_000)
    text, copy = edited(archive, "changes", 0, "before", {"gone": "x" * 300_000}), make_club()
    page, _form = preview(copy, copy.phone("admin"), file=(io.BytesIO(text.encode()), "a.json"))
    assert "“kozel import”. (changes.0)" in page
    assert bring_in(text, into=copy).status == 0


@pytest.mark.parametrize("name", ["league.json.gz", "league.csv", "league.xlsx"])
def test_what_a_release_exported_gives_its_standings(club, bring_in, name):
    data = (RELEASED / name).read_bytes()
    assert bring_in(gzip.decompress(data) if name.endswith(".gz") else data).err == ""
    then = json.loads((RELEASED / "standings.json").read_text(encoding="utf-8"))
    assert {row["player"]: [row["matches"], row["wins"]] for row in club.standings()} == then


def test_a_phones_file_makes_no_circle_of_rematches(club, bring_in, take_out):
    circle = [new(own, WHOLE, rematch_of=before) for own, before in ("ac", "ba", "cb", "dd")]
    for _again in range(2):
        assert bring_in(saved(*circle)).status == 0
    a, b, c, d = json.loads(take_out("json"))["matches"]
    assert [own["rematch_of"] for own in (a, b, c, d)] == [None, a["id"], b["id"], None]


@pytest.mark.parametrize("length", [1, 3])
def test_a_circle_that_is_stored_already_holds_no_request(club, length):
    ids = [club.play("Anna", "Boris")["id"] for _match in range(length)]
    with club.app.app_context():
        for own, before in zip(ids, ids[-1:] + ids, strict=False):
            db.session.execute(update(Match).filter_by(id=own).values(rematch_of=before))
        db.session.commit()
    phone = club.phone()
    phone.get(f"/join/{club.keys['score']}?table={ids[0]}", follow_redirects=True)
    assert phone.get(f"/l/{club.id}/").location.split("?")[0] in [f"/m/{own}" for own in ids]
    assert stored(club, new("next", rematch_of=ids[0], separate=True))["rematch_of"] is None
