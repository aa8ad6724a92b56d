"""The house rules as form fields, one for each rule that `HouseRules` declares."""

from typing import Any

from wtforms import BooleanField, Field, HiddenField, ValidationError

from referee.rules import BURKOZEL, KOZEL, HouseRules
from referee.rules.house import ALLOWED, Rising
from referee.text.house_rules import WORDS, rising_numbers
from referee.text.languages import translatable
from referee.web.support.forms import Form, choice_field, number_field

# A preset sets only the rules in which the presets differ.
_DIFFERING = [name for name in ALLOWED if getattr(KOZEL, name) != getattr(BURKOZEL, name)]
PRESETS = {
    preset: {name: getattr(rules, name) for name in _DIFFERING}
    for preset, rules in (("kozel", KOZEL), ("burkozel", BURKOZEL))
}


class RulesForm(Form):
    presets, rule_names = PRESETS, tuple(ALLOWED)
    preset = choice_field(
        translatable("Game"),
        {"kozel": translatable("Kozel"), "burkozel": translatable("Burkozel")},
        validate_choice=False,
    )
    # The preset that the fields below already show. Without scripts, they lag behind a tap.
    preset_shown = HiddenField()

    def rules(self) -> dict[str, Any]:
        chosen = {name: self[name].data for name in ALLOWED}
        if self.preset.data != self.preset_shown.data:
            chosen |= PRESETS.get(self.preset.data, {})
        return chosen


class RisingField(Field):
    """A rule of several numbers: a box for each, all under one name."""

    def __init__(self, label: str, allowed: Rising, **options: Any) -> None:
        super().__init__(label, **options)
        self.allowed = allowed

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            typed = [text.strip()[:9] for text in valuelist[: self.allowed.length + 1]]
            self.data = [int(text) if text.isdecimal() else text for text in typed]

    def pre_validate(self, form: object) -> None:
        if self.data not in self.allowed:
            raise ValidationError(rising_numbers(self.allowed))


def _field_for(name: str) -> Field:
    words, allowed = WORDS[name], ALLOWED[name]
    if isinstance(allowed, range):
        return number_field(words.label, allowed[0], allowed[-1])
    if isinstance(allowed, Rising):
        return RisingField(words.label, allowed, default=getattr(KOZEL, name))
    if allowed == (False, True):
        return BooleanField(words.label)
    return choice_field(words.label, {value: words.values[value] for value in allowed})


for _name in ALLOWED:
    setattr(RulesForm, _name, _field_for(_name))


def rules_data(rules: HouseRules) -> dict[str, Any]:
    values = rules.as_dict()
    preset = next((name for name, own in PRESETS.items() if own.items() <= values.items()), "")
    return values | {"preset": preset, "preset_shown": preset}
