"""Short seeded runs: whatever is given is taken or refused, and nothing crashes."""

import json
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.exchange.imports.importing import Choices, import_file
from referee.exchange.spreadsheet.roles.columns import ROLES, format_columns, parse_columns
from referee.league.club import leagues
from referee.text.refusals import Refusal
from tests.cast import FOUR
from tests.play.handing import lines, new
from tests.spoiling import ODD_JSON, ODD_TEXT

ONE_LINE = r"[^\x00-\x1f\ud800-\udfff]+"
PIECES = [*ROLES, *"=+:,; \tABCDEFGaß²ıА", "IV", "IW", "ZZZ", *ODD_TEXT]
SHEET = b"Date,A,B,C,D,E\n2026-03-07,Anna,Boris,6,12,6:12\n2026-03-08,Vika,Gena\n"
spans = st.lists(st.sampled_from("ABCDEFGZ"), min_size=1, max_size=2).map(":".join)
roles = st.dictionaries(st.sampled_from(ROLES), spans, max_size=2)
shapes = st.sampled_from(
    [
        {"date": "A", "side1": "B", "side2": "C", "score1": "D", "score2": "E"},
        {"date": "A", "winners": "B", "losers": "C", "score": "F"},
        {"date": "A", "players": "D:E"},
        {"date": "A", "player": "B", "score": "D"},
    ]
)
columns = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PIECES)).map("".join),
    st.builds(lambda a, b: " ".join(map("=".join, (a | b).items())), shapes, roles),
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
    with club.app.app_context():
        try:
            return import_file(leagues.find_league(club.id), data, "", choices, dry_run).headline()
        except Refusal as refusal:
            return refusal.message


@settings(max_examples=200)
@given(columns)
def test_any_columns_are_refused_or_read_and_written_back(club, text):
    try:
        roles = parse_columns(text)
    except Refusal as refusal:
        said = refusal.message
    else:
        assert parse_columns(format_columns(roles)) == roles
        said = outcome(club, SHEET, Choices(columns=roles), dry_run=True)
    assert re.fullmatch(ONE_LINE, said)


@settings(max_examples=120)
@given(edits, splices)
def test_any_edit_of_a_phones_file_is_taken_or_refused(make_club, changes, splice):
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
    said = outcome(make_club(), data, Choices(), dry_run=False)
    assert re.fullmatch(ONE_LINE, said)
    assert changes or splice or said == "2 new matches"
