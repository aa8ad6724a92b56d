"""A poll that is answered early gets just what the app would have said."""

import gzip
import json

import pytest

from tests.cast import Cup, Phone


class Poller:
    def __init__(self, phone, match):
        self.phone, self.address = phone, f"/api/v1/matches/{match['id']}?at_table=1"
        self.tag = ""
        for _time in range(3):
            self.last = self.poll()

    def poll(self, encoding=""):
        headers = {"If-None-Match": self.tag, "Accept-Encoding": encoding}
        with self.phone.get(self.address, headers=headers) as reply:
            reply.get_data()
        self.tag = reply.headers.get("ETag", self.tag)
        return reply


@pytest.fixture
def poller(club, match):
    return Poller(club.phone("view"), match)


def test_an_unchanged_poll_is_answered_early_with_the_apps_headers(poller, statements):
    early = poller.poll()
    assert (early.status_code, statements) == (304, [])
    poller.phone.client.set_cookie("another", "cookie")
    assert dict(poller.poll().headers) == dict(early.headers)
    assert statements


def test_a_table_shares_the_answer_to_a_change_if_it_can_unpack_it(club, match, statements):
    first, second, plain = (Poller(club.phone(key), match) for key in ("view", "score", "admin"))
    club.deal(match, 70, 50)
    own = first.poll("gzip")
    statements.clear()
    shared = second.poll("gzip")
    assert (shared.data, dict(shared.headers), statements) == (own.data, dict(own.headers), [])
    assert plain.poll().json == json.loads(gzip.decompress(shared.data))


def test_a_change_is_seen_by_the_next_poll(club, match, poller):
    club.deal(match, 70, 50)
    assert poller.poll().json["totals"] == [0, 2]
    assert poller.poll().status_code == 304


def test_a_replaced_key_stops_the_next_poll(club, poller):
    club.phone("admin").submit(f"/l/{club.id}/keys/view")
    assert poller.poll().status_code == 401


def test_another_phone_is_not_let_in_by_it(app, poller):
    poller.phone = Phone(app)
    assert poller.poll().status_code == 401


def test_a_new_round_reaches_a_phone_at_an_unchanged_table(club, poller):
    assert "X-Kozel-Seating" not in poller.last.headers
    cup = Cup(club, 4)
    before = poller.poll().headers["X-Kozel-Seating"]
    cup.start()
    after = poller.poll()
    assert after.status_code == 304
    assert after.headers["X-Kozel-Seating"] != before
