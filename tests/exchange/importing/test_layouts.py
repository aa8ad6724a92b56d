import re
from datetime import UTC
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from referee.exchange.imports.choices import Choices
from referee.exchange.imports.sheet_files import dated_rows
from referee.exchange.spreadsheet.roles.layouts import remember_layout
from referee.exchange.spreadsheet.sheets import Clues, read_sheet
from referee.rules import HouseRules
from referee.text.refusals import Invalid
from tests.cast import CASES, cases
from tests.exchange.importing.test_sheets import HEADER, table, workbook

LAYOUTS = sorted((CASES / "layouts").glob("*.csv"))
MATCHES = [
    ("2026-04-03", "Anna", "Vika", "Boris", "Gena", 6, 12),
    ("2026-04-03", "Anna", "Boris", "Vika", "Gena", 14, 8),
    ("2026-04-10", "Gena", "Anna", "Dima", "Vika", 2, 12),
    ("2026-04-17", "Dima", "Boris", "Anna", "Vika", 12, 10),
]
IN_PAIRS = [
    (day, {(frozenset((a, b)), x), (frozenset((c, d)), y)}) for day, a, b, c, d, x, y in MATCHES
]
SINGLES = [(day, {(frozenset([a]), x), (frozenset([c]), y)}) for day, a, _, c, _, x, y in MATCHES]


def a_league():
    return SimpleNamespace(zone=UTC, house_rules=HouseRules(), layouts=None)


def read(content, teams=None):
    """Each match's day and its sides with their totals, with no database."""
    file = SimpleNamespace(
        read_bytes=content.encode if isinstance(content, str) else lambda: content
    )
    layout, written, *_others = read_sheet(file, Clues((), 12), (), lambda *_progress: None)
    with patch("referee.league.ranking.seasons.seasons_of", lambda _league: []):
        rows = dated_rows(a_league(), layout, written, Choices(teams=teams))
    return [
        (
            str(row.evening),
            set(zip(map(frozenset, row.result.sides), row.result.totals, strict=True)),
        )
        for row in sorted(rows, key=lambda row: row.number)
    ]


def sheet(header, row):
    """The matches, with a+b on x against c+d on y. The winners are w+v, and the losers l+k."""
    lines = [header] if header else []
    for n, (day, a, b, c, d, x, y) in enumerate(MATCHES, 1):
        ranked = dict(zip("wvlk", (a, b, c, d) if x < y else (c, d, a, b), strict=True))
        seats = dict(zip("abcdxy", (a, b, c, d, x, y), strict=True))
        totals = {a: x, b: x, c: y, d: y}
        each = ",".join(str(totals.get(name, "")) for name in EVERYONE.split(","))
        town = ("Tver", "Omsk", "Tver", "Perm")[n - 1]
        figures = {"low": min(x, y), "high": max(x, y), "elo": 1500 + 7 * x, "deals": 9 - n % 3}
        lines.append(row.format(n=n, day=day, each=each, town=town, **seats, **ranked, **figures))
    return "\n".join(lines) + "\n"


EVERYONE = "Anna,Boris,Vika,Gena,Dima"
FOUR = "{day},{a},{b},{c},{d},{x},{y}"
TWO = "{day},{a} + {b},{c} + {d},{x},{y}"
BY_PLAYER = "{n},{day},{a},A,{x}\n{n},{day},{b},A,{x}\n{n},{day},{c},B,{y}\n{n},{day},{d},B,{y}"


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.name)
def test_every_layout_gives_the_same_standings_and_adds_nothing_twice(club, bring_in, path):
    said = bring_in(path.read_bytes(), *["--teams"] * path.name.startswith("teams-"))
    assert said.out.startswith("4 new matches"), said.err
    assert bring_in(sheet("", TWO)).out.startswith("0 new matches")
    assert table(club) == cases("layouts/standings.json")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Date,Home 1,Home 2,Away 1,Away 2,Home,Away", FOUR),
        ("Date,Home 1,Away 1,Home 2,Away 2,Away,Home", "{day},{a},{c},{b},{d},{y},{x}"),
        ("Datum,Rot 1,Rot 2,Blau 1,Blau 2,Tore Blau,Tore Rot", "{day},{a},{b},{c},{d},{y},{x}"),
        ("Date,Player 1,Mate,Player 2,Mate,Score 1,Score 2", FOUR),
        ("Date,Player,Partner,Opponent,Opponent's partner,For,Against", FOUR),
        ("Date,A1,A2,B1,B2,Score 1,Score 2", FOUR),
        ("Date,Home,,Away,,Score,\n,One,Two,One,Two,Home,Away", FOUR),
        ("Дата,Игрок 1,Игрок 2,Напарник 1,Напарник 2,Счёт", "{day},{a},{c},{b},{d},{x}:{y}"),
        (
            "№,Когда,Хозяева,Гости,Штраф гостей,Штраф хозяев",
            "{n},{day},{a} и {b},{c} и {d},{y},{x}",
        ),
        ("Nr,Päivä,Koti,Vieras,KM,VM,Paikka,Jaot", "{n}," + TWO + ",{town},{deals}"),
        ("Tag,Uhr,Wir,Sie,Stand,Geber", "{day},19:3{n},{a} & {b},{c} & {d},{x}-{y},{b}"),
        ("Date,Losers,Winners,Score", "{day},{l}/{k},{w}/{v},{low}:{high}"),
        ("Date,Winners,Losers,Loser pts,Winner pts", "{day},{w}+{v},{l}+{k},{high},{low}"),
        ("When,Us,Them,Ours,Theirs,Winner,Remarks", TWO + ",{w} + {v},{a} came late"),
        (HEADER.strip() + ",Dealer,Sieger,Host,Wetter", TWO + ",Dima,{w},Dima,{town}"),
        ("Tag,Sieger,Rot,Blau,Rot P,Blau P,Tisch", "{day},{w} + {v},{a} + {b},{c} + {d},{x},{y},2"),
        (
            "Spiel,Datum,Wer,Miese,Uhr",
            BY_PLAYER.replace("A,", "").replace("B,", "").replace("\n", ",19:15\n") + ",19:15",
        ),
        ("", "{day},{a},{b},{x},{y},{c},{d}"),
        ("", "{n},{day},{a} + {b},{x}:{y},{c} + {d},{town}"),
        ("Spring cup\nDate," + EVERYONE, "{day},{each}"),
        (f"No,Date,Ort,{EVERYONE},Winner,Late", "{n},{day},{town},{each},{w},"),
        ("Spiel,Datum,Wer,Farbe,Miese", BY_PLAYER),
        ("", BY_PLAYER),
        ("Game,Date,Player,Team,Penalties", "{n},{day},{a},A,{x}\n,,{b},,\n,,{c},B,{y}\n,,{d},,"),
        ("Game,Date,Pair,Penalties", "{n},{day},{a} + {b},{x}\n{n},{day},{c} + {d},{y}"),
        ("Game,Date,Name,Place,Score", BY_PLAYER.replace("A", "1").replace("B", "2")),
    ],
)
def test_layouts_of_pairs_are_read_without_a_question(header, row):
    assert read(sheet(header, row), teams=True) == IN_PAIRS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "date,home_team,away_team,home_score,away_score,tournament,city,neutral",
            "{day},{a},{c},{x},{y},Friendly,{town},FALSE",
        ),
        ("Date,Side 1,Side 2,Score,Result 1,Result 2", "{day},{a},{c},{x}:{y},W,L"),
        ("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR", "E0,{day},{a},{c},{x},{y},H"),
        ("id,day,p1,p2,p1_elo,p2_elo,s1,s2,delta", "{n},{day},{a},{c},{elo},{elo},{x},{y},-{n}.5"),
        ("Date,Winner,Loser,WRank,LRank,W1,L1", "{day},{w},{l},{n},{deals},{low},{high}"),
        (
            "Date,Player 1,Club 1,Player 2,Club 2,Score 1,Score 2",
            "{day},{a},{town},{c},Ufa,{x},{y}",
        ),
    ],
)
def test_layouts_of_other_games_are_read_without_a_question(header, row):
    assert read(sheet(header, row)) == SINGLES


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (sheet("", FOUR), "Who played with whom"),
        (sheet("Date,North,East,South,West,NS,EW", FOUR), "Who played with whom"),
        (
            sheet("Date,Winners,Losers,Winner pts,Loser pts", "{day},{w},{l},{high},{low}"),
            "more penalties",
        ),
        (
            sheet("Tag,Sieger,Zweiter,Stand", "{day},{w},{l},{high}:{low}\n" * 2),
            "always the higher",
        ),
        (sheet("Date,Us,Them,P,Q,R,S", TWO + ",{y},{x}"), "Several columns"),
        (sheet("Date,Winners,Losers", "{day},{w},{l}"), "no scores"),
        (sheet("Date,Side 1,Side 2", "{day},{w},{l}"), "no scores"),
        (sheet("Us,Them,Ours,Theirs", "{a},{c},{x},{y}"), "No column holds the date"),
        (sheet(HEADER.strip() + ",Also", "{day},{a},{c},{x},{y},{b}"), "players in column F"),
        (
            sheet("Date,Player 1,X,Player 2,Y,Score", "{day},{a},Ia,{c},Jo,{x}:{y}"),
            "C, E hold players",
        ),
        (
            HEADER.strip()
            + ",Partner 1,Partner 2\n"
            + "2026-04-03,A,B,6,12\n" * 300
            + "2026-04-03,A,B,6,12,C,D\n",
            "players in column F, G",
        ),
        (sheet(f"Tag,{EVERYONE},Runden", "{day},{each},{deals}"), "one player's penalties"),
        (
            sheet("Game,Date,Player,Partner,Score", "{n},{day},{a},{b},{x}\n{n},{day},{c},{d},{y}"),
            "players in column D",
        ),
        (sheet("Date,Player,Score", "{day},{a},{x}\n{day},{c},{y}"), "Which rows"),
        (sheet("Date," + EVERYONE, "{day},{each}"), r"Did Anna \+ Vika play against Boris"),
        (
            sheet("Game,Date,Player,Team,Score", BY_PLAYER).replace("A,6", "A,4", 1),
            "Row 3: Partners share",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_what_has_no_one_reading_is_asked_about(content, question):
    with pytest.raises(Invalid, match=question):
        read(content)


def test_the_colours_of_the_sides_are_not_their_partners():
    content = sheet("Date,Side 1,Colour,Side 2,Colour,Score", "{day},{a},red,{c},blue,{x}:{y}")
    assert read(content.replace("Gena,red,Dima,blue", "Gena,blue,Dima,red")) == SINGLES


@pytest.mark.parametrize("foot", [",32,38,36,22,24", "Total,32,38,36,22,24", "2026-04-24,,,,,"])
def test_the_foot_of_a_column_a_player_is_no_match(foot):
    assert read(sheet("Date," + EVERYONE, "{day},{each}") + foot, teams=True) == IN_PAIRS


def test_a_workbooks_results_are_preferred_to_its_standings():
    standings = [["Player", "Wins", "Goats"], ["Anna", 3, 1]]
    results = [line.split(",") for line in sheet("Day,Us,Them,Ours,Theirs", TWO).splitlines()]
    assert read(workbook(standings, results)) == IN_PAIRS


def test_a_refusal_lists_the_columns_with_roles_that_can_be_given_back(club, bring_in):
    content = sheet("Tag,Nord,Süd,Ost,West,NS,OW", FOUR)
    refusal = bring_in(content).err
    assert "B: Nord · Anna" in refusal
    columns = re.search(r'--columns "(.*)"', refusal)[1]
    assert columns == "date=A side1=B+C side2=D+E score1=F score2=G"
    assert bring_in(content, "--columns", columns).out.startswith("4 new matches")
    assert table(club) == cases("layouts/standings.json")
    assert bring_in(content + "2026-04-24,A,B,C,D,0,12").out.startswith("1 new match")


def test_a_league_remembers_only_its_latest_layouts():
    league = a_league()
    for number in range(30):
        remember_layout(league, SimpleNamespace(labels=[str(number)], roles={0: "date"}), ())
    assert len(league.layouts["chosen"]) == 20


def test_halves_are_read_as_each_alone_on_request(club, bring_in):
    content = "Date,A,B,C,D\n2026-04-03,6,12,6,12\n,0,2,4,12\n"
    assert "--teams or --alone" in bring_in(content).refusal
    assert "Rows that took the date above: 1." in bring_in(content, "--alone").out
    assert bring_in(content, "--teams").out.startswith("0 new matches")


@pytest.mark.parametrize(("totals", "flag"), [("61,59", "--as-written"), ("4,8", "--ended-early")])
def test_odd_totals_are_questioned_once(make_club, bring_in, take_out, totals, flag):
    content = f"{HEADER}2026-04-03,Anna,Boris,{totals}\n"
    assert flag in bring_in(content).refusal
    assert bring_in(content, flag).out.startswith("1 new match")
    assert bring_in(content).out.startswith("0 new matches")
    assert bring_in(take_out("csv"), into=make_club("Other")).out.startswith("1 new match")


def test_a_matchs_deals_are_not_taken_for_results(club, bring_in, take_out):
    match = club.play("Anna", "Boris")
    assert "--columns" in bring_in(take_out("csv", "--match", match["id"])).err


def test_a_later_header_of_other_players_names_the_scores_below_it(club, bring_in):
    content = (
        "Date,Anna,Boris,Vika\n2025-03-07,12,4,6\n2025-03-08,2,12,6\n"
        "Date,Boris,Vika,Anna,Gena\n2025-04-07,12,2,8,4\n"
    )
    assert bring_in(content).out.startswith("3 new matches")
    goats = {row["player"]: row["goats"] for row in club.standings()}
    assert goats == {"Anna": 1, "Boris": 2, "Vika": 0, "Gena": 0}


@pytest.mark.parametrize("row", ["ditto,2,12,8", "?,12,0,2", "April,Gena,Dasha,Egor"])
def test_words_in_place_of_a_date_are_not_taken_for_totals(club, bring_in, row):
    content = f"Date,Anna,Boris,Vika\n2025-03-07,12,4,6\n{row}\n2025-03-09,0,6,14\n"
    assert "Row 3" in bring_in(content, "--columns", "date=A players=B:D").refusal
