"""Puts the parts together."""

from functools import partial

from flask import Flask

from referee.league.after_write import after_write
from referee.league.hosting import deleting, signups
from referee.settings import ASSETS, Settings
from referee.store import engines, losses, schema
from referee.store.backups import keep_daily_copy
from referee.store.chores import Chores


def database_app(settings: Settings) -> Flask:
    """An app with the database and no pages, which is all that most commands need."""
    app = Flask(
        "referee",
        instance_path=str(settings.data),
        template_folder=ASSETS / "templates",
        static_folder=None,
    )
    app.config["KOZEL"] = settings
    # For a child process, which is below this module and needs the database too.
    app.extensions["database_app"] = partial(database_app, settings)
    engines.connect(app, settings, after_write)
    return app


def build_app(settings: Settings) -> Flask:
    from referee import web
    from referee.web.club.uploads import clear_old_uploads

    settings.make_folder()
    app = database_app(settings)
    with app.app_context(), losses.explaining_damage():
        schema.migrate(every_page=True)
    copying = [keep_daily_copy] if settings.sqlite_file else []
    jobs = [*copying, clear_old_uploads, signups.forget_old, deleting.sweep]
    app.extensions["chores"] = chores = Chores(app, jobs)
    # Not before a request, since gunicorn may yet fork, and a thread would not follow.
    app.before_request(chores.start)
    web.mount(app, settings)
    return app
