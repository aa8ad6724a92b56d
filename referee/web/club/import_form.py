"""The form for a file to import, and for the answers about it."""

from typing import Any, get_args

from flask import request
from flask_wtf.file import FileField
from wtforms import BooleanField, FieldList, HiddenField, SelectField, StringField, TextAreaField

from referee.exchange.imports.choices import Changed, Choices, SeasonSide
from referee.exchange.imports.sheet_dates import DateKind
from referee.exchange.parsing.decoding import ENCODINGS
from referee.exchange.spreadsheet.dates import DateOrder
from referee.exchange.spreadsheet.numbering import MOST_COLUMNS
from referee.exchange.spreadsheet.roles.columns import ROLES, SCORES, SIDES, format_columns, letter
from referee.league.club import limits
from referee.text.languages import _, translatable
from referee.web.support.forms import Form, choice_field


class ImportForm(Form):
    file = FileField(translatable("A file: a spreadsheet, a league archive, or a phone's matches"))
    text = TextAreaField(translatable("Or paste the cells"))
    upload = HiddenField()
    # The roles that the grid showed, and the same if nobody had chosen them or been asked to.
    shown = HiddenField()
    proposed = HiddenField()
    shown_sheet = HiddenField()
    sheet = SelectField(translatable("Sheet"), choices=[], validate_choice=False)
    encoding = SelectField(
        translatable("Encoding"),
        choices=lambda: [("", _("Guess from the file")), *ENCODINGS.items()],
        validate_choice=False,
    )
    order = choice_field(
        translatable("In dates with slashes"),
        {
            "day_first": translatable("The day comes first"),
            "month_first": translatable("The month comes first"),
        },
        validate_choice=False,
    )
    teams = choice_field(
        translatable("Where the totals fall into two equal halves"),
        {"teams": translatable("Two teams played"), "alone": translatable("Each played alone")},
        validate_choice=False,
    )
    changed = choice_field(
        translatable("A row that has changed since it was imported"),
        {"correct": translatable("Corrects that match"), "add": translatable("Is another match")},
        validate_choice=False,
    )
    dates = choice_field(
        translatable("A match after midnight"),
        {
            "evening": translatable("Ends the evening of the date in its row"),
            "calendar": translatable("Ends the evening before that date"),
        },
        validate_choice=False,
    )
    season = choice_field(
        translatable("Matches with no time, on the date when a season was closed"),
        {
            "closed": translatable("Count in the closed season"),
            "next": translatable("Count in the next season"),
        },
        validate_choice=False,
    )
    as_written = BooleanField(translatable("Totals that add up to 120 are penalties, as written"))
    ended_early = BooleanField(translatable("Matches below the target ended as they stood"))
    names = FieldList(HiddenField(), max_entries=limits.PLAYERS)
    same_as = FieldList(StringField(), max_entries=limits.PLAYERS)

    def choices(self) -> Choices:
        pairs = zip(self.names.data, self.same_as.data, strict=False)
        return Choices(
            self.order.data if self.order.data in get_args(DateOrder) else None,
            {name: other for name, other in pairs if name and (other or "").strip()},
            self.encoding.data if self.encoding.data in ENCODINGS else None,
            self._columns(),
            {"teams": True, "alone": False}.get(self.teams.data),
            self.as_written.data,
            self.ended_early.data,
            self.changed.data if self.changed.data in get_args(Changed) else None,
            self.dates.data if self.dates.data in get_args(DateKind) else None,
            self.season.data if self.season.data in get_args(SeasonSide) else None,
            self.sheet.data or None,
        )

    def changes_sheet(self) -> bool:
        return bool(self.shown_sheet.data) and self.sheet.data not in (None, self.shown_sheet.data)

    def changes_columns(self) -> bool:
        """Return whether the roles picked differ from those that the preview was made with."""
        roles = _picked_roles()
        return bool(roles and self.shown.data) and format_columns(roles) != self.shown.data

    def _columns(self) -> dict[int, str] | None:
        # Roles that were picked for one sheet say nothing of another.
        roles = {} if self.changes_sheet() else _picked_roles()
        return roles if roles and format_columns(roles) != self.proposed.data else None


def _picked_roles() -> dict[int, str]:
    picked = {place: request.form.get(f"role-{letter(place)}") for place in range(MOST_COLUMNS)}
    return {place: role for place, role in picked.items() if role and role in ROLES}


def form_showing(choices: Choices) -> ImportForm:
    teams = None if choices.teams is None else "teams" if choices.teams else "alone"
    data: dict[str, Any] = vars(choices) | {"teams": teams, "same_as": []}
    return ImportForm(data=data)


def role_names() -> dict[str, dict[str, str]]:
    """Return the words for the roles, in groups by the shape of sheet that uses them."""
    sides = {role: _("Side %(number)s", number=role[-1]) for role in SIDES}
    scores = {role: _("Score %(number)s", number=role[-1]) for role in SCORES}
    usual = {role: (sides | scores)[role] for role in (*SIDES[:2], *SCORES[:2])}
    return {
        _("Any sheet"): {
            "date": _("Date"),
            "time": _("Time"),
            "score": _("Score"),
            "note": _("Note"),
        },
        _("A row a match"): usual | {"winners": _("Winners"), "losers": _("Losers")},
        _("A column a player"): {"players": _("A player's score")},
        _("A row a player"): {"match": _("Match"), "player": _("Player"), "team": _("Team")},
        _("Less often"): {
            **{role: name for role, name in (sides | scores).items() if role not in usual},
            "target": _("Target"),
            "id": _("Row's id"),
            "ended": _("Ended early"),
        },
    }
