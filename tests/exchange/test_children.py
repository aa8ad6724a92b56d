import io
from itertools import repeat

import psutil
import pytest

import referee
from referee.exchange.children.running import Overrun, answers_of, run
from referee.league.club import limits
from tests.exchange import child_jobs
from tests.exchange.importing.test_page import preview
from tests.exchange.importing.test_sheets import HEADER, ROW

pytestmark = pytest.mark.children

AMPLE = 900, 2**30


@pytest.fixture(autouse=True)
def _no_child_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def test_a_child_reads_sheets_with_our_own_package_and_without_the_web_stack(tmp_path, monkeypatch):
    (tmp_path / "referee.py").touch()
    monkeypatch.chdir(tmp_path)
    jobs = [f"referee.exchange.spreadsheet.{name}" for name in ("sheets", "workbooks.writer")]
    package, modules = answers_of(child_jobs.look_around, *AMPLE, jobs)
    assert package == referee.__file__
    assert not modules & {"flask", "pydantic", "sqlalchemy.orm"}


def test_a_child_is_ended_when_its_time_is_up_even_while_it_is_being_fed():
    with pytest.raises(Overrun):
        run(child_jobs.spin, 0.2, 2**30, repeat(bytes(2**16)))


@pytest.mark.parametrize("job", [child_jobs.hoard, child_jobs.hoard_with_no_limit_of_its_own])
def test_a_child_is_ended_when_it_takes_too_much_memory(job):
    with pytest.raises(Overrun):
        run(job, 900, 2**27)


def test_a_childs_exception_is_raised_in_the_parent():
    with pytest.raises(OSError, match="No space left"):
        run(child_jobs.fill_the_disk, *AMPLE, repeat(bytes(2**16)))


def test_a_child_is_ended_when_its_parent_fails():
    with pytest.raises(ZeroDivisionError):
        run(child_jobs.spin, *AMPLE, (1 / number for number in (1, 0)))


def test_what_a_child_said_before_it_died_is_heard():
    told = []
    answers = answers_of(child_jobs.answer_and_abort, *AMPLE, tell=lambda *own: told.append(own))
    assert (next(answers), told) == ("first", [(1, 2)])
    with pytest.raises(Overrun):
        next(answers)


def test_a_child_reads_a_sheet_and_tells_its_progress(bring_in):
    said = bring_in(HEADER + ROW * 30).out
    assert said.startswith("Rows read: 31/31\n")
    assert "30 new matches" in said


def test_a_child_reads_an_archive_within_the_limits_of_the_page(club, make_club, take_out):
    club.play("Anna", "Boris")
    copy = make_club()
    page, _form = preview(copy, copy.phone("admin"), file=(io.BytesIO(take_out("json")), "a.json"))
    assert "1 new match" in page


def test_a_child_refuses_in_the_users_language(club):
    page, _form = preview(club, club.phone("admin", "ru"), text=HEADER + ROW + ROW[:-3] + "x")
    assert "Строка 3:" in page


def test_a_sheet_that_takes_too_long_is_refused_whole(club, bring_in, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_SECONDS", 0)
    assert "holds too much" in bring_in(HEADER + ROW * 20_000).refusal
    assert club.standings() == []
