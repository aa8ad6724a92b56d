"""Scratch databases on the PostgreSQL server that KOZEL_TEST_POSTGRES names."""

import os
from contextlib import contextmanager

import psycopg
from sqlalchemy import make_url

from referee.store.columns import new_id
from referee.store.models import Base


@contextmanager
def scratch_database():
    server, name = os.environ["KOZEL_TEST_POSTGRES"], f"test_{new_id()}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def empty(url):
    with psycopg.connect(url) as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(f"DELETE FROM {table.name}")
