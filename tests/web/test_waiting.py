"""A request for a match that prefers to wait is held until there is something to tell."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sqlalchemy import update

from referee.league.club import limits
from referee.store.database import db, writing
from referee.store.models import League
from referee.text.refusals import Invalid
from referee.web.support import waiting
from tests.cast import Cup, Phone
from tests.servers import Server, ask, crowd, wait_for


@pytest.fixture
def app(make_app, monkeypatch):
    # A wait that should have ended early then fails the test, however slow the machine is.
    monkeypatch.setattr(waiting, "LONGEST_WAIT_SECONDS", 600)
    return make_app(KOZEL_WAITING="2")


def asking(match, prefer="wait=600", **headers):
    return {"If-None-Match": f'W/"{match["epoch"]}-{match["version"]}"', "Prefer": prefer} | headers


def read(phone, match, *prefer, **headers):
    return phone.get(f"/api/v1/matches/{match['id']}", headers=asking(match, *prefer, **headers))


@pytest.fixture
def held(app, club):
    """Starts a request that waits, and gives a function that returns its answer."""
    room = app.extensions["waiting"]

    def hold(match):
        before = len(room.waiters)
        answer = threads.submit(read, club.phone("view"), match)
        wait_for(lambda: len(room.waiters) > before)
        return lambda: answer.result(60)

    with ThreadPoolExecutor() as threads:
        yield hold
        room.places = 0


def test_a_deal_ends_the_wait_of_its_own_table_alone(app, club, match, held):
    here, _elsewhere = held(match), held(club.start(["Dima", "Elena"]))
    after = club.deal(match, 70, 50)
    assert (here().status_code, here().json) == (200, after)
    assert len(app.extensions["waiting"].waiters) == 1


def test_a_waiting_request_holds_no_database_connection(app, match, held):
    held(match)
    with app.app_context():
        # The watching thread takes one for a moment at a time.
        assert wait_for(lambda: db.engine.pool.checkedout() == 0)


def test_the_time_runs_out_with_a_304(club, match, monkeypatch):
    asked = []
    monkeypatch.setattr(waiting, "LONGEST_WAIT_SECONDS", 25)
    monkeypatch.setattr(
        waiting.WaitingRoom, "wait", lambda _room, _who, time, _places: asked.append(time)
    )
    phone = club.phone()
    for prefer in ("wait=3", "respond-async, WAIT = 7; x", 'wait="9"', "wait=" + "9" * 5000):
        assert read(phone, match, prefer).status_code == 304
    assert asked == [3, 7, 9, 25]
    monkeypatch.undo()
    assert read(phone, match, "wait=1").status_code == 304


@pytest.mark.parametrize("prefer", ["", "wait", "wait=-1", "await=5", "wait=soon", "wait=0"])
def test_without_a_wait_it_answers_at_once(club, match, prefer):
    assert read(club.phone(), match, prefer).status_code == 304


def test_a_phone_that_is_behind_is_answered_at_once(club, match):
    club.deal(match, 70, 50)
    assert read(club.phone(), match).json["totals"] == [0, 2]


def test_a_rematch_ends_the_wait(club, held):
    finished = club.play("Anna", "Boris")
    answer = held(finished)
    club.phone().submit(f"{finished['url']}/rematch")
    assert answer().json["rematch"] == club.get(finished)["rematch"] is not None


def test_the_key_is_checked_again_before_the_answer(club, match, held):
    answer = held(match)
    club.phone("admin").submit(f"/l/{club.id}/keys/view")
    assert answer().status_code == 401


def test_deleting_the_league_ends_the_wait(club, match, held):
    answer = held(match)
    club.phone("admin").post(f"/l/{club.id}/delete", {"name": "Friday club"})
    assert answer().json["error"]["code"] == "league_deleted"


@pytest.mark.parametrize(
    ("kind", "places"), [({"stranger": True}, 1), ({"demo_language": "en"}, 0)]
)
def test_a_strangers_league_has_few_places_and_the_demo_none(
    app, club, match, held, monkeypatch, kind, places
):
    monkeypatch.setattr(limits, "STRANGERS_WAITING", 1)
    with app.app_context(), writing(club.id):
        db.session.execute(update(League).values(kind))
    for _place in range(places):
        held(match)
    assert read(club.phone(), match).status_code == 304


def test_a_phone_without_a_key_is_refused_at_once(app, match):
    assert read(Phone(app), match).status_code == 401


def test_a_restore_by_another_process_ends_the_wait(match, held, kozel):
    answer = held(match)
    assert kozel("after-restore").status == 0
    assert answer().json["epoch"] != match["epoch"]


def test_a_new_round_reaches_a_phone_at_an_unchanged_table(club, match, held):
    cup = Cup(club, 4)
    before = read(club.phone(), match, "").headers["X-Kozel-Seating"]
    answer = held(match)
    cup.start()
    assert answer().status_code == 304
    assert answer().headers["X-Kozel-Seating"] != before
    # So does one that began between two of its requests.
    late = read(club.phone(), match, **{"X-Kozel-Seating": before})
    assert late.headers["X-Kozel-Seating"] == answer().headers["X-Kozel-Seating"]


def test_when_the_room_is_full_the_answer_comes_at_once(club, match, held):
    answers = [held(match), held(match)]
    assert read(club.phone(), match).status_code == 304
    club.deal(match, 70, 50)
    assert [answer().status_code for answer in answers] == [200, 200]


def test_nobody_waits_unless_the_setting_says_so(make_app, club, match):
    club.app = make_app()
    assert read(club.phone(), match).status_code == 304
    assert club.app.extensions["waiting"].places == 0
    with pytest.raises(Invalid, match="KOZEL_WAITING"):
        make_app(KOZEL_WAITING="many")


def test_a_server_that_is_stopped_lets_its_waiters_go(club, match, tmp_path, monkeypatch):
    monkeypatch.setenv("KOZEL_WAITING", "3")
    with Server(tmp_path / "log") as server, crowd(partial(ask, server.port), club, match):
        server.process.terminate()
        assert server.process.wait(60) == 0
    # Waitress says so if it gives up on a thread.
    assert "still running" not in server.said
