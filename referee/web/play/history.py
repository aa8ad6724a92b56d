"""The changes to a match or a league, in words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template

from referee.league.club import history
from referee.league.club.keys import Role
from referee.league.play.damage import damaged_columns
from referee.rules import Deal, Play, Suit
from referee.rules.counting import pile_points
from referee.store.models import Change, Match
from referee.text.cards import card_name
from referee.text.house_rules import rule_in_words
from referee.text.languages import _, translatable
from referee.web.club.league_settings import RANKINGS
from referee.web.support import access
from referee.web.support.paging import page_of

blueprint = Blueprint("history", __name__)

ACTIONS = {
    "started": translatable("Match started"),
    "trump_noted": translatable("Trump noted"),
    "line_added": translatable("Saved"),
    "line_corrected": translatable("Corrected"),
    "line_removed": translatable("Removed"),
    "line_put_back": translatable("Put back on the sheet"),
    "setup_changed": translatable("Seats or rules changed"),
    "trump_hidden": translatable("The trump is hidden until touched"),
    "trump_shown": translatable("The trump is shown"),
    "abandoned": translatable("Match abandoned"),
    "resumed": translatable("Match resumed"),
    "refereeing_started": translatable("Refereeing started"),
    "refereeing_stopped": translatable("Refereeing stopped"),
    "dealt_again": translatable("Dealt again"),
    "redeal_undone": translatable("The thrown-in plays were put back"),
    "play_undone": translatable("A play was undone"),
    "voided": translatable("Match voided"),
    "unvoided": translatable("Match brought back"),
    "mended": translatable("Damage mended"),
    "note_changed": translatable("Note"),
    "paper_entered": translatable("Entered from paper"),
    "paper_corrected": translatable("Corrected"),
    "round_started": translatable("Tables started"),
    "round_taken_back": translatable("Round taken back"),
    "event_made": translatable("Event made"),
    "event_changed": translatable("Event changed"),
    "event_removed": translatable("Event removed"),
    "event_back": translatable("Event brought back"),
    "entrant_added": translatable("Entered late"),
    "entrant_withdrew": translatable("Withdrew"),
    "entrant_back": translatable("Back in the event"),
    "entrant_left_out": translatable("Tables left out of the places"),
    "entrant_counted": translatable("Tables counted again"),
    "entrant_replaced": translatable("Substitute"),
    "no_show": translatable("Did not come"),
    "players_added": translatable("Players added"),
    "imported": translatable("Imported"),
    "import_taken_back": translatable("Import taken back"),
    "player_renamed": translatable("Player renamed"),
    "name_released": translatable("Old name freed"),
    "player_archived": translatable("Player archived"),
    "player_back": translatable("Player back from the archive"),
    "players_merged": translatable("Players merged"),
    "season_saved": translatable("Season saved"),
    "season_closed": translatable("Season closed, and the next begun"),
    "season_removed": translatable("Season removed"),
    "season_back": translatable("Season brought back"),
    "player_deleted": translatable("Player deleted"),
    "settings_changed": translatable("Settings changed"),
    "view_key_replaced": translatable("Watching link changed"),
    "score_key_replaced": translatable("Scoring link changed"),
    "admin_key_replaced": translatable("Organiser's link changed"),
    "league_deleted": translatable("League deleted"),
    "league_back": translatable("League brought back"),
    "limits_lifted": translatable("Limits lifted"),
    "rematch": translatable("Rematch started"),
}


@blueprint.get("/m/<id:match_id>/history")
def show(match_id: str) -> str:
    match = access.match_for(match_id, Role.VIEW)
    removed = {line.id for line in match.all_lines if line.removed_at}
    page = page_of(history.changes_of(match))
    entries = []
    for change in page.items:
        if damaged_columns({"before": change.before, "after": change.after}):
            entries.append({"at": change.at, "who": change.who, "damaged": True})
            continue
        entry = describe(change, match.side_names)
        line_id = str((change.before or {}).get("id"))
        if change.action == "line_removed" and line_id in removed and _same_seats(change, match):
            entry["removed"] = line_id
            removed.remove(line_id)
        if change.action == "trump_noted" and match.hide_trump:
            entry |= {"before": "", "after": ""}
        entries.append(entry)
    return render_template("play/history.html", match=match, entries=entries, page=page)


@blueprint.get("/l/<id:league_id>/history")
def of_league(league_id: str) -> str:
    page = page_of(history.changes_of(access.league_for(league_id, Role.VIEW)))
    return render_template("play/history.html", entries=map(describe, page.items), page=page)


def _same_seats(change: Change, match: Match) -> bool:
    """Whether nobody has moved since, so that the line would go back to the same players."""
    then, now = (change.before or {}).get("seats"), match.names
    return not isinstance(then, list) or all(
        now.index(name) == seat for seat, name in enumerate(then) if name in now
    )


def describe(change: Change, sides: Sequence[str] = ()) -> dict[str, Any]:
    before, after = change.before or {}, change.after or {}
    title = _(ACTIONS.get(change.action, translatable("Changed")))
    entry = {"at": change.at, "who": change.who, "title": title}
    # An imported archive can bring history in any shape. Then only the title is shown.
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        if number := after.get("number") or before.get("number"):
            entry["title"] = f"{_('Deal %(number)s', number=int(number))} · {title}"
        entry |= {
            "before": _in_words(before, after, sides),
            "after": _in_words(after, before, sides),
        }
    return entry


def _in_words(facts: dict[str, Any], other: dict[str, Any], sides: Sequence[str]) -> str:
    """One side of a change, leaving out what the other side has too."""
    changed = {name: value for name, value in facts.items() if other.get(name) != value}
    parts = []
    if facts.get("trump"):
        parts.append(Suit(facts["trump"]).sign + "\ufe0e")
    sides = facts.get("sides", sides)
    if facts.get("kind") == "deal":
        deal = Deal.from_dict(facts)
        owners = sides if len(deal.piles) == len(sides) else facts.get("seats", ())
        parts.append(_deal_in_words(deal, owners, cards=bool(other)))
    if facts.get("kind") == "penalty":
        paid = zip(sides, facts["penalties"], strict=True)
        parts.append(", ".join(f"{name} +{penalty}" for name, penalty in paid if penalty))
    if facts.get("kind") == "fine":
        side = "".join(sides[facts["side"] : facts["side"] + 1])
        fined = [_("Fine"), f"{side} +{facts.get('penalty')}"]
        parts += [_("Conceded"), side] if facts.get("concede") else fined
    if facts.get("kind") == "end":
        parts.append(_("Ended as it stood"))
    if facts.get("kind") == "substitute":
        parts += [_("Substitute"), _("for %(name)s", name=facts["seats"][facts["seat"]])]
    if "play" in facts:
        parts.append(" ".join(map(card_name, Play.from_dict(facts["play"]).cards)) or _("discards"))
    if "players" in changed:
        parts.append(", ".join(facts["players"]))
    if "totals" in changed:
        parts.append(" : ".join(map(str, facts["totals"])))
    if "ranking" in changed:
        parts.append(_(RANKINGS[facts["ranking"]]))
    if "round" in facts:
        parts.append(_("Round %(number)s", number=facts["round"]))
    if facts.get("sitting_out"):
        parts.append(_("Sitting out: %(names)s", names=", ".join(facts["sitting_out"])))
    parts += [
        str(changed.get(name, "")) for name in ("name", "dates", "timezone", "min_matches", "note")
    ]
    if "released" in facts:
        parts.append(_("no longer “%(name)s”", name=facts["released"]))
    if "teams" in changed:
        parts.append(_("Two teams") if facts["teams"] else _("Each alone"))
    if "dealer" in changed:
        parts.append(_("%(name)s deals", name=facts["players"][facts["dealer"]]))
    if "rules" in changed and other:
        rules = facts["rules"].items()
        parts += [rule_in_words(*rule) for rule in rules if rule not in other["rules"].items()]
    return " · ".join(filter(None, parts))


def _deal_in_words(deal: Deal, owners: Sequence[str], cards: bool) -> str:
    piles = [
        f"{points} ({' '.join(map(card_name, pile.cards))})"
        if cards and pile.cards
        else f"{points}"
        for pile, points in zip(deal.entries, pile_points(deal), strict=True)
    ]
    if len(owners) != len(deal.piles):
        return " : ".join(piles)
    named = zip([*owners, _("Left over")], piles, strict=False)
    return ", ".join(f"{name} {pile}" for name, pile in named)
