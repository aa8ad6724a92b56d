"""Records, and months and years as periods. A plain recount of the matches is the oracle."""

import random
from itertools import groupby

import pytest

from tests.cast import FOUR, NINE, last_line, paper_form, paper_saved
from tests.club.test_tidying import edit
from tests.play.handing import facts, lines, new, stored


def records(club, query=""):
    return club.ok("GET", f"/leagues/{club.id}/records{query}")["records"]


def pay(club, match, *penalties):
    body = {"id": f"p{len(match['lines'])}", "after": last_line(match), "penalties": penalties}
    return club.ok("POST", f"/matches/{match['id']}/penalties", body)


def held(value, *holders):
    listed = [{"players": players.split(), "match": match["id"]} for players, match in holders]
    return {"value": value, "holders": listed}


def test_each_record_has_its_value_holder_and_match(club):
    assert records(club) == {}
    first, second = (club.play("Dima", "Katya") for _match in range(2))
    comeback = club.start()
    for penalties in ((6, 0), (4, 0), (0, 6), (0, 2), (0, 4)):
        comeback = pay(club, comeback, *penalties)
    assert records(club) == {
        "wins_running": held(2, ("Dima", second)),
        "goats_running": held(2, ("Katya", second)),
        "shutouts": held(2, ("Dima", second)),
        "sweeps": held(4, ("Dima", second)),
        "comeback": held(10, ("Anna Vika", comeback)),
        "quickest": held(2, ("Dima", first)),
        "longest": held(5, ("Anna Vika", comeback)),
    }
    phone = club.phone("view")
    page = phone.read(f"/l/{club.id}/records")
    assert f'href="/m/{comeback["id"]}/summary"' in page
    assert page.count("and still going") == 2
    anna = next(row["player_id"] for row in club.standings() if row["player"] == "Anna")
    own = phone.read(f"/l/{club.id}/players/{anna}")
    assert ("Best comeback" in own, "Quickest win" in own) == (True, False)


def recount(matches):
    """The records as their definitions give them, from the matches in their order of play."""
    claims = {}

    def claim(kind, value, players, match):
        claims.setdefault(kind, []).append((value, matches.index(match), players, match["id"]))

    for name in NINE:
        own = [
            (match, at)
            for match in matches
            for at, side in enumerate(match["sides"])
            if name in side
        ]
        for kind, field in (("wins_running", "winners"), ("goats_running", "goats")):
            for holds, run in groupby(own, lambda pair, field=field: pair[1] in pair[0][field]):
                if holds and len(run := list(run)) > 1:
                    claim(kind, len(run), [name], run[-1][0])
        shutouts = [m for m, at in own if at in m["winners"] and m["goats"] and not m["totals"][at]]
        sweeps = [
            m for m, at in own for line in counted(m) if (line.get("points") or [0] * 9)[at] == 120
        ]
        for kind, found in (("shutouts", shutouts), ("sweeps", sweeps)):
            if found:
                claim(kind, len(found), [name], found[-1])
    for match in matches:
        deals = sum(line["kind"] in ("deal", "penalty") for line in counted(match))
        for side in match["winners"]:
            totals = [0] * len(match["sides"])
            for line in counted(match):
                totals = [sum(pair) for pair in zip(totals, line["penalties"], strict=True)]
                lowest = min(totals[:side] + totals[side + 1 :])
                claim("comeback", totals[side] - lowest, match["sides"][side], match)
            if deals and match["ended_by"] == "target":
                claim("quickest", deals, match["sides"][side], match)
                claim("longest", deals, match["sides"][side], match)
    found = {}
    for kind, own in claims.items():
        value = (min if kind == "quickest" else max)(each[0] for each in own)
        best = {}
        for _value, _at, players, match in sorted(each for each in own if each[0] == value):
            best.setdefault(frozenset(players), match)
        if value > 0:
            found[kind] = value, set(best.items())
    return found


def counted(match):
    return [line for line in match["lines"] if line["counted"]]


def play_anyhow(club, chance, day):
    seats, teams = chance.choice([(2, False), (2, False), (3, False), (4, True)])
    names, admin = chance.sample(NINE[:4], seats), club.phone("admin")
    if seats == 2 and chance.random() < 0.3:
        form = paper_form((names[0], chance.choice([0, 4, 12])), (names[1], 12), day=day)
        form |= {"time": f"{chance.randrange(7, 23)}:30", "as_written": "1"}
        return {"id": paper_saved(admin.post(f"/l/{club.id}/paper?anyway=1", form))}
    match = club.start(names, teams, started_at=f"{day}T{chance.randrange(10, 23)}:00:00Z")
    while match["status"] == "playing":
        way, sides = chance.random(), len(match["sides"])
        body = {"id": f"x{len(match['lines'])}", "after": last_line(match)}
        if way < 0.1:
            fine = chance.choice([{"concede": True}, {"penalty": 5}])
            match = club.ok("POST", f"/matches/{match['id']}/fines", body | {"side": 0} | fine)
        elif way < 0.15 and match["lines"]:
            match = club.ok("POST", f"/matches/{match['id']}/end", body)
        else:
            points = [chance.choice([120, 120, 70, 95]), None, *[0] * (sides - 2)]
            chance.shuffle(points)
            match = club.deal(match, *points)
    if chance.random() < 0.1:
        admin.submit(f"/m/{match['id']}/void")
    return match


@pytest.mark.parametrize("seed", range(3))
def test_records_are_those_of_a_recount(club, seed):
    chance = random.Random(seed)
    days = [f"2025-{chance.randint(2, 3):02}-{day:02}" for day in range(1, 19)]
    played = [club.get(play_anyhow(club, chance, day)) for day in days]
    finished = [match for match in played if match["status"] == "finished"]
    finished.sort(key=lambda match: match["started_at"])
    for query, start in (("", ""), ("?month=2025-03", "2025-03"), ("?year=2024", "2024")):
        within = [match for match in finished if match["started_at"].startswith(start)]
        order, found = [match["id"] for match in within], {}
        for kind, record in records(club, query).items():
            places = [order.index(own["match"]) for own in record["holders"]]
            assert places == sorted(places)
            holders = {(frozenset(own["players"]), own["match"]) for own in record["holders"]}
            found[kind] = record["value"], holders
        assert found == recount(within)


def test_ten_holders_are_listed_and_the_eleventh_still_holds_it(club):
    matches = [club.play(f"Winner {number}", "Boris") for number in range(11)]
    assert [own["match"] for own in records(club)["quickest"]["holders"]] == [
        match["id"] for match in matches[:10]
    ]
    last = next(row["player_id"] for row in club.standings() if row["player"] == "Winner 10")
    assert "Quickest win" in club.phone().read(f"/l/{club.id}/players/{last}")


def test_a_correction_changes_the_records_and_their_etag(club):
    match, address = club.play("Anna", "Boris"), f"/leagues/{club.id}/records"
    tag = {"If-None-Match": club.call("GET", address).headers["ETag"]}
    assert club.call("GET", address, headers=tag).status_code == 304
    body = {"revision": 1, "piles": [{"points": 50}, {"rest": True}]}
    match = club.ok("PUT", f"/matches/{match['id']}/deals/{match['lines'][0]['id']}", body)
    match = club.deal(match, 120, 0)
    found = club.call("GET", address, headers=tag).json["records"]
    assert ("shutouts" in found, found["comeback"]["value"], found["quickest"]["value"]) == (
        False,
        2,
        3,
    )


def test_a_match_is_in_the_month_and_year_of_its_evening(club):
    club.play("Anna", "Boris", started_at="2025-01-01T00:30:00")
    club.play("Vika", "Gena", started_at="2025-01-01T06:00:00")
    for query in ("?month=2024-12", "?year=2024"):
        assert [row["player"] for row in club.standings(query)] == ["Anna", "Boris"]
    assert [row["player"] for row in club.standings("?month=2025-01")] == ["Vika", "Gena"]
    page = club.phone(language="ru").read(f"/l/{club.id}/standings?year=2024")
    assert 'standings?month=2024-12">Декабрь 2024<' in page
    assert ("year=2025" in page, "month=2025" in page, "Vika" in page) == (True, False, False)


@pytest.mark.parametrize(
    "query",
    [
        *("month=2026-13", "month=2026-1", "month=", "month=2026", "year=26", "year=0000"),
        *("year=２０２６", "month=2026-12&year=2026", "year=2026&season=x", "year=2025&year=2026"),
    ],
)
def test_a_period_that_is_none_or_two_is_refused(club, query):
    for name in ("standings", "records"):
        assert club.call("GET", f"/leagues/{club.id}/{name}?{query}").status_code == 422
        assert club.phone().get(f"/l/{club.id}/{name}?{query}").status_code == 422


def test_the_league_tab_opens_on_the_leader_and_the_goat_and_marks_ones_own_row(club):
    for winner, goat in ("AB", "AC", "BD", "AB", "AC"):
        club.play(f"Player {winner}", f"Player {goat}")
    mine, other = club.phone(), club.phone()
    mine.submit(f"/l/{club.id}/more", {"who": "player d"})
    page = mine.read(f"/l/{club.id}/standings")
    cards = " ".join(page.partition('class="honours"')[2].partition("</div>")[0].split())
    assert "<b>Player A</b> <small>4 wins in 4</small>" in cards
    assert "<b>Player C</b> <small>2 times in 2</small>" in cards
    assert "Player D" in page.partition('class="you"')[0].rpartition("<li")[2]
    assert 'class="you"' not in other.read(f"/l/{club.id}/standings")


def test_a_void_joins_the_runs_around_it_and_bringing_it_back_parts_them(club):
    first, lost, last = (club.play(*names) for names in (FOUR[:2], FOUR[1::-1], FOUR[:2]))
    before, admin = records(club), club.phone("admin")
    assert "wins_running" not in before
    admin.submit(f"{lost['url']}/void")
    assert records(club)["wins_running"] == held(2, ("Anna", last))
    assert records(club)["quickest"] == held(2, ("Anna", first))
    admin.submit(f"{lost['url']}/unvoid")
    assert records(club) == before


def test_a_merge_makes_one_run_and_one_holder_of_two_names(club):
    first, last = club.play("Anna", "Boris"), club.play("Anya", "Vika")
    assert records(club)["quickest"] == held(2, ("Anna", first), ("Anya", last))
    edit(club, club.phone("admin"), last["seats"][0], do="merge", into="Anna")
    found = records(club)
    assert found["wins_running"] == found["shutouts"] == held(2, ("Anna", last))
    assert (found["quickest"], found["sweeps"]) == (
        held(2, ("Anna", first)),
        held(4, ("Anna", last)),
    )


def test_a_correction_that_ends_a_match_sooner_leaves_its_later_lines_out(club):
    match = club.start(["Anna", "Boris"])
    for points in ((70, 50), (120, 0), (0, 120), (120, 0)):
        match = club.deal(match, *points)
    assert (records(club)["longest"]["value"], len(records(club)["sweeps"]["holders"])) == (4, 1)
    body = {"revision": 1, "piles": [{"points": 120}, {"rest": True}]}
    club.ok("PUT", f"/matches/{match['id']}/deals/{match['lines'][0]['id']}", body)
    own = {"shutouts": 1, "quickest": 2, "longest": 2, "sweeps": 2}
    assert records(club) == {kind: held(value, ("Anna", match)) for kind, value in own.items()}


def test_records_follow_people_who_change_seats(club):
    match = stored(club, new(written="a 120:0, b 0:120, c 30:90"))
    seen = {"id": match["id"], "seen": lines("a 120:0, b 0:120, c 30:90"), "was": facts(match)}
    moved = lines("a 0:120, b 120:0, c 90:30, d 120:0")
    match = stored(club, seen | {"players": ["Boris", "Anna"], "lines": moved})
    found = records(club)
    assert found["comeback"] == held(6, ("Boris", match))
    assert found["sweeps"] == held(2, ("Boris", match))


def test_a_paper_match_counts_for_runs_and_shut_outs_only(club):
    for day in ("2025-03-01", "2025-03-02"):
        form = paper_form(("Anna", 0), ("Boris", 12), day=day)
        last = {"id": paper_saved(club.phone().post(f"/l/{club.id}/paper", form))}
    assert records(club) == {
        "wins_running": held(2, ("Anna", last)),
        "goats_running": held(2, ("Boris", last)),
        "shutouts": held(2, ("Anna", last)),
    }


def test_a_run_is_cut_at_the_edge_of_a_month_and_ended_by_a_draw(club):
    times = ("01-31T20:00", "02-01T05:59", "02-01T06:00", "02-02T20:00", "02-04T20:00")
    played = [club.play("Anna", "Boris", started_at=f"2025-{time}") for time in times]
    assert records(club)["wins_running"] == held(5, ("Anna", played[4]))
    assert records(club, "?month=2025-01")["wins_running"] == held(2, ("Anna", played[1]))
    assert records(club, "?month=2025-02")["wins_running"] == held(3, ("Anna", played[4]))
    drawn = pay(club, club.start(["Anna", "Boris"], started_at="2025-02-03T20:00"), 2, 2)
    club.ok("POST", f"/matches/{drawn['id']}/end", {"id": "end", "after": last_line(drawn)})
    found = records(club)
    assert found["wins_running"] == held(4, ("Anna", played[3]))
    assert found["quickest"] == held(2, ("Anna", played[0]))
