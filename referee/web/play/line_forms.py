"""Forms about one line of the sheet."""

from typing import Self

from wtforms import BooleanField, FieldList, HiddenField, IntegerField, SelectMultipleField
from wtforms.validators import NumberRange, Optional

from referee.league.play import lines
from referee.league.play.lines import Seen
from referee.rules import Deal, Pile
from referee.rules.table import MAX_PLAYERS
from referee.store.models import Match
from referee.text.languages import translatable
from referee.web.support.forms import SEATS, Form, id_field, number_field


class NewLineForm(Form):
    id = id_field()
    after = HiddenField()
    setup = number_field(translatable("Form"), 1, 10**9)

    @classmethod
    def about(cls, match: Match, **data: object) -> Self:
        form = cls(data=data)
        if not form.is_submitted():
            form.mark_seen(match)
        return form

    def seen(self) -> Seen:
        return Seen(self.after.data or None, self.setup.data)

    def mark_seen(self, match: Match) -> None:
        """Makes the form refer to the match as it is now, so that it can be saved again."""
        present = lines.last_seen(match)
        self.after.data, self.setup.data = present.after, present.setup_version


class PointsForm(NewLineForm):
    points = FieldList(
        IntegerField(validators=[Optional(), NumberRange(0, 120)]),
        translatable("Card points"),
        min_entries=MAX_PLAYERS,
        max_entries=MAX_PLAYERS,
    )
    left_over = IntegerField(translatable("Left over"), [Optional(), NumberRange(0, 120)])
    took_trick = SelectMultipleField(translatable("Form"), choices=SEATS, coerce=int)
    preview = BooleanField()

    def deal(self, sides: int) -> Deal:
        """The deal as typed. An empty box is the rest."""
        piles = tuple(
            Pile(
                points=points, rest=points is None, took_trick=side in (self.took_trick.data or ())
            )
            for side, points in enumerate(self.points.data[:sides])
        )
        return Deal(piles, Pile(points=self.left_over.data) if self.left_over.data else None)


class RevisionForm(Form):
    revision = number_field(translatable("Form"), 1, 10**9)
    undo = BooleanField()
