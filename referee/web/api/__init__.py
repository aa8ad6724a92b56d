"""The JSON routes."""

from flask import Blueprint

from referee.web.api import leagues, matches, openapi, tricks

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
for part in (leagues, matches, tricks, openapi):
    blueprint.register_blueprint(part.blueprint)
