"""A verdict in the words that a player would use."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Card,
    HouseRules,
    Play,
    Rank,
    Suit,
    Verdict,
)
from referee.rules.advice import DiscardReason
from referee.rules.beating import is_highest
from referee.rules.pack import SIX_OF_SPADES
from referee.text.cards import card_name
from referee.text.languages import _, ngettext, translatable

_HIGHER = {
    SPADES: translatable("a higher spade"),
    HEARTS: translatable("a higher heart"),
    CLUBS: translatable("a higher club"),
    DIAMONDS: translatable("a higher diamond"),
}


@dataclass(frozen=True)
class Ruling:
    headline: str
    reasons: Sequence[str]

    def __str__(self) -> str:
        return " ".join([f"{self.headline}.", *self.reasons])


def numbered_players(count: int) -> list[str]:
    return [_("Player %(number)s", number=number + 1) for number in range(count)]


def explain(
    verdict: Verdict, names: Sequence[str], trump: Suit | None, rules: HouseRules
) -> Ruling:
    """Words a verdict. `names` go by play; out of turn, they name whoever should have played.

    Without the `trump`, which is hidden, it does not say which card beats which.
    """
    name = names[verdict.at or verdict.taker or 0]
    pairs = _pairs(verdict) if trump else []
    match verdict.reason:
        case None:
            holds = _("%(name)s holds the trick", name=name)
            return Ruling(holds, [*pairs, showing(verdict.points)])
        case "does_not_beat":
            assert verdict.pairing
            left = verdict.pairing.unbeaten if trump else ()
            unbeaten = [_what_it_takes(card, trump, rules) for card in left if trump]
            cards, number = " ".join(map(card_name, left)), len(left) or 1
            headline = ngettext(
                "Does not beat %(cards)s", "Does not beat %(cards)s", number, cards=cards
            ).strip()
            discard = ngettext(
                "So discard %(num)s card, face down.",
                "Every card must be beaten, or else discard %(num)s, face down.",
                verdict.count,
            )
            return Ruling(headline, [*pairs, *unbeaten, discard])
        case "card_repeated":
            assert verdict.card
            headline = _("Card already seen")
            why = _("%(card)s has been played before.", card=card_name(verdict.card))
        case "lead_face_down":
            headline, why = _("Not a lead"), _("A lead is played face up.")
        case "mixed_suits":
            return Ruling(_("Not a lead"), [_("A lead is all of one suit."), *_combinations(rules)])
        case "too_many_cards":
            headline = _("Too many cards")
            why = ngettext(
                "A hand holds only %(num)s card.", "A hand holds only %(num)s cards.", verdict.count
            )
        case "wrong_count":
            headline = _("Wrong number of cards")
            why = ngettext(
                "The lead was %(num)s card, so everyone plays %(num)s.",
                "The lead was %(num)s cards, so everyone plays %(num)s.",
                verdict.count,
            )
        case "out_of_turn":
            turn = _("%(name)s is to play.", name=name)
            return Ruling(_("Out of turn"), [turn] if verdict.at else [turn, *_hammers(rules)])
        case "deal_over":
            headline, why = _("The deal is over"), _("Every card has been played.")
    return Ruling(headline, [why])


def showing(points: int) -> str:
    return ngettext("%(num)s point is showing.", "%(num)s points are showing.", points)


def explain_discard(reason: DiscardReason) -> str:
    return {
        "fewest": _("It gives away the fewest points."),
        "costly": _("It gives points away, but keeps your trumps."),
        "gives": _("The trick is sure to stay your partner's, so give points."),
        "only_trumps_score": _("Only your trumps carry points, and they are worth keeping."),
        "nothing_to_give": _("You have no points to give your partner."),
    }[reason]


def would_drop(plays: Sequence[tuple[int, Play]], names: Sequence[str]) -> str:
    """Lists the plays that a correction would drop. `names` go by seat."""

    def in_words(play: Play) -> str:
        return " ".join(map(card_name, play.cards)) or _("discards")

    listed = "; ".join(f"{names[seat]}: {in_words(play)}" for seat, play in plays)
    return _("These plays would be dropped. %(plays)s.", plays=listed)


def _pairs(verdict: Verdict) -> list[str]:
    beaten = [
        _("%(card)s beats %(other)s", card=card_name(card), other=card_name(other))
        for card, other in (verdict.pairing.pairs if verdict.pairing else ())
    ]
    return [", ".join(beaten) + "."] if beaten else []


def _what_it_takes(card: Card, trump: Suit, rules: HouseRules) -> str:
    options = []
    if not is_highest(card, rules):
        if card.rank != Rank.ACE:
            options.append(_("a higher trump") if card.suit == trump else _(_HIGHER[card.suit]))
        if card.suit != trump:
            options.append(_("a trump"))
        if rules.six_of_spades:
            options.append(card_name(SIX_OF_SPADES))
    if not options:
        return _("Nothing beats %(card)s.", card=card_name(card))
    *first, last = options
    needed = _("%(first)s or %(last)s", first=", ".join(first), last=last) if first else last
    return _("%(card)s is left unbeaten: it takes %(needed)s.", card=card_name(card), needed=needed)


def _combinations(rules: HouseRules) -> list[str]:
    return [_("Moscow and four ends are allowed too.")] if rules.combinations else []


def _hammers(rules: HouseRules) -> list[str]:
    if rules.out_of_turn == "never":
        return [_("At this table nobody leads out of turn.")]
    if rules.out_of_turn == "any_hammer":
        return [_("Only four of one suit may be led out of turn."), *_combinations(rules)]
    return [_("Only four trumps may be led out of turn."), *_combinations(rules)]
