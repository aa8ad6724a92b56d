"""A deal followed trick by trick. A play returns the next state; undo is a shorter replay."""

from __future__ import annotations

from dataclasses import dataclass, replace

from referee.rules.house import KOZEL, HouseRules
from referee.rules.pack import PACK, Card, Suit
from referee.rules.table import HAND, Table
from referee.rules.trick import Play, Verdict, judge, may_lead_out_of_turn


class Foul(ValueError):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.reason)
        self.verdict = verdict


@dataclass(frozen=True, slots=True)
class Trick:
    """A trick's plays. `leader` and `taker` are seats; until all have played, it is only held."""

    leader: int
    plays: tuple[Play, ...]
    taker: int

    @property
    def shown(self) -> tuple[Card, ...]:
        return tuple(card for play in self.plays for card in play.cards)

    @property
    def face_down(self) -> int:
        return sum(play.down for play in self.plays)


@dataclass(frozen=True, slots=True)
class FollowedDeal:
    """A deal's tricks so far. With no `first_leader`, anyone may lead the first."""

    table: Table
    trump: Suit
    first_leader: int | None = 0
    rules: HouseRules = KOZEL
    taken: tuple[Trick, ...] = ()
    trick: Trick | None = None

    @property
    def played(self) -> int:
        """How many cards each player has put into finished tricks."""
        return sum(len(trick.plays[0]) for trick in self.taken)

    @property
    def hand(self) -> int:
        """How many cards each player held when this trick began."""
        return self._hand_after(self.played)

    @property
    def stock(self) -> int:
        return len(PACK) - self.table.players * (self.played + self.hand)

    @property
    def over(self) -> bool:
        return self.hand == 0

    @property
    def turn(self) -> int | None:
        if self.trick:
            return self.table.left_of(self.trick.leader, len(self.trick.plays))
        if self.over:
            return None
        return self.taken[-1].taker if self.taken else self.first_leader

    @property
    def draws(self) -> int:
        """How many cards each player drew after the last finished trick."""
        if not self.taken:
            return 0
        spent = len(self.taken[-1].plays[0])
        return self.hand - (self._hand_after(self.played - spent) - spent)

    @property
    def drawing_order(self) -> tuple[int, ...]:
        if not self.draws:
            return ()
        first = self.taken[-1].taker
        return tuple(self.table.left_of(first, step) for step in range(self.table.players))

    @property
    def seen(self) -> tuple[Card, ...]:
        """The face-up cards of the finished tricks."""
        return tuple(card for trick in self.taken for card in trick.shown)

    def tricks_of(self, side: int) -> tuple[Trick, ...]:
        return tuple(trick for trick in self.taken if self.table.side_of(trick.taker) == side)

    def seen_by(self, side: int) -> tuple[Card, ...]:
        return tuple(card for trick in self.tricks_of(side) for card in trick.shown)

    def face_down_of(self, side: int) -> int:
        return sum(trick.face_down for trick in self.tricks_of(side))

    def play(self, seat: int, play: Play) -> FollowedDeal:
        """The deal after this play. Raises `Foul` if the rules do not allow it."""
        leader, earlier = (self.trick.leader, self.trick.plays) if self.trick else (seat, ())
        if self.over:
            raise Foul(Verdict("deal_over", 0))
        if not self._may_play(seat, play):
            raise Foul(Verdict("out_of_turn", len(earlier)))
        plays = (*earlier, play)
        verdict = judge(plays, self.trump, self.rules, hand=self.hand, seen=self.seen)
        if verdict.taker is None:
            raise Foul(verdict)
        trick = Trick(leader, plays, self.table.left_of(leader, verdict.taker))
        if len(plays) < self.table.players:
            return replace(self, trick=trick)
        return replace(self, taken=(*self.taken, trick), trick=None)

    def _may_play(self, seat: int, play: Play) -> bool:
        if seat not in range(self.table.players):
            return False
        if self.turn in (None, seat):
            return True
        return self.trick is None and may_lead_out_of_turn(play.cards, self.trump, self.rules)

    def _hand_after(self, played: int) -> int:
        return min(HAND, self.table.cards_each - played)
