"""A match's changes, in words."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template

from referee.language import _, later
from referee.league import history
from referee.league.card_words import card_name
from referee.league.keys import Role
from referee.rules import Deal, Play, Suit
from referee.rules.counting import pile_points
from referee.store.models import Change
from referee.web import access
from referee.web.rule_fields import rule_in_words

blueprint = Blueprint("history", __name__)

ACTIONS = {
    "started": later("Match started"),
    "trump_noted": later("Trump noted"),
    "line_added": later("Saved"),
    "line_corrected": later("Corrected"),
    "line_removed": later("Removed"),
    "line_put_back": later("Put back on the sheet"),
    "setup_changed": later("Seats or rules changed"),
    "trump_hidden": later("The trump is hidden until touched"),
    "trump_shown": later("The trump is shown"),
    "abandoned": later("Match abandoned"),
    "resumed": later("Match resumed"),
    "refereeing_started": later("Refereeing started"),
    "refereeing_stopped": later("Refereeing stopped"),
    "play_undone": later("A play was undone"),
    "rematch": later("Rematch started"),
}


@blueprint.get("/m/<id:match_id>/history")
def show(match_id: str) -> str:
    match = access.match_for(match_id, Role.VIEW)
    removed = {line.id for line in match.all_lines if line.removed_at}
    entries = []
    for change in history.changes_of(match):
        # These are read back trick by trick, and would bury the rest here.
        if change.action == "played":
            continue
        line_id = (change.before or {}).get("id") if change.action == "line_removed" else None
        entry = describe(change, match.side_names) | {
            "removed": line_id if line_id in removed else None
        }
        if change.action == "trump_noted" and match.hide_trump:
            entry |= {"before": "", "after": ""}
        removed.discard(line_id or "")
        entries.append(entry)
    return render_template("history/history.html", match=match, entries=entries)


def describe(change: Change, sides: Sequence[str] = ()) -> dict[str, Any]:
    before, after = change.before or {}, change.after or {}
    return {
        "at": change.at,
        "who": change.who,
        "title": _(ACTIONS.get(change.action, later("Changed"))),
        "before": _in_words(before, after, sides),
        "after": _in_words(after, before, sides),
    }


def _in_words(facts: dict[str, Any], other: dict[str, Any], sides: Sequence[str]) -> str:
    """One side of a change, leaving out what the other side has too."""
    changed = {name: value for name, value in facts.items() if other.get(name) != value}
    parts = []
    if facts.get("trump"):
        parts.append(Suit(facts["trump"]).sign + "\ufe0e")
    if facts.get("kind") == "deal":
        parts.append(_deal_in_words(Deal.from_dict(facts), cards=bool(other)))
    if facts.get("kind") == "fine":
        side = "".join(sides[facts["side"] : facts["side"] + 1])
        parts += [_("Fine"), f"{side} +{facts['penalty']}", facts["note"]]
    if "play" in facts:
        parts.append(" ".join(map(card_name, Play.from_dict(facts["play"]).cards)) or _("discards"))
    if "players" in changed:
        parts.append(", ".join(facts["players"]))
    if "teams" in changed:
        parts.append(_("Two teams") if facts["teams"] else _("Each alone"))
    if "dealer" in changed:
        parts.append(_("%(name)s deals", name=facts["players"][facts["dealer"]]))
    if "rules" in changed and other:
        rules = facts["rules"].items()
        parts += [rule_in_words(*rule) for rule in rules if rule not in other["rules"].items()]
    return " · ".join(filter(None, parts))


def _deal_in_words(deal: Deal, cards: bool) -> str:
    return " : ".join(
        f"{points} ({' '.join(map(card_name, pile.cards))})"
        if cards and pile.cards
        else f"{points}"
        for pile, points in zip(deal.entries, pile_points(deal), strict=True)
    )
