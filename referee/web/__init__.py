"""The pages and the JSON routes. A view parses, calls one function in `league`, and renders."""

from flask import Flask
from flask_compress import Compress
from werkzeug.routing import BaseConverter, IntegerConverter

from referee.league.club import limits
from referee.settings import Settings
from referee.web import api
from referee.web.club import (
    deleting,
    entry,
    exports,
    files,
    founding,
    guides,
    host,
    invite,
    league_settings,
    more,
    players,
    poster,
    progress,
    welcome,
)
from referee.web.events import draws, entrants, mixers, planning, showing, tables
from referee.web.play import app as play_app
from referee.web.play import check, damage, fines, history, lines, refereed, setup, table
from referee.web.ranking import (
    asking,
    careers,
    evenings,
    matches,
    paper,
    records,
    seasons,
    standings,
)
from referee.web.support import assets, deployment, errors, security, templating, waiting

SCREENS = (
    *(entry, host, invite, more, guides, players, league_settings, files, exports, progress),
    *(welcome, founding, poster, deleting),
    *(play_app, setup, table, lines, fines, history, check, refereed, damage),
    *(asking, standings, records, careers, matches, evenings, seasons, paper),
    *(showing, planning, draws, mixers, entrants, tables),
)


class IdConverter(BaseConverter):
    regex = limits.ID_PATTERN


class CountConverter(IntegerConverter):
    regex = "[0-9]{1,9}"


def mount(app: Flask, settings: Settings) -> None:
    app.url_map.converters |= {"id": IdConverter, "count": CountConverter}
    app.config["COMPRESS_EVALUATE_CONDITIONAL_REQUEST"] = False
    Compress(app)
    templating.install(app)
    security.install(app, settings)
    errors.install(app)
    waiting.install(app, settings)
    deployment.install(app, settings)
    for part in (assets, deployment, api, *SCREENS):
        app.register_blueprint(part.blueprint)
