"""Tells lost or damaged SQLite data from a new install, and says how to get it back."""

import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sysconfig
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from flask import current_app
from sqlalchemy.exc import DBAPIError

from referee.settings import Settings, settings
from referee.store import copies
from referee.text.languages import _
from referee.text.refusals import Busy, Refusal


def has_left_traces(live: Path) -> bool:
    """Whether a database was once here."""
    return copies.has_log(live) or bool(_copies())


def refuse_if_lost(live: Path, every_page: bool) -> None:
    """Refuses a database that is gone, empty or damaged. One that never was will pass."""
    if not live.exists():
        if has_left_traces(live):
            raise _refusal(_("The database %(file)s is missing.", file=live))
        return
    with explaining_damage(), closing(copies.open_file(live)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchall() and _copies():
            raise copies.damage()
        if every_page:
            copies.check_pages(database)


def refuse_if_gone(live: Path) -> None:
    """An open connection would go on saving, to a file that no restart can read."""
    with suppress(FileNotFoundError):
        if live.stat().st_size:
            return
    current_app.logger.error("The database %s is missing or empty, so saves are refused.", live)
    raise damaged()


def damaged() -> Busy:
    message = _("The database file is damaged. Bring back a backup with “kozel restore”.")
    return Busy(message, "storage")


@contextmanager
def explaining_damage() -> Iterator[None]:
    """Turns SQLite's word that the live file is damaged into a refusal that says what to do."""
    try:
        yield
    except (DBAPIError, sqlite3.DatabaseError) as error:
        if not copies.is_damage(error.orig if isinstance(error, DBAPIError) else error):
            raise
        fault = _("The database %(file)s is empty or damaged.", file=settings().sqlite_file)
        raise _refusal(fault) from None


def _refusal(fault: str) -> Refusal:
    if found := _latest_good_copy():
        copy, contents = found
        advice = _(
            "The latest good copy is %(copy)s, with %(contents)s. To bring it back, run: "
            "%(command)s",
            copy=copy.name,
            contents=contents.words(),
            command=_restore_command(copy),
        )
    else:
        advice = _(
            "There is no good copy in %(folder)s. Bring back a backup of your own with "
            "“kozel restore FILE”, or move the data folder away to start afresh.",
            folder=copies.backups_folder(),
        )
    return Refusal(f"{fault} {advice}", "storage")


def _copies() -> list[Path]:
    """The server's own copies, the latest first."""

    def made(copy: Path) -> tuple[list[str], float]:
        # The day in the name comes first, since copying a folder changes its files' times.
        return re.findall(r"-(\d{4}-\d\d-\d\d)\b", copy.name)[-1:], copy.stat().st_mtime

    found = copies.backups_folder().glob("*.sqlite3")
    return sorted((copy for copy in found if copy.is_file()), key=made, reverse=True)


def _latest_good_copy() -> tuple[Path, copies.Contents] | None:
    """A copy with no league is the last resort: it may be of a database that was already lost."""
    empty = None
    for copy in _copies():
        with suppress(OSError, sqlite3.Error):
            if not copy.name.startswith("damaged-"):
                contents = copies.check_copy(copy)
                if contents.leagues:
                    return copy, contents
                empty = empty or (copy, contents)
    return empty


def _restore_command(copy: Path) -> str:
    # In a checkout, `kozel` is not on the path.
    program = shutil.which("kozel", path=sysconfig.get_path("scripts")) or "kozel"
    words = [program, "restore", str(copy)]
    if os.name == "nt":
        # There a variable is set for the whole console, and not for one command.
        return subprocess.list2cmdline(words)
    ours, variables = settings(), {}
    if ours.data != Settings.read({}).data:
        variables["KOZEL_DATA"] = str(ours.data)
    if ours.sqlite_file != Settings.read(variables).sqlite_file:
        variables["KOZEL_DATABASE_URL"] = str(ours.database_url)
    setting = [f"{name}={shlex.quote(value)}" for name, value in variables.items()]
    return " ".join([*setting, shlex.join(words)])
