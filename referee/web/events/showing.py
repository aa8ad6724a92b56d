"""Reading events: the list, an event's page, its wall, its score slips and its spreadsheet."""

from flask import Blueprint, Response, g, render_template, request

from referee.exchange.exports import event_sheets
from referee.league.club import keys
from referee.league.club.keys import Role
from referee.league.events import events, overturning, rounds, tables
from referee.league.events.boards import board_of
from referee.league.events.stages import table_title
from referee.league.ranking import evenings
from referee.store.database import db
from referee.store.models import Event
from referee.web.club import exports
from referee.web.support import access, live
from referee.web.support.links import base_for_phones, qr_code
from referee.web.support.paging import page_of
from referee.web.support.periods import scope_of

blueprint = Blueprint("events", __name__)

_PAGE = 15

blueprint.add_app_template_global(table_title)
blueprint.add_app_template_global(tables.stamp, "table_stamp")
blueprint.add_app_template_global(overturning.overturned)


@blueprint.get("/l/<id:league_id>/events")
def listing(league_id: str) -> str:
    league = access.league_for(league_id, Role.VIEW)
    scope = scope_of(league, "all")
    held = page_of(events.events_of(league, scope.period), _PAGE)
    return render_template(
        "events/listing.html",
        scope=scope,
        held=held,
        boards={event.id: board_of(event) for event in held.items},
        removed=db.session.scalars(events.events_of(league, removed=True).limit(_PAGE)).all(),
        page=page_of(evenings.evenings_played(league, scope.period)),
    )


@blueprint.get("/e/<id:event_id>")
def show(event_id: str) -> Response:
    event = access.event_for(event_id, Role.VIEW)
    # A table that was just marked as unplayed, for as long as that can be undone.
    unplayed = board_of(event).find_table(request.args.get("unplayed", ""))
    if not (unplayed and unplayed.meeting.absent and g.role >= Role.ADMIN):
        unplayed = None
    return live.page("events/event.html", lambda: _event(event), event=event, unplayed=unplayed)


@blueprint.get("/e/<id:event_id>/wall")
def wall(event_id: str) -> Response:
    event = access.event_for(event_id, Role.VIEW)

    def part() -> str:
        code = qr_code(keys.join_link(event.league, Role.VIEW, base_for_phones()))
        return render_template("events/_wall.html", event=event, board=board_of(event), code=code)

    return live.page("ranking/standings/wall.html", part, shared_screen=True)


@blueprint.get("/e/<id:event_id>/slips")
def slips(event_id: str) -> str:
    event = access.event_for(event_id, Role.VIEW)
    return render_template("events/slips.html", event=event, board=board_of(event))


@blueprint.get("/e/<id:event_id>/export")
def export(event_id: str) -> Response:
    event = access.event_for(event_id, Role.VIEW)
    kind, delimiter = exports.asked_format(("xlsx", "csv"))
    return exports.download(
        f"kozel-{event.id}", kind, lambda out: event_sheets.export(event, kind, out, delimiter)
    )


def _event(event: Event) -> str:
    board = board_of(event)
    latest = len(board.rounds)
    organiser = g.role >= access.organiser_role(event.format)
    views = ["round", "standings"]
    views += ["cross"] * (event.format == "round_robin")
    views += ["bracket"] * (event.format == "knockout" or bool(event.playoff))
    usual = "standings" if board.status == "finished" and "round" not in request.args else "round"
    asked = request.args.get("view")
    return render_template(
        "events/_event.html",
        event=event,
        board=board,
        views=views,
        view=asked if asked in views else usual,
        number=min(max(request.args.get("round", latest, type=int), 1), latest),
        organiser=organiser,
        # A winner who was overturned is remarked on already, and that says the same more plainly.
        outdated=rounds.outdated_rounds(event, board)
        if organiser and not any(overturning.overturned(board))
        else [],
        may_take_back=organiser and rounds.may_take_back_scores(event, board),
    )
