"""Consistent copies of the SQLite database, and files that appear whole or not at all."""

import hashlib
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from referee.settings import settings
from referee.text.languages import _, ngettext
from referee.text.refusals import Invalid

# A copy ends with this mark and the hash of all before it. SQLite ignores what follows its last
# page, and its own checks would pass a changed digit in a score.
_SEAL = b"kozel-backup-sha256:"
_SEAL_LENGTH = len(_SEAL) + hashlib.sha256().digest_size
# Every size of page is a multiple of this.
_BLOCK = 512


class Contents(NamedTuple):
    leagues: int
    matches: int

    def words(self) -> str:
        return _(
            "%(leagues)s and %(matches)s",
            leagues=ngettext("%(num)s league", "%(num)s leagues", self.leagues),
            matches=ngettext("%(num)s match", "%(num)s matches", self.matches),
        )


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
            _sync(written.fileno())
        scratch.replace(target)
        _sync_folder(target.parent)
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            Path(name + ending).unlink(missing_ok=True)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, that reaches only the drive's cache. Network drives lack this call.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows and some network drives cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def has_log(path: Path) -> bool:
    try:
        return Path(f"{path}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def looks_whole(path: Path) -> bool:
    """What must be known before SQLite reads a file, since reading it could do more harm."""
    size = path.stat().st_size
    if size % _BLOCK == _SEAL_LENGTH and has_log(path):
        # A copy is not in WAL mode. If put here by hand, it would get another database's log.
        with path.open("rb") as source:
            return source.read(19)[18:] == b"\2"
    # SQLite takes an empty file for a new database, and deletes its log.
    return size >= _BLOCK and (size % _BLOCK in (0, _SEAL_LENGTH) or has_log(path))


def uri_of(path: PurePath, query: str) -> str:
    """The URI by which SQLite opens an absolute path.

    `as_uri` makes a Windows share's server the URI's host, and SQLite accepts no host.
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?{query}"


def open_file(path: Path) -> sqlite3.Connection:
    """Opens a database that must be there already."""
    if not looks_whole(path):
        raise damage()
    connection = sqlite3.connect(uri_of(path.resolve(), "mode=rw"), uri=True)
    # Closing it may move the log into the file.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def write_backup(live: Path, target: Path) -> Contents:
    """Writes a copy that a restore will accept, or nothing."""
    with whole_file(target) as scratch:
        with closing(open_file(live)) as source, closing(sqlite3.connect(scratch)) as copy:
            # By SQLite's backup API, since a copy of the file would miss its log.
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()
            contents = check_database(copy)
        with scratch.open("rb+") as copied:
            copied.write(_SEAL + hashlib.file_digest(copied, "sha256").digest())
    return contents


def check_copy(path: Path) -> Contents:
    if seal_is_broken(path):
        raise damage()
    with closing(sqlite3.connect(uri_of(path.resolve(), "immutable=1"), uri=True)) as copy:
        return check_database(copy)


def check_database(connection: sqlite3.Connection) -> Contents:
    """Raises `damage` unless this is Kozel's data, and all of it."""
    check_pages(connection)
    if connection.execute("PRAGMA foreign_key_check").fetchone():
        raise damage()
    return contents_of(connection)


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise damage()


def contents_of(connection: sqlite3.Connection) -> Contents:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"alembic_version", "leagues", "matches"}:
        raise damage()
    counts = "SELECT (SELECT count(*) FROM leagues), (SELECT count(*) FROM matches)"
    return Contents(*connection.execute(counts).fetchone())


def damage() -> sqlite3.DatabaseError:
    """The error that SQLite raises for the damage that it finds itself."""
    error = sqlite3.DatabaseError("database disk image is malformed")
    error.sqlite_errorname = "SQLITE_CORRUPT"
    return error


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def seal_is_broken(backup: Path) -> bool:
    """Whether a backup fails its checksum. A plain SQLite file has none to fail."""
    # Anything over whole pages is a seal or the sign of a cut.
    length, over = divmod(backup.stat().st_size, _BLOCK)
    if not over:
        return False
    digest = hashlib.sha256()
    with backup.open("rb") as source:
        for left in range(length * _BLOCK, 0, -(2**20)):
            digest.update(source.read(min(left, 2**20)))
        return over != _SEAL_LENGTH or source.read() != _SEAL + digest.digest()


def backups_folder() -> Path:
    return settings().data / "backups"


def place_for(name: str) -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    return backups_folder() / f"{name}.sqlite3"


def place_for_copy(occasion: str) -> Path:
    return place_for(f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}")


def keep_copy(live: Path, occasion: str) -> Path:
    target = place_for_copy(occasion)
    write_backup(live, target)
    return target
