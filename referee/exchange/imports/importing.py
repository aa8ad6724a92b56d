"""Importing a file of any kind. A child process reads it, and this one stores what it found."""

import tempfile
from pathlib import Path
from typing import IO

from referee.exchange.imports.archives import import_archive
from referee.exchange.imports.choices import Choices
from referee.exchange.imports.handover_files import import_handover
from referee.exchange.imports.json_files import PhoneFile, read_json_file
from referee.exchange.imports.plans import import_sheet
from referee.exchange.imports.reports import Report
from referee.exchange.parsing import kinds
from referee.league.bulk import Progress, no_progress
from referee.store.models import League


def import_file(
    league: League,
    file: IO[bytes],
    source: str,
    choices: Choices,
    dry_run: bool,
    who: str = "",
    reading: Progress = no_progress,
    saving: Progress = no_progress,
    any_size: bool = False,
) -> Report:
    """Import a sheet, an archive or a phone's matches, and return the report.

    The first two go in whole or not at all, and so does each of a phone's matches.
    A dry run stores nothing. `reading` and `saving` are told of the progress.
    With `any_size`, an archive has no limit on its entries, its time or its memory.
    """
    # The folder is ours, so that a child that is killed leaves nothing behind.
    with tempfile.TemporaryDirectory(prefix="kozel-", ignore_cleanup_errors=True) as folder:
        path, head = Path(folder) / "upload", file.read(kinds.HEAD_BYTES)
        with path.open("wb") as copy:
            copy.write(head)
            while chunk := file.read(2**20):
                copy.write(chunk)
                # An archive is whatever size its league made it.
                if not kinds.is_json(head):
                    kinds.check_size(copy.tell())
        if not kinds.is_json(head):
            workbook = kinds.is_workbook(head)
            return import_sheet(
                league, path, workbook, source, choices, dry_run, who, reading, saving
            )
        content = read_json_file(path, any_size)
        if isinstance(content, PhoneFile):
            return import_handover(league, content, choices.same_as, dry_run, who)
        return import_archive(league, content, source, dry_run, who, saving)
