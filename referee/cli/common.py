"""What the commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from referee.app import database_app
from referee.league.bulk import Progress
from referee.settings import Settings, settings
from referee.store import losses, schema
from referee.store.database import db
from referee.text.languages import _
from referee.text.refusals import NotFound

_WORTH_SHOWING = 25

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
league_option = click.option(
    "--league", "league_id", required=True, metavar="ID", help="As `kozel league list` shows it."
)


@contextmanager
def database(create: bool = False) -> Iterator[None]:
    """Open the database for a command, migrated. Only with `create` may it be a new one."""
    with untouched_database():
        if create:
            settings().make_folder()
        else:
            refuse_if_no_data()
        schema.migrate()
        yield


@contextmanager
def untouched_database() -> Iterator[None]:
    with database_app(Settings.read()).app_context(), losses.explaining_damage():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


def refuse_if_no_data() -> None:
    """A mistyped folder or URL must not pass for a server with no leagues."""
    live = settings().sqlite_file
    if live and not (live.exists() or losses.has_left_traces(live)):
        place = str(live)
    elif not live and schema.revision_of(db.engine) is None:
        place = str(settings().database_url.database)
    else:
        return
    raise NotFound(
        _(
            "There is no Kozel data at %(place)s. Check KOZEL_DATA and KOZEL_DATABASE_URL.",
            place=place,
        )
    )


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
