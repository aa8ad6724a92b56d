"""What makes it an installable app, where the connection is secure."""

import json

from flask import Blueprint, Response, jsonify

from referee.text.languages import _
from referee.web.support import assets

blueprint = Blueprint("installing", __name__)


@blueprint.get("/worker.js")
def worker() -> Response:
    """Serves the service worker, from the root so that it may handle every page."""
    release = {"build": assets.build(), "files": list(map(assets.asset, assets.files()))}
    script = f"const RELEASE = {json.dumps(release)};\n".encode() + assets.files()["worker.js"]
    return Response(script, mimetype="text/javascript")


@blueprint.get("/manifest.json")
def manifest() -> Response:
    icons = [
        {
            "src": assets.asset(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    return jsonify(
        id="/",
        name=_("Kozel"),
        start_url="/",
        display="standalone",
        background_color="#0f2a21",
        theme_color="#0f2a21",
        icons=icons,
    )
