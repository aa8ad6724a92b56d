"""What a table agrees before it plays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

Free = Literal["sixty", "top"]
Tie = Literal["nobody_pays", "both_pay", "double"]
SixFor = Literal["no_points", "no_tricks"]
FirstLead = Literal["dealer", "left_of_dealer", "agreed"]
OutOfTurn = Literal["trump_hammer", "any_hammer", "never"]

ALLOWED: Mapping[str, range | tuple[Any, ...]] = {
    "target": range(2, 61),
    "safe_points": range(2, 61),
    "free": get_args(Free),
    "tie": get_args(Tie),
    "six_for": get_args(SixFor),
    "six_of_spades": (False, True),
    "first_lead": get_args(FirstLead),
    "out_of_turn": get_args(OutOfTurn),
}


class BadHouseRule(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"unknown house rule, or a value it cannot take: {name}")
        self.name = name


@dataclass(frozen=True, slots=True)
class HouseRules:
    target: int = 12
    safe_points: int = 31
    free: Free = "sixty"
    tie: Tie = "nobody_pays"
    six_for: SixFor = "no_points"
    six_of_spades: bool = False
    first_lead: FirstLead = "dealer"
    out_of_turn: OutOfTurn = "trump_hammer"

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            value = getattr(self, name)
            # The type too, since 1 == True and 12.0 == 12.
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise BadHouseRule(name)

    def changed(self, changes: Mapping[str, Any]) -> HouseRules:
        for name in changes:
            if name not in ALLOWED:
                raise BadHouseRule(name)
        return replace(self, **changes)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ALLOWED}


KOZEL = HouseRules()
BURKOZEL = HouseRules(free="top", first_lead="left_of_dealer", out_of_turn="any_hammer")
