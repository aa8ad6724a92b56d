"""The page for files, and importing from a phone."""

import time
from pathlib import Path

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import FieldList, HiddenField, SelectField, StringField, TextAreaField

from referee.exchange import taking_back
from referee.exchange.archive.reading import is_archive
from referee.exchange.decoding import ENCODINGS
from referee.exchange.importing import Choices, import_file
from referee.exchange.spreadsheet import grids, workbooks
from referee.exchange.spreadsheet.dates import AskDateOrder
from referee.league.club import limits, players
from referee.league.club.keys import Role
from referee.settings import settings
from referee.store.columns import is_our_id, new_id
from referee.store.copies import whole_file
from referee.store.models import League
from referee.text.languages import _, translatable
from referee.text.refusals import Conflict, Invalid, TooLarge
from referee.web.support import access, security
from referee.web.support.errors import status_of
from referee.web.support.forms import Form, choice_field, id_field, redirect_to
from referee.web.support.paging import page_of

blueprint = Blueprint("files", __name__)

_UPLOADS_LAST_SECONDS = 24 * 3600


class ImportForm(Form):
    file = FileField(translatable("A file: xlsx, CSV, a league archive, or a phone's matches"))
    text = TextAreaField(translatable("Or paste the cells, with their header"))
    # The file waits on the server between the preview and the import.
    upload = id_field()
    source = HiddenField()
    pasted = HiddenField()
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
    names = FieldList(HiddenField(), max_entries=limits.PLAYERS)
    same_as = FieldList(StringField(), max_entries=limits.PLAYERS)

    def choices(self) -> Choices:
        pairs = zip(self.names.data, self.same_as.data, strict=False)
        order = self.order.data if self.order.data in ("day_first", "month_first") else None
        return Choices(
            order,
            {name: other for name, other in pairs if name and (other or "").strip()},
            self.encoding.data if self.encoding.data in ENCODINGS else None,
        )


@blueprint.get("/l/<id:league_id>/files")
def page(league_id: str) -> str:
    return _files_page(access.league_for(league_id, Role.VIEW), ImportForm())


@blueprint.post("/l/<id:league_id>/files")
@security.skips_csrf_guard
def preview_or_import(league_id: str) -> ResponseReturnValue:
    # The key first: only an admin may make the server read this much.
    league = access.league_for(league_id, Role.ADMIN)
    request.max_content_length = request.max_form_memory_size = (
        limits.UPLOAD_BYTES + limits.REQUEST_BYTES
    )
    try:
        form = ImportForm()
    except RequestEntityTooLarge:
        raise grids.file_too_large() from None
    security.check_csrf()
    try:
        waiting = _upload(league, form)
    except (Invalid, TooLarge) as refusal:
        return _files_page(league, form, refusal.message), status_of(refusal)
    choices, for_real = form.choices(), "import" in request.form
    data = waiting.read_bytes()
    has_encoding = not (form.pasted.data or is_archive(data) or workbooks.is_workbook(data))
    context = {
        "form": form,
        "choices": choices,
        "known": players.search_players(league),
        "has_encoding": has_encoding,
    }
    try:
        report = import_file(
            league, data, form.source.data or "", choices, not for_real, access.who()
        )
    except (Invalid, Conflict, TooLarge) as refusal:
        asking = isinstance(refusal, AskDateOrder)
        # A wrong guess at the encoding can show as any refusal, unless the file is plain ASCII.
        maybe_misread = has_encoding and (not data.isascii() or 0 in data)
        if asking or maybe_misread or choices != Choices():
            shown = render_template(
                "club/files/preview.html", problem=refusal.message, asking=asking, **context
            )
            return shown, status_of(refusal)
        waiting.unlink(missing_ok=True)
        return _files_page(league, form, refusal.message), status_of(refusal)
    if for_real:
        return redirect_to(
            url_for(".page", league_id=league_id), _("Imported: %(what)s.", what=report.headline())
        )
    return render_template("club/files/preview.html", report=report, **context)


@blueprint.post("/l/<id:league_id>/imports/<id:import_id>/take-back")
def take_back(league_id: str, import_id: str) -> ResponseReturnValue:
    taking_back.take_back(access.league_for(league_id, Role.ADMIN), import_id, access.who())
    return redirect_to(url_for(".page", league_id=league_id), _("The import is taken back."))


def _files_page(league: League, form: ImportForm, problem: str | None = None) -> str:
    imports = page_of(taking_back.imports_of(league))
    return render_template("club/files/files.html", form=form, page=imports, problem=problem)


def _upload(league: League, form: ImportForm) -> Path:
    """Where the file waits. A new one is put there, and day-old ones are cleared away."""
    folder = settings().data / "uploads"
    folder.mkdir(mode=0o700, exist_ok=True)
    data = form.file.data.read() if form.file.data else (form.text.data or "").encode()
    if data.strip():
        grids.check_size(len(data))
        form.upload.data = new_id()
        form.source.data = form.file.data.filename if form.file.data else _("Pasted text")
        form.pasted.data = "" if form.file.data else "1"
        for old in folder.iterdir():
            if old.stat().st_mtime < time.time() - _UPLOADS_LAST_SECONDS:
                old.unlink(missing_ok=True)
        with whole_file(folder / f"{league.id}-{form.upload.data}") as scratch:
            scratch.write_bytes(data)
    waiting = folder / f"{league.id}-{form.upload.data}"
    if not is_our_id(form.upload.data) or not waiting.exists():
        raise Invalid(_("Choose a file, or paste some rows."))
    return waiting
