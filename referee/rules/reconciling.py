"""Whether a count agrees with the tricks that were followed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from referee.rules.counting import Deal, Pile, count, pile_points
from referee.rules.following import FollowedDeal
from referee.rules.pack import PACK, Card, card_points

MismatchReason = Literal["no_trick", "seen_elsewhere", "too_many_unseen", "points_out_of_reach"]


class Mismatch(ValueError):
    """A count that the tricks rule out.

    `side` is None for the left-over cards. `face_down` is how many such cards it has.
    """

    def __init__(
        self, reason: MismatchReason, side: int | None, face_down: int, card: Card | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.side = side
        self.face_down = face_down
        self.card = card


def reconcile(deal: Deal, followed: FollowedDeal) -> Deal:
    """The deal, marked with who took a trick. Raises `Mismatch` if it cannot have come out so."""
    table = followed.table
    counted = count(deal, table)
    seen = set(followed.seen)
    listed = {card for pile in deal.entries for card in pile.cards or ()}
    unplaced = sorted(card.points for card in set(PACK) - seen - listed if card.points)
    # Each way in which the owners so far could have shared the unseen cards: what it leaves.
    remainders = {tuple(unplaced)}
    for side in (*range(table.sides), None):
        piles: Sequence[Pile]
        if side is None:
            piles = [deal.left_over] if deal.left_over else []
            points = pile_points(deal)[-1] if piles else 0
            own, face_down = set(), table.left_over
        else:
            piles, points = deal.piles[side :: table.sides], counted.points[side]
            own, face_down = set(followed.seen_by(side)), followed.face_down_of(side)
            if counted.took_trick[side] and not own:
                raise Mismatch("no_trick", side, 0)
        added = [card for pile in piles for card in pile.cards or () if card not in own]
        if stray := next((card for card in added if card in seen), None):
            raise Mismatch("seen_elsewhere", side, face_down, stray)
        if len(added) > face_down:
            raise Mismatch("too_many_unseen", side, face_down)
        lacking = points - card_points([*own, *added])
        room = face_down - len(added)
        remainders = {left for pool in remainders for left in _take(pool, lacking, room)}
        if not remainders:
            raise Mismatch("points_out_of_reach", side, face_down)
    unmarked = [
        side
        for side in range(table.sides)
        if followed.tricks_of(side) and not counted.took_trick[side]
    ]
    marked = (
        replace(pile, took_trick=True) if index in unmarked else pile
        for index, pile in enumerate(deal.piles)
    )
    return replace(deal, piles=tuple(marked))


def _take(pool: tuple[int, ...], points: int, room: int) -> Iterator[tuple[int, ...]]:
    """What can be left of the sorted pool once at most `room` cards make exactly `points`."""
    if points == 0:
        yield pool
    elif points > 0 and room:
        for index, value in enumerate(pool):
            if index == 0 or value != pool[index - 1]:
                for left in _take(pool[index + 1 :], points - value, room - 1):
                    yield pool[:index] + left
