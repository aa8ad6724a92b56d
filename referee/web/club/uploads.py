"""A file that waits on the server between its preview and its import, with the choices made."""

import os
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from pydantic import TypeAdapter

from referee.exchange.imports.choices import Choices
from referee.exchange.parsing import kinds
from referee.settings import settings
from referee.store.columns import is_our_id, new_id
from referee.store.copies import whole_file

_LAST_SECONDS = 24 * 3600
_KEPT_FOR_A_LEAGUE = 5


@dataclass
class Upload:
    league_id: str
    source: str
    pasted: bool
    choices: Choices = field(default_factory=Choices)
    id: str = field(default_factory=new_id)

    def open(self) -> IO[bytes]:
        return _path(self.league_id, self.id).open("rb")

    def save_choices(self) -> None:
        with whole_file(_path(self.league_id, self.id).with_suffix(".json")) as scratch:
            scratch.write_bytes(TypeAdapter(Upload).dump_json(self))


def keep_upload(upload: Upload, file: IO[bytes], most_bytes: int) -> None:
    """Put a new file to wait. A league keeps only its latest few."""
    kinds.check_size(file.seek(0, os.SEEK_END), most_bytes)
    file.seek(0)
    path = _path(upload.league_id, upload.id)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    its_own = sorted(path.parent.glob(f"{upload.league_id}-*.json"), key=os.path.getmtime)
    for old in its_own[:-_KEPT_FOR_A_LEAGUE]:
        old.unlink(missing_ok=True)
        old.with_suffix("").unlink(missing_ok=True)
    with whole_file(path) as scratch, scratch.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    upload.save_choices()


def clear_old_uploads() -> None:
    for path in (settings().data / "uploads").glob("*"):
        if path.stat().st_mtime < time.time() - _LAST_SECONDS:
            path.unlink(missing_ok=True)


def find_upload(league_id: str, upload_id: str) -> Upload | None:
    if not is_our_id(upload_id):
        return None
    path = _path(league_id, upload_id)
    if not (path.exists() and path.with_suffix(".json").exists()):
        return None
    return TypeAdapter(Upload).validate_json(path.with_suffix(".json").read_bytes())


def _path(league_id: str, upload_id: str) -> Path:
    return settings().data / "uploads" / f"{league_id}-{upload_id}"
