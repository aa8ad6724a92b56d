"""Static files, under an address that changes whenever the release does."""

import gettext
import hashlib
import json
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort
from rcssmin import cssmin
from rjsmin import jsmin

from referee.settings import ASSETS
from referee.text import languages

blueprint = Blueprint("assets", __name__)

# Spelt out, since Windows' registry can call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_MINIFIERS = {".css": cssmin, ".js": jsmin}


@cache
def files() -> dict[str, bytes]:
    folder = ASSETS / "static"
    found = {
        path.relative_to(folder).as_posix(): _minified(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    return found | {f"words-{code}.js": _words_for_scripts(code) for code in languages.TRANSLATED}


@cache
def build() -> str:
    """A name for this release that changes with anything a browser is sent."""
    digest = hashlib.sha256(b"".join(files().values()))
    catalogues = map(languages.catalogue_path, languages.TRANSLATED)
    for path in [*sorted((ASSETS / "templates").rglob("*.*")), *catalogues]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def asset(name: str) -> str:
    return f"/static/{build()}/{name}"


@blueprint.get("/static/<id:release>/<path:name>")
def static_file(release: str, name: str) -> Response:
    if name not in files():
        abort(404)
    response = Response(files()[name], mimetype=_TYPES[PurePosixPath(name).suffix])
    if release == build():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _minified(path: Path) -> bytes:
    return bytes(_MINIFIERS.get(path.suffix, bytes)(path.read_bytes()))


def _words_for_scripts(code: str) -> bytes:
    """The catalogue's strings that scripts use, and its plural form for each number below 200."""
    catalogue = languages.catalogue(code)
    words = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue
        if any(path.endswith(".js") for path, _line in message.locations) and not message.fuzzy
    }
    forms = "".join(map(str, map(gettext.c2py(catalogue.plural_expr), range(200))))
    text = json.dumps({"words": words, "forms": forms}, ensure_ascii=False, separators=(",", ":"))
    return f"self.kozelCatalogue={text}".encode()
