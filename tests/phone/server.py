"""The real app for the phones under Node, with a clock to set and a few routes under /test.

It prints its port, and stops when its input closes.
"""

import json
import logging
import os
import sqlite3
import sys
import tempfile
import threading
from contextlib import closing
from datetime import datetime

from flask import Flask, request
from sqlalchemy import select
from waitress import create_server
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from referee import create_app
from referee.league.club import keys, leagues, player_edits, players
from referee.league.play import matches, setups
from referee.settings import ASSETS, settings
from referee.store import backups, columns
from referee.store.chores import Chores
from referee.store.database import db
from referee.store.models import League, Match
from referee.web.api.documents import match_document
from referee.web.support.joining import join_modules

# The modules that the tests reach into. All that they import comes with them.
MODULES = [
    *("screens/play/screens", "screens/play/app/app", "screens/play/app/frame", "rules/match"),
    "screens/play/table/event",
    *(f"sync/{name}" for name in ("following", "leagues", "matches", "results", "sending")),
]


class Clock(datetime):
    """Stands still at the time that the latest request gave."""

    moment = None

    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(cls.moment, tz) if cls.moment else datetime.now(tz)


def joined_modules():
    """The Play tab's modules, joined as they are for a phone, as the body of a function."""
    folder = ASSETS / "static"
    sources = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*.js")
    }
    imports = [f'import * as m{at} from "./{name}.js";' for at, name in enumerate(MODULES)]
    everything = ", ".join(f"...m{at}" for at in range(len(MODULES)))
    entries = {"none.js": "", "all.js": "\n".join([*imports, f"return {{{everything}}};"])}
    script = join_modules(sources | entries, "none.js", "all.js")["all.js"]
    return script.partition("\n")[2].replace("import.meta.url", '""')


def controls(app):
    control, copies = Flask("control"), {}

    def copy(name, back):
        with closing(sqlite3.connect(settings().sqlite_file)) as live:
            kept = copies.setdefault(name, sqlite3.connect(":memory:", check_same_thread=False))
            kept.backup(live) if back else live.backup(kept)

    def start():
        copy("empty", back=True)
        league = leagues.create_league("Evening", "UTC")
        return {"id": league.id, "key": keys.key_of(league, keys.Role.SCORE)}

    def restore():
        copy("backup", back=True)
        backups.after_restore()

    def rename(old, new):
        league = db.session.scalar(select(League))
        player_edits.rename_player(league, players.player_called(league, old).id, new)

    def void(match):
        setups.set_voided(matches.find_match(match), True)

    def admin_key():
        return keys.key_of(db.session.scalar(select(League)), keys.Role.ADMIN)

    def every_match():
        return list(map(match_document, db.session.scalars(select(Match).order_by(Match.number))))

    def backup():
        copy("backup", back=False)

    jobs = [joined_modules, start, backup, restore, rename, void, admin_key, every_match]

    @control.post("/<name>")
    def run(name):
        job = next(job for job in jobs if job.__name__ == name)
        given = json.loads(request.data)
        with app.app_context():
            return {"result": job(*given)}

    with app.app_context():
        copy("empty", back=False)
    return control


def main():
    columns.datetime = Clock
    # A chore would write beside a restore.
    Chores.start = lambda _chores: None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        app = create_app({"KOZEL_DATA": folder})
        both = DispatcherMiddleware(app, {"/test": controls(app)})

        def at_the_given_time(environ, respond):
            Clock.moment = int(environ["HTTP_X_NOW"]) / 1000
            return both(environ, respond)

        server = create_server(at_the_given_time, host="127.0.0.1", port=0, threads=1)
        threading.Thread(target=server.run, daemon=True).start()
        print(server.effective_port, flush=True)
        sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
