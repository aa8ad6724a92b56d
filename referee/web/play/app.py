"""The Play tab as an app that a phone keeps: its page, its files, its worker and its manifest."""

import json
from contextvars import Context
from functools import cache
from typing import Any

from flask import Blueprint, Response, abort, current_app, jsonify

from referee.rules import KOZEL
from referee.rules.house import ALLOWED
from referee.text import languages
from referee.text.house_rules import WORDS
from referee.text.languages import _
from referee.web.club.rule_fields import PRESETS
from referee.web.support import assets
from referee.web.support.links import qr_code

blueprint = Blueprint("app", __name__)


@blueprint.get("/play")
def page() -> Response:
    """Serves the page. It is the same for everyone, so a phone can open it from its cache."""
    return assets.file_response("play.html", play_page(site=False).encode())


@blueprint.get("/static/<id:build>/<any('release.json'):name>")
@blueprint.get("/static/<id:build>/rules-<name>.html")
def made_file(build: str, name: str) -> Response:
    name = name if name == "release.json" else f"rules-{name}.html"
    if build != assets.build() or name not in (made := made_files()):
        abort(404)
    return assets.file_response(name, made[name])


@blueprint.get("/worker.js")
def worker() -> Response:
    """Serves the service worker, from the root so that it may handle every page."""
    return Response(worker_script("play", release()), mimetype="text/javascript")


@blueprint.get("/manifest.json")
def manifest() -> Response:
    return jsonify(id="/", **manifest_of("play"))


def play_page(site: bool, url: str | None = None) -> str:
    """The page's HTML. The static site's has relative addresses, a CSP, and perhaps its `url`."""
    rules = {
        name: {"label": words.label, "values": words.values, "short": words.short}
        | ({"range": [numbers[0], numbers[-1]]} if isinstance(numbers, range) else {})
        for name, allowed in ALLOWED.items()
        for words, numbers in [(WORDS[name], getattr(allowed, "each", allowed))]
    }
    data = {
        "site": site,
        "url": url,
        "languages": languages.LANGUAGES,
        "translated": languages.TRANSLATED,
        "defaults": KOZEL.as_dict(),
        "rules": rules,
        "presets": PRESETS,
    }
    folder = f"{'' if site else '/'}static/{assets.build()}/"
    # With no server there is no plain page to fall back on.
    too_old = {code: _render("play/_too_old.html", code) for code in languages.LANGUAGES if site}
    shown = {"page": data, "folder": folder, "too_old": too_old, "code": url and qr_code(url)}
    return _render("play/app.html", languages.SOURCE_LANGUAGE, **shown)


def made_files() -> dict[str, bytes]:
    """The app's files that are not in static/: the rules in each language, and the list of all."""
    rules = {
        f"rules-{code}.html": _render("club/guides/_rules.html", code, rules=None).encode()
        for code in languages.LANGUAGES
    }
    return rules | {"release.json": json.dumps(release()).encode()}


@cache
def release(site: bool = False) -> dict[str, Any]:
    """The files that a phone needs to work alone: for all languages, and for each."""
    styles = [f"screens/{name}.css" for name in ("base", "play/play", "play/screens")]
    main, screens = assets.PLAY_SCRIPTS
    scripts = [main, assets.SITE_SCRIPT] if site else [assets.GATE, main, screens]
    by_language = {code: [f"rules-{code}.html"] for code in languages.LANGUAGES}
    for code in languages.TRANSLATED:
        by_language[code].append(assets.words_file(code, site))
    return {"files": [*scripts, *styles, "icons/icon.svg"], "languages": by_language}


def worker_script(page: str, kept: dict[str, Any]) -> bytes:
    """The service worker that keeps a page and a release's files. Its text changes with them."""
    facts = kept | {"build": assets.build(), "page": page, "folder": f"static/{assets.build()}/"}
    return f"const RELEASE = {json.dumps(facts)};\n".encode() + assets.files()["worker.js"]


def manifest_of(page: str) -> dict[str, Any]:
    icons = [
        {
            "src": assets.asset(f"icons/icon-{size}.png")[1:],
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    colours = {"background_color": "#0f2a21", "theme_color": "#0f2a21"}
    return {
        "name": _("Kozel"),
        "start_url": page,
        "display": "standalone",
        "icons": icons,
        **colours,
    }


def _render(template: str, language: str, **context: object) -> str:
    """Renders a template apart from any request, so that nothing of one can get into it."""
    jinja = current_app.jinja_env

    def render() -> str:
        languages.current.set(language)
        return jinja.get_template(template).render(context)

    return Context().run(render)
