"""The Play tab as static files, for a host with no server of ours."""

import json
import re
from itertools import chain
from pathlib import Path
from typing import Any

from flask import Flask

from referee.settings import ASSETS
from referee.text.languages import _
from referee.text.refusals import Invalid
from referee.web.play import app
from referee.web.support import assets, templating

_ICONS = ("icons/icon-192.png", "icons/icon-512.png")
# A longer address makes a QR code too fine to scan from a phone's screen.
_LONGEST_URL = 300


def write_site(folder: Path, url: str | None = None) -> None:
    """Writes the site into a folder. An earlier release's files stay, for pages that are open."""
    if url is not None:
        _check_url(url)
    for name, mark in (
        ("index.html", b"data-build="),
        ("worker.js", b"const RELEASE"),
        ("manifest.json", b"icon-192"),
    ):
        if (folder / name).exists() and mark not in (folder / name).read_bytes():
            raise Invalid(_("%(path)s is not Kozel's. Choose another folder.", path=folder / name))
    flask = Flask("referee", template_folder=ASSETS / "templates", static_folder=None)
    templating.install(flask)
    with flask.app_context():
        release, every = app.release(site=True), assets.files() | app.made_files()
        # A host may drop this release's files at any time, so a phone keeps every language.
        names = [*release["files"], *chain(*release["languages"].values())]
        files = {f"static/{assets.build()}/{name}": every[name] for name in (*names, *_ICONS)}
        # The gate's address never changes, so a page whose other files are gone can still run it.
        files["static/gate.js"] = every[assets.GATE]
        # These last, so that they never name a file that is not there yet.
        files["manifest.json"] = json.dumps(app.manifest_of("./")).encode()
        files["index.html"] = app.play_page(site=True, url=url).encode()
        # With the address in it, the worker changes when only that does, and fetches the new page.
        kept: dict[str, Any] = {"files": [*names, "../gate.js"], "languages": {}, "url": url}
        files["worker.js"] = app.worker_script("./", kept)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _check_url(url: str) -> None:
    if len(url) > _LONGEST_URL or not re.fullmatch(r"https?://[^\s/?#]+\S*", url, re.IGNORECASE):
        raise Invalid(
            _(
                "Give the site's whole address in at most %(limit)s characters, "
                "as in https://example.org/kozel/.",
                limit=_LONGEST_URL,
            )
        )
