"""The JSON routes."""

from flask import Blueprint

from referee.web.api import leagues, matches, openapi

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
for part in (leagues, matches, openapi):
    blueprint.register_blueprint(part.blueprint)
