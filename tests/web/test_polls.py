"""A poll that is answered early gets just what the app would have said."""

import pytest

from tests.cast import Cup, Phone


class Poller:
    def __init__(self, phone, match):
        self.phone, self.address = phone, f"/api/v1/matches/{match['id']}?at_table=1"
        self.tag = ""
        for _time in range(3):
            self.last = self.poll()

    def poll(self):
        with self.phone.get(self.address, headers={"If-None-Match": self.tag}) as reply:
            reply.get_data()
        self.tag = reply.headers.get("ETag", self.tag)
        return reply


@pytest.fixture
def poller(club, match):
    return Poller(club.phone("view"), match)


def test_an_unchanged_poll_is_one_query_and_has_the_apps_headers(club, match, statements):
    phone = club.phone("view")
    poller = Poller(phone, match)
    statements.clear()
    early = poller.poll()
    assert (early.status_code, len(statements)) == (304, 1)
    phone.client.set_cookie("another", "cookie")
    assert dict(poller.poll().headers) == dict(early.headers)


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
