"""PostgreSQL stops, freezes or is slow, and each request still gets an answer."""

import os
import select
import socket
import socketserver
import threading

import psycopg
import pytest
from sqlalchemy import make_url, text

from referee.store import postgres as driver
from referee.store import schema
from referee.store.database import db
from tests.cast import piles
from tests.postgres import scratch_database


class Relay(socketserver.BaseRequestHandler):
    """Passes bytes to PostgreSQL and back, and while frozen accepts them without a word."""

    def handle(self):
        with socket.create_connection(self.server.target) as target:
            other = {self.request: target, target: self.request}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                if not self.server.frozen:
                    other[source].sendall(data)


@pytest.fixture
def url(storage):
    return make_url(os.environ["KOZEL_DATABASE_URL"])


@pytest.fixture
def relay(url):
    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay)
    server.daemon_threads, server.frozen, server.target = True, False, (url.host, url.port)
    server.url = url.set(host="127.0.0.1", port=server.server_address[1])
    threading.Thread(target=server.serve_forever, args=(0.02,)).start()
    with server:
        yield server
        server.shutdown()


@pytest.fixture
def app_on(make_app):
    def make(url, **query):
        url = url.update_query_dict(query)
        return make_app(KOZEL_DATABASE_URL=url.render_as_string(hide_password=False))

    return make


def end_connections():
    with psycopg.connect(os.environ["KOZEL_DATABASE_URL"]) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


def test_an_answer_that_is_ready_survives_postgresql_stopping(make_app):
    app = make_app()

    @app.after_request
    def stop(response):
        end_connections()
        return response

    assert [app.test_client().get("/health").status_code for _again in range(2)] == [200, 200]


def test_a_save_that_postgresql_drops_can_be_sent_again(club, match, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(club.app.extensions, "after_write", lambda _changes: end_connections())
        assert club.send_deal(match, piles(70, 50), id="d").status_code == 503
    assert club.send_deal(match, piles(70, 50), id="d").status_code == 201


def test_health_fails_while_postgresql_is_frozen_and_then_recovers(relay, app_on, monkeypatch):
    monkeypatch.setattr(driver, "REPLY_SECONDS", 1)
    client = app_on(relay.url).test_client()
    relay.frozen = True
    assert client.get("/health").status_code == 503
    relay.frozen = False
    assert client.get("/health").status_code == 200


def test_a_save_is_refused_if_postgresql_freezes_halfway(relay, app_on, club, match, monkeypatch):
    monkeypatch.setattr(driver, "REPLY_SECONDS", 0.5)
    club.app = app_on(relay.url, options="-c statement_timeout=500")
    with monkeypatch.context() as patch:
        patch.setitem(
            club.app.extensions, "after_write", lambda _changes: setattr(relay, "frozen", True)
        )
        assert club.send_deal(match, piles(70, 50), id="d").status_code == 503
    relay.frozen = False
    assert club.send_deal(match, piles(70, 50), id="d").status_code == 201


def test_health_fails_behind_a_lock_and_leaves_no_short_limit(app, monkeypatch):
    monkeypatch.setattr("referee.web.support.deployment.HEALTH_SECONDS", 0.1)
    monkeypatch.setattr(driver, "REPLY_SECONDS", 0.3)
    with psycopg.connect(os.environ["KOZEL_DATABASE_URL"]) as other:
        other.execute("LOCK leagues")
        assert app.test_client().get("/health").status_code == 503
    with app.app_context():
        assert db.session.scalar(text("SELECT 1 FROM pg_sleep(0.5)")) == 1


@pytest.mark.parametrize(
    ("query", "limits"),
    [
        ({}, ("30s", "3")),
        ({"options": "-c work_mem=8MB"}, ("30s", "3")),
        ({"options": "-c statement_timeout=0", "connect_timeout": "9"}, ("0", "9")),
    ],
)
def test_limits_in_the_url_win(url, app_on, query, limits):
    with app_on(url, **query).app_context():
        given = db.session.connection().connection.driver_connection.info.get_parameters()
        assert (
            db.session.scalar(text("SHOW statement_timeout")),
            given["connect_timeout"],
        ) == limits


def test_a_migration_and_the_wait_for_it_outlast_the_limits(app_on, monkeypatch):
    monkeypatch.setattr(driver, "STATEMENT_SECONDS", 0.3)
    monkeypatch.setattr(driver, "REPLY_SECONDS", 0.3)
    slept = []

    def upgrade(config, _revision):
        slept.append(config.attributes["connection"].scalar(text("SELECT 1 FROM pg_sleep(0.8)")))

    monkeypatch.setattr("alembic.command.upgrade", upgrade)
    with scratch_database() as empty, psycopg.connect(empty) as first_worker:
        first_worker.execute("SELECT pg_advisory_xact_lock(%s)", [schema._ADVISORY_LOCK])
        threading.Timer(1, first_worker.commit).start()
        app_on(make_url(empty))
    assert slept == [1]
