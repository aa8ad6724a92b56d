"""The page for files, and importing from a phone."""

import io
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from referee.exchange.imports import taking_back
from referee.exchange.imports.importing import import_file
from referee.exchange.imports.plans import SheetReport
from referee.exchange.imports.reports import Report
from referee.exchange.imports.sheet_files import SheetRefused
from referee.exchange.parsing import kinds
from referee.exchange.spreadsheet.cells import shown_text
from referee.exchange.spreadsheet.roles.columns import format_columns, letter
from referee.league.club import limits, players
from referee.league.club.keys import Role
from referee.league.club.names import printable
from referee.league.hosting import strangers
from referee.store.models import League
from referee.text.languages import _
from referee.text.refusals import Busy, Conflict, Invalid, TooLarge
from referee.web.club import progress
from referee.web.club.import_form import ImportForm, form_showing, role_names
from referee.web.club.turns import turn
from referee.web.club.uploads import Upload, find_upload, keep_upload
from referee.web.support import access, security
from referee.web.support.forms import redirect_to
from referee.web.support.paging import page_of

blueprint = Blueprint("files", __name__)

_MOST_EDITED_BYTES = 200_000


@blueprint.get("/l/<id:league_id>/files")
def page(league_id: str) -> str:
    imports = page_of(taking_back.imports_of(access.league_for(league_id, Role.VIEW)))
    return render_template("club/files/files.html", form=ImportForm(), page=imports)


@blueprint.post("/l/<id:league_id>/files")
@security.skips_csrf_guard
def preview_or_import(league_id: str) -> ResponseReturnValue:
    # The key first: only an admin may make the server read this much.
    league = access.league_for(league_id, Role.ADMIN)
    if league.stranger and strangers.disk_is_low():
        raise Busy(_("This server has no room for uploads just now. Try again later."), "storage")
    most = upload_limit(league)
    request.max_content_length = request.max_form_memory_size = most + limits.REQUEST_BYTES
    try:
        form = ImportForm()
    except RequestEntityTooLarge:
        raise kinds.file_too_large(most) from None
    security.check_csrf()
    files_page = url_for(".page", league_id=league_id)
    try:
        upload = _upload(league, form)
    except (Invalid, TooLarge) as refusal:
        return redirect_to(files_page, refusal.message)
    preview_page = url_for(".preview", league_id=league_id, upload_id=upload.id)
    if "import" not in request.form:
        return redirect_to(preview_page)
    if form.changes_sheet():
        return redirect_to(preview_page, _("Nothing was imported."))
    if form.changes_columns():
        return redirect_to(preview_page, _("The columns have changed. Check the result first."))
    try:
        report = _import(league, upload, dry_run=False)
    except (Invalid, Conflict, TooLarge):
        # The preview meets the same refusal, and shows it beside its question.
        return redirect_to(preview_page, _("Nothing was imported."))
    said = [_("Imported: %(what)s.", what=report.headline())]
    if report.changed:
        said.append(_("Matches brought up to date: %(count)s.", count=report.changed))
    return redirect_to(files_page, " ".join(said))


@blueprint.get("/l/<id:league_id>/files/<id:upload_id>")
def preview(league_id: str, upload_id: str) -> ResponseReturnValue:
    league = access.league_for(league_id, Role.ADMIN)
    upload = find_upload(league.id, upload_id)
    if upload is None:
        address = url_for(".page", league_id=league_id)
        return redirect_to(address, _("Choose a file, or paste some rows."))
    with upload.open() as file:
        head = file.read(_MOST_EDITED_BYTES + 1)
    choices, form = upload.choices, form_showing(upload.choices)
    report = layout = refused = None
    try:
        report = _import(league, upload, dry_run=True)
        layout = report.layout if isinstance(report, SheetReport) else None
    except (Invalid, Conflict, TooLarge) as refusal:
        refused = refusal
        layout = refusal.layout if isinstance(refusal, SheetRefused) else None
        if upload.pasted and len(head) <= _MOST_EDITED_BYTES:
            form.text.data = head.decode()
    asking = refused.code if refused else None
    form.upload.data = upload.id
    if layout:
        form.shown.data = format_columns(layout.roles)
        form.sheet.choices, form.sheet.data = [(own, own) for own in layout.sheets], layout.sheet
        form.shown_sheet.data = layout.sheet
        if choices.columns is None and asking != "columns":
            form.proposed.data = form.shown.data
    return render_template(
        "club/files/preview.html",
        form=form,
        upload=upload,
        choices=choices,
        report=report,
        problem=refused and refused.message,
        asking=asking,
        layout=layout,
        letter=letter,
        shown_text=shown_text,
        role_names=role_names(),
        known=players.search_players(league),
        has_encoding=not (upload.pasted or kinds.is_json(head) or kinds.is_workbook(head)),
    )


@blueprint.post("/l/<id:league_id>/imports/<id:import_id>/take-back")
def take_back(league_id: str, import_id: str) -> ResponseReturnValue:
    kept = taking_back.take_back(access.league_for(league_id, Role.ADMIN), import_id, access.who())
    said = [_("The import is taken back.")]
    if kept:
        said.append(
            _("Matches that stay, since a later import has them too: %(count)s.", count=kept)
        )
    return redirect_to(url_for(".page", league_id=league_id), " ".join(said))


@blueprint.app_template_global()
def upload_limit(league: League) -> int:
    return limits.STRANGERS_UPLOAD_BYTES if league.stranger else limits.UPLOAD_BYTES


def _import(league: League, upload: Upload, dry_run: bool) -> Report:
    with turn(league, "import"), progress.shown(league) as step, upload.open() as file:
        return import_file(
            league,
            file,
            upload.source,
            upload.choices,
            dry_run,
            access.who(),
            reading=step(_("Rows read")),
            saving=step(_("Matches saved")),
        )


def _upload(league: League, form: ImportForm) -> Upload:
    """Return the file that the form brings or names, with the form's choices saved beside it."""
    file = form.file.data
    content = file.stream if file else io.BytesIO((form.text.data or "").encode())
    if any(chunk.strip() for chunk in iter(partial(content.read, 2**16), b"")):
        source = printable(file.filename, limits.TITLE) if file else _("Pasted text")
        new = Upload(league.id, source, not file, form.choices())
        keep_upload(new, content, upload_limit(league))
        return new
    upload = find_upload(league.id, form.upload.data or "")
    if upload is None:
        raise Invalid(_("Choose a file, or paste some rows."))
    upload.choices = form.choices()
    upload.save_choices()
    return upload
