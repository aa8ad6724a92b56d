"""Previews files as the page does, with little memory and time, and prints what came of each."""

import json
import resource
import sys
from pathlib import Path

from referee.app import database_app
from referee.exchange.imports.importing import Choices, import_file
from referee.league.club import leagues, limits
from referee.settings import Settings
from referee.text.refusals import Refusal

MEGABYTES, SECONDS = 300, 60


def main(league_id, *files):
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)
    said, longest = {}, limits.ARCHIVE_ENTRY_CHARACTERS
    with database_app(Settings.read()).app_context():
        league = leagues.find_league(league_id)
        for path in map(Path, files):
            try:
                said[path.name] = import_file(
                    league, path.read_bytes(), "", Choices(), dry_run=True, longest_entry=longest
                ).headline()
            except Refusal as refusal:
                said[path.name] = refusal.message
    print(json.dumps(said))


if __name__ == "__main__":
    main(*sys.argv[1:])
