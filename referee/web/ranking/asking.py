"""Any form that would change a closed season's champion is first sent back as a question."""

from flask import Blueprint, request

from referee.store.database import warn_with
from referee.text.refusals import ask_first
from referee.web.support import security

blueprint = Blueprint("asking", __name__)


@blueprint.before_app_request
def listen() -> None:
    if request.method == "POST" and not security.in_api() and "anyway" not in request.args:
        warn_with(ask_first)
