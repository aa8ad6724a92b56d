"""The house rules in a player's words."""

from dataclasses import dataclass, field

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
    "target": Words(
        translatable("Penalty points that make a goat"), short={"": translatable("to %(value)s")}
    ),
    "safe_points": Words(
        translatable("Fewest card points that cost only 2"),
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
            "both_pay": translatable("The tied pay 2 each"),
            "double": translatable("The next deal counts double"),
        },
        short={"both_pay": translatable("a tie costs 2"), "double": translatable("a tie doubles")},
    ),
    "six_for": Words(
        translatable("A penalty of 6 is for"),
        {
            "no_points": translatable("Taking no points"),
            "no_tricks": translatable("Taking no trick at all"),
        },
        short={"no_tricks": translatable("6 for no trick")},
    ),
    "six_of_spades": Words(
        translatable("The six of spades beats any card"), short={"": translatable("six of spades")}
    ),
    "first_lead": Words(
        translatable("Who leads first"),
        {
            "dealer": translatable("The dealer"),
            "left_of_dealer": translatable("The player to the dealer's left"),
            "agreed": translatable("Whoever the table names"),
        },
        short={
            "dealer": translatable("dealer leads"),
            "left_of_dealer": translatable("dealer's left leads"),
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
}


def rule_in_words(name: str, value: str | int) -> str:
    words = WORDS[name]
    if isinstance(value, bool):
        value = _("Yes") if value else _("No")
    elif isinstance(value, str):
        value = _(words.values[value])
    return f"{_(words.label)}: {value}"
