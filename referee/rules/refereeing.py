"""The plays of a refereed deal, kept so that they can be replayed and read back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from referee.rules.following import FollowedDeal, Foul
from referee.rules.house import HouseRules
from referee.rules.pack import Suit
from referee.rules.table import Table
from referee.rules.trick import Play

MAX_EARLIER = 8


@dataclass(frozen=True, slots=True)
class Tricks:
    """A deal's plays, each with its seat.

    `start` holds the table, trump and rules that they were judged under, so they can be read back
    whatever is corrected in the match afterwards. Plays that were `thrown_in` for a redeal are
    kept only so that this can be undone. `earlier` has the plays as they stood before each
    correction that dropped some, so that taking the correction back returns them.
    """

    start: FollowedDeal
    plays: tuple[tuple[int, Play], ...] = ()
    stopped: bool = False
    thrown_in: bool = False
    earlier: tuple[Tricks, ...] = ()

    def replay(self) -> FollowedDeal:
        """The deal after these plays. Raises `Foul` at the first illegal one."""
        deal = self.start
        for seat, play in self.plays:
            deal = deal.play(seat, play)
        return deal

    def as_dict(self) -> dict[str, Any]:
        return {
            "players": self.start.table.players,
            "teams": self.start.table.teams,
            "trump": self.start.trump.value,
            "rules": self.start.rules.as_dict(),
            "first_leader": self.start.first_leader,
            "stopped": self.stopped,
            "plays": [{"seat": seat, **play.as_dict()} for seat, play in self.plays],
            **({"thrown_in": True} if self.thrown_in else {}),
            **({"earlier": [each.as_dict() for each in self.earlier]} if self.earlier else {}),
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Tricks:
        table, rules = Table(record["players"], record["teams"]), HouseRules(**record["rules"])
        return cls(
            FollowedDeal(table, Suit(record["trump"]), record["first_leader"], rules),
            tuple((entry["seat"], Play.from_dict(entry)) for entry in record["plays"]),
            record["stopped"],
            bool(record.get("thrown_in")),
            tuple(cls.from_dict({**each, "earlier": ()}) for each in record.get("earlier", ())),
        )


def legal_tricks(start: FollowedDeal, plays: tuple[tuple[int, Play], ...]) -> Tricks:
    """The plays up to the first one that is illegal from this start."""
    deal = start
    for number, (seat, play) in enumerate(plays):
        try:
            deal = deal.play(seat, play)
        except Foul:
            return Tricks(start, plays[:number])
    return Tricks(start, plays)


def dropped_plays(before: Tricks, after: Tricks | None) -> tuple[tuple[int, Play], ...]:
    """The plays of `before`, from the first that `after` lacks."""
    kept = after.plays if after else ()
    for number, play in enumerate(before.plays):
        if kept[number : number + 1] != (play,):
            return before.plays[number:]
    return ()


def restart(tricks: Tricks, start: FollowedDeal) -> Tricks:
    """The plays that are legal from this start, or those it had earlier if there were more."""
    judged, earlier = legal_tricks(start, tricks.plays), tricks.earlier
    if start == tricks.start:
        return replace(judged, earlier=earlier)
    for old in earlier:
        if old.start == start and len(old.plays) > len(judged.plays):
            judged = legal_tricks(start, old.plays)
            earlier = tuple(other for other in earlier if other is not old)
    if dropped_plays(tricks, judged):
        others = (other for other in earlier if other.start != tricks.start)
        earlier = (*others, Tricks(tricks.start, tricks.plays))[-MAX_EARLIER:]
    return replace(judged, earlier=earlier)
