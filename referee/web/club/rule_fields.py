"""The house rules in plain words, as form fields."""

from typing import Any

from wtforms import BooleanField, HiddenField, RadioField

from referee.rules import BURKOZEL, KOZEL, HouseRules
from referee.rules.house import ALLOWED
from referee.text.languages import _, translatable
from referee.web.support.forms import Form, choice_field, number_field

LABELS = {
    "target": translatable("Penalty points that make a goat"),
    "safe_points": translatable("Fewest card points that cost only 2"),
    "free": translatable("Who pays nothing"),
    "tie": translatable("When a deal is tied"),
    "six_for": translatable("A penalty of 6 is for"),
    "six_of_spades": translatable("The six of spades beats any card"),
    "first_lead": translatable("Who leads first"),
    "out_of_turn": translatable("Leading out of turn"),
}
CHOICES = {
    "free": {
        "sixty": translatable("Whoever has 60 or more"),
        "top": translatable("Whoever has the most points"),
    },
    "tie": {
        "nobody_pays": translatable("The tied pay nothing"),
        "both_pay": translatable("The tied pay 2 each"),
        "double": translatable("The next deal counts double"),
    },
    "six_for": {
        "no_points": translatable("Taking no points"),
        "no_tricks": translatable("Taking no trick at all"),
    },
    "first_lead": {
        "dealer": translatable("The dealer"),
        "left_of_dealer": translatable("The player to the dealer's left"),
        "agreed": translatable("Whoever the table names"),
    },
    "out_of_turn": {
        "trump_hammer": translatable("With four trumps"),
        "any_hammer": translatable("With any four of one suit"),
        "never": translatable("Never"),
    },
}
# A preset sets only the rules in which the presets differ.
_DIFFERING = [name for name in ALLOWED if getattr(KOZEL, name) != getattr(BURKOZEL, name)]
PRESETS = {
    preset: {name: getattr(rules, name) for name in _DIFFERING}
    for preset, rules in (("kozel", KOZEL), ("burkozel", BURKOZEL))
}


def _choice(name: str) -> RadioField:
    return choice_field(LABELS[name], CHOICES[name])


class RulesForm(Form):
    presets = PRESETS
    preset = choice_field(
        translatable("Game"),
        {"kozel": translatable("Kozel"), "burkozel": translatable("Burkozel")},
        validate_choice=False,
    )
    # The preset that the fields below already show. Without scripts, they lag behind a tap.
    preset_shown = HiddenField()
    target = number_field(LABELS["target"], 2, 60)
    safe_points = number_field(LABELS["safe_points"], 2, 60)
    free = _choice("free")
    tie = _choice("tie")
    six_for = _choice("six_for")
    six_of_spades = BooleanField(LABELS["six_of_spades"])
    first_lead = _choice("first_lead")
    out_of_turn = _choice("out_of_turn")

    def rules(self) -> dict[str, Any]:
        chosen = {name: self[name].data for name in ALLOWED}
        if self.preset.data != self.preset_shown.data:
            chosen |= PRESETS.get(self.preset.data, {})
        return chosen


def rules_data(rules: HouseRules) -> dict[str, Any]:
    values = rules.as_dict()
    preset = next((name for name, own in PRESETS.items() if own.items() <= values.items()), "")
    return values | {"preset": preset, "preset_shown": preset}


def rule_in_words(name: str, value: Any) -> str:
    if isinstance(value, bool):
        value = _("Yes") if value else _("No")
    elif name in CHOICES:
        value = _(CHOICES[name][value])
    return f"{_(LABELS[name])}: {value}"
