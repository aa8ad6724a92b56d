"""What the phone works out beside static/rules/ agrees with what the server works out."""

import random
import unicodedata
from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from referee.league.club import limits
from referee.league.club.clock import ALL_TIME, evening_of
from referee.league.club.names import clean_name, name_key
from referee.league.play.handover.pairing import same_count
from referee.league.play.handover.turning import move_entry
from referee.league.ranking.careers import career_of
from referee.league.ranking.results import worst_moment
from referee.league.ranking.standings import goats_of, ranking_rule_of, standings
from referee.rules import KOZEL, Concession, Deal, End, Fine, PenaltyDeal, Pile, Substitute, Table
from referee.rules.match import Dealt, Line, MatchState, Seating
from referee.store.database import db
from referee.store.models import League
from referee.text.refusals import Invalid
from tests.phone.test_mirror import plain


def twin(module, call):
    """A script that gives `call` for each case. It has the module as `m`, and the case as `c`."""
    return f"""async (folder, cases) => {{
      const m = await import(`${{folder}}{module}`);
      return cases.map((c) => {call});
    }}"""


def deal(*points):
    return Deal(tuple(Pile(points=own) for own in points))


ENTRIES = [
    *(deal(70, 50), deal(80, 40), deal(50, 70), deal(60, 60), deal(30, 20, 40, 30)),
    *(PenaltyDeal((0, 2)), PenaltyDeal((2, 0)), PenaltyDeal((0, 2, 2))),
    *(Fine(1, 2), Fine(1, 2, "late"), Fine(0, 2), Fine(0, 12), Concession(0), Concession(1)),
    *(End(), Substitute(1, "Sam"), Substitute(2, "Sam")),
]


def test_two_lines_are_the_same_to_both_or_to_neither(run):
    cases = list(product(ENTRIES, ENTRIES, [Table(2), Table(3), Table(4, True)]))
    asked = [
        [*plain([one, other]), {"table": plain(at), "rules": plain(KOZEL)}]
        for one, other, at in cases
    ]
    found = run(twin("sync/choices.js", "m.sameCount(...c)"), asked)
    assert found == [same_count(*case, KOZEL) for case in cases]
    assert not same_count(Concession(0), Fine(0, 12), Table(2), KOZEL)


def test_scores_follow_their_players_alike(run):
    entries = [entry for entry in ENTRIES if entry != PenaltyDeal((0, 2, 2))]
    cases = list(product(entries, [[1, 2, 3, 0], [2, 1, 0, 3], [3, 2, 1, 0]]))
    asked = [[plain(entry), [seat % 2 for seat in was[:2]], was] for entry, was in cases]
    found = run(twin("sync/reseating.js", "m.moveEntry(...c)"), asked)
    assert found == [plain(move_entry(entry, was, 2)) for entry, was in cases]


def test_a_deal_has_the_same_players(run):
    six = Seating(("Ada", "Bob", "Cy", "Di", "Ed", "Flo"), 5, (1, 0))
    entries = [deal(70, 50), Substitute(1, "Sam"), deal(50, 70)]
    lines = [Line(f"l{at}", entry, Dealt(at)) for at, entry in enumerate(entries)]
    state = MatchState(
        Table(4, True), all_lines=(Line("l", deal(0, 120), Dealt(), seating=six), *lines)
    )
    names = ["Bob", "Cy", "Di", "Ed"]
    asked = [plain([state, names, line]) for line in state.lines]
    found = run(twin("rules/match.js", "[m.seatingOf(...c), m.sidesAt(...c)]"), asked)
    assert found == [
        plain([state.seating_of(names, line), state.sides_at(names, line)]) for line in state.lines
    ]
    assert found[0][1] == [["Bob", "Di", "Flo"], ["Ada", "Cy", "Ed"]]
    assert found[-1][1] == [["Bob", "Di"], ["Sam", "Ed"]]


def is_fit(name):
    try:
        return bool(clean_name(name))
    except Invalid:
        return False


def test_names_are_told_apart_and_refused_alike(run):
    # Node and Python may know different versions of Unicode, so this keeps to an old one.
    signs = [
        chr(code) for code in range(0xD800) if unicodedata.ucd_3_2_0.category(chr(code)) != "Cn"
    ]
    names = [*(sign for sign in signs if not 0x3400 < ord(sign) < 0xD7FF), "ΟΔΥΣΣΕΥΣ", "οδυσσευς"]
    names += ["Weiß", "WEISS", "WEIẞ", " Ёж  Ли ", "еж ли", "A\u200bda", "Ada", "İ", "ﬁn", "Fin"]
    keys, fit = zip(
        *run(twin("lib/names.js", "[m.nameKey(c), m.isFitName(c)]"), names), strict=True
    )

    def groups(all_keys):
        first = {}
        return [
            (name, first.setdefault(key, name)) for name, key in zip(names, all_keys, strict=True)
        ]

    assert set(groups(keys)) ^ set(groups(map(name_key, names))) == set()
    assert ("WEISS", "Weiß") in groups(keys)
    assert [name for name, own in zip(names, fit, strict=True) if own != is_fit(name)] == []


def test_a_moment_is_in_the_same_evening(run):
    changes = [datetime(2026, *day, tzinfo=UTC) for day in ((3, 7), (3, 28), (10, 24), (12, 31))]
    moments = [day + timedelta(minutes=30 * step) for day in changes for step in range(96)]
    cases = list(product(["Europe/Berlin", "America/New_York", "Asia/Kathmandu"], moments))
    asked = [[{"timezone": zone}, moment.timestamp() * 1000] for zone, moment in cases]
    found = run(twin("sync/results.js", "m.eveningOf(...c)"), asked)
    assert found == [str(evening_of(moment, ZoneInfo(zone))) for zone, moment in cases]
    assert (
        found[cases.index(("Europe/Berlin", datetime(2026, 10, 25, 4, 30, tzinfo=UTC)))]
        == "2026-10-24"
    )


TALLIES = """async (folder, [results]) => {
  const m = await import(`${folder}sync/results.js`);
  const { meetingsOf } = await import(`${folder}sync/site/careers.js`);
  const [rows, marks] = [m.ranked(m.addResults([], results)), m.marksOf(results)];
  const careers = rows.map(({ player }) =>
    [m.runsOf(marks.get(player)), meetingsOf(player, results)]);
  return [{ rows, careers, goats: m.goatsOf(rows).map((row) => row.player) }];
}"""


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_the_goat_and_each_career_are_the_servers(run, app, club, seed):
    chance = random.Random(seed)
    for _match in range(12):
        seats, teams = chance.choice([(2, False), (3, False), (4, False), (4, True)])
        match = club.start(chance.sample(["Ada", "Bob", "Cy", "Di", "Ed"], seats), teams)
        penalties = [chance.choice([0, 6, 12, 12, 14]) for _side in match["sides"]]
        penalties[0] = penalties[0] if max(penalties) >= 12 else 12
        body = {"id": "only", "after": None, "penalties": penalties}
        club.ok("POST", f"/matches/{match['id']}/penalties", body)
    sent = club.ok("GET", f"/leagues/{club.id}")
    (found,) = run(TALLIES, [sent["tonight"][::-1]])
    rows = sent["standings"]["rows"]
    assert found["rows"] == [{name: row[name] for name in found["rows"][0]} for row in rows]
    with app.app_context():
        league = db.session.get(League, club.id)
        rows = standings(league, ALL_TIME, ranking_rule_of(league))
        assert found["goats"] == [row.player for row in goats_of(rows)]
        for row, (runs, meetings) in zip(rows, found["careers"], strict=True):
            career = career_of(league, row.player_id)
            assert (runs["mark"], runs["length"]) == career.streak
            assert {mark: most for mark, most in runs["longest"].items() if most} == career.longest
            assert [tuple(own.values()) for own in meetings] == [own[1:] for own in career.meetings]


def test_a_comeback_is_measured_alike(run):
    chance = random.Random(0)
    sheets = [
        MatchState(
            Table(sides),
            all_lines=tuple(
                Line(f"l{at}", Fine(chance.randrange(sides), chance.choice([2, 4, 6])))
                for at in range(8)
            ),
        ).sheet
        for sides in (2, 3, 5) * 20
    ]
    found = run(twin("sync/results.js", "Object.values(m.worstMoment(c, 0))"), plain(sheets))
    assert found == plain([worst_moment(sheet, 0) for sheet in sheets])
    assert len({behind for behind, _totals in found}) > 4


def test_the_limit_on_lines_is_the_servers(run):
    assert run(twin("sync/changing.js", "m.MAX_LINES"), [None]) == [limits.LINES]
