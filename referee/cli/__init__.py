"""The `kozel` command."""

import io
import sqlite3
import sys

import click
from sqlalchemy.exc import DBAPIError

from referee.cli import backups, exports, files, leagues, serving
from referee.store.database import file_trouble, storage_trouble
from referee.text import languages
from referee.text.refusals import Refusal


@click.group(invoke_without_command=True, params=list(serving.serve.params))
@click.version_option(package_name="kozel-referee")
@click.pass_context
def kozel(context: click.Context, /, **options: object) -> None:
    """Scorekeeper and referee for the card game Kozel. With no command, it serves."""
    if context.invoked_subcommand is None:
        context.invoke(serving.serve, **options)


for command in (
    serving.serve,
    *leagues.COMMANDS,
    *files.COMMANDS,
    *backups.COMMANDS,
    exports.export,
):
    kozel.add_command(command)


def run(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. A failure is one line on standard error."""
    try:
        kozel.main(arguments, prog_name="kozel", standalone_mode=False)
    except click.Abort:
        return 130
    except click.ClickException as error:
        problem = error.format_message()
    except Refusal as refusal:
        problem = refusal.message
    except (DBAPIError, sqlite3.Error) as error:
        problem = storage_trouble(error).message
    except OSError as error:
        problem = file_trouble(error).message
    else:
        return 0
    # Spaces within a line stay, since they may be in a path that is to be pasted.
    lines = filter(None, map(str.strip, problem.splitlines()))
    click.echo("kozel: " + " ".join(lines), err=True)
    return 1


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that may lack Cyrillic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    languages.current.set(languages.terminal_language())
    sys.exit(run())
