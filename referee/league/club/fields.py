"""The parts of JSON that comes from outside, in a request or a file, and their refusals."""

import dataclasses
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    create_model,
    model_validator,
)
from pydantic_core import ErrorDetails

from referee.league.club import limits
from referee.league.club.names import printable
from referee.rules import Card, Deal, Pile, Suit, house
from referee.text.house_rules import rising_numbers
from referee.text.languages import _
from referee.text.refusals import Invalid


def _card(value: object) -> Card:
    try:
        return Card.parse(value if isinstance(value, str) else "")
    except ValueError:
        if isinstance(value, str) and value.strip()[:1] in ("T", "t"):
            raise ValueError(_("Latin T could be a ten or an ace: write 10 or A.")) from None
        raise ValueError(_("This is not a card. Write one like 10H or AS.")) from None


def _suit(value: object) -> Suit:
    try:
        return Suit.parse(value if isinstance(value, str) else "")
    except ValueError:
        raise ValueError(_("This is not a suit. Write S, H, C or D.")) from None


def _time(value: object) -> datetime:
    try:
        text = value if isinstance(value, str) else ""
        # A bare date is midday, since midnight belongs to the evening before.
        return datetime.fromisoformat(text + "T12:00" if len(text) <= 10 else text)
    except ValueError:
        raise ValueError(_("Write a time like 2026-03-07T23:50:00+03:00.")) from None


def _true(value: object) -> bool:
    if value is not True:
        raise ValueError(_("This can only be true."))
    return True


def _text(**schema: object) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", **schema})


CardText = Annotated[Card, PlainValidator(_card), _text(examples=["10H", "AS"])]
SuitText = Annotated[Suit, PlainValidator(_suit), _text(examples=["H"])]
TimeText = Annotated[datetime, PlainValidator(_time), _text(examples=["2026-03-07T23:50:00+03:00"])]
OnlyTrue = Annotated[bool, PlainValidator(_true, json_schema_input_type=Literal[True])]
Id = Annotated[str, Field(pattern=f"^{limits.ID_PATTERN}$")]
Revision = Annotated[int, Field(ge=0, le=10**9)]
Item = TypeVar("Item")
# Left to itself, pydantic collects an error for every item.
Many = Annotated[list[Item], Field(fail_fast=True)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class RuleChanges(Body):
    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def _rule_field(rule: Any) -> Any:
    allowed = house.ALLOWED[rule.name]
    if isinstance(allowed, range):
        return int, Field(rule.default, ge=allowed[0], le=allowed[-1])
    if isinstance(allowed, house.Rising):

        def rising(numbers: list[int]) -> list[int]:
            if numbers not in allowed:
                raise ValueError(rising_numbers(allowed))
            return numbers

        size = Field(max_length=allowed.length)
        return Annotated[list[int], size, AfterValidator(rising)], list(rule.default)
    return rule.type, rule.default


if TYPE_CHECKING:
    RulesBody = RuleChanges
else:
    RulesBody = create_model(
        "RulesBody",
        __base__=RuleChanges,
        __doc__="The house rules to change; the others stay as they are.",
        **{rule.name: _rule_field(rule) for rule in dataclasses.fields(house.HouseRules)},
    )


class PileBody(Body):
    """Exactly one of `cards`, `points` and `rest`."""

    cards: Many[CardText] | None = None
    points: int | None = Field(None, ge=0, le=999)
    rest: OnlyTrue | None = None
    took_trick: bool = False

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(part is not None for part in (self.cards, self.points, self.rest)) != 1:
            raise ValueError(_("Give exactly one of cards, points and rest."))
        return self

    def pile(self) -> Pile:
        listed = None if self.cards is None else tuple(self.cards)
        return Pile(listed, self.points, bool(self.rest), self.took_trick)


class Piles(Body):
    piles: Many[PileBody]
    left_over: PileBody | None = None
    trump: SuitText | None = None

    def deal(self) -> Deal:
        left_over = self.left_over.pile() if self.left_over else None
        return Deal(tuple(entry.pile() for entry in self.piles), left_over)


Shape = TypeVar("Shape", bound=Body)


def validated(shape: type[Shape], content: object, within: str = "") -> Shape:
    """The content in that shape. A refusal names the first thing that does not fit."""
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        first, place = first_fault(error, within)
        raise Invalid(f"{place}: {_explain(first)}" if place else _explain(first)) from None


def first_fault(error: ValidationError, within: str) -> tuple[ErrorDetails, str]:
    """The first thing that does not fit, and its place, such as matches.0.id."""
    first = error.errors(include_url=False, include_input=False)[0]
    return first, printable(".".join(map(str, [within, *first["loc"]])).lstrip("."), 80)


def _explain(error: ErrorDetails) -> str:
    facts = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(facts["error"])
        case "missing":
            return _("This is required.")
        case "extra_forbidden":
            return _("There is no such field.")
        case "greater_than_equal":
            return _("This must be at least %(least)s.", least=facts["ge"])
        case "less_than_equal":
            return _("This must be at most %(most)s.", most=facts["le"])
        case "literal_error":
            return _(
                "This must be one of: %(values)s.", values=facts["expected"].replace(" or", ",")
            )
        case "string_pattern_mismatch":
            return _("An id is 1 to 64 of A-Z, a-z, 0-9, _ and -.")
        case "too_short":
            return _("This cannot be empty.")
        case "too_long":
            return _("There can be at most %(most)s.", most=facts["max_length"])
        case "int_type":
            return _("This must be a whole number.")
        case _:
            return _("This is not the right kind of value.")
