"""Consistent copies of the SQLite database, and files that appear whole or not at all."""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from referee.settings import settings
from referee.text.languages import _
from referee.text.refusals import Invalid

# A copy ends with this mark and the hash of all before it. SQLite ignores what follows its last
# page, and its own checks would pass a changed digit in a score.
_SEAL = b"kozel-backup-sha256:"
_SEAL_LENGTH = len(_SEAL) + hashlib.sha256().digest_size


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """A scratch file, readable by its owner alone, that becomes `target` if nothing goes wrong."""
    if target.exists() and not target.is_file():
        raise Invalid(_("%(path)s is not an ordinary file.", path=target))
    target = target.resolve()
    try:
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".kozel-", suffix=".part")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    os.close(handle)
    scratch = Path(name)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            Path(name + ending).unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> None:
    """Copies a database by SQLite's backup API. A copy of its file would miss its log."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()


def write_backup(live: Path, target: Path) -> None:
    with whole_file(target) as scratch:
        copy_database(live, scratch)
        with closing(sqlite3.connect(scratch)) as copy:
            check_database(copy, "quick_check")
        with scratch.open("rb+") as copied:
            copied.write(_SEAL + hashlib.file_digest(copied, "sha256").digest())


def check_database(connection: sqlite3.Connection, pragma: str = "integrity_check") -> None:
    if connection.execute(f"PRAGMA {pragma}(1)").fetchall() != [("ok",)]:
        error = sqlite3.DatabaseError("database disk image is malformed")
        error.sqlite_errorname = "SQLITE_CORRUPT"
        raise error


def seal_is_broken(backup: Path) -> bool:
    """Whether a backup fails its checksum. A plain SQLite file has none to fail."""
    # Pages are multiples of 512 bytes, so anything over is a seal or the sign of a cut.
    length, over = divmod(backup.stat().st_size, 512)
    if not over:
        return False
    digest = hashlib.sha256()
    with backup.open("rb") as source:
        for left in range(length * 512, 0, -(2**20)):
            digest.update(source.read(min(left, 2**20)))
        return over != _SEAL_LENGTH or source.read() != _SEAL + digest.digest()


def backups_folder() -> Path:
    folder = settings().data / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def place_for_copy(occasion: str) -> Path:
    return backups_folder() / f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def keep_copy(live: Path, occasion: str) -> Path:
    target = place_for_copy(occasion)
    write_backup(live, target)
    return target
