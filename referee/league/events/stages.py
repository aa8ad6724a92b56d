"""What a table is called. The last rounds of a knock-out have names, and the others numbers."""

from typing import Literal

from referee.text.languages import _

Stage = Literal["quarter_final", "semi_final", "final", "third_place"]


def stage_of(first_slots: int, rounds_before: int, slot: int) -> Stage | None:
    """Return the stage of a slot in a knock-out whose first round had `first_slots`."""
    stages: dict[int, Stage] = {
        0: "third_place" if slot else "final",
        1: "semi_final",
        2: "quarter_final",
    }
    return stages.get(first_slots.bit_length() - 1 - rounds_before)


def table_title(stage: Stage | None, round: int, table: int) -> str:
    if stage is None:
        return _("Round %(round)s · table %(table)s", round=round, table=table)
    names = {
        "quarter_final": _("Quarter-final"),
        "semi_final": _("Semi-final"),
        "final": _("Final"),
        "third_place": _("Third place"),
    }
    return _("%(stage)s · table %(table)s", stage=names[stage], table=table)
