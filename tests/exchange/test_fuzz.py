"""Seeded runs: what is sound is taken, the rest is refused in one line, and nothing crashes."""

import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from referee.exchange.imports.choices import Choices
from referee.exchange.imports.importing import import_file
from referee.exchange.spreadsheet.roles.columns import ROLES, format_columns, parse_columns
from referee.league.club import leagues
from referee.store.database import db
from referee.store.models import Match
from referee.text.refusals import Refusal
from tests.cast import FOUR
from tests.play.handing import lines, new
from tests.spoiling import ODD_JSON, ODD_TEXT

ONE_LINE = r"[^\x00-\x1f\ud800-\udfff]+"
PIECES = [*ROLES, *"=+:,; \tABCDEFGaß²ıА", "IV", "IW", "ZZZ", *ODD_TEXT]
SHEET = b"Date,A,B,C,D,E\n2026-03-07,Anna,Boris,6,12,6:12\n2026-03-08,Vika,Gena,0,14,0:14\n"
spans = st.lists(st.sampled_from("ABCDEFGZ"), min_size=1, max_size=2).map(":".join)
roles = st.dictionaries(st.sampled_from(ROLES), spans, max_size=2)
SHAPES = [
    {"date": "A", "side1": "B", "side2": "C", "score1": "D", "score2": "E"},
    {"date": "A", "winners": "B", "losers": "C", "score": "F"},
    {"date": "A", "players": "D:E"},
    {"date": "A", "player": "B", "score": "D"},
]
columns = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PIECES)).map("".join),
    st.builds(
        lambda a, b: " ".join(map("=".join, (a | b).items())), st.sampled_from(SHAPES), roles
    ),
)

SUBSTITUTE = {"id": "s", "kind": "substitute", "seat": 1, "name": "Lev", "at": "2026-03-07T21:00"}
CARDS = {"id": "c", "kind": "deal", "piles": [{"cards": ["AS"]}, {"rest": True}], "dealer": 1}
FILE = {
    "format": 1,
    "matches": [
        new("m", ["a 70:50 H", "f fine 0 2", SUBSTITUTE, CARDS], started_at="2026-03-07T20:00")
        | {"rules": {"target": 12, "scale": [2, 4, 6]}, "phone": "A", "serial": 1, "dealer": 0},
        new("m", ["a 70:50 H", "p +0 +4", {"id": "e", "kind": "end"}], seen=lines("a 70:50 H"))
        | {"was": {"in_play": {"dealer": 1, "trump": "S"}}, "undone": ["f"], "put_back": ["a"]},
        new("n", "x concede 1", players=FOUR, teams=True, rematch_of="m", other_ids=["o"]),
    ],
}


def places_in(value, above=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        yield (*above, key)
        if isinstance(part, dict | list):
            yield from places_in(part, (*above, key))


values = st.sampled_from([*ODD_JSON, *range(10), "m", "n", "a", float("inf")]) | st.text()
edits = st.lists(st.tuples(st.sampled_from(list(places_in(FILE))), values), max_size=2)
splices = st.none() | st.none() | st.tuples(st.integers(0, 1200), st.binary(max_size=3))


def outcome(club, data, choices, dry_run):
    """The report, or None if the file is refused, which must be in one line."""
    with club.app.app_context():
        try:
            league = leagues.find_league(club.id)
            return import_file(league, io.BytesIO(data), "", choices, dry_run)
        except Refusal as refusal:
            said = refusal.message
    assert re.fullmatch(ONE_LINE, said)
    return None


@pytest.fixture(params=[25, pytest.param(400, marks=pytest.mark.long)])
def examples(request):
    return settings(max_examples=request.param)


def test_any_columns_are_refused_or_read_and_written_back(club, examples):
    sound = [" ".join(map("=".join, shape.items())) for shape in SHAPES[:2]]

    @examples
    @given(columns)
    @example(sound[0])
    @example(sound[1])
    def check(text):
        try:
            roles = parse_columns(text)
        except Refusal as refusal:
            roles, said = None, refusal.message
        if roles is None:
            assert re.fullmatch(ONE_LINE, said)
            assert text not in sound
            return
        assert parse_columns(format_columns(roles)) == roles
        report = outcome(club, SHEET, Choices(columns=roles), dry_run=True)
        if text in sound:
            assert [(own.seats, own.totals) for own in report.sample] == [
                (["Anna", "Boris"], [6, 12]),
                (["Vika", "Gena"], [0, 14]),
            ]

    check()


def test_any_edit_of_a_phones_file_is_stored_as_reported_or_not_at_all(make_club, examples):
    @examples
    @given(edits, splices)
    @example([], None)
    def check(changes, splice):
        club = make_club()
        report = outcome(club, edited(changes, splice), Choices(), dry_run=False)
        with club.app.app_context():
            stored = db.session.scalar(select(func.count()).where(Match.league_id == club.id))
        assert stored == (report.matches if report else 0)
        if not changes and not splice:
            # The second version of the first match clashes with it.
            assert (stored, len(report.not_taken)) == (2, 1)

    check()


def edited(changes, splice):
    content = json.loads(json.dumps(FILE))
    for (*steps, last), value in changes:
        # The first edit may have taken the second's place away.
        with suppress(LookupError, TypeError):
            part = content
            for step in steps:
                part = part[step]
            part[last] = json.loads(json.dumps(value))
    data = json.dumps(content).encode()
    if splice:
        at, other = splice
        data = data[:at] + other + data[at + 1 :]
    return data
