"""The Play tab as static files, for a host with no server of ours."""

import json
from pathlib import Path

from flask import Flask

from referee.settings import ASSETS
from referee.text.languages import _
from referee.text.refusals import Invalid
from referee.web.play import app
from referee.web.support import assets, templating

_ICONS = ("icons/icon-192.png", "icons/icon-512.png")


def write_site(folder: Path) -> None:
    """Writes the site into a folder. An earlier release's files stay, for pages that are open."""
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
        release, every = app.release(), assets.files() | app.made_files()
        names = [
            *release["files"],
            *_ICONS,
            *(name for own in release["languages"].values() for name in own),
        ]
        files = {f"static/{assets.build()}/{name}": every[name] for name in names}
        # These last, so that they never name a file that is not there yet.
        files["manifest.json"] = json.dumps(app.manifest_of("./")).encode()
        files["index.html"] = app.play_page(site=True).encode()
        files["worker.js"] = app.worker_script("./")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
