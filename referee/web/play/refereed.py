"""A deal followed trick by trick, and read back afterwards."""

from flask import Blueprint, Response, render_template

from referee.league.club.keys import Role
from referee.league.play import lines
from referee.league.play.state import state_of
from referee.rules import card_points
from referee.rules.refereeing import Tricks
from referee.store.models import Match
from referee.text import verdicts
from referee.text.languages import _
from referee.text.refusals import NotFound
from referee.web.support import access, live

blueprint = Blueprint("refereed", __name__)
blueprint.add_app_template_filter(card_points)


@blueprint.get("/m/<id:match_id>/referee")
def follow(match_id: str) -> Response:
    match = access.match_for(match_id, Role.VIEW)
    return live.page(
        "play/referee/follow.html", lambda: _deal_so_far(match), match.version, match=match
    )


@blueprint.get("/m/<id:match_id>/lines/<id:line_id>/tricks")
def read_back(match_id: str, line_id: str) -> str:
    match = access.match_for(match_id, Role.VIEW)
    line = lines.find_line(match, line_id)
    if not line.tricks:
        raise NotFound(_("There is nothing at this address."))
    deal = Tricks.from_dict(line.tricks).replay()
    same_seats = deal.table.players == len(match.seats)
    return render_template(
        "play/referee/read_back.html",
        deal=deal,
        names=match.names if same_seats else verdicts.numbered_players(deal.table.players),
        number=lines.deal_number(match, line),
    )


def _deal_so_far(match: Match) -> str:
    deal = state_of(match).followed
    state: dict[str, object] = {
        "match": match.id,
        "after": lines.last_seen(match).after,
        "names": match.names,
        "playing": match.status == "playing",
        "trump": match.trump,
        "on": deal is not None,
    }
    if deal and match.tricks:
        state |= {
            "number": len(match.tricks["plays"]),
            "turn": deal.turn,
            "due": len(deal.trick.plays[0]) if deal.trick else 0,
            "over": deal.over,
            "seen": [str(card) for card in (*deal.seen, *(deal.trick.shown if deal.trick else ()))],
        }
    return render_template("play/referee/_deal.html", match=match, deal=deal, state=state)
