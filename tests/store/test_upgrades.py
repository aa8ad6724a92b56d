import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from sqlalchemy import select

from referee.league.play.state import state_of
from referee.league.ranking.results import rewrite_results
from referee.store import schema
from referee.store.database import db
from referee.store.models import Match, Result
from tests.cast import Club
from tests.play.handing import stored
from tests.store.make_fixture import FOLDER

pytestmark = pytest.mark.sqlite


@pytest.fixture
def old_database(storage, tmp_path):
    def lay(revision):
        path = tmp_path / "data" / "kozel.sqlite3"
        path.write_bytes(gzip.decompress((FOLDER / f"{revision}.sqlite3.gz").read_bytes()))
        return path

    return lay


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def says_again(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(name == "epoch" or says_again(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(says_again, now, then))
    return now == then


def club_of(app, then):
    keys = {f"{role}_key": key for role, key in then["keys"].items()}
    return Club(app, SimpleNamespace(id=then["id"], **keys))


def check_everything_is_there(app, revision):
    leagues = json.loads((FOLDER / f"{revision}.json").read_text(encoding="utf-8"))
    assert len(leagues) == 2
    for then in leagues:
        club = club_of(app, then)
        assert says_again([club.get(match) for match in then["matches"]], then["matches"])
        assert says_again(club.standings(), then["rows"])
        assert "Put back" in club.phone().read(then["matches"][0]["url"] + "/history")


@pytest.mark.parametrize("revision", schema.revisions())
def test_a_database_of_each_schema_opens_with_every_league_deal_and_card(
    old_database, make_app, revision
):
    path = old_database(revision)
    before = contents(path)
    check_everything_is_there(make_app(), revision)
    kept = [contents(copy) for copy in path.parent.glob("backups/before-upgrade-*")]
    assert kept == ([] if revision == schema.revisions()[-1] else [before])


@pytest.mark.parametrize("revision", ["0001", "0008", "0010"])
def test_an_upgrade_gives_each_result_what_a_replay_would(old_database, make_app, revision):
    with closing(sqlite3.connect(old_database(revision))) as connection, connection:
        finished = "SELECT id FROM matches WHERE status = 'finished' AND NOT paper"
        (spoilt,) = connection.execute(finished).fetchone()
        connection.execute("UPDATE lines SET content = '{' WHERE match_id = ?", [spoilt])
    with make_app().app_context():
        results = db.session.scalars(select(Result).where(Result.match_id != spoilt)).all()
        assert any(result.won_in for result in results)
        for match_id in {result.match_id for result in results}:
            match = db.session.get(Match, match_id)
            assert rewrite_results(match, state_of(match)) is None


def test_an_upgrade_lets_phones_find_a_match_that_came_by_an_archive(old_database, make_app):
    path = old_database("0004")
    then = json.loads((FOLDER / "0004.json").read_text(encoding="utf-8"))[0]
    moved = then["matches"][0]["id"]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE matches SET source_id = 'before' WHERE id = ?", [moved])
    assert stored(club_of(make_app(), then), {"id": "before", "lines": []})["id"] == moved


def test_an_old_backup_is_upgraded_as_it_is_restored(old_database, kozel, make_app, tmp_path):
    backup = old_database("0001").rename(tmp_path / "old")
    assert kozel("restore", backup).status == 0
    check_everything_is_there(make_app(), "0001")


def test_a_newer_database_is_refused_untouched(old_database, kozel, tmp_path):
    path = old_database("0001")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = shutil.copy(path, tmp_path / "newer").read_bytes()
    assert "newer Kozel" in kozel("migrate").refusal
    assert "newer Kozel" in kozel("restore", tmp_path / "newer").refusal
    assert path.read_bytes() == before


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    def add(body):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        latest = schema.revisions()[-1]
        head = f"from alembic import op\nrevision = '9000'\ndown_revision = '{latest}'\n"
        (folder / "versions" / "9000_next.py").write_text(f"{head}def upgrade():\n    {body}\n")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


@pytest.mark.parametrize(
    "body", ["op.drop_table('lines'); 1 / 0", "op.execute('DELETE FROM leagues')"]
)
def test_a_failed_migration_leaves_the_data_as_it_was(old_database, next_migration, kozel, body):
    path = old_database("0001")
    before = contents(path)
    next_migration(body)
    assert "Your data is as it was" in kozel("migrate").refusal
    assert contents(path) == before


def test_rebuilding_a_table_keeps_its_children(old_database, next_migration, make_app):
    old_database("0001")
    next_migration("with op.batch_alter_table('matches', recreate='always'): pass")
    check_everything_is_there(make_app(), "0001")


def test_an_archive_of_version_1_gives_the_league_that_it_was_made_of(kozel, club, tmp_path):
    path = tmp_path / "league.json"
    path.write_bytes(gzip.decompress((FOLDER.parent / "archives/1.json.gz").read_bytes()))
    assert kozel("import", path, "--league", club.id).status == 0
    then = json.loads((FOLDER / "0003.json").read_text(encoding="utf-8"))[0]["rows"]
    assert says_again(club.standings(), [{**row, "player_id": ANY} for row in then])
