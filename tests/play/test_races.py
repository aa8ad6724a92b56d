"""Phones that tap at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.cast import FOUR, piles

PHONES = 8


def at_once(tap):
    barrier = Barrier(PHONES)

    def when_all_are_ready(number):
        barrier.wait()
        return tap(number)

    with ThreadPoolExecutor(PHONES) as pool:
        return list(pool.map(when_all_are_ready, range(PHONES)))


def statuses(replies):
    return sorted(reply.status_code for reply in replies)


def test_one_deal_from_many_phones_is_stored_once(club, match):
    replies = at_once(lambda number: club.send_deal(match, piles(70, 50)))
    assert statuses(replies) == [201] + [409] * (PHONES - 1)
    assert club.get(match)["totals"] == [0, 2]


def test_one_request_sent_many_times_is_stored_once(club, match):
    replies = at_once(lambda number: club.send_deal(match, piles(70, 50), id="d"))
    assert statuses(replies) == [200] * (PHONES - 1) + [201]


def test_a_new_name_at_many_tables_is_one_player(club):
    started = at_once(lambda number: club.start(["Anna", f"Guest {number}"]))
    assert len({match["seats"][0]["id"] for match in started}) == 1


def test_one_request_id_starts_one_match(club):
    assert (
        len({match["id"] for match in at_once(lambda number: club.start(FOUR, request_id="r"))})
        == 1
    )


def test_many_taps_on_rematch_start_one_match(club):
    match = club.play("Anna", "Boris")
    phones = [club.phone() for _ in range(PHONES)]
    replies = at_once(lambda number: phones[number].post(f"{match['url']}/rematch"))
    assert {reply.location for reply in replies} == {f"/m/{club.get(match)['rematch']}"}


def test_tables_that_finish_together_all_reach_the_standings(club):
    at_once(lambda number: club.play("Anna", f"Guest {number}"))
    assert club.standings()[0]["wins"] == PHONES
