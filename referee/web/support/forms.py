"""What all forms share: a translated reason when they are refused, with the typing kept."""

import re
from collections.abc import Callable
from typing import Any

from flask import flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response
from wtforms import FileField, HiddenField, IntegerField, RadioField
from wtforms.validators import InputRequired, NumberRange, Regexp

from referee.league.club import limits
from referee.rules.table import MAX_PLAYERS
from referee.store.columns import new_id
from referee.text import languages
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Invalid, TooLarge, TooOften, Unconfirmed
from referee.web.support.errors import status_of, typed_fields

# Choices are {value: label}, a form that the type stubs of WTForms do not know.
Choices = Any
SEATS: Choices = {seat: str(seat + 1) for seat in range(MAX_PLAYERS)}
# A list of fields reads the end of a name as a number, and fails on “²” or thousands of digits.
_FIELD_NAME = re.compile(r"[\w-]{1,64}", re.ASCII)


class Form(FlaskForm):  # type: ignore[misc]
    """The base of every form. Its labels are English, and translated where they are shown."""

    class Meta:
        # `security` checks the token for every page that posts.
        csrf = False

        @property
        def locales(self) -> list[str]:
            return [languages.current.get(), languages.SOURCE_LANGUAGE]

        def wrap_formdata(self, form: "Form", formdata: object) -> MultiDict[str, Any] | None:
            """What was sent, without anything that the fields are not made for."""
            if not isinstance(formdata, MultiDict):
                # Flask-WTF would also take JSON, and a file in the place of a text.
                if not form.is_submitted():
                    return None
                formdata = MultiDict[str, Any](request.form)
                for field in form:
                    if isinstance(field, FileField):
                        formdata.setlist(field.name, request.files.getlist(field.name))
            sent = formdata.items(multi=True)
            return MultiDict([pair for pair in sent if _FIELD_NAME.fullmatch(pair[0])]) or None

    def first_problem(self) -> str:
        field = next(field for field in self if field.errors)
        error = next(filter(None, field.errors))
        text = error if isinstance(error, str) else error[0]
        return f"{_(field.label.text)}: {text}"


def number_field(label: str, least: int, most: int, **options: Any) -> IntegerField:
    return IntegerField(label, [InputRequired(), NumberRange(least, most)], **options)


def id_field() -> HiddenField:
    """A hidden id that is new with each blank form, so that one sent twice is stored once."""
    return HiddenField(translatable("Form"), [Regexp(rf"{limits.ID_PATTERN}\Z")], default=new_id)


def choice_field(label: str, choices: Choices, **options: Any) -> RadioField:
    return RadioField(label, choices=choices, **options)


def form_page(
    template: str, form: Form, submit: Callable[[], ResponseReturnValue], **context: Any
) -> ResponseReturnValue:
    """Shows the form, or submits it; a refusal shows it again as it was typed."""
    problem, status = None, 200
    if request.method == "POST":
        try:
            check(form)
            return submit()
        except (Invalid, Conflict, TooLarge, TooOften) as refusal:
            problem, status = refusal.message, status_of(refusal)
        except Unconfirmed as question:
            context |= {"question": question.message, "again": typed_fields()}
            status = status_of(question)
    return render_template(template, form=form, problem=problem, **context), status


def check(form: Form) -> None:
    if not form.validate():
        raise Invalid(form.first_problem())


def redirect_to(address: str, message: str | None = None) -> Response:
    if message:
        # Of a form sent twice, only the last answer is shown.
        session.pop("_flashes", None)
        flash(message)
    return redirect(address, 303)
