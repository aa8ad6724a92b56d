"""What a phone is asked to remember. Cookies are shared between ports, so ours have a prefix."""

from datetime import timedelta
from urllib.parse import quote, unquote

from flask import Response, after_this_request, current_app, request

# The longest that browsers allow. Opening the first page renews a league's key.
LIFETIME = timedelta(days=400)


def recall(name: str) -> str:
    return unquote(request.cookies.get(f"kozel_{name}", ""))


def keep(name: str, value: str) -> None:
    @after_this_request
    def store(response: Response) -> Response:
        response.set_cookie(
            f"kozel_{name}",
            quote(value),
            max_age=LIFETIME,
            httponly=True,
            samesite="Lax",
            secure=current_app.config["SESSION_COOKIE_SECURE"],
        )
        return response


def names_under(prefix: str) -> list[str]:
    start = f"kozel_{prefix}"
    return [name.removeprefix("kozel_") for name in request.cookies if name.startswith(start)]
