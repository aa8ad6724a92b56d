"""Following the deal in play, one play at a time."""

from referee.league.club.history import record
from referee.league.play.lines import Seen, check_seen
from referee.league.play.matches import changing
from referee.league.play.trick_records import followed_deal, is_legal, record_for
from referee.rules import FollowedDeal, Foul, Play
from referee.store.models import Match
from referee.text import verdicts
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, Stale


def start_refereeing(match: Match, seen: Seen, who: str = "") -> Match:
    """After a stop it goes on from the last play that is still legal."""
    with changing(match) as match:
        check_seen(match, seen)
        if match.trump is None:
            raise Invalid(_("Note the trump first."), "no_trump")
        if not followed_deal(match):
            before = match.tricks
            plays = before["plays"] if before else []
            while not is_legal(record_for(match, plays)):
                plays = plays[:-1]
            match.tricks = record_for(match, plays)
            record(match, "refereeing_started", who, before and {"plays": before["plays"]})
        return match


def stop_refereeing(match: Match, seen: Seen, who: str = "") -> Match:
    with changing(match) as match:
        check_seen(match, seen)
        if match.tricks and not match.tricks["stopped"]:
            match.tricks = match.tricks | {"stopped": True} if match.tricks["plays"] else None
            record(match, "refereeing_stopped", who)
        return match


def add_play(match: Match, number: int, seat: int, play: Play, seen: Seen, who: str = "") -> Match:
    """`number` counts the plays before this one, so a play sent twice is stored once."""
    with changing(match) as match:
        deal = _followed(match, seen)
        assert match.tricks
        plays = match.tricks["plays"]
        entry = {"seat": seat, **play.as_dict()}
        if plays[number : number + 1] == [entry]:
            return match
        if number != len(plays):
            raise _moved_on()
        try:
            deal.play(seat, play)
        except Foul as foul:
            names = [match.names[deal.turn or 0]] * deal.table.players
            ruling = verdicts.explain(foul.verdict, names, deal.trump, deal.rules)
            raise Invalid(str(ruling), foul.verdict.reason) from None
        match.tricks = match.tricks | {"plays": [*plays, entry]}
        record(match, "played", who, after={"play": entry})
        return match


def undo_play(match: Match, number: int, seen: Seen, who: str = "") -> Match:
    """Only the last play, so that a phone that lags cannot undo what it has not seen."""
    with changing(match) as match:
        _followed(match, seen)
        assert match.tricks
        plays = match.tricks["plays"]
        if number < len(plays) - 1:
            raise _moved_on()
        if number < len(plays):
            match.tricks = match.tricks | {"plays": plays[:number]}
            record(match, "play_undone", who, before={"play": plays[number]})
        return match


def _followed(match: Match, seen: Seen) -> FollowedDeal:
    check_seen(match, seen)
    deal = followed_deal(match)
    if deal is None:
        raise Conflict(_("This deal is not being refereed."), "not_refereed")
    return deal


def _moved_on() -> Stale:
    return Stale(_("Another phone has changed the trick meanwhile."))
