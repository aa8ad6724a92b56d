"""Puts the parts together."""

from functools import partial

from flask import Flask

from referee.league.after_write import after_write
from referee.settings import ASSETS, Settings
from referee.store import engines, losses, schema
from referee.store.backups import DailyCopies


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

    settings.make_folder()
    app = database_app(settings)
    with app.app_context(), losses.explaining_damage():
        schema.migrate(every_page=True)
    if settings.sqlite_file:
        app.extensions["daily_copies"] = daily = DailyCopies(app)
        # Not before a request, since gunicorn may yet fork, and a thread would not follow.
        app.before_request(daily.start)
    web.mount(app, settings)
    return app
