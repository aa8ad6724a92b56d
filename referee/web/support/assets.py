"""Static files, under an address that changes whenever the release does."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort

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


@cache
def files() -> dict[str, bytes]:
    folder = ASSETS / "static"
    found = {
        path.relative_to(folder).as_posix(): _slimmed(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    return found | {"words-ru.js": _words_for_scripts("ru")}


@cache
def build() -> str:
    digest = hashlib.sha256(b"".join(files().values()))
    for path in [*sorted((ASSETS / "templates").rglob("*.*")), languages.catalogue_path("ru")]:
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


def _slimmed(path: Path) -> bytes:
    """Without indentation and whole-line comments. Line numbers stay true to the source."""
    data = path.read_bytes()
    if path.suffix in (".js", ".css"):
        return re.sub(rb"(?m)^[ ]*(?://.*|/\*.*\*/)?", b"", data)
    return data


def _words_for_scripts(code: str) -> bytes:
    words = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in languages.catalogue(code)
        if any(path.endswith(".js") for path, _line in message.locations)
    }
    text = json.dumps(words, ensure_ascii=False, separators=(",", ":"))
    return f"self.kozelWords={text}".encode()
