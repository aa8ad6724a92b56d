"""What `rules` raises about a match, as refusals in the user's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.rules import Foul, Mismatch
from referee.rules.actions import NotAllowed, NotAllowedReason
from referee.rules.match import MatchState
from referee.store.models import Match
from referee.text import miscounts, verdicts
from referee.text.languages import _
from referee.text.refusals import Conflict, Invalid, NotFound, Refusal


@contextmanager
def refusing(match: Match, state: MatchState) -> Iterator[None]:
    """Turns whatever `rules` raises about the match into a refusal in the user's language."""
    try:
        with miscounts.refusing_miscounts():
            yield
    except NotAllowed as error:
        raise refusal_for(error.reason) from None
    except Mismatch as mismatch:
        message = miscounts.explain_mismatch(mismatch, match.side_names)
        raise Invalid(message, mismatch.reason) from None
    except Foul as foul:
        deal = state.followed
        assert deal
        names = [state.playing(match.names)[deal.turn or 0]] * deal.table.players
        trump = None if match.hide_trump else deal.trump
        ruling = verdicts.explain(foul.verdict, names, trump, deal.rules)
        raise Invalid(str(ruling), foul.verdict.reason) from None


def refusal_for(reason: NotAllowedReason) -> Refusal:
    match reason:
        case "match_over":
            return Conflict(_("This match is over."), reason)
        case "no_such_line":
            return NotFound(_("There is no such line on this sheet."))
        case "no_such_side":
            return Invalid(_("There is no such side or seat."))
        case "wrong_penalties":
            return Invalid(
                _("Give each side a penalty from 0 to 60, and not all of them 0."), reason
            )
        case "line_does_not_fit":
            return Invalid(_("That line does not fit the seats as they are now."))
        case "sheet_does_not_fit":
            return Invalid(
                _(
                    "The scores so far do not fit this number of players or sides. "
                    "Remove them first, or start a new match."
                )
            )
        case "no_deal":
            return Invalid(_("A match with no deal cannot end in a result. Abandon it."), reason)
        case "no_trump":
            return Invalid(_("Note the trump first."), reason)
        case "not_refereed":
            return Conflict(_("This deal is not being refereed."), reason)
