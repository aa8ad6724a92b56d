import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import psutil
import pytest

import referee
from referee.exchange.children.running import Overrun, run_in_child
from referee.league.club import limits
from referee.text.refusals import Busy
from tests.exchange import child_jobs


@pytest.fixture(autouse=True)
def _no_child_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def test_a_child_runs_our_own_package_without_the_web_stack(tmp_path, monkeypatch):
    (tmp_path / "referee.py").touch()
    monkeypatch.chdir(tmp_path)
    package, modules = run_in_child(child_jobs.look_around, 30)
    assert package == referee.__file__
    assert not modules & {"flask", "sqlalchemy", "babel"}


def test_a_child_is_ended_when_its_time_is_up_even_while_it_is_being_fed():
    with pytest.raises(Overrun):
        run_in_child(child_jobs.sleep, 0.2, repeat(bytes(2**16)))


@pytest.mark.parametrize("job", [child_jobs.hoard, child_jobs.hoard_with_no_limit_of_its_own])
def test_a_child_is_ended_when_it_takes_too_much_memory(job, monkeypatch):
    monkeypatch.setattr(limits, "CHILD_BYTES", 2**26)
    with pytest.raises(Overrun):
        run_in_child(job, 900)


def test_a_childs_exception_is_raised_in_the_parent():
    with pytest.raises(OSError, match="No space left"):
        run_in_child(child_jobs.fill_the_disk, 30, repeat(bytes(2**16)))


def test_a_child_is_ended_when_its_parent_fails():
    with pytest.raises(ZeroDivisionError):
        run_in_child(child_jobs.sleep, 900, (1 / number for number in (1, 0)))


def test_one_more_than_may_run_is_refused_until_there_is_room(monkeypatch):
    monkeypatch.setattr(limits, "CHILD_WAIT_SECONDS", 0.05)
    meeting = threading.Barrier(limits.CHILDREN + 1, timeout=30)

    def held_up():
        meeting.wait()
        meeting.wait()
        yield 1

    with ThreadPoolExecutor(limits.CHILDREN) as pool:
        running = [pool.submit(run_in_child, sum, 30, held_up()) for _ in range(limits.CHILDREN)]
        meeting.wait()
        with pytest.raises(Busy, match="Try again"):
            run_in_child(sum, 30)
        meeting.wait()
    assert [own.result() for own in running] == [1] * limits.CHILDREN
    assert run_in_child(sum, 30, [2, 3]) == 5
