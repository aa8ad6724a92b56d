"""From the piles on the table to each side's card points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any, ClassVar, Literal

from referee.rules.pack import PACK_POINTS, Card, Rank, card_points, first_repeat
from referee.rules.table import Table

MiscountReason = Literal[
    "card_repeated",
    "two_rests",
    "pile_of_one",
    "wrong_sum",
    "wrong_piles",
    "nothing_left_over",
    "too_much_left_over",
    "impossible_left_over",
]


class Miscount(ValueError):
    """Piles that cannot be a deal. `number` is the sum found, or the limit that was passed."""

    def __init__(self, reason: MiscountReason, number: int = 0, card: Card | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.number = number
        self.card = card


@dataclass(frozen=True, slots=True)
class Pile:
    """Captured cards as they were entered: listed, counted, or left as the rest."""

    cards: tuple[Card, ...] | None = None
    points: int | None = None
    rest: bool = False
    took_trick: bool = False

    def __post_init__(self) -> None:
        if (self.cards is not None) + (self.points is not None) + self.rest != 1:
            raise ValueError("a pile is one of cards, points or rest")
        if self.points is not None and self.points < 0:
            raise ValueError("points cannot be negative")

    @property
    def entered_points(self) -> int:
        return card_points(self.cards) if self.cards else self.points or 0

    def as_dict(self) -> dict[str, Any]:
        entry: dict[str, Any]
        if self.cards is not None:
            entry = {"cards": [str(card) for card in self.cards]}
        else:
            entry = {"rest": True} if self.rest else {"points": self.points}
        return entry | {"took_trick": True} if self.took_trick else entry

    @classmethod
    def from_dict(cls, entry: Mapping[str, Any]) -> Pile:
        listed = entry.get("cards")
        return cls(
            cards=None if listed is None else tuple(map(Card.parse, listed)),
            points=entry.get("points"),
            rest=bool(entry.get("rest")),
            took_trick=bool(entry.get("took_trick")),
        )


@dataclass(frozen=True, slots=True)
class Deal:
    """One pile a side or, in teams, one a seat; and the cards that could not go round."""

    kind: ClassVar[str] = "deal"

    piles: tuple[Pile, ...]
    left_over: Pile | None = None

    @property
    def entries(self) -> tuple[Pile, ...]:
        return (*self.piles, self.left_over) if self.left_over else self.piles

    def as_dict(self) -> dict[str, Any]:
        piles = {"piles": [pile.as_dict() for pile in self.piles]}
        return {**piles, "left_over": self.left_over.as_dict()} if self.left_over else piles

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> Deal:
        left_over = content.get("left_over")
        return cls(
            tuple(map(Pile.from_dict, content["piles"])),
            Pile.from_dict(left_over) if left_over else None,
        )


@dataclass(frozen=True, slots=True)
class Count:
    """Each side's card points, and whether it took a trick."""

    points: tuple[int, ...]
    took_trick: tuple[bool, ...]


def pile_points(deal: Deal) -> tuple[int, ...]:
    """The points of each of the deal's entries, with the rest worked out."""
    entries = deal.entries
    if repeated := first_repeat(card for pile in entries for card in pile.cards or ()):
        raise Miscount("card_repeated", card=repeated)
    rests = sum(pile.rest for pile in entries)
    if rests > 1:
        raise Miscount("two_rests")
    entered = [pile.entered_points for pile in entries]
    total = sum(entered)
    if total > PACK_POINTS or (total < PACK_POINTS and not rests):
        raise Miscount("wrong_sum", total)
    points = tuple(
        PACK_POINTS - total if pile.rest else own
        for pile, own in zip(entries, entered, strict=True)
    )
    if 1 in points:
        raise Miscount("pile_of_one")
    return points


def count(deal: Deal, table: Table) -> Count:
    """Each side's points. Raises `Miscount` unless the piles fit the table and make 120."""
    if len(deal.piles) not in (table.sides, table.players):
        raise Miscount("wrong_piles", table.sides)
    if deal.left_over and not table.left_over:
        raise Miscount("nothing_left_over")
    by_pile = pile_points(deal)
    most_left_over = Rank.ACE.points * table.left_over
    if deal.left_over and by_pile[-1] > most_left_over:
        raise Miscount("too_much_left_over", most_left_over)
    points = [0] * table.sides
    took_trick = [False] * table.sides
    for seat, pile in enumerate(deal.piles):
        side = table.side_of(seat)
        points[side] += by_pile[seat]
        took_trick[side] |= bool(pile.took_trick or pile.cards or by_pile[seat])
    return Count(tuple(points), tuple(took_trick))


def check_left_over(deal: Deal, table: Table) -> None:
    """Raises `Miscount` unless as many cards as are left over can make that pile.

    `count` leaves this out, so that sheets stored without the check can still be scored.
    """
    if deal.left_over:
        hands = combinations_with_replacement({rank.points for rank in Rank}, table.left_over)
        points = pile_points(deal)[-1]
        if points not in map(sum, hands) or len(deal.left_over.cards or ()) > table.left_over:
            raise Miscount("impossible_left_over", table.left_over)
