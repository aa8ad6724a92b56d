"""Commands that back up and restore."""

from pathlib import Path

import click

from referee.cli.common import database, refuse_if_no_data, untouched_database
from referee.store import backups
from referee.text.languages import _

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@_file_argument
def backup(file: Path) -> None:
    """Copy all the data, keys included, to one file. The server may be running."""
    with untouched_database():
        backups.live_database()
        refuse_if_no_data()
        contents = backups.back_up(file)
    click.echo(_("In the backup: %(contents)s.", contents=contents.words()))
    click.echo(_("Written to %(file)s.", file=file))


@click.command()
@_file_argument
def restore(file: Path) -> None:
    """Replace all the data with a backup. The server must be stopped."""
    with untouched_database():
        contents, kept = backups.restore(file)
        live = backups.live_database()
    click.echo(_("In the backup: %(contents)s.", contents=contents.words()))
    click.echo(_("Written to %(file)s.", file=live))
    click.echo(
        _("Restored. What it replaced is in %(file)s.", file=kept) if kept else _("Restored.")
    )


@click.command("after-restore")
def after_restore() -> None:
    """After pg_restore or a snapshot, tell phones that the data went back in time."""
    with database():
        contents = backups.after_restore()
    click.echo(_("In the database: %(contents)s.", contents=contents.words()))
    click.echo(_("Restored."))


COMMANDS = (backup, restore, after_restore)
