"""The house rules in a player's words."""

from dataclasses import dataclass, field

from referee.rules.house import Rising
from referee.text.languages import _, translatable


@dataclass(frozen=True)
class Words:
    """A rule's label, and for a choice the words for each of its values.

    `short` is for the line under the table's title: by value, or under "" for any value.
    """

    label: str
    values: dict[str, str] = field(default_factory=dict)
    short: dict[str, str] = field(default_factory=dict)


WORDS = {
    "target": Words(translatable("Play to"), short={"": translatable("to %(value)s")}),
    "safe_points": Words(
        translatable("Safe points (how many a side needs)"),
        short={"": translatable("safe at %(value)s")},
    ),
    "free": Words(
        translatable("Who pays nothing"),
        {
            "sixty": translatable("Whoever has 60 or more"),
            "top": translatable("Whoever has the most points"),
        },
        short={"sixty": translatable("60 is free"), "top": translatable("top score is free")},
    ),
    "tie": Words(
        translatable("When a deal is tied"),
        {
            "nobody_pays": translatable("The tied pay nothing"),
            "both_pay": translatable("The tied each pay the lowest penalty"),
            "double": translatable("The next deal counts double"),
        },
        short={"both_pay": translatable("the tied pay"), "double": translatable("a tie doubles")},
    ),
    "six_for": Words(
        translatable("The highest penalty is for"),
        {
            "no_points": translatable("Taking no points"),
            "no_tricks": translatable("Taking no trick at all"),
        },
        short={"no_tricks": translatable("most for no trick")},
    ),
    "six_of_spades": Words(
        translatable("The six of spades beats any card"), short={"": translatable("six of spades")}
    ),
    "first_lead": Words(
        translatable("Who leads first"),
        {
            "dealer": translatable("The dealer"),
            "left_of_dealer": translatable("The player to the dealer's left"),
            "last_taker": translatable("Whoever took the last trick of the deal before"),
            "agreed": translatable("Whoever the table names"),
        },
        short={
            "dealer": translatable("dealer leads"),
            "left_of_dealer": translatable("dealer's left leads"),
            "last_taker": translatable("last trick leads"),
            "agreed": translatable("lead by agreement"),
        },
    ),
    "out_of_turn": Words(
        translatable("Leading out of turn"),
        {
            "trump_hammer": translatable("With four trumps"),
            "any_hammer": translatable("With any four of one suit"),
            "never": translatable("Never"),
        },
        short={
            "trump_hammer": translatable("trump hammer"),
            "any_hammer": translatable("any hammer"),
            "never": translatable("no hammer"),
        },
    ),
    "combinations": Words(
        translatable("Moscow and four ends may be led"), short={"": translatable("combinations")}
    ),
    "next_dealer": Words(
        translatable("Who deals next"),
        {
            "clockwise": translatable("The next player clockwise"),
            "winner": translatable("Whoever won the deal"),
        },
        short={"winner": translatable("winner deals")},
    ),
    "scale": Words(
        translatable("Penalties, from the lowest to the highest"),
        short={"": translatable("penalties %(value)s")},
    ),
}


def rule_in_words(name: str, value: str | int | list[int]) -> str:
    words = WORDS[name]
    if isinstance(value, bool):
        value = _("Yes") if value else _("No")
    elif isinstance(value, str):
        value = _(words.values[value])
    elif isinstance(value, list):
        value = ", ".join(map(str, value))
    return f"{_(words.label)}: {value}"


def rising_numbers(allowed: Rising) -> str:
    return _(
        "Give %(count)s numbers from %(least)s to %(most)s, none less than the one before.",
        count=allowed.length,
        least=allowed.each[0],
        most=allowed.each[-1],
    )
