"""How a refereed deal is stored.

A record carries the table, trump and rules that its plays were judged under, so it can always be
read back, whatever is corrected in the match afterwards.
"""

from typing import Any

from referee.rules import (
    Deal,
    FollowedDeal,
    Foul,
    HouseRules,
    Mismatch,
    Play,
    Suit,
    Table,
    reconcile,
)
from referee.store.models import Match
from referee.text.cards import card_name
from referee.text.languages import _, ngettext
from referee.text.refusals import Invalid

Record = dict[str, Any]


def record_for(match: Match, plays: list[dict[str, Any]]) -> Record:
    return {
        "players": len(match.seats),
        "teams": match.teams,
        "trump": match.trump,
        "rules": match.rules,
        "first_leader": match.table.first_leader(match.dealer, match.house_rules),
        "stopped": False,
        "plays": plays,
    }


def replay(record: Record) -> FollowedDeal:
    table = Table(record["players"], record["teams"])
    rules = HouseRules(**record["rules"])
    deal = FollowedDeal(table, Suit(record["trump"]), record["first_leader"], rules)
    for entry in record["plays"]:
        deal = deal.play(entry["seat"], Play.from_dict(entry))
    return deal


def is_legal(record: Record) -> bool:
    if record["trump"] is None:
        return False
    try:
        replay(record)
    except Foul:
        return False
    return True


def followed_deal(match: Match) -> FollowedDeal | None:
    """The deal in play, if it is being refereed."""
    if not match.tricks or match.tricks["stopped"] or match.status != "playing":
        return None
    deal = replay(match.tricks)
    return deal if deal.table == match.table else None


def keep_up(match: Match) -> None:
    """After a change of trump, dealer or rules, the plays so far must still be legal."""
    if not match.tricks or match.tricks["stopped"]:
        return
    plays = match.tricks["plays"]
    record = record_for(match, plays)
    if is_legal(record):
        match.tricks = record
    elif not plays:
        match.tricks = None
    else:
        raise Invalid(
            _("The plays refereed so far would not fit. Undo them, or stop refereeing, first."),
            "refereed",
        )


def agreed_with_tricks(match: Match, deal: Deal) -> Deal:
    """Only a deal that was refereed to its end is held to its tricks."""
    followed = followed_deal(match)
    try:
        return reconcile(deal, followed) if followed and followed.over else deal
    except Mismatch as mismatch:
        name = _("Left over") if mismatch.side is None else match.side_names[mismatch.side]
        raise Invalid(_explain(mismatch, name), mismatch.reason) from None


def _explain(mismatch: Mismatch, name: str) -> str:
    if mismatch.reason == "no_trick":
        return _("%(name)s: no trick was taken, so no cards and no points.", name=name)
    if mismatch.card:
        return _("%(card)s was seen in another side's trick.", card=card_name(mismatch.card))
    return ngettext(
        "%(name)s: the cards seen and %(num)s face-down card cannot make that pile.",
        "%(name)s: the cards seen and %(num)s face-down cards cannot make that pile.",
        mismatch.face_down,
        name=name,
    )
