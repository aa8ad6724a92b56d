"""What a table agrees before it plays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, Self, get_args, get_origin

TARGETS = range(2, 61)


class BadHouseRule(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"unknown house rule, or a value it cannot take: {name}")
        self.name = name


@dataclass(frozen=True, slots=True)
class Rising:
    """So many numbers from a range, none less than the one before."""

    length: int
    each: range

    def __contains__(self, value: object) -> bool:
        return (
            isinstance(value, list | tuple)
            and len(value) == self.length
            and all(type(number) is int and number in self.each for number in value)
            and list(value) == sorted(value)
        )


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Each rule's name, values and default. The forms, routes and archive derive from these."""

    target: Annotated[int, TARGETS] = 12
    safe_points: Annotated[int, range(2, 61)] = 31
    free: Literal["sixty", "top"] = "sixty"
    tie: Literal["nobody_pays", "both_pay", "double"] = "nobody_pays"
    six_for: Literal["no_points", "no_tricks"] = "no_points"
    six_of_spades: bool = False
    first_lead: Literal["dealer", "left_of_dealer", "agreed", "last_taker"] = "dealer"
    out_of_turn: Literal["trump_hammer", "any_hammer", "never"] = "trump_hammer"
    combinations: bool = False
    next_dealer: Literal["clockwise", "winner"] = "clockwise"
    scale: Annotated[tuple[int, ...], Rising(3, range(1, 61))] = (2, 4, 6)

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            value = getattr(self, name)
            if value not in allowed:
                raise BadHouseRule(name)
            if isinstance(allowed, Rising):
                # JSON brings a list, which cannot be hashed.
                object.__setattr__(self, name, tuple(value))
            elif type(value) is not type(allowed[0]):
                # 1 == True, and 12.0 == 12.
                raise BadHouseRule(name)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        for name in changes:
            if name not in ALLOWED:
                raise BadHouseRule(name)
        return replace(self, **changes)

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in ALLOWED}
        return {name: list(own) if type(own) is tuple else own for name, own in values.items()}


def _values_of(declared: object) -> Any:
    if declared is bool:
        return False, True
    return get_args(declared)[1] if get_origin(declared) is Annotated else get_args(declared)


ALLOWED: Mapping[str, range | Rising | tuple[Any, ...]] = {
    rule.name: _values_of(rule.type) for rule in fields(HouseRules)
}
KOZEL = HouseRules()
BURKOZEL = HouseRules(free="top", first_lead="left_of_dealer", out_of_turn="any_hammer")
