"""The one form, the draw and the club night, without scripts."""

import re
from random import Random

import pytest

from referee.league.events.entering import read_entrants
from tests.cast import NINE, Cup, hidden_fields, rules_form
from tests.events.organising import edit_player, link, pairs, withdraw

EIGHT = "\n".join(NINE[:8])


def send_plan(club, admin, entrants, **fields):
    form = rules_form(request_id="r", entrants=entrants, seeds="listed") | fields
    return admin.post(f"/l/{club.id}/events/new", form)


def only_event(club):
    (event,) = club.ok("GET", f"/leagues/{club.id}/events")["events"]
    return club.ok("GET", f"/events/{event['id']}")


def entered(club):
    return [entrant["players"] for entrant in only_event(club)["entrants"]]


def mixer_form(page, **fields):
    ticked = re.findall(r'name="here" value="(\w+)" checked', page)
    return hidden_fields(page) | {"here": ticked, "table": "teams", "smallest": 3} | fields


def open_mixer(club, phone, names):
    """Returns its address, and its page with the first tables."""
    page = phone.submit(f"/l/{club.id}/round", {"table": "teams", "newcomers": ", ".join(names)})
    return f"{only_event(club)['url']}/mixer", page


@pytest.mark.parametrize(
    "text",
    [
        "1. Аня + Вика\r\n\r\n2) Борис и Гена\r\n",
        "1\tАня\tВика\t\n \t\n2\tБорис\tГена",
        "Pairs:\n- Аня, Вика\n• Борис / Гена",
        "1;Аня;Вика\n2;Борис;Гена",
        "\t1\tАня\tВика\n2.\tБорис\tГена\n3.",
        "1 Аня + Вика\n2 Борис + Гена",
    ],
)
def test_a_pasted_list_loses_its_numbering_headings_and_empty_lines(text):
    assert read_entrants(text, 2, ()) == [["Аня", "Вика"], ["Борис", "Гена"]]


def test_a_number_that_is_part_of_a_name_stays():
    assert read_entrants("7 Б\n9 А", 1, ()) == [["7 Б"], ["9 А"]]
    assert read_entrants("1 Б\n2 А", 1, {"1 б"}) == [["1 Б"], ["2 А"]]


def test_partners_are_drawn_by_lot():
    draws = [read_entrants(EIGHT, 2, (), Random(seed)) for seed in range(2)]
    assert draws[0] != draws[1]
    assert sorted(name for pair in draws[0] for name in pair) == sorted(NINE[:8])


def test_a_form_sent_twice_makes_one_event_in_the_proposed_format(club, admin):
    first, second = (send_plan(club, admin, EIGHT, drawn=1, seeds="rating") for _tap in range(2))
    assert (first.status_code, first.location) == (303, second.location)
    assert (only_event(club)["format"], list(map(len, entered(club)))) == ("round_robin", [2] * 4)


def test_seeds_by_rating_put_newcomers_between_winners_and_losers(club, admin):
    club.play("Vika", "Anna")
    reply = send_plan(club, admin, "anna\nZoya\nVika", size=1, seeds="rating")
    assert entered(club) == [["Vika"], ["Zoya"], ["Anna"]]
    assert "New players: Zoya." in admin.read(reply.location)


def test_a_refused_form_says_why_and_keeps_the_typing(club, admin):
    for entrants, fields, reason in (
        ("Anna + Boris\nVika", {}, "“Vika” is not"),
        ("Anna + Boris\nVika + anna", {}, "entered twice"),
        ("Anna\nBoris\nVika", {"drawn": 1}, "3 names cannot"),
        ("Anna + Boris\nVika + Gena", {"playoff": 4}, "A play-off is of"),
    ):
        reply = send_plan(club, admin, entrants, name="Yard cup", **fields)
        assert reply.status_code == 422
        assert all(text in reply.text for text in (reason, entrants, "Yard cup"))


def test_the_list_can_be_changed_until_round_one_and_then_only_the_terms(club, admin):
    cup = Cup(club, 4)
    address = f"{cup.url}/edit"

    def form(**fields):
        return rules_form(name="Cup", seeds="listed") | hidden_fields(admin.read(address)) | fields

    admin.submit(address, form(entrants=EIGHT, size=1, format="swiss"))
    assert entered(club) == [[name] for name in NINE[:8]]
    early = form(entrants="Anna\nBoris", size=1, format="swiss")
    cup.start()
    assert admin.post(address, early).status_code == 409
    admin.submit(address, form(swiss_rounds=4, playoff=2))
    assert (len(entered(club)), cup.now["planned_rounds"]) == (8, 5)


def test_two_taps_swap_two_entrants_and_starting_twice_starts_once(club, admin):
    cup = Cup(club, 5)
    page = admin.read(f"{cup.url}/draw")
    for name in ("A2 + B2", "A4 + B4"):
        page = admin.read(link(page, name))
    admin.submit(f"{cup.url}/draw", hidden_fields(page))
    assert "started already" in admin.submit(f"{cup.url}/draw", hidden_fields(page))
    (started,) = cup.now["rounds"]
    assert (pairs(started["tables"]), started["byes"]) == ([[0, 4], [1, 3]], [2])


def test_a_draw_that_went_stale_is_made_again_and_not_started(club, admin):
    cup = Cup(club, 5)
    form = hidden_fields(admin.read(f"{cup.url}/draw"))
    withdraw(cup, 4)
    assert "the draw was made again" in admin.submit(f"{cup.url}/draw", form)
    assert cup.now["rounds"] == []


def test_one_tap_starts_the_planned_tables_once_with_the_same_numbers_everywhere(club):
    phone = club.phone()
    address, page = open_mixer(club, phone, NINE)
    form = mixer_form(page, start=1)
    for _tap in range(2):
        shown = phone.submit(address, form)
    event = only_event(club)
    (started,) = event["rounds"]
    planned = [list(map(int, table.split())) for table in form["tables"].split(",")]
    assert pairs(started["tables"]) == planned
    for page in (shown, phone.read(f"{event['url']}/wall")):
        assert re.findall(r'class="number">(\d)<', page) == ["1", "2"]
        assert f"Sits out: {NINE[int(form['sitting_out'])]}" in page
    seating = club.ok("GET", f"/leagues/{club.id}/seating")["tables"]
    assert [(own["number"], own["match"]) for own in seating] == [
        (own["number"], own["match"]) for own in started["tables"]
    ]


def test_changing_who_is_here_and_pressing_start_gives_a_new_plan(club, admin):
    address, page = open_mixer(club, admin, NINE[:4])
    form = mixer_form(page, start=1, newcomers="Zoya")
    assert "made again" in admin.submit(address, form | {"here": form["here"][1:]})
    event = only_event(club)
    assert event["rounds"] == []
    assert [own["withdrawn"] for own in event["entrants"]] == [True, *[False] * 4]
    assert len(mixer_form(admin.read(f"/l/{club.id}/round"))["here"]) == 4


def test_unticking_and_ticking_a_player_after_a_round_changes_the_next_draw(club, admin):
    cup = Cup(club, 5, "mixer")
    cup.play_round()
    address = f"{cup.url}/mixer"
    everyone = mixer_form(admin.read(address))["here"]
    for here, entrants in ((everyone[1:], "1234"), (everyone, "01234"), (everyone[1:], "1234")):
        form = mixer_form(
            admin.submit(address, mixer_form(admin.read(address), here=here)), start=1
        )
        assert "".join(sorted(f"{form['tables']} {form['sitting_out']}".split())) == entrants
    admin.submit(address, form)
    assert [sorted(own) for own in pairs(cup.now["rounds"][1]["tables"])] == [[1, 2, 3, 4]]


def test_whoever_sits_out_plays_next_even_if_renamed(club, admin):
    cup = Cup(club, 5, "mixer")
    for number in range(5):
        cup.play_round()
        if not number:
            (out,) = cup.now["rounds"][0]["byes"]
            assert edit_player(club, admin, f"A{out}", name="Zoya").status_code == 303
    assert sorted(each["byes"] for each in cup.now["rounds"]) == [[own] for own in range(5)]


def test_a_phone_on_its_old_table_is_sent_on_and_gets_no_rematch(club):
    cup, phone = Cup(club, 4), club.phone()
    phone.submit(f"{cup.url}/me", {"who": "A2"})
    old = cup.play_round()[0]
    new = cup.start()[1]
    assert phone.post(f"{old['url']}/rematch").location == cup.url
    assert link(phone.read(cup.url), "Go to the table") == f"/m/{new['match']}"


def test_a_removed_event_keeps_its_matches_and_can_be_brought_back(club, admin):
    cup = Cup(club, 4)
    cup.play_round()
    cup.start()
    before = cup.now
    assert club.phone().post(f"{cup.url}/remove").status_code == 403
    asked = admin.post(f"{cup.url}/remove")
    assert (asked.status_code, "is not over" in asked.text, cup.now) == (409, True, before)
    listing = admin.submit(f"{cup.url}/remove?anyway=1")
    assert "Removed events" in listing
    assert re.search(rf'(?s){cup.url}/bring-back".*?>Undo<', listing)
    assert (cup.call("GET").status_code, len(club.standings())) == (404, 8)
    assert club.ok("GET", f"/leagues/{club.id}/seating")["tables"] == []
    admin.submit(f"{cup.url}/bring-back")
    assert cup.now == before
    assert len(club.ok("GET", f"/leagues/{club.id}/seating")["tables"]) == 2


@pytest.mark.parametrize(("size", "said"), [(1, "8 players"), (2, "4 pairs"), (4, "2 teams")])
def test_the_form_counts_its_entrants_by_what_they_are(club, admin, size, said):
    form = rules_form(request_id="r", entrants=EIGHT, size=size, drawn="y")
    assert admin.post(f"/l/{club.id}/events/lengths", form).json["entrants"] == said


def test_no_figure_is_marked_where_the_playoff_decided(club, admin):
    cup = Cup(club, 4, "swiss", rounds=1, playoff=2)
    for table, totals in zip(cup.start(), [(0, 12), (4, 12)], strict=True):
        cup.finish(table, *totals)

    def marked():
        rows = admin.read(f"{cup.url}?view=standings").split('scope="row"')[1:]
        return ["<strong>" in row for row in rows]

    assert marked() == [True] * 4
    cup.play_round()
    assert marked() == [False, False, True, True]


def test_one_who_only_watches_can_say_who_they_are(club):
    cup, phone, more = Cup(club, 4), club.phone("view"), f"/l/{club.id}/more"
    cup.play_round()
    table = next(each for each in cup.start() if 2 in each["entrants"])
    assert 'name="who"' in phone.read(more)
    assert "Nobody here is called “A9”" in phone.submit(more, {"who": "A9"})
    assert "Nobody here" not in phone.submit(more, {"who": "a2"})
    assert link(phone.read(cup.url), "Go to the table") == f"/m/{table['match']}"
    assert 'class="you"' in phone.read(f"/l/{club.id}/standings")


def test_everyone_can_be_ticked_at_once(club, admin):
    admin.submit(f"/l/{club.id}/players", {"players": EIGHT})
    page = admin.read(f"/l/{club.id}/round")
    assert mixer_form(page)["here"] == []
    page = admin.read(link(page, "Everyone is here"))
    assert (len(mixer_form(page)["here"]), "Everyone is here" in page) == (8, False)
