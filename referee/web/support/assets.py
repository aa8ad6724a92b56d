"""Static files, under an address that changes whenever the release does."""

import gettext
import gzip
import hashlib
import json
from functools import cache, lru_cache
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, request
from rcssmin import cssmin
from rjsmin import jsmin

from referee.rules.house import ALLOWED, BURKOZEL, KOZEL
from referee.settings import ASSETS
from referee.text import languages
from referee.text.house_rules import WORDS
from referee.web.support.joining import join_modules, join_styles

blueprint = Blueprint("assets", __name__)

# Spelt out, since Windows' registry can call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".html": "text/html",
    ".json": "application/json",
}
# The first view of the table, and the other screens.
PLAY_SCRIPTS = ("screens/play/main.js", "screens/play/screens.js")
# The static site loads this in the place of the second.
SITE_SCRIPT = "screens/play/site.js"
GATE = "screens/gate.js"
_MINIFIERS = {".css": cssmin, ".js": jsmin}


@cache
def files() -> dict[str, bytes]:
    folder = ASSETS / "static"
    found = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    scripts = {name: data.decode() for name, data in found.items() if name.endswith(".js")}
    for_site = join_modules(scripts, PLAY_SCRIPTS[0], SITE_SCRIPT)
    scripts |= for_site | join_modules(scripts, *PLAY_SCRIPTS)
    found |= {name: text.encode() for name, text in scripts.items()}
    styles = {name: data.decode() for name, data in found.items() if name.endswith(".css")}
    found |= {name: join_styles(styles, name).encode() for name in styles}
    for name, data in found.items():
        found[name] = _MINIFIERS.get(PurePosixPath(name).suffix, bytes)(data)
    return found | {
        words_file(code, site): _words_for_scripts(code, site)
        for code in languages.TRANSLATED
        for site in (False, True)
    }


def words_file(code: str, site: bool) -> str:
    return f"{'site-' if site else ''}words-{code}.js"


@cache
def build() -> str:
    """A name for this release that changes with anything a browser is sent."""
    digest = hashlib.sha256(b"".join(files().values()))
    # The Play tab's page holds the house rules as they are declared.
    digest.update(repr((ALLOWED, KOZEL, BURKOZEL, WORDS)).encode())
    catalogues = map(languages.catalogue_path, languages.TRANSLATED)
    for path in [*sorted((ASSETS / "templates").rglob("*.*")), *catalogues]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def asset(name: str) -> str:
    return f"/static/{build()}/{name}"


@blueprint.get("/static/<id:release>/<path:name>")
def static_file(release: str, name: str) -> Response:
    # A page of an older release must not run on this one's files. Its gate fetches it afresh.
    if name not in files() or (release != build() and name != GATE):
        abort(404)
    return file_response(name, files()[name])


def file_response(name: str, content: bytes) -> Response:
    """A file that the browser may keep for good."""
    response = Response(content, mimetype=_TYPES[PurePosixPath(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000, immutable"
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and not name.endswith(".png"):
        response.data, response.content_encoding = _packed(content), "gzip"
    return response


# Every phone asks for the same few files, so each is packed once, and as tightly as can be.
@lru_cache(maxsize=256)
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _words_for_scripts(code: str, site: bool) -> bytes:
    """The catalogue's strings that scripts use, and its plural form for each number below 200."""
    catalogue = languages.catalogue(code)

    def is_loaded(path: str) -> bool:
        return path.endswith((".js", "house_rules.py")) and (site or "/play/site" not in path)

    words = {
        message.id if isinstance(message.id, str) else message.id[0]: message.string
        for message in catalogue
        if any(is_loaded(path) for path, _line in message.locations) and not message.fuzzy
    }
    forms = "".join(map(str, map(gettext.c2py(catalogue.plural_expr), range(200))))
    text = json.dumps({"words": words, "forms": forms}, ensure_ascii=False, separators=(",", ":"))
    return f"self.kozelCatalogue={text}".encode()
