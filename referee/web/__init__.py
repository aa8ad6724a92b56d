"""The pages and the JSON routes. A view parses, calls one function in `league`, and renders."""

from flask import Flask
from flask_compress import Compress
from werkzeug.routing import BaseConverter

from referee.league import limits
from referee.settings import Settings
from referee.web import (
    administration,
    api,
    assets,
    check,
    entry,
    errors,
    evenings,
    files,
    fines,
    guides,
    history,
    host,
    hosting,
    installing,
    invite,
    lines,
    matches,
    more,
    players,
    refereed,
    rounds,
    seasons,
    security,
    setup,
    standings,
    table,
    templating,
)

SCREENS = (
    *(entry, host, invite, more, guides),
    *(setup, table, lines, fines, history, check, refereed),
    *(standings, players, matches, evenings, seasons, rounds, administration, files),
)


class IdConverter(BaseConverter):
    regex = limits.ID_PATTERN


def mount(app: Flask, settings: Settings) -> None:
    app.url_map.converters["id"] = IdConverter
    app.config["COMPRESS_EVALUATE_CONDITIONAL_REQUEST"] = False
    Compress(app)
    templating.install(app)
    security.install(app, settings)
    errors.install(app)
    hosting.install(app, settings)
    for part in (assets, installing, hosting, api, *SCREENS):
        app.register_blueprint(part.blueprint)
