"""Previews files as the page does, in a parent with little memory, and prints what came of each."""

import json
import resource
import sys
from pathlib import Path

from referee.app import database_app
from referee.exchange.imports.choices import Choices
from referee.exchange.imports.importing import import_file
from referee.league.club import leagues
from referee.settings import Settings
from referee.text.refusals import Refusal

MEGABYTES, SECONDS = 300, 60


def main(league_id, *files):
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)
    said = {}
    with database_app(Settings.read()).app_context():
        league = leagues.find_league(league_id)
        for path in map(Path, files):
            try:
                with path.open("rb") as file:
                    said[path.name] = import_file(league, file, "", Choices(), True).headline()
            except Refusal as refusal:
                said[path.name] = refusal.message
    print(json.dumps(said))


if __name__ == "__main__":
    main(*sys.argv[1:])
