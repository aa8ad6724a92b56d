import gc
import json
import os
import pickle
import shutil
import threading
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import event

from referee import cli, create_app
from referee.exchange.children import running
from referee.league.club import leagues
from referee.settings import Settings
from referee.store.chores import Chores
from referee.store.database import db
from tests.cast import Club
from tests.postgres import empty, scratch_database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # What is imported by now stays to the end, so the collector need not keep walking it.
    gc.collect()
    gc.freeze()


def close(app):
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def shares_app(request):
    """Tests marked `sqlite` tamper with the files, so each has its own app and folder."""
    return "app" in request.fixturenames and not request.node.get_closest_marker("sqlite")


@pytest.fixture
def tmp_path(tmp_path, shares_app):
    """An empty folder. Tests that share an app find it at one path, which that app knows."""
    if shares_app:
        usual = tmp_path.rename(tmp_path.with_name("shared"))
        yield usual
        usual.rename(tmp_path)
    else:
        yield tmp_path


@pytest.fixture(autouse=True)
def _nobodys_real_data(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("KOZEL_") and not name.startswith("KOZEL_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("KOZEL_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr("referee.network.default_route_address", lambda: None)


def answers_in_this_process(job, _seconds, _memory, items=(), tell=lambda *_progress: None):
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    yield from map(sent, sent(job)(map(sent, items), tell) or ())


@pytest.fixture(autouse=True)
def _jobs_without_children(request, monkeypatch):
    """Saves each import the start of a process. A test marked `children` gets real ones."""
    if not request.node.get_closest_marker("children"):
        monkeypatch.setattr(running, "answers_of", answers_in_this_process)


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    close(create_app({"KOZEL_DATA": str(folder)}))
    return folder


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A database of this run's own, on the server that KOZEL_TEST_POSTGRES names."""
    with scratch_database() as url:
        close(
            create_app(
                {"KOZEL_DATA": str(tmp_path_factory.mktemp("pg")), "KOZEL_DATABASE_URL": url}
            )
        )
        yield url


@pytest.fixture
def storage(request, migrated_folder, tmp_path, monkeypatch):
    """An empty, migrated database, named in the environment."""
    if "KOZEL_TEST_POSTGRES" in os.environ and not request.node.get_closest_marker("sqlite"):
        url = request.getfixturevalue("postgres")
        empty(url)
        monkeypatch.setenv("KOZEL_DATABASE_URL", url)
        (tmp_path / "data").mkdir()
        shutil.copy(migrated_folder / "secret-key", tmp_path / "data")
    else:
        shutil.copytree(migrated_folder, tmp_path / "data")


@pytest.fixture
def make_app(storage):
    """Builds a new app on the test's data, for other settings or for hooks of its own."""
    made = []

    def make(**variables):
        made.append(create_app({**os.environ, **variables}))
        made[-1].testing = True
        return made[-1]

    yield make
    for app in made:
        close(app)


@pytest.fixture(scope="session")
def shared_apps():
    """This worker's apps, by their settings. Each compiles its routes, pages and SQL once."""
    return {}


@pytest.fixture
def app(make_app, shares_app, shared_apps):
    """An app with an empty database. Change it only through `monkeypatch`."""
    if not shares_app:
        yield make_app()
        return
    wanted = Settings.read()
    if wanted not in shared_apps:
        with pytest.MonkeyPatch.context() as patch:
            # Its thread would outlive the test, and write in a later one's folder.
            patch.setattr(Chores, "start", lambda _chores: None)
            shared_apps[wanted] = create_app()
    shared = shared_apps[wanted]
    shared.testing = True
    yield shared
    # Ratings that are catching up in the background must not meet the next test's data.
    for thread in threading.enumerate():
        if thread.name == "ratings":
            thread.join()
    close(shared)


@pytest.fixture
def make_club(app):
    def make(name="Friday club", timezone="Europe/Moscow"):
        with app.app_context():
            return Club(app, leagues.create_league(name, timezone))

    return make


@pytest.fixture
def club(make_club):
    return make_club()


@pytest.fixture
def match(club):
    return club.start()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nNothing may be skipped in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@dataclass
class Said:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert self.status != 0
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def kozel(capsys):
    return lambda *arguments: Said(cli.run([*map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def statements(app):
    """The SQL that the app runs from here on, each with its parameters."""
    seen = []

    def note(_connection, _cursor, statement, parameters, *_rest):
        seen.append((statement, parameters))

    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", note)
    yield seen
    event.remove(engine, "before_cursor_execute", note)
