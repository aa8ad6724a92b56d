"""What the commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from referee.app import database_app
from referee.league.bulk import Progress
from referee.settings import Settings
from referee.store import schema
from referee.store.database import db

_WORTH_SHOWING = 25

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
league_option = click.option(
    "--league", "league_id", required=True, metavar="ID", help="As `kozel league list` shows it."
)


@contextmanager
def database(migrate: bool = True) -> Iterator[None]:
    """Open the database for a command, migrated unless told otherwise."""
    with database_app(Settings.read()).app_context():
        try:
            if migrate:
                schema.migrate()
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def progress(label: str, err: bool = False) -> Progress:
    """Return a callback that prints progress: in place on a terminal, each tenth in a log.

    With `err` it prints to standard error, clear of any JSON on standard output.
    """
    shown = 0

    def show(done: int, total: int) -> None:
        nonlocal shown
        if total < _WORTH_SHOWING:
            return
        if (sys.stderr if err else sys.stdout).isatty():
            click.echo(f"\r{label}: {done}/{total}", err=err, nl=done == total)
        elif (tenths := 10 * done // total) > shown:
            shown = tenths
            click.echo(f"{label}: {done}/{total}", err=err)

    return show
