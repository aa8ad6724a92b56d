"""Says what is wrong with a count."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from referee.rules import Miscount, Mismatch
from referee.rules.pack import PACK_POINTS
from referee.text.cards import card_name
from referee.text.languages import _, ngettext
from referee.text.refusals import Invalid


@contextmanager
def refusing_miscounts() -> Iterator[None]:
    """Turns a `Miscount` into a refusal that says what is wrong."""
    try:
        yield
    except Miscount as miscount:
        raise Invalid(_explain(miscount), miscount.reason) from None


def _explain(miscount: Miscount) -> str:
    number = miscount.number
    match miscount.reason:
        case "card_repeated":
            assert miscount.card
            return _("%(card)s is entered twice.", card=card_name(miscount.card))
        case "two_rests":
            return _("Only one pile can be the rest. Enter the others.")
        case "pile_of_one":
            return _("No cards add up to 1. Count again.")
        case "wrong_sum" if number < PACK_POINTS:
            return ngettext(
                "These make %(sum)s: %(num)s point is missing.",
                "These make %(sum)s: %(num)s points are missing.",
                PACK_POINTS - number,
                sum=number,
            )
        case "wrong_sum":
            return ngettext(
                "These make %(sum)s: %(num)s point too many.",
                "These make %(sum)s: %(num)s points too many.",
                number - PACK_POINTS,
                sum=number,
            )
        case "wrong_piles":
            return _("Give one pile a side (%(sides)s), or in teams one a player.", sides=number)
        case "nothing_left_over":
            return _("Cards are left over only with 5, 7 or 8 players.")
        case "impossible_left_over":
            return ngettext(
                "Only %(num)s card is left over, and it cannot make that.",
                "Only %(num)s cards are left over, and they cannot make that.",
                number,
            )
        case "too_much_left_over":
            return _("What is left over can make at most %(most)s.", most=number)


def explain_mismatch(mismatch: Mismatch, side_names: Sequence[str]) -> str:
    name = _("Left over") if mismatch.side is None else side_names[mismatch.side]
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
