"""Any form that would change a closed season's champion is first sent back as a question."""

from flask import Blueprint, g, request

from referee.league.ranking import champions
from referee.web.support import security

blueprint = Blueprint("asking", __name__)


@blueprint.before_app_request
def listen() -> None:
    if request.method == "POST" and not security.in_api() and "anyway" not in request.args:
        g.listener_before = champions.listener.set(champions.ask)


@blueprint.teardown_app_request
def stop_listening(_error: BaseException | None) -> None:
    if before := g.pop("listener_before", None):
        champions.listener.reset(before)
