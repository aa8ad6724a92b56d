"""A refereed deal, read trick by trick."""

from flask import Blueprint, render_template

from referee.league.club.keys import Role
from referee.league.play import lines
from referee.league.play.changing import deal_number
from referee.league.play.state import state_of
from referee.rules import card_points
from referee.rules.refereeing import Tricks
from referee.text import verdicts
from referee.text.languages import _
from referee.text.refusals import NotFound
from referee.web.support import access

blueprint = Blueprint("refereed", __name__)
blueprint.add_app_template_filter(card_points)


@blueprint.get("/m/<id:match_id>/referee")
def follow(match_id: str) -> str:
    """The tricks so far, for a browser that cannot go on to the Play tab."""
    match = access.match_for(match_id, Role.VIEW)
    state = state_of(match)
    return render_template(
        "play/referee/read_back.html",
        deal=state.followed,
        names=state.playing(match.names),
        number=1 + sum(line.is_deal for line in match.lines),
        play={"league": match.league_id, "m": match.id, "screen": "follow"},
        hide_trump=match.hide_trump,
    )


@blueprint.get("/m/<id:match_id>/lines/<id:line_id>/tricks")
def read_back(match_id: str, line_id: str) -> str:
    match = access.match_for(match_id, Role.VIEW)
    line = lines.find_line(match, line_id)
    if not line.tricks:
        raise NotFound(_("There is nothing at this address."))
    deal = Tricks.from_dict(line.tricks).replay()
    state = state_of(match)
    names = state.seating_of(match.names, state.all_lines[match.all_lines.index(line)]).players
    same_seats = deal.table.players == len(names)
    return render_template(
        "play/referee/read_back.html",
        deal=deal,
        names=names if same_seats else verdicts.numbered_players(deal.table.players),
        number=deal_number(match, line),
    )
